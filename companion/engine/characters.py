"""Classes, and the moves that a PC holds."""

from companion import names
from companion.engine import sheets
from companion.engine.state import Character
from companion.engine.writer import Writer
from companion.packs.moves import Move
from companion.packs.pack import Pack


def holds(pc: Character, move: str) -> bool:
    return names.key(move) in map(names.key, pc.moves)


def with_grants(pack: Pack, moves: tuple[str, ...]) -> tuple[str, ...]:
    """The class moves among these, as the pack spells them, and those that come with them."""
    own = [pack.move(name) for name in moves]
    granted = [pack.move(name) for move in own for name in move.grants]
    return tuple(dict.fromkeys(move.name for move in own + granted if move.class_name))


def may_learn(pc: Character, move: Move) -> bool:
    return not move.requires or any(holds(pc, required) for required in move.requires)


def moves_to_pick(pack: Pack, pc: Character, which: str) -> list[str]:
    growth = [move for move in pack.moves if move.class_name and not move.starting]
    if which == "learned move":
        return [move.name for move in growth if holds(pc, move.name)]
    new = [move for move in growth if (move.repeatable or not holds(pc, move.name)) and may_learn(pc, move)]
    own = [move.name for move in new if move.class_name == pc.class_name]
    return own + [move.name for move in new if move.class_name != pc.class_name and which == "any move"]


def learn(w: Writer, who: str, moves: tuple[str, ...]) -> None:
    for name in with_grants(w.pack, moves):
        sheets.put(w, who, "moves", name, 1, f"{who} gained the move {name}.")


def forget(w: Writer, who: str, name: str) -> None:
    pc, move = w.pc(who), w.pack.find(name)
    gone = {names.key(each) for each in (name, *((move.name, *move.grants) if isinstance(move, Move) else ()))}
    innate = set(w.pack.starting_moves(pc.class_name or "")) - {move.name if move else name}
    for lost in (each for each in pc.moves if names.key(each) in gone and each not in innate):
        sheets.put(w, pc.name, "moves", lost, None, f"{pc.name} lost the move {lost}.")
        sheets.put(w, pc.name, "holds", lost, None)
        for count in (each for each in pc.counts if each.startswith(f"{lost}/")):
            sheets.put(w, pc.name, "counts", count, None)

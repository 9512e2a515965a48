"""The commands that take someone through a procedure of the game: creation, harm, healing, learning a move."""

from companion import names
from companion.engine import characters, driver, editing, flow, playing, sheets
from companion.engine import commands as c
from companion.engine.state import Character
from companion.engine.writer import Writer, proper
from companion.errors import CompanionError


def _run_routine(w: Writer, name: str, who: str, values: dict[str, int]) -> None:
    if (routine := w.pack.find(name)) is None:
        raise CompanionError(f"{w.pack.title} has no procedure for {name.lower()}. Edit the sheet instead.")
    run = playing.begin(w, routine, who)
    run.remember(values)
    flow.enter(run, routine)
    driver.carry_on(run)


def create_character(w: Writer, command: c.CreateCharacter) -> None:
    old, routine = w.state.characters.get(names.key(command.name)), w.pack.find("Creation")
    # Begun before the sheet is made, so that backing out takes the sheet back too.
    run = routine and playing.begin(w, routine, old.name if old else proper(command.name))
    if not old or command.player:
        given = {"name": command.name} | ({"player": command.player} if command.player else {})
        editing.save_character(w, c.SaveCharacter(character=Character.model_validate(given)))
    if routine and run:
        flow.enter(run, routine)
        driver.carry_on(run)


def inflict_harm(w: Writer, command: c.InflictHarm) -> None:
    levels, level = list(w.pack.harm.levels), command.level
    amount = 0
    if level and level.isascii() and level.isdigit() and len(level) < 4:
        amount = int(level)
    elif level:
        amount = levels.index(names.find(level, levels, "level of harm")) + 1
    _run_routine(w, "Harm", sheets.ensure(w, command.target).name, {"inflicted": amount})


def give_healing(w: Writer, command: c.GiveHealing) -> None:
    _run_routine(w, "Healing", w.someone(command.target).name, {})


def learn_move(w: Writer, command: c.LearnMove) -> None:
    pc = w.pc(command.name)
    if command.forget:
        known = w.pack.find(command.move)
        held = names.find(known.name if known else command.move, pc.moves, f"move of {pc.name}'s")
        return characters.forget(w, pc.name, held)
    move = w.pack.move(command.move)
    if move.class_name is None:
        raise CompanionError(f"Everyone has {move.name} already.")
    if not command.anyway and not characters.may_learn(pc, move):
        raise CompanionError(
            f"{move.name} requires {names.listed(move.requires, 'or')}, which {pc.name} does not have."
        )
    moves = characters.with_grants(w.pack, (move.name,))
    if not any(w.pack.move(name).setup for name in moves):
        return characters.learn(w, pc.name, moves)
    run = playing.begin(w, move, pc.name, text="")
    characters.learn(w, pc.name, moves)
    flow.set_up(run, pc.name, moves, again=move.repeatable or characters.holds(pc, move.name))
    return driver.carry_on(run)

"""Who acts, and on whom. A wrong name costs the World more than a blank, so doubt leaves it open."""

import re
from collections.abc import Sequence

from companion.engine.mentions import named_in
from companion.engine.state import Character, State
from companion.names import key, words
from companion.talk import Line

SPOTLIGHT_LINES = 2
ANTECEDENT_LINES = 3
FIRST_PERSON = {"i", "we", "me", "my"}
SOMEONE = {"him", "her", "his", "he", "she"}
OPENERS = r"(?:(?:okay|ok|so|and|then|now|right|all right|alright|well|yeah|um|uh)\b[, ]*)*"


def speaking(line: Line, state: State) -> Character | None:
    """The PC whose player spoke, when the voice is known."""
    voice = key(line.speaker or "")
    known = [pc for pc in state.characters.values() if voice and voice in map(key, _called(pc))]
    return known[0] if len(known) == 1 else None


def actor(line: Line, before: Sequence[Line], state: State, holders: Sequence[Character], called: bool) -> str | None:
    """`holders` can make the move; `called` is for the game master asking someone to roll it."""
    if len(holders) == 1:
        return holders[0].name
    if voice := speaking(line, state):
        return voice.name
    here = _addressed(line.text, holders)
    if named := _subjects(line.text, holders) or (here if called else []):
        return named[0] if len(named) == 1 else None
    for earlier in reversed(before[-SPOTLIGHT_LINES:]):
        if asked := _addressed(earlier.text, list(state.characters.values())):
            # Nobody says their own character's name while speaking as "I".
            answers = len(asked) == 1 and asked[0] not in here + named_in(line.text, state)
            return asked[0] if answers and any(pc.name == asked[0] for pc in holders) else None
    return None


def target(line: Line, before: Sequence[Line], state: State, actor: str | None) -> str | None:
    named = [name for name in named_in(line.text, state) if name != actor]
    if named:
        return min(named, key=lambda name: key(name) in state.characters)
    if SOMEONE.isdisjoint(words(line.text)):
        return None
    for earlier in reversed(before[-ANTECEDENT_LINES:]):
        entities = [state.entities.get(key(name)) for name in named_in(earlier.text, state)]
        if npcs := [entity.name for entity in entities if entity and entity.kind == "npc"]:
            return npcs[0] if len(npcs) == 1 else None
    return None


def _called(pc: Character) -> list[str]:
    return [pc.name, *pc.aliases, *([pc.player] if pc.player else [])]


def _spoken(pc: Character) -> str:
    names = {*_called(pc), pc.name.split()[0]} - {"The"}
    return rf"(?:{'|'.join(map(re.escape, sorted(names)))})"


def _addressed(text: str, pcs: Sequence[Character]) -> list[str]:
    """Those spoken to: "Wren, what do you do?", "Over to you, Wren."."""
    return [
        pc.name
        for pc in pcs
        if re.search(rf"(?:^|[.?!,] ){OPENERS}{_spoken(pc)}(?:[,.?!]|$| (?:you|what|roll)\b)", text, re.IGNORECASE)
    ]


def _subjects(text: str, pcs: Sequence[Character]) -> list[str]:
    """Those whose player tells it in the third person: "Wren slips past the guard"."""
    if not FIRST_PERSON.isdisjoint(words(re.sub(r"\bI (?:think|guess|mean)\b", "", text))):
        return []
    start = rf"(?:^|[.?!,] |\b(?:think|guess|can|does) ){OPENERS}"
    return [pc.name for pc in pcs if re.search(rf"{start}{_spoken(pc)}(?:'s gonna|'s going)? \w", text, re.IGNORECASE)]

"""Who acts, and on whom. A wrong name costs the World more than a blank, so doubt leaves it open."""

import re
from collections.abc import Sequence

from companion.detection.strangers import MODIFIER, PERSON, describes_someone, new_names
from companion.engine.mentions import named_in
from companion.engine.state import Character, State
from companion.memory.vocabulary import sentences
from companion.names import key, words
from companion.packs.moves import Move
from companion.talk import Line

SPOTLIGHT_LINES = 2
ANTECEDENT_LINES = 3
FIRST_PERSON = {"i", "we", "me", "my"}
SOMEONE = re.compile(r"\b(?:him|her|his|he|she)\b", re.IGNORECASE)
OPENERS = r"(?:(?:okay|ok|so|and|then|now|right|all right|alright|well|yeah|um|uh)\b[, ]*)*"
HELPING = re.compile(r"\b(?:you|to) (?:help|aid)\b")
SOMEONE_OF_THEIRS = re.compile(rf"\b\w+(?=['’]s(?: {MODIFIER})? {PERSON}\b)", re.IGNORECASE)
DEALS_WITH = r"\b(?:threaten|intimidate|tell|ask|persuade|convince|bribe|beg|warn|attack|punch|stab|shoot|tackle)s?"
DEALS_WITH_A_STRANGER = re.compile(rf"{DEALS_WITH} (?:the|an?|that|this)(?: {MODIFIER}){{1,2}}", re.IGNORECASE)
# "I shake the ratcatcher until he talks".
OWN_OBJECT = re.compile(
    rf"\b(?:the|an?|that|this)(?: {MODIFIER}){{1,3}}(?: with my \w+)?,? (?:until|till|unless|so|that|if) s?he\b",
    re.IGNORECASE,
)


def speaking(line: Line, state: State) -> Character | None:
    """The PC whose player spoke, when the voice is known."""
    said = words(line.speaker or "")
    # A screen name may go on: "Sam Ash (he/him)", "Tilly's iPhone".
    for voice in ("".join(said[:length]) for length in range(len(said), 0, -1)):
        if known := [pc for pc in state.characters.values() if voice in map(key, _called(pc))]:
            return known[0] if len(known) == 1 else None
    return None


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


def target(line: Line, before: Sequence[Line], state: State, actor: str | None, move: Move) -> str | None:
    """Of several who are named, a PC for a move that helps someone, and an NPC for any other."""
    text = SOMEONE_OF_THEIRS.sub("someone", line.text)
    # Whoever is named after "I ask the barman" is only being talked about.
    if stranger := DEALS_WITH_A_STRANGER.search(text):
        text = text[: stranger.end()]
    if named := [name for name in named_in(text, state) if name != actor]:
        helps = bool(HELPING.search(move.trigger))
        return min(named, key=lambda name: (key(name) in state.characters) != helps)
    pronoun = SOMEONE.search(text)
    if not pronoun or stranger or OWN_OBJECT.search(text, 0, pronoun.end()):
        return None
    if _has_stranger(text[: pronoun.start()], state):
        return None
    return _antecedent(before[-ANTECEDENT_LINES:], state)


def _antecedent(lines: Sequence[Line], state: State) -> str | None:
    """The one NPC in the last line that has any, unless someone else has come up since."""
    for line in reversed(lines):
        for sentence in reversed(sentences(SOMEONE_OF_THEIRS.sub("someone", line.text))):
            if _npcs(sentence, state):
                npcs = _npcs(line.text, state)
                return npcs[0] if len(npcs) == 1 else None
            if _has_stranger(sentence, state) and not SOMEONE.match(sentence):
                return None
    return None


def _npcs(text: str, state: State) -> list[str]:
    entities = [state.entities.get(key(name)) for name in named_in(text, state)]
    return [entity.name for entity in entities if entity and entity.kind == "npc"]


def _has_stranger(text: str, state: State) -> bool:
    return describes_someone(text) or bool(new_names(text, state))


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

"""Who is named in a text."""

import re
from collections import Counter, deque
from functools import lru_cache
from typing import NamedTuple

from companion.engine.state import Character, Entity, State
from companion.names import key, words, written_words

Spellings = tuple[tuple[str, tuple[str, ...], bool], ...]

BLANK = "…"
"""In place of a name that is not known. With no letter in it, the engine refuses it until the World fills it in."""

# Parts of a name that are said of other people too.
TITLES = frozenset(
    """the old young little big great mad good mother father brother sister aunt uncle grandmother grandfather lady lord
    sir dame master mistress miss mister doctor captain saint van von del and for""".split()  # noqa: SIM905
)


class Index(NamedTuple):
    whole: dict[tuple[str, ...], str]
    parts: dict[str, str]
    """The words that belong to one person's name only: "quill" for Mother Quill."""
    longest: int


def named_in(text: str, state: State) -> list[str]:
    """The PCs and entities that a text names, in order, by their own names. The longest spelling wins.

    Part of a name counts only with its capital, since a quill is not Mother Quill.
    """
    index = _index_of(state)
    written = written_words(text)
    said, found, at = [key(word) for word in written], [], 0
    while at < len(said):
        phrases = (tuple(said[at : at + length]) for length in range(index.longest, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in index.whole), ())
        if phrase:
            found.append(index.whole[phrase])
        elif said[at] in index.parts and written[at][0].isupper():
            found.append(index.parts[said[at]])
        at += len(phrase) or 1
    return list(dict.fromkeys(found))


def who_is(name: str, state: State) -> Character | Entity | None:
    """The PC or entity that goes by this name, alias or part of a name; or the PC of this player."""
    wanted = key(name)
    if wanted not in state.characters and wanted not in state.entities:
        index = _index_of(state)
        played = [pc.name for pc in state.characters.values() if pc.player and key(pc.player) == wanted]
        known = index.whole.get(tuple(words(name))) or index.parts.get(wanted) or (played[0] if played else "")
        wanted = key(known)
    return state.characters.get(wanted) or state.entities.get(wanted)


def parts_of(name: str) -> set[str]:
    """The words that may stand for a name: no title, and not the "Holt" of "Holt's guard", who is someone else."""
    return set(words(re.sub(r"\w+['’]s\b", "", name))) - TITLES


_latest: deque[tuple[State, Index]] = deque(maxlen=1)
"""Listing a long campaign's names costs far more than looking through a line for them."""


def _index_of(state: State) -> Index:
    for known, index in _latest.copy():
        if known is state:
            return index
    pcs = ((pc.name, pc.aliases, True) for pc in state.characters.values())
    index = _index((*pcs, *((each.name, each.aliases, each.kind == "npc") for each in state.entities.values())))
    _latest.append((state, index))
    return index


@lru_cache(maxsize=4)
def _index(spellings: Spellings) -> Index:
    aliased = {tuple(words(alias)): name for name, aliases, _ in spellings for alias in aliases}
    whole = aliased | {tuple(words(name)): name for name, *_ in spellings}
    whole.pop((), None)
    owners = Counter(word for name, *_ in spellings for word in parts_of(name))
    parts = {
        word: name
        for name, _, person in spellings
        for word in (key(written) for written in name.split() if person and written[0].isupper() and written.isalpha())
        if owners[word] == 1 and len(word) > 2
    }
    return Index(whole, parts, max(map(len, whole), default=0))

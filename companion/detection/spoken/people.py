"""Whom a line names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.detection.strangers import DETERMINER, MODIFIER, PERSON
from companion.engine.mentions import parts_of
from companion.engine.state import Character, Entity, State
from companion.memory.vocabulary import is_ordinary
from companion.names import key, words

SMALL_WORDS = frozenset(words("a an the of and in on at to for from with by is are s it his her their"))
ROLE = re.compile(PERSON)
QUALIFIED = re.compile(rf"(?:\b(?!the ){DETERMINER}|\bthe(?= (?!poor )\w)|'s)(?: {MODIFIER})? $", re.IGNORECASE)
THEIR_PERSON = re.compile(rf"'s(?: {MODIFIER})? {PERSON}\b", re.IGNORECASE)
# In "I hit Wren and Marla gets up", the verb shows that they are no pair.
ACTS_ALONE = re.compile(r"'s\b|(?: now| also| just)? (?!as\b|h?as \w+ed\b|\w+(?:ss|us)\b)\w+s\b", re.IGNORECASE)


class Mention(NamedTuple):
    start: int
    end: int
    names: tuple[str, ...]
    """One, or several that are listed together."""


class Masked:
    """A text with each name, or list of names, as "@" and a number, so that one pattern fits every campaign."""

    def __init__(self, text: str, state: State, newcomers: Sequence[str] = ()) -> None:
        self._said = text
        self.mentions = _in_lists([*_mentions(text, _owners(state, newcomers))], text)
        self.names = [name for each in self.mentions for name in each.names]
        self.text, at = "", 0
        for number, each in enumerate(self.mentions):
            self.text += f"{text[at : each.start]}@{number}"
            at = each.end
        self.text += text[at:]

    def unmask(self, text: str) -> str:
        return re.sub(r"@(\d+)", lambda mask: self._said[slice(*self.mentions[int(mask[1])][:2])], text)

    def named_in(self, text: str) -> list[str]:
        return [name for number in re.findall(r"@(\d+)", text) for name in self.mentions[int(number)].names]


def _mentions(text: str, owners: dict[str, set[str]]) -> Iterator[Mention]:
    """Someone else, such as "Holt's guard" or "the other baron", goes by the words that were said."""
    at = 0
    for word in re.finditer(r"[^\W_]+", text):
        if word.start() < at or len(owners.get(said := key(word[0]), ())) != 1:
            continue
        (name,) = owners[said]
        part = rf"(?:{'|'.join(map(re.escape, name.split()))})"
        title = re.search(rf"(?:\b(?:the|old|young|{part}) )*$", text[at : word.start()], re.IGNORECASE)
        rest = re.match(rf"(?: {part}\b)*", text[word.end() :], re.IGNORECASE)
        start, end = word.start() - len(title[0] if title else ""), word.end() + len(rest[0] if rest else "")
        is_noun = ROLE.fullmatch(said) or (word[0].islower() and is_ordinary(said))
        alone = not (rest and rest[0]) and not (title and title[0])
        if is_noun and alone and QUALIFIED.search(text[:start][-40:]):
            continue
        if theirs := THEIR_PERSON.match(text, end):
            name, end = re.sub(r"(?i)^the ", "", text[start : theirs.end()]), theirs.end()
        yield Mention(start, end, (name,))
        at = end


def _in_lists(mentions: list[Mention], text: str) -> list[Mention]:
    """A list ends with "and", so it is found from its end."""
    joined: list[Mention] = []
    for each in reversed(mentions):
        gap = text[each.end : joined[-1].start].lower() if joined else ""
        pair = gap in (" and ", ", and ") and not ACTS_ALONE.match(text, joined[-1].end)
        if pair or (gap == ", " and len(joined[-1].names) > 1):
            joined[-1] = Mention(each.start, joined[-1].end, (*each.names, *joined[-1].names))
        else:
            joined.append(each)
    return joined[::-1]


def _owners(state: State, newcomers: Sequence[str]) -> dict[str, set[str]]:
    """Who goes by each word. A PC also goes by the name of their player."""
    everyone: list[Character | Entity] = [*state.characters.values(), *state.entities.values()]
    spellings = [(each.name, spelling) for each in everyone for spelling in (each.name, *each.aliases)]
    spellings += [(each.name, each.player) for each in state.characters.values() if each.player]
    spellings += [(name, name) for name in newcomers]
    # A description is no name: "the barge" is not the barge captain.
    described = {
        each.name for each in state.entities.values() if each.kind == "npc" and each.name.split()[-1].islower()
    }
    return _by_word(tuple(spellings), frozenset(described))


@lru_cache(maxsize=4)
def _by_word(spellings: tuple[tuple[str, str], ...], described: frozenset[str]) -> dict[str, set[str]]:
    owners = defaultdict(set)
    for name, spelling in spellings:
        for word in () if spelling in described else parts_of(spelling) - SMALL_WORDS:
            owners[word].add(name)
    return owners | {key(spelling): {name} for name, spelling in spellings if len(words(spelling)) == 1}

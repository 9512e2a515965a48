"""Whom the table is talking about."""

import re
from collections import defaultdict

from companion.engine.state import Character, Entity, State
from companion.names import key, words

SMALL_WORDS = frozenset(words("a an the of and in on at to for from with by is are s it his her their"))
PRONOUNS = frozenset(words("he him his she her they them their himself herself it that this"))
SECOND_PERSON = frozenset(words("you your yourself i me my myself"))


class Masked:
    """A text with each known name as "@" and a number, so that one pattern fits every campaign."""

    def __init__(self, text: str, state: State) -> None:
        owners = _owners(state)
        self.names: list[str] = []
        self._said: list[str] = []
        self.text, at = "", 0
        for word in re.finditer(r"[^\W_]+", text):
            if word.start() < at or len(owners.get(key(word[0]), ())) != 1:
                continue
            (name,) = owners[key(word[0])]
            part = rf"(?:{'|'.join(map(re.escape, name.split()))})"
            title = re.search(rf"(?:\b(?:the|old|young|{part}) )*$", text[at : word.start()], re.IGNORECASE)
            rest = re.match(rf"(?: {part}\b)*", text[word.end() :], re.IGNORECASE)
            start, end = word.start() - len(title[0] if title else ""), word.end() + len(rest[0] if rest else "")
            self.text += f"{text[at:start]}@{len(self.names)}"
            self.names.append(name)
            self._said.append(text[start:end])
            at = end
        self.text += text[at:]

    def unmask(self, text: str) -> str:
        return re.sub(r"@(\d+)", lambda mask: self._said[int(mask[1])], text)

    def named_in(self, text: str) -> list[str]:
        return [self.names[int(number)] for number in re.findall(r"@(\d+)", text)]


def _owners(state: State) -> dict[str, set[str]]:
    """Who goes by each word. A PC also goes by the name of their player."""
    everyone: list[Character | Entity] = [*state.characters.values(), *state.entities.values()]
    spellings = [(each.name, spelling) for each in everyone for spelling in (each.name, *each.aliases)]
    spellings += [(each.name, each.player) for each in state.characters.values() if each.player]
    owners = defaultdict(set)
    for name, spelling in spellings:
        for word in set(words(spelling)) - SMALL_WORDS:
            owners[word].add(name)
    return owners | {key(spelling): {name} for name, spelling in spellings if len(words(spelling)) == 1}


def referent(pronoun: str, named: list[str], state: State) -> str | None:
    """Of those named so far, the last that fits: the World calls a PC "you", and an NPC "he" or "she"."""
    is_pc = pronoun in SECOND_PERSON
    fitting = [name for name in named if (key(name) in state.characters) == is_pc]
    return next(reversed((fitting if pronoun else named) or named), None)

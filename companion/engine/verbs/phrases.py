"""Finding names and numbers in a typed line, where names may be several words long."""

import re
from collections.abc import Callable

from companion import names
from companion.engine.mentions import who_is
from companion.engine.state import State

MAX_NAME_WORDS = 12
NUMBER = re.compile(r"[+-]?[0-9]{1,3}")
SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def bare(text: str) -> str:
    return text.strip().strip('"“”[]').strip()


def number(word: str) -> int | None:
    word = word.replace("−", "-").rstrip(".").lower()
    return int(word) if NUMBER.fullmatch(word) else SPELT.index(word) if word in SPELT else None


def numbers(text: str) -> tuple[int, ...] | None:
    """None unless the text is nothing but numbers."""
    found = [number(word) for word in re.split(r"(?:[\s,&]|\band\b|(?<!^)\+)+", text) if word]
    return tuple(each for each in found if each is not None) if found and None not in found else None


def leading(text: str, known: Callable[[str], object]) -> tuple[str, str] | None:
    """The longest opening of the text that is a known name, and the rest."""
    words = text.split()
    for length in range(min(len(words), MAX_NAME_WORDS), 0, -1):
        if known(opening := " ".join(words[:length])):
            return opening, " ".join(words[length:])
    return None


def person(text: str, state: State) -> tuple[str, str]:
    """Whom the text starts with, and the rest. Someone new ends at a colon, a bracket, a quote or their capitals."""
    words = text.split()
    if (found := leading(text, lambda name: who_is(name, state))) and (sheet := who_is(found[0], state)):
        whole = names.key(found[0]) in map(names.key, (sheet.name, *sheet.aliases))
        rest = found[1].split()
        # "Baron Vex" is someone new, although "Baron" alone would be Baron Holt.
        longer = not whole and len(rest) > 1 and rest[0][0].isupper()
        if not longer:
            return sheet.name, found[1].removeprefix(":").strip()
    if marked := re.fullmatch(r'["“]([^"”]+)["”]:?(.*)|([^:\[]+)(?::|(?=\[))(.*)', text):
        return (marked[1] or marked[3]).strip(), (marked[2] or marked[4] or "").strip()
    length = 2 if len(words) > 2 and words[0].lower() == "the" else 1
    while length < len(words) - 1 and words[length][0].isupper():
        length += 1
    return " ".join(words[:length]), " ".join(words[length:])

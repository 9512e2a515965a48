"""Matching names as people type and say them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from companion.errors import CompanionError

ASCII_WORD = re.compile("[a-z0-9]+")


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """What two spellings of a name share, whatever their case, accents, spacing or punctuation."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", name).casefold() if letter.isalnum())


def words(text: str) -> list[str]:
    """The keys of a text's words. An apostrophe ends a word, so "Hask's" names Hask."""
    return ASCII_WORD.findall(text.lower()) if text.isascii() else [key(word) for word in written_words(text)]


def written_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text))


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known name, to append to an error; empty when none is near."""
    by_key = {key(each): each for each in known}
    near = difflib.get_close_matches(key(name), by_key, n=1)
    return f' Did you mean "{by_key[near[0]]}"?' if near else ""


def find(name: str, known: Iterable[str], what: str) -> str:
    """The known spelling of `name`. `what` says in the error what kind of thing was looked for."""
    spellings = list(known)
    for each in spellings:
        if key(each) == key(name):
            return each
    raise CompanionError(f'There is no {what} called "{name}".{suggestion(name, spellings)}')


def listed(items: Sequence[str], joint: str = "and") -> str:
    """As in "A, B and C"."""
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)

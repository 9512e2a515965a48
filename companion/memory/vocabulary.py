"""Which words of a text tell something, and which are names."""

import re
from functools import cache, lru_cache
from pathlib import Path

from companion.names import key, words

RARITY_TABLE = Path(__file__).with_name("word_rarity.txt")
UNKNOWN_BITS = 15
TELLING_BITS = 9
"""A word that is in fewer than one line of table talk in 2**9 says what the line is about."""

SENTENCE_END = re.compile(r"(?<=[.!?…])(?<!\b(?:Mr|Ms|Dr|St)\.)(?<!\bMrs\.)\s+|(?<=[.!?…][\"”’'])\s+")
WORD = re.compile(r"[^\W\d_]+")
BOOKISH = re.compile(r"\w{4}(?:ing|ly|ions|ours|less|more|over|way|forth)$|\w{5}ed$|^(?:Amid|Alas|Whilst|Unbeknownst)$")
"""Words too bookish for the table of ordinary ones, which open sentences all the same."""
ENDINGS = re.compile(r"(?<=\w{3})(ies|ied|ing|ed|es|(?<!s)s|y|e)$")


@cache
def _rarities() -> dict[str, int]:
    rows = (row.split() for row in RARITY_TABLE.read_text(encoding="utf-8").splitlines())
    return {word: int(bits) for bits, *listed in rows for word in listed}


def rarity_bits(word: str) -> int:
    """Of a word's key."""
    return _rarities().get(word, UNKNOWN_BITS)


def is_ordinary(word: str) -> bool:
    """Whether a word's key is one that people write in lower case."""
    return word in _rarities()


@lru_cache(maxsize=32768)
def stem(word: str) -> str:
    """What a word shares with its regular inflections: "promise", "promises" and "promised" all give "promis"."""
    return re.sub(r"([^aeiouls])\1$", r"\1", ENDINGS.sub("", word))


@lru_cache(maxsize=8192)
def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, words(text)))


def telling(text: str, min_bits: int = TELLING_BITS) -> dict[str, int]:
    """The stems of a text's rarer words, each with its rarity in bits."""
    return {stem(word): bits for word in words(text) if len(word) > 2 and (bits := rarity_bits(word)) >= min_bits}


def sentences(text: str) -> list[str]:
    return SENTENCE_END.split(" ".join(text.split()))


def proper_names(text: str) -> list[str]:
    """Runs of capitalised words, but for an ordinary word whose capital only opens a sentence or a quotation."""
    spans: list[list[int]] = []
    for match in WORD.finditer(text):
        word, start = match.group(), match.start()
        if len(word) < 3 or not word[0].isupper() or word.isupper():
            continue
        if spans and start == spans[-1][1] + 1 and text[start - 1] in " -'’":
            spans[-1][1] = match.end()
        elif not (_opens_sentence(text, start) and (is_ordinary(key(word)) or BOOKISH.search(word))):
            spans.append([start, match.end()])
    return list(dict.fromkeys(text[start:end] for start, end in spans))


def _opens_sentence(text: str, start: int) -> bool:
    before = text[max(0, start - 2) : start]
    return not (len(before) == 2 and before[1] == " " and (before[0].isalnum() or before[0] == ","))


def shortened(text: str, max_characters: int) -> str:
    """On one line, cut at the end of a word."""
    text = " ".join(text.split())
    return text if len(text) <= max_characters else text[:max_characters].rsplit(" ", 1)[0].rstrip(",;:.") + "…"

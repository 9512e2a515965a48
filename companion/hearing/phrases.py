"""How likely a wording is at a table. Whisper alone finds "five and a fort" as likely as "five and a four".

It is a trigram model of English table talk, made by training/phrases.py.
"""

import math
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

MODEL = Path(__file__).with_name("phrases.npz")
ORDER = 3
START, END, NAME = "<", ">", "<name>"
KINDS = {
    "<face>": "one two three four five six 1 2 3 4 5 6",
    "<faces>": "ones twos threes fours fives sixes",
    "<total>": "seven eight nine ten eleven twelve thirteen fourteen 7 8 9 10 11 12 13 14",
}
"""What is learnt of one word of a kind holds for the others, so no roll is favoured."""
KIND_OF = {word: kind for kind, members in KINDS.items() for word in members.split()}
ONE_OF_A_KIND = -math.log(8)
RARE = math.log(1e-4)
WEIGHT = 0.2
"""Against Whisper's own opinion. With much more, what was said gives way to what is usually said."""
A_WORD = 6
"""What a word costs on average. It is given back, or the shortest reading would win."""
SAID_AGAIN = -5
"""For each phrase that comes again. Whisper is very sure of a repetition, and is mostly wrong."""
WORD = re.compile(r"[^\W\d_]+|'[a-z]+|\d+")

Gram = tuple[str, ...]


def terms(text: str, names: Collection[str]) -> list[str]:
    """`names` are words in lower case. Punctuation is left to Whisper, which hears the pauses."""
    return [NAME if word in names else KIND_OF.get(word, word) for word in _words(text)]


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def grams(said: Sequence[str]) -> Iterator[Gram]:
    padded = (START, *said, END)
    return (padded[max(0, end - ORDER) : end] for end in range(2, len(padded) + 1))


def code(gram: Gram) -> int:
    return zlib.crc32(" ".join(gram).encode())


class Phrases:
    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            self._codes, self._chances, self._backoffs = stored["codes"], stored["chances"], stored["backoffs"]

    def likeliest(self, readings: Sequence[str], log_chances: Sequence[float], names: Sequence[str]) -> int:
        """Which of Whisper's readings to believe, given its own chance for each."""
        rare = self._rare_in(names)
        fits = [self._fit(text, rare) for text in readings]
        return int(np.argmax(np.add(log_chances, WEIGHT * np.array(fits))))

    def _rare_in(self, names: Sequence[str]) -> set[str]:
        """The words that make them names: "Quill" and not "Mother"."""
        return {word for word in terms(" ".join(names), ()) if self._log_chance((word,)) < RARE}

    def _fit(self, text: str, names: Collection[str]) -> float:
        """Only the very same words are a repetition: "a two and a five and a six" has none."""
        said = list(grams(_words(text)))
        once = dict(zip(said, grams(terms(text, names)), strict=True)).values()
        fit = sum(self._log_chance(gram) + A_WORD + ONE_OF_A_KIND * gram[-1].startswith("<") for gram in once)
        return fit + SAID_AGAIN * (len(said) - len(once))

    def _log_chance(self, gram: Gram) -> float:
        """Of its last term, after the others. The empty gram stands for any unknown word."""
        if (row := self._row(gram)) is not None:
            return float(self._chances[row])
        context = self._row(gram[:-1])
        return self._log_chance(gram[1:]) + (0 if context is None else float(self._backoffs[context]))

    def _row(self, gram: Gram) -> int | None:
        wanted = np.uint32(code(gram))
        row = int(self._codes.searchsorted(wanted))
        return row if row < len(self._codes) and self._codes[row] == wanted else None


@cache
def shipped_phrases() -> Phrases:
    return Phrases(MODEL)

"""Mending misheard names by their sound."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from companion.hearing.names import WORD, Names
from companion.hearing.sounds import likeness, sound_of
from companion.names import key

MOST_WORDS = 4
NEAR_NAMES = 20
FAR_NAME_PENALTY = 0.08
"""Among hundreds of names, one will resemble any word. Those far down the list must resemble it more."""
LONG_SOUNDS = 6
MISHEARD_ALIAS_LIKENESS = 0.45
KNOWN = 2.0
ENDINGS = ("s", "ed", "ing", "ly")


class Oddness(IntEnum):
    """How little a word looks like ordinary English."""

    COMMON = 0
    RARE = 1
    """No common word, but Whisper did not take it for a name either."""
    CAPITALISED = 2
    """A common word that Whisper took for a name, or a name that it knows well."""
    FOREIGN = 3


# The likeness needed: for one word and for several, each for a short name and a long one.
NEEDED = {
    Oddness.COMMON: ((KNOWN, KNOWN), (KNOWN, 0.89)),
    Oddness.RARE: ((KNOWN, 0.92), (KNOWN, 0.85)),
    Oddness.CAPITALISED: ((0.85, 0.85), (0.95, 0.75)),
    Oddness.FOREIGN: ((0.73, 0.66), (0.9, 0.72)),
}


@dataclass(frozen=True)
class Span:
    """A run of words that might be a name."""

    start: int
    end: int
    text: str
    words: int
    oddness: Oddness


class Mender:
    def __init__(self, names: Sequence[Names], is_word: Callable[[str], bool]) -> None:
        """`names` come most relevant first. `is_word` says whether a spelling, case included, is a frequent one."""
        self.names = list(names)
        self._is_word = is_word
        ranks: dict[str, int] = {}
        for rank, each in enumerate(names):
            parts = [word for word in WORD.findall(each.name) if len(word) > 2 and not is_word(word.lower())]
            for spelling in filter(key, (each.name, *parts)):
                ranks.setdefault(spelling, rank)
        self._spellings = list(ranks)
        self._sounds = [sound_of(spelling) for spelling in ranks]
        self._penalties = np.array([FAR_NAME_PENALTY * (rank >= NEAR_NAMES) for rank in ranks.values()])
        self._known = {key(alias): _meant(alias, each.name) for each in names for alias in each.aliases}
        self._known |= {key(spelling): spelling for spelling in ranks}

    def __call__(self, text: str) -> str:
        taken: list[tuple[Span, str]] = []
        for _, span, spelling in sorted(self._offers(text), key=lambda offer: (-offer[0], -offer[1].words)):
            if all(span.end <= other.start or other.end <= span.start for other, _ in taken):
                taken.append((span, spelling))
        for span, spelling in sorted(taken, key=lambda each: -each[0].start):
            article = spelling.startswith("The ") and span.text.startswith("the ")
            text = text[: span.start] + ("t" + spelling[1:] if article else spelling) + text[span.end :]
        return text

    def _offers(self, text: str) -> Iterator[tuple[float, Span, str]]:
        spans = list(self._spans(text))
        if not spans or not self._spellings:
            return
        scores = likeness([sound_of(span.text) for span in spans], self._sounds) - self._penalties
        for span, row in zip(spans, scores, strict=True):
            best = int(row.argmax())
            if spelling := self._known.get(key(span.text)):
                # With a Rose or an Anon in the campaign, "rose" and "an on" are still just words.
                slight = span.words == 1 or len(key(span.text)) < LONG_SOUNDS
                yield KNOWN, span, span.text if slight and span.oddness is Oddness.COMMON else spelling
            elif row[best] >= self._needed(span, best):
                yield float(row[best]), span, self._spellings[best] + self._possessive(span, best)

    def _needed(self, span: Span, best: int) -> float:
        if span.oddness is Oddness.COMMON and " " in self._spellings[best]:
            return KNOWN  # A shared title would carry "old times" to Old Tammuz.
        return NEEDED[span.oddness][span.words > 1][len(self._sounds[best][1]) >= LONG_SOUNDS]

    def _possessive(self, span: Span, best: int) -> str:
        """Whisper runs one into a name that it does not know."""
        whole, stem = likeness([sound_of(span.text), sound_of(span.text.removesuffix("s"))], [self._sounds[best]])
        return "'s" if span.words == 1 and stem[0] > whole[0] else ""

    def _spans(self, text: str) -> Iterator[Span]:
        words = list(WORD.finditer(text))
        oddness = [self._oddness(word, text) for word in words]
        for first in range(len(words)):
            for last in range(first, min(first + MOST_WORDS, len(words))):
                if last > first and text[words[last - 1].end() : words[last].start()] not in (" ", "-"):
                    break
                start, end = words[first].start(), words[last].end()
                yield Span(start, end, text[start:end], last - first + 1, max(oddness[first : last + 1]))

    def _oddness(self, word: re.Match[str], text: str) -> Oddness:
        stem = re.sub(r"n['’]t$|['’](?:ll|re|ve|d|m)$", "", word[0])
        opens_sentence = text[: word.start()].rstrip(' "“')[-1:] in ".?!:"
        roots = [stem.removesuffix(ending) for ending in ENDINGS if len(stem) > len(ending) + 3]
        if any(self._is_word(root.lower()) for root in (stem, *roots)):
            return Oddness.CAPITALISED if stem[0].isupper() and stem != "I" and not opens_sentence else Oddness.COMMON
        if not stem[0].isupper():
            return Oddness.RARE
        return Oddness.CAPITALISED if self._is_word(stem) else Oddness.FOREIGN


def _meant(alias: str, name: str) -> str:
    """A nickname stands as it is said. A mishearing gives way to the name."""
    misheard = likeness([sound_of(alias)], [sound_of(name)])[0, 0] >= MISHEARD_ALIAS_LIKENESS
    return name if misheard and key(alias) not in key(name) else alias

"""Mending misheard names by their sound."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from companion.hearing.names import WORD, Names
from companion.hearing.sounds import likeness, sound_of
from companion.names import key

MOST_WORDS = 4
ODD_WORD_LIKENESS = 0.7
PLAIN_WORDS_LIKENESS = 0.9
PLAIN_WORDS_SOUNDS = 7
MISHEARD_ALIAS_LIKENESS = 0.45


@dataclass(frozen=True)
class Span:
    """A run of words that might be a name."""

    start: int
    end: int
    text: str
    words: int
    odd: bool
    """Whisper seems to have taken it for a name, or it is no common word."""


class Mender:
    def __init__(self, names: Sequence[Names], is_common: Callable[[str], bool]) -> None:
        self.names = set(names)
        self._is_common = is_common
        wholes = [each.name for each in names if key(each.name)]
        parts = [word for name in wholes for word in WORD.findall(name) if len(word) > 2 and not is_common(word)]
        self._spellings = list(dict.fromkeys([*wholes, *parts]))
        self._sounds = [sound_of(spelling) for spelling in self._spellings]
        self._known = {key(alias): alias for each in names for alias in each.aliases}
        """What to write for each text that is known outright. A nickname stands; a mishearing gives way."""
        for each in names:
            for alias in each.aliases:
                alike = likeness([sound_of(alias)], [sound_of(each.name)])[0, 0] >= MISHEARD_ALIAS_LIKENESS
                if alike and key(alias) not in key(each.name):
                    self._known[key(alias)] = each.name
        self._known |= {key(spelling): spelling for spelling in self._spellings}

    def __call__(self, text: str) -> str:
        spans = list(self._spans(text))
        if not spans or not self._spellings:
            return text
        scores = likeness([sound_of(span.text) for span in spans], self._sounds)
        offers = []
        for span, row in zip(spans, scores, strict=True):
            best = int(row.argmax())
            if key(span.text) in self._known:
                offers.append((2.0, span, self._known[key(span.text)] if span.odd or span.words > 1 else span.text))
            elif row[best] >= self._needed(span, best):
                offers.append((float(row[best]), span, self._spellings[best]))

        taken: list[tuple[Span, str]] = []
        for _, span, spelling in sorted(offers, key=lambda offer: (-offer[0], -offer[1].words)):
            if all(span.end <= other.start or other.end <= span.start for other, _ in taken):
                taken.append((span, spelling))
        for span, spelling in sorted(taken, key=lambda each: -each[0].start):
            text = text[: span.start] + spelling + text[span.end :]
        return text

    def _needed(self, span: Span, best: int) -> float:
        if span.odd:
            return ODD_WORD_LIKENESS
        long_enough = span.words > 1 and len(self._sounds[best][1]) >= PLAIN_WORDS_SOUNDS
        return PLAIN_WORDS_LIKENESS if long_enough else 2

    def _spans(self, text: str) -> Iterator[Span]:
        words = list(WORD.finditer(text))
        odd = [self._is_odd(word, text) for word in words]
        for first in range(len(words)):
            for last in range(first, min(first + MOST_WORDS, len(words))):
                if last > first and text[words[last - 1].end() : words[last].start()] not in (" ", "-"):
                    break
                start, end = words[first].start(), words[last].end()
                yield Span(start, end, text[start:end], last - first + 1, any(odd[first : last + 1]))

    def _is_odd(self, word: re.Match[str], text: str) -> bool:
        stem = re.split("['’]", word[0])[0]
        opens_sentence = text[: word.start()].rstrip(' "“')[-1:] in ".?!:"
        return not self._is_common(stem) or (stem[0].isupper() and stem != "I" and not opens_sentence)

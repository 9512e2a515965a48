"""How alike two spellings sound, to an English ear."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from companion.names import words

# Applied in order to each word. Capitals stand for the sounds that English writes with two letters.
SPELLING_RULES = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        (r"^kn", "n"),
        (r"^wr", "r"),
        (r"^x", "s"),
        (r"(?<=[aeiou])gh", ""),
        (r"ph", "f"),
        (r"th", "T"),
        (r"chr", "kr"),
        (r"t?ch|sh|ti(?=on)", "S"),
        (r"d?g(?=e$)", "j"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu", "kw"),
        (r"[cq]", "k"),
        (r"x", "ks"),
        (r"(?<=.)h(?![aeiouy])|(?<=[^aeiouy])h", ""),
        (r"(?<=[aeiouy][^aeiouy])e$|(?<=[aeiouy][^aeiouy]{2})e$|(?<=[aeo])w(?![aeiou])", ""),
        (r"(?<=.)y|ee|ea|ie", "i"),
        (r"oo", "u"),
    ]
]
ONE_VOWEL = str.maketrans("eiou", "aaaa")
LIKE_CONSONANTS = str.maketrans("bdTgvmSj", "pttkfnss")

Sound = tuple[str, str, str]
"""Three views, each blurrier than the last."""


@lru_cache(maxsize=16384)
def _word_sound(word: str) -> str:
    for spelling, sound in SPELLING_RULES:
        word = spelling.sub(sound, word)
    return word


def _undoubled(letters: str) -> str:
    return re.sub(r"(.)\1+", r"\1", letters)


def sound_of(text: str) -> Sound:
    sharp = _undoubled("".join(map(_word_sound, words(text))))
    vowels_blurred = _undoubled(sharp.translate(ONE_VOWEL))
    return sharp, vowels_blurred, _undoubled(vowels_blurred.translate(LIKE_CONSONANTS))


def likeness(heard: Sequence[Sound], known: Sequence[Sound]) -> NDArray[np.float32]:
    """From 0 to 1, for each pair: a row for each of `heard`."""
    views = [
        cdist(
            [sound[view] for sound in heard], [sound[view] for sound in known], scorer=Levenshtein.normalized_similarity
        )
        for view in range(3)
    ]
    mean: NDArray[np.float32] = np.mean(views, axis=0)
    return mean

"""The sentence encoder as reminders, suggestions and search share it."""

import logging
from functools import cache

import numpy as np

from companion.errors import CompanionError
from companion.models.sentences import DIMENSIONS, SentenceEncoder, Vectors

KEPT_VECTORS = 30_000


class Meanings:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self.encoder = encoder
        self._known: dict[str, Vectors] = {}

    def knows(self, text: str) -> bool:
        return text in self._known

    def of(self, texts: list[str]) -> Vectors:
        """A unit vector for each text. They are remembered, as notes and steps are compared again and again."""
        if len(self._known) > KEPT_VECTORS:
            self._known = {}
        known = self._known
        new = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(zip(new, self.encoder.embed(new), strict=True))
        return np.array([known[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)


def cosines(vectors: Vectors, vector: Vectors) -> Vectors:
    """Not by `@`, whose library wakes a thread for every core and takes them from transcription."""
    products: Vectors = np.einsum("ij,j->i", vectors, vector)
    return products


@cache
def load_meanings() -> Meanings | None:
    """None when the encoder cannot be had, which leaves matching by names and words."""
    try:
        return Meanings(SentenceEncoder())
    except CompanionError as error:
        logging.getLogger(__name__).warning("Notes and search go by names and words only. %s", error)
        return None

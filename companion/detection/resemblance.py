"""Detecting a move from a few examples that the network was never fitted on, as for homebrew."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from companion.detection.network import Contents
from companion.models.sentences import SentenceEncoder, Vectors
from companion.names import key
from companion.packs.examples import Examples
from companion.packs.pack import Pack

# Log-odds from the features below: a logistic fit on class moves, each given five of its examples, against real talk.
WEIGHTS = np.array([11.8, 8.0, -10.0, 0.56])
BIAS = -8.0
SURE_OF_DECLARING = 3.0


def fingerprint(move: str, example: str) -> str:
    return hashlib.sha256(f"{key(move)} {key(example)}".encode()).hexdigest()[:8]


class Likeness(NamedTuple):
    examples: Vectors
    centre: Vectors
    near_misses: Vectors

    def features(self, line: Vectors, declares: float) -> list[float]:
        nearest = float((self.examples @ line).max())
        nearer_miss = float((self.near_misses @ line).max(initial=nearest)) - nearest
        return [float(self.centre @ line), nearest, nearer_miss, min(declares, SURE_OF_DECLARING)]


def likeness(encoder: SentenceEncoder, trigger: str, examples: Examples) -> Likeness:
    vectors = encoder.embed([*examples.examples, trigger])
    centre = vectors.mean(axis=0)
    return Likeness(vectors, centre / np.linalg.norm(centre), encoder.embed(examples.near_misses))


class Resemblance:
    def __init__(self, encoder: SentenceEncoder, pack: Pack, examples: Mapping[str, Examples], fitted: Contents):
        self._encoder = encoder
        self._pack = pack
        self._likenesses: dict[str, Likeness] = {}
        self._new: dict[str, Examples] = {}
        known, classes = set(fitted.examples), fitted.classes(pack.id)
        for move, each in examples.items():
            new = tuple(text for text in each.examples if fingerprint(move, text) not in known)
            if new or key(move) not in classes:
                self._new[move] = each.but(examples=new)

    def covers(self, moves: Iterable[str]) -> list[str]:
        return [move for move in moves if move in self._new]

    def odds(self, move: str, line: Vectors, declares: float) -> float:
        """The log-odds that a line triggers this move."""
        if move not in self._likenesses:
            self._likenesses[move] = likeness(self._encoder, self._pack.move(move).trigger, self._new[move])
        return float(WEIGHTS @ self._likenesses[move].features(line, declares) + BIAS)

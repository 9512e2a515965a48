"""Learning a table from the World's verdicts on its cards."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from companion.models.sentences import SentenceEncoder, Vectors

REMEMBERED = 400
ANYONE = re.compile(r"\b(?:he|him|his|she|her|they|their)\b", re.IGNORECASE)
# A Gaussian process over lines, for each move. Two lines share the table's taste for the move, and more if alike.
SHARED = 0.04
SHARPNESS = 4.0
NOISE = 0.3
# In log-odds. An accepted card says least, since the matcher expected as much.
ACCEPTED = 1.5
REFUSED, SURE = -2.0, 9.0
"""What a move is brought to on a line where the World refused it, and on one where only the World chose it."""
LEAST_SHIFT, MOST_SHIFT = 3.0, 17.0


class Feedback(NamedTuple):
    text: str
    proposed: str | None
    """None when the World made a move of a line that had no card."""
    accepted: str | None
    """None when the card was dismissed."""


class Habits:
    """How far this table's calls differ from the network's, near the lines that it has ruled on."""

    def __init__(self, encoder: SentenceEncoder, untaught_odds: Callable[[str, str], float]) -> None:
        """`untaught_odds` gives the log-odds of a line and a move."""
        self._encoder = encoder
        self._untaught_odds = untaught_odds
        self._odds: dict[tuple[str, str], float] = {}
        self._vectors: dict[str, Vectors] = {}
        self._fits: dict[str, tuple[Vectors, Vectors]] = {}

    def teach(self, feedback: Sequence[tuple[str, str | None, str | None]]) -> None:
        """Replaces all that was learnt. Nothing is kept of a line that is no longer in `feedback`."""
        lessons: dict[str, list[tuple[str, float]]] = {}
        verdicts, odds = feedback[-REMEMBERED:], self._odds
        disputed = {(text, move) for text, *moves in verdicts if moves[0] != moves[1] for move in moves if move}
        self._odds = {each: odds[each] if each in odds else self._untaught_odds(*each) for each in disputed}
        for text, proposed, accepted in verdicts:
            if proposed and proposed != accepted:
                lessons.setdefault(proposed, []).append((text, -_within_bounds(self._odds[text, proposed] - REFUSED)))
            if accepted:
                lift = ACCEPTED if accepted == proposed else _within_bounds(SURE - self._odds[text, accepted])
                lessons.setdefault(accepted, []).append((text, lift))
        known, texts = self._vectors, {text for each in lessons.values() for text, _ in each}
        self._vectors = {text: known[text] if text in known else self._embed(text) for text in texts}
        self._fits = {move: self._fit(each) for move, each in lessons.items()}

    def shifts(self, text: str) -> dict[str, float]:
        """What to add to each move's log-odds for a line."""
        if not self._fits:
            return {}
        vector = self._embed(text)
        return {move: float(_kinship(lines @ vector) @ weights) for move, (lines, weights) in self._fits.items()}

    def _embed(self, text: str) -> Vectors:
        """The encoder makes much of who is meant, which says nothing of the move."""
        (vector,) = self._encoder.embed([ANYONE.sub("them", text)])
        return np.asarray(vector)

    def _fit(self, lessons: list[tuple[str, float]]) -> tuple[Vectors, Vectors]:
        lines = np.array([self._vectors[text] for text, _ in lessons])
        covariance = _kinship(lines @ lines.T) + NOISE * np.eye(len(lines))
        return lines, np.linalg.solve(covariance, [shift for _, shift in lessons]).astype(np.float32)


def _within_bounds(shift: float) -> float:
    return min(max(shift, LEAST_SHIFT), MOST_SHIFT)


def _kinship(cosines: Vectors) -> Vectors:
    return np.asarray(SHARED + np.exp(SHARPNESS * (cosines - 1)), np.float32)

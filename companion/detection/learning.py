"""Learning a table from the World's verdicts on its cards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.models.sentences import SentenceEncoder, Vectors

REMEMBERED = 400
# A Gaussian process over lines, for each move. Two lines share the table's taste for the move, and more if alike.
SHARED = 0.04
SHARPNESS = 4.0
NOISE = 0.3
# In log-odds. An accepted card says least, since the matcher expected as much.
ACCEPTED = 1.5
REFUSED = -7.0
ADDED = 7.0


class Feedback(NamedTuple):
    text: str
    proposed: str | None
    """None when the World made a move of a line that had no card."""
    accepted: str | None
    """None when the card was dismissed."""


class Habits:
    """How far this table's calls differ from the network's, near the lines that it has ruled on."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, Vectors] = {}
        self._fits: dict[str, tuple[Vectors, Vectors]] = {}

    def __bool__(self) -> bool:
        return bool(self._fits)

    def teach(self, feedback: Sequence[tuple[str, str | None, str | None]]) -> None:
        """Replaces all that was learnt. Nothing is kept of a line that is no longer in `feedback`."""
        lessons: dict[str, list[tuple[str, float]]] = {}
        for text, proposed, accepted in feedback[-REMEMBERED:]:
            if proposed and proposed != accepted:
                lessons.setdefault(proposed, []).append((text, REFUSED))
            if accepted:
                lessons.setdefault(accepted, []).append((text, ACCEPTED if accepted == proposed else ADDED))
        known, texts = self._vectors, {text for each in lessons.values() for text, _ in each}
        self._vectors = {text: known[text] if text in known else self._encoder.embed([text])[0] for text in texts}
        self._fits = {move: self._fit(each) for move, each in lessons.items()}

    def shifts(self, vector: Vectors) -> dict[str, float]:
        """What to add to each move's log-odds for a line."""
        return {move: float(_kinship(lines @ vector) @ weights) for move, (lines, weights) in self._fits.items()}

    def _fit(self, lessons: list[tuple[str, float]]) -> tuple[Vectors, Vectors]:
        lines = np.array([self._vectors[text] for text, _ in lessons])
        covariance = _kinship(lines @ lines.T) + NOISE * np.eye(len(lines))
        return lines, np.linalg.solve(covariance, [shift for _, shift in lessons]).astype(np.float32)


def _kinship(cosines: Vectors) -> Vectors:
    return np.asarray(SHARED + np.exp(SHARPNESS * (cosines - 1)), np.float32)

"""A small network that marks the words of bookkeeping, for wordings that no pattern foresees."""

from typing import Literal, get_args

import numpy as np
from more_itertools import consecutive_groups
from numpy.typing import NDArray

from companion.detection.network import WEIGHTS, open_weights
from companion.models.sentences import SentenceEncoder, Tokens

Mark = Literal["tag", "bearer", "note", "advance", "withdrawal"]
"""A tag, and who gains it; the words that announce a note, that name an Hourglass, and that take an action back."""
MARKS: tuple[Mark, ...] = get_args(Mark)
MODEL = WEIGHTS / "spotter.onnx"
SURE = 0.7
"""The chance from which the network is believed."""
LIKELY = 0.4
"""The chance from which a word belongs with a sure one beside it."""


def inputs(text: str, tokens: Tokens) -> dict[str, NDArray[np.float32] | NDArray[np.int64]]:
    """What the network reads. The encoder knows no capitals, which tell a name from a tag."""
    capitals = [text[start:end][:1].isupper() for start, end in tokens.encoding.offsets]
    return {"states": tokens.states, "ids": np.array(tokens.encoding.ids, np.int64), "capitals": np.float32(capitals)}


class Marked:
    """One line, with each token's chance of each mark."""

    def __init__(self, text: str, tokens: Tokens, chances: NDArray[np.float32]) -> None:
        self.text = text
        self._encoding = tokens.encoding
        self._chances = dict(zip(MARKS, chances.T, strict=True))

    def spans(self, mark: Mark, least: float = SURE) -> list[slice]:
        """Runs of whole words, in order. Each reaches the chance `least` somewhere."""
        words, offsets = self._encoding.word_ids, self._encoding.offsets
        chances = self._chances[mark]
        likely = {word for word, chance in zip(words, chances, strict=True) if chance >= LIKELY} - {None}
        runs = map(list, consecutive_groups(at for at, word in enumerate(words) if word in likely))
        return [slice(offsets[run[0]][0], offsets[run[-1]][1]) for run in runs if chances[run].max() >= least]


class Spotter:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder = encoder
        self._session = open_weights(MODEL)

    def __call__(self, text: str) -> Marked:
        tokens = self._encoder.tokens(text)
        return Marked(text, tokens, self._session.run(None, inputs(text, tokens))[0])

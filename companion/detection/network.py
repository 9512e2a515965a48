"""The fine-tuned network that ships in weights/. training/README.md is its model card."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from onnxruntime import InferenceSession

from companion.detection.window import window
from companion.errors import CompanionError
from companion.models.onnx import open_session
from companion.models.sentences import Vectors, open_tokenizer
from companion.values import Value

WEIGHTS = Path(__file__).with_name("weights")
MAX_TOKENS = 4096
TOPIC_WEIGHT = 8.0
TOPIC_PAR = 0.35
"""The cosine to a move's topic that counts neither for it nor against."""


class Contents(Value):
    """What the network was fitted on."""

    moves: tuple[str, ...]
    """The moves that it scores, each as its pack's id, a slash and its key, after a blank for no move."""
    cues: tuple[str, ...]
    held_out: tuple[str, ...] = ()
    """The episodes that it never saw."""
    examples: tuple[str, ...] = ()
    """The fingerprints of the packs' examples."""

    def classes(self, pack: str) -> dict[str, str]:
        """By the key of the move. A game that the network never met borrows from the moves of the same name."""
        split = [(*each.split("/"), each) for each in reversed(self.moves[1:])]
        own = {move: each for game, move, each in split if game == pack}
        return own or {move: each for _, move, each in split}


class Reading(NamedTuple):
    """What the network makes of one line, in log-odds."""

    moves: dict[str, float]
    """Each move against there being none, named as in `Contents.moves`."""
    declares: float
    """That a player is acting here and now, whether or not it is a move."""
    narrates: float
    """That the game master is speaking."""


def open_weights(model: Path) -> InferenceSession:
    if not model.is_file():
        raise CompanionError(f"{model} is missing. Install the companion again.")
    return open_session(model)


class Network:
    def __init__(self, folder: Path) -> None:
        self._session = open_weights(folder / "matcher.onnx")
        self.contents = Contents.model_validate_json((folder / "matcher.json").read_bytes())
        self._tokenizer = open_tokenizer(MAX_TOKENS)
        self._topics = np.load(folder / "topics.npy").astype(np.float32)

    def read(self, text: str, before: Sequence[str] = ()) -> Reading:
        ids, context = np.array(window(self._tokenizer, text, before), np.int64)[:, None]
        (moves,), (cues,) = self._session.run(["moves", "cues"], {"ids": ids, "context": context})
        cue = dict(zip(self.contents.cues, cues.tolist(), strict=True))
        odds = dict(zip(self.contents.moves, (moves - moves[0]).tolist(), strict=True))
        return Reading(odds, cue["declares"], cue["world"])

    def on_topic(self, sentence: Vectors) -> dict[str, float]:
        """What to add to each class move's log-odds, by how near the stock encoder puts a line to its examples."""
        unusual = sentence - self._topics[0]
        shifts = TOPIC_WEIGHT * (self._topics @ unusual / np.linalg.norm(unusual) - TOPIC_PAR)
        return dict(zip(self.contents.moves, (shifts * self._topics.any(axis=1)).tolist(), strict=True))


@cache
def shipped_network() -> Network:
    """Loaded once: it holds no state, so every detector shares it."""
    return Network(WEIGHTS)

"""The fine-tuned network that ships in weights/. training/README.md is its model card."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.detection.window import window
from companion.errors import CompanionError
from companion.models.onnx import open_session
from companion.models.sentences import open_tokenizer
from companion.values import Value

WEIGHTS = Path(__file__).with_name("weights")
MAX_TOKENS = 4096


class Contents(Value):
    """What the network was fitted on."""

    moves: tuple[str, ...]
    """The keys of the moves that it scores, after a blank for no move."""
    cues: tuple[str, ...]
    examples: frozenset[str] = frozenset()
    """The fingerprints of the packs' examples."""


class Reading(NamedTuple):
    """What the network makes of one line, in log-odds."""

    moves: dict[str, float]
    """Each move against there being none, by key."""
    declares: float
    """That a player is acting here and now, whether or not it is a move."""
    narrates: float
    """That the game master is speaking."""


class Network:
    def __init__(self, folder: Path) -> None:
        model = folder / "matcher.onnx"
        if not model.is_file():
            raise CompanionError(f"The move matcher's weights are missing from {folder}. Install the companion again.")
        self.contents = Contents.model_validate_json((folder / "matcher.json").read_bytes())
        self._tokenizer = open_tokenizer(MAX_TOKENS)
        self._session = open_session(model)

    def read(self, text: str, before: Sequence[str] = ()) -> Reading:
        ids, context = np.array(window(self._tokenizer, text, before), np.int64)[:, None]
        (moves,), (cues,) = self._session.run(["moves", "cues"], {"ids": ids, "context": context})
        cue = dict(zip(self.contents.cues, cues.tolist(), strict=True))
        odds = dict(zip(self.contents.moves, (moves - moves[0]).tolist(), strict=True))
        return Reading(odds, cue.get("declares", 0), cue["world"])


@cache
def shipped_network() -> Network:
    """Loaded once: it holds no state, so every detector shares it."""
    return Network(WEIGHTS)

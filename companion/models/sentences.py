"""Sentences as vectors, so that those alike in meaning are near each other."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from companion.models.hub import fetch
from companion.models.onnx import open_session

REPO = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
MAX_TOKENS = 256
KEPT_TEXTS = 4
"""The line that is being heard is asked for several times."""

Vectors = NDArray[np.float32]


class Tokens(NamedTuple):
    encoding: Encoding
    states: Vectors
    """A row for each token, as it is meant in this text."""


def open_tokenizer(max_tokens: int) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(fetch(REPO, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


class SentenceEncoder:
    """The stock all-MiniLM-L6-v2, downloaded on first use. Safe to share between threads."""

    def __init__(self) -> None:
        self._tokenizer = open_tokenizer(MAX_TOKENS)
        self._session = open_session(fetch(REPO, "onnx/model_quantized.onnx"))
        self.tokens = lru_cache(KEPT_TEXTS)(self._tokens)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text, so that a dot product is a cosine. Words past the 256th token are not read."""
        # One at a time: the model quantises each batch as a whole, which would make a vector depend on its neighbours.
        return np.array([self._embed(text) for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def _embed(self, text: str) -> Vectors:
        vector: Vectors = self.tokens(text).states.mean(axis=0)
        return vector / np.float32(np.linalg.norm(vector))

    def _tokens(self, text: str) -> Tokens:
        encoding = self._tokenizer.encode(text)
        ids = np.array([encoding.ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return Tokens(encoding, self._session.run(None, feed)[0][0])

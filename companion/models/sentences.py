"""Sentences as vectors, so that those alike in meaning are near each other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from companion.models.hub import fetch
from companion.models.onnx import open_session

REPO = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
MAX_TOKENS = 256

Vectors = NDArray[np.float32]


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

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text, so that a dot product is a cosine. Words past the 256th token are not read."""
        # One at a time: the model quantises each batch as a whole, which would make a vector depend on its neighbours.
        return np.array([self._embed(text) for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def _embed(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: Vectors = self._session.run(None, feed)[0][0].mean(axis=0)
        return vector / np.float32(np.linalg.norm(vector))

"""Runs of lines, stored by meaning at one bit a dimension: 48 bytes each, so that the campaign file stays small."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from companion.ledger import queries
from companion.ledger.ledger import Ledger
from companion.ledger.transcript import Passage
from companion.memory.meanings import Meanings
from companion.memory.vocabulary import telling
from companion.models.sentences import DIMENSIONS, Vectors
from companion.talk import Line

TELLING_WORDS = 6
MAX_LINES = 6
VECTOR_BYTES = DIMENSIONS // 8
SIGNS_OF_BYTE = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(np.float32) * 2 - 1


class Passages:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._version = ""
        self._firsts: NDArray[np.int64] = np.zeros(0, np.int64)
        self._lasts = self._firsts
        self._signs: NDArray[np.uint8] = np.zeros((VECTOR_BYTES, 0), np.uint8)

    def by_nearness(self, query: Vectors) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The first lines and the last lines of all the passages, the closest in meaning first."""
        self._refresh()
        # The query keeps its precision: each stored byte looks up its share of the dot product.
        shares = query.reshape(VECTOR_BYTES, 8) @ SIGNS_OF_BYTE.T
        scores = np.zeros(len(self._firsts), np.float32)
        for share, signs in zip(shares, self._signs, strict=True):
            scores += share.take(signs)
        order = np.argsort(-scores)
        return self._firsts[order], self._lasts[order]

    def add(self, meanings: Meanings, max_passages: int) -> int:
        """Index lines that are in no passage, the latest first. Returns how many passages that made."""
        runs: list[list[Line]] = []
        for first, last in reversed(self.gaps()):
            lines = queries.lines_from(self._ledger.store, first, last, (max_passages - len(runs)) * MAX_LINES)
            runs += list(_runs(lines))[::-1]
            if len(runs) >= max_passages:
                break
        runs = runs[:max_passages]
        vectors = meanings.encoder.embed([" ".join(line.text for line in run) for run in runs])
        if runs:
            signs = np.packbits(vectors > 0, axis=1)
            self._store([(run, sign.tobytes()) for run, sign in zip(runs, signs, strict=True)])
        return len(runs)

    def gaps(self) -> list[tuple[int, int]]:
        """The ranges of ids that no passage covers. Those left by an erasure hold no lines."""
        self._refresh()
        starts = np.append(1, np.sort(self._lasts) + 1)
        ends = np.append(np.sort(self._firsts) - 1, self._ledger.lines.last_id())
        return list(zip(starts[starts <= ends].tolist(), ends[starts <= ends].tolist(), strict=True))

    def _store(self, read: list[tuple[list[Line], bytes]]) -> None:
        lines = self._ledger.lines
        with self._ledger.store.writing():
            # Another process may have indexed these lines, or the World struck or corrected them, meanwhile.
            if queries.passages_version(self._ledger.store) != self._version:
                return
            new = [
                Passage(run[0].id, run[-1].id, vector)
                for run, vector in read
                if lines.between(run[0].id, run[-1].id) == run
            ]
            lines.add_passages(new)
            version = queries.passages_version(self._ledger.store)
        self._firsts = np.append(self._firsts, np.array([each.first_line for each in new], np.int64))
        self._lasts = np.append(self._lasts, np.array([each.last_line for each in new], np.int64))
        self._signs = np.hstack([self._signs, _by_byte(b"".join(each.vector for each in new))])
        self._version = version

    def _refresh(self) -> None:
        with self._ledger.store.lock:
            if (version := queries.passages_version(self._ledger.store)) == self._version:
                return
            firsts, lasts, vectors = queries.passage_columns(self._ledger.store)
        self._firsts, self._lasts = np.fromstring(firsts, np.int64, sep=","), np.fromstring(lasts, np.int64, sep=",")
        self._signs, self._version = _by_byte(vectors), version


def _by_byte(vectors: bytes) -> NDArray[np.uint8]:
    """A row for each byte of the vectors, and a column for each passage."""
    return np.frombuffer(vectors, np.uint8).reshape(-1, VECTOR_BYTES).T.copy()


def _runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A line that says a lot stands alone, so that its meaning is not watered down. Small talk is taken in bulk."""
    run: list[Line] = []
    said = 0
    for line in lines:
        says = len(telling(line.text))
        if run and (said + says > TELLING_WORDS or len(run) == MAX_LINES or line.session != run[-1].session):
            yield run
            run, said = [], 0
        run.append(line)
        said += says
    if run:
        yield run

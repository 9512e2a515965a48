"""Finding lines and notes across a campaign, by their words and by their meaning."""

import threading
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import Literal

import numpy as np

from companion.engine.state import Note, NoteStatus
from companion.errors import CompanionError
from companion.ledger import queries
from companion.ledger.ledger import Ledger
from companion.memory.meanings import Meanings, cosines, load_meanings
from companion.memory.passages import Passages
from companion.memory.terms import MENTIONS_READ, Terms
from companion.memory.vocabulary import sentences, telling
from companion.models.sentences import Vectors
from companion.talk import Line
from companion.values import Value

MAX_QUERY_CHARACTERS = 500
LINES_BY_WORDS = 40
NEAR_PASSAGES = 10
"""With the three counts below, this bounds how many texts the encoder reads for one search."""
NEAR_PASSAGES_BY_A_NAME = 4
READ_LINES = 8
READ_NOTES = 8
READ_CHARACTERS = 200
INDEXED_NOTES = 10_000
NOTES_READ_AT_ONCE = 200
"""Notes are indexed in memory only, so a one-off search should not spend long on them."""

# A hit's score is its cosine with the query, plus these.
WORDS_WEIGHT = 0.35
NOTE_WORDS_WEIGHT = 0.55
BONUS_PER_TELLING_WORD = 0.01
MIN_SCORE = 0.36


class Hit(Value):
    kind: Literal["line", "note"]
    text: str
    session: int
    """0 for a note made before play."""
    line: int | None
    """The line itself, or the one that the note came from."""
    speaker: str | None = None
    secret: bool = False
    note: int | None = None
    status: NoteStatus | None = None
    score: float = 0


class Search:
    """Safe to share between threads."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._passages = Passages(ledger)
        self._busy = threading.Lock()

    def find(self, query: str, limit: int = 10) -> list[Hit]:
        """The best first. Lines that are not yet indexed are found by their words."""
        if len(query) > MAX_QUERY_CHARACTERS:
            raise CompanionError(f"A search can be {MAX_QUERY_CHARACTERS} characters long at most.")
        state, limit = self._ledger.journal.state, max(limit, 0)
        terms = Terms(query, state, self._ledger.store)
        if not terms.spellings:
            return []
        lines = _best(_on_line(line, terms) for line in self._lines_by_words(terms, max(limit, LINES_BY_WORDS)))
        notes = [(terms.share(" ".join([*note.about, note.text])), note) for note in reversed(state.notes.values())]
        notes.sort(key=lambda pair: -pair[0])
        hits = [*lines, *(_on_note(note, NOTE_WORDS_WEIGHT * share) for share, note in notes[:limit] if share > 0)]
        if len(terms.names) < len(terms.spellings) and (meanings := load_meanings()):
            asked = meanings.encoder.embed([terms.gist])[0]
            read = [*lines[:READ_LINES], *self._lines_by_meaning(asked, terms)]
            nearness = cosines(meanings.of([_gist(hit.text, terms) for hit in read]), asked)
            weighed = [hit.but(score=hit.score + float(cosine)) for hit, cosine in zip(read, nearness, strict=True)]
            weighed += _notes_by_meaning(notes, asked, meanings, limit)
            hits += [hit for hit in weighed if hit.score >= MIN_SCORE]
        found: dict[tuple[int | None, int | None], Hit] = {}
        for hit in _best(hits):
            found.setdefault((hit.note, hit.line), hit)
        return list(found.values())[:limit]

    def index(self, max_passages: int) -> int:
        """Read a little more of the campaign for meaning. Returns how much: 0 when there is no more to do."""
        meanings = load_meanings()
        if meanings is None:
            return 0
        with self._busy:
            done = self._passages.add(meanings, max_passages)
        latest = islice(reversed(self._ledger.journal.state.notes.values()), INDEXED_NOTES)
        unread = [_opening(note) for note in latest if not meanings.knows(_opening(note))]
        return done + len(meanings.of(unread[: min(max_passages - done, NOTES_READ_AT_ONCE)]))

    def backlog(self) -> int:
        """How many lines can so far be found only by their words."""
        with self._busy:
            return sum(queries.count_lines(self._ledger.store, *gap) for gap in self._passages.gaps())

    def _lines_by_words(self, terms: Terms, count: int) -> list[Line]:
        """Lines with all the terms, then with fewer and fewer. Ranking every line that has any would be slow."""
        store, groups = self._ledger.store, list(terms.spellings.values())
        found: set[int] = set()
        for size in range(len(groups), 0, -1):
            for some in combinations(groups, size):
                found.update(queries.ids_matching(store, list(some), count))
            if len(found) >= count:
                break
        others = [each for word, group in terms.spellings.items() if word not in terms.names for each in group]
        if terms.names and others:
            ids = np.array(queries.ids_matching(store, [others], MENTIONS_READ), np.int64)
            found.update(ids[terms.near_a_name(ids)][:count].tolist())
        return self._ledger.lines.with_ids(found)[::-1]

    def _lines_by_meaning(self, asked: Vectors, terms: Terms) -> Iterator[Hit]:
        """Of each passage that comes near, the line that says most."""
        with self._busy:
            firsts, lasts = self._passages.by_nearness(asked)
        by_a_name = np.flatnonzero(terms.near_a_name(firsts))[:NEAR_PASSAGES_BY_A_NAME]
        for at in {*range(min(NEAR_PASSAGES, len(firsts))), *by_a_name}:
            run = self._ledger.lines.between(int(firsts[at]), int(lasts[at]))
            yield from _best(_on_line(line, terms) for line in run)[:1]


def _notes_by_meaning(notes: list[tuple[float, Note]], asked: Vectors, meanings: Meanings, limit: int) -> list[Hit]:
    """`notes` come with their share of the query's words, the greatest first."""
    unread = [pair for pair in notes if not meanings.knows(_opening(pair[1]))]
    meanings.of([_opening(note) for _, note in unread[:READ_NOTES]])
    read = [pair for pair in notes if meanings.knows(_opening(pair[1]))]
    scores = cosines(meanings.of([_opening(note) for _, note in read]), asked)
    scores += [NOTE_WORDS_WEIGHT * share for share, _ in read]
    return [_on_note(read[at][1], float(scores[at])) for at in np.argsort(-scores)[:limit]]


def _opening(note: Note) -> str:
    return note.text[:READ_CHARACTERS]


def _gist(text: str, terms: Terms) -> str:
    """Of a long line, the part to read for meaning."""
    if len(text) <= READ_CHARACTERS:
        return text
    parts = sentences(text)
    return " ".join(parts[parts.index(max(parts, key=terms.share)) :])[:READ_CHARACTERS]


def _on_line(line: Line, terms: Terms) -> Hit:
    score = WORDS_WEIGHT * terms.share(line.text, line.id) + BONUS_PER_TELLING_WORD * min(len(telling(line.text)), 6)
    shown = line.model_dump(include={"text", "session", "speaker", "secret"})
    return Hit(kind="line", line=line.id, score=score, **shown)


def _on_note(note: Note, score: float) -> Hit:
    shown = note.model_dump(include={"text", "session", "line", "status"})
    return Hit(kind="note", note=note.id, secret=True, score=score, **shown)


def _best(hits: Iterable[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)

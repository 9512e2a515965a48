"""Finding lines and notes across a campaign, by their words and by their meaning."""

import threading
from collections.abc import Iterable
from itertools import combinations
from typing import Literal

from companion.engine.mentions import named_in
from companion.engine.state import Note, NoteStatus, State
from companion.errors import CompanionError
from companion.ledger import queries
from companion.ledger.ledger import Ledger
from companion.memory.meanings import load_meanings
from companion.memory.passages import Passages
from companion.memory.vocabulary import rarity_bits, sentences, stem, stems, telling
from companion.names import key, words
from companion.talk import Line
from companion.values import Value

MAX_QUERY_CHARACTERS = 500
MAX_TERMS = 5
TERM_BITS = 7
LINES_BY_WORDS = 40
NEAR_PASSAGES = 12
"""With the two counts below, this bounds how many texts the encoder reads for one search."""
READ_LINES = 8
READ_NOTES = 8
READ_CHARACTERS = 200
WORDS_WEIGHT = 0.35
NOTE_BONUS = 0.1
MIN_SCORE = 0.3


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
        state = self._ledger.journal.state
        terms = _Terms(query, state)
        if not terms.spellings:
            return []
        lines = _best(map(terms.on_line, self._lines_by_words(terms)))
        notes = _best(map(terms.on_note, state.notes.values()))
        hits = [*lines[: max(limit, READ_LINES)], *notes[: max(limit, READ_NOTES)]]
        if meanings := load_meanings():
            asked = meanings.encoder.embed([query])[0]
            with self._busy:
                near = self._passages.nearest(asked, NEAR_PASSAGES)
            runs = (self._ledger.lines.between(first, last) for first, last in near)
            by_meaning = [max(map(terms.on_line, run), key=_says_most) for run in runs if run]
            read_notes = [hit for hit in notes if meanings.knows(terms.gist(hit.text))]
            unread_notes = [hit for hit in notes if not meanings.knows(terms.gist(hit.text))]
            read = [*lines[:READ_LINES], *by_meaning, *read_notes, *unread_notes[:READ_NOTES]]
            cosines = meanings.of([terms.gist(hit.text) for hit in read]) @ asked
            hits += [
                hit.but(score=hit.score + max(float(cosine), 0)) for hit, cosine in zip(read, cosines, strict=True)
            ]
        found: dict[tuple[int | None, int | None], Hit] = {}
        for hit in _best(hit for hit in hits if hit.score >= MIN_SCORE or terms.share(hit.text) >= 0.5):
            found.setdefault((hit.note, hit.line), hit)
        return list(found.values())[: max(limit, 0)]

    def index(self, max_passages: int) -> int:
        """Read a little more of the campaign for meaning. Returns how much: 0 when there is no more to do."""
        meanings = load_meanings()
        if meanings is None:
            return 0
        texts = (note.text[:READ_CHARACTERS] for note in reversed(self._ledger.journal.state.notes.values()))
        unread = [text for text in texts if not meanings.knows(text)][: max_passages // 2]
        meanings.of(unread)
        with self._busy:
            return len(unread) + self._passages.add(meanings, max_passages - len(unread))

    def backlog(self) -> int:
        """How many lines can so far be found only by their words."""
        with self._busy:
            return sum(queries.count_lines(self._ledger.store, *gap) for gap in self._passages.gaps())

    def _lines_by_words(self, terms: "_Terms") -> Iterable[Line]:
        """Lines with all the terms, then with fewer and fewer. Ranking every line that has any would be slow."""
        found: dict[int, Line] = {}
        groups = list(terms.spellings.values())
        for count in range(len(groups), 0, -1):
            for some in combinations(groups, count):
                matching = queries.lines_matching(self._ledger.store, list(some), LINES_BY_WORDS)
                found.update((line.id, line) for line in matching)
            if len(found) >= LINES_BY_WORDS:
                break
        return sorted(found.values(), key=lambda line: -line.id)


class _Terms:
    """The words of a query that are worth looking for. A known name stands for its aliases too."""

    def __init__(self, query: str, state: State) -> None:
        said = sorted(dict.fromkeys(filter(None, words(query))), key=rarity_bits, reverse=True)
        said = ([word for word in said if rarity_bits(word) >= TERM_BITS] or said)[:MAX_TERMS]
        self.spellings = {word: [word, *_other_names(word, state)] for word in said}
        self._weights = [({stem(each) for each in self.spellings[word]}, rarity_bits(word)) for word in said]
        self._total = sum(bits for _, bits in self._weights)

    def share(self, text: str) -> float:
        """How much of the query a text holds, from 0 to 1. Rare words count for more."""
        held = stems(text)
        return sum(bits for any_of, bits in self._weights if not held.isdisjoint(any_of)) / self._total

    def gist(self, text: str) -> str:
        """Of a long text, the part to read for meaning."""
        if len(text) <= READ_CHARACTERS:
            return text
        parts = sentences(text)
        return " ".join(parts[parts.index(max(parts, key=self.share)) :])[:READ_CHARACTERS]

    def on_line(self, line: Line) -> Hit:
        shown = line.model_dump(include={"text", "session", "speaker", "secret"})
        return Hit(kind="line", line=line.id, score=WORDS_WEIGHT * self.share(line.text), **shown)

    def on_note(self, note: Note) -> Hit:
        score = NOTE_BONUS + WORDS_WEIGHT * self.share(" ".join([*note.about, note.text]))
        shown = note.model_dump(include={"text", "session", "line", "status"})
        return Hit(kind="note", note=note.id, secret=True, score=score, **shown)


def _other_names(word: str, state: State) -> list[str]:
    """Only the rarest word of each, as "the" or "old" would match anywhere."""
    known = [state.characters.get(key(name)) or state.entities[key(name)] for name in named_in(word, state)]
    spellings = (words(spelling) for each in known for spelling in (each.name, *each.aliases))
    return [max(spelling, key=rarity_bits) for spelling in spellings if spelling and word not in spelling]


def _best(hits: Iterable[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)


def _says_most(hit: Hit) -> tuple[float, int]:
    return hit.score, len(telling(hit.text))

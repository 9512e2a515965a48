"""Noticing that the situation of an open note has come up again, in other words."""

import math
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.engine.mentions import named_in
from companion.engine.state import Note, State
from companion.memory.meanings import Meanings, cosines
from companion.memory.notes import NoteIndex
from companion.memory.phrasing import DECLARATION, DENIAL, stated
from companion.memory.vocabulary import telling
from companion.models.sentences import DIMENSIONS, Vectors
from companion.names import key, words

READ_CHARACTERS = 300
NOTES_READ_AT_START = 200
NOTES_READ_PER_LINE = 2
MIN_TELLING_WORDS = 2
MIN_WORDS = 6
NEAREST = 3
NEAR = 0.47
NEAR_FOR_A_DECLARATION = 0.42
NEAR_WITH_A_SHARED_WORD = 0.28
NEAR_FOR_AN_NPCS_PREP = 0.6
"""What is written on someone's sheet comes back with their name, and is seldom a situation."""
FEW_NOTES = 4
STRICTER_PER_DOUBLING = 0.02
"""Among more notes, one comes near by chance more often."""

THE_PARTY = re.compile(r"\b(?:I|we)\b|\byou(?:['’]re| are| just)? $|^that(?:['’]s| is| was) an? (?:\w+ )?$", re.I)
SOMEONE_ELSE = re.compile(r"\b(?:he|she|they|it|who)\b\S*(?: \w+)? $", re.I)


class Theme(NamedTuple):
    name: str
    in_note: re.Pattern[str]
    in_deed: re.Pattern[str]


class Echo(NamedTuple):
    note: Note
    theme: str | None


@cache
def _themes() -> list[Theme]:
    table = tomllib.loads(Path(__file__).with_name("themes.toml").read_text(encoding="utf-8"))
    return [
        Theme(name, *(re.compile(rf"\b(?:{theme[side]})\b", re.I) for side in ("note", "deed")))
        for name, theme in table.items()
    ]


class Echoes:
    def __init__(self, index: NoteIndex, meanings: Meanings | None) -> None:
        self._index = index
        self._meanings = meanings
        self._listed: list[Note] | None = None
        self._unread: list[Note] = []
        self._read: list[Note] = []
        self._vectors: Vectors = np.zeros(0, np.float32)
        self._known: dict[str, Vectors] = {}
        self._read_more(NOTES_READ_AT_START)

    def of(self, text: str, state: State) -> list[Echo]:
        """The notes that a line echoes, the surest first."""
        self._read_more(NOTES_READ_PER_LINE)
        return self._by_theme(stated(text), state) + self._by_meaning(text[:READ_CHARACTERS], state)

    def _by_theme(self, said: list[str], state: State) -> list[Echo]:
        """A PC does the very thing that a note has one of the party taking a stand on."""
        done = [
            theme
            for theme in _themes()
            for sentence in said
            if (deed := theme.in_deed.search(sentence)) and self._is_a_pcs_doing(sentence[: deed.start()], state)
        ]
        return [
            Echo(note, theme.name)
            for theme in done
            for note in reversed(self._index.notes)
            if self._is_a_pcs_stand(note, state) and theme.in_note.search(note.text)
        ]

    def _is_a_pcs_doing(self, lead_in: str, state: State) -> bool:
        """`lead_in` is the sentence up to the deed. "You're lying" counts, as the game master says it to a PC."""
        if DENIAL.search(lead_in) or SOMEONE_ELSE.search(lead_in):
            return False
        return bool(THE_PARTY.search(lead_in)) or any(
            key(name) in state.characters for name in named_in(lead_in, state)
        )

    def _is_a_pcs_stand(self, note: Note, state: State) -> bool:
        subjects = self._index.subjects[note.id]
        return bool(note.move) or not subjects or any(key(name) in state.characters for name in subjects)

    def _by_meaning(self, text: str, state: State) -> list[Echo]:
        said = telling(text)
        if not (self._meanings and self._read) or len(said) < MIN_TELLING_WORDS or len(text.split()) < MIN_WORDS:
            return []
        nearness = cosines(self._vectors[: len(self._read)], self._meanings.encoder.embed([text])[0])
        declares = any(map(DECLARATION.match, stated(text)))
        crowding = STRICTER_PER_DOUBLING * math.log2(max(len(self._read), FEW_NOTES) / FEW_NOTES)
        found = []
        for at in np.argsort(-nearness)[:NEAREST]:
            note, near = self._read[at], NEAR
            if note.session == 0 and any(key(name) in state.entities for name in note.about[:1]):
                near = NEAR_FOR_AN_NPCS_PREP
            elif declares:
                in_common = said.keys() & telling(self._without_names(note)).keys()
                near = NEAR_WITH_A_SHARED_WORD if in_common else NEAR_FOR_A_DECLARATION
            if nearness[at] >= near + crowding:
                found.append(Echo(note, None))
        return found

    def _read_more(self, count: int) -> None:
        """A few notes at a time, the latest first, so that no line waits for a long campaign's worth."""
        if self._meanings is None:
            return
        if self._listed is not self._index.notes:
            self._listed = self._index.notes
            self._read = [note for note in self._listed if note.text in self._known]
            self._unread = [note for note in self._listed if note.text not in self._known]
            self._known = {note.text: self._known[note.text] for note in self._read}
            self._vectors = np.zeros((len(self._listed), DIMENSIONS), np.float32)
            for row, note in enumerate(self._read):
                self._vectors[row] = self._known[note.text]
        for _ in range(min(count, len(self._unread))):
            note = self._unread.pop()
            vector = self._meanings.encoder.embed([self._without_names(note)[:READ_CHARACTERS]])[0]
            self._vectors[len(self._read)] = self._known[note.text] = vector
            self._read.append(note)

    def _without_names(self, note: Note) -> str:
        """A shared name would make any two sentences alike, and names have reminders of their own."""
        named = set(words(" ".join(self._index.subjects[note.id])))
        return " ".join(part for part in note.text.split() if part.islower() or named.isdisjoint(words(part)[:1]))

"""Notes that come back: when their subject is named, or their situation recurs."""

import re
from collections.abc import Iterator

from companion.engine.state import Note, State
from companion.ledger.ledger import Ledger
from companion.memory.echoes import Echoes
from companion.memory.meanings import load_meanings
from companion.memory.notes import NoteIndex
from companion.memory.reminder import History, Reminder, note_text, of_note
from companion.memory.vocabulary import stems, telling
from companion.names import key, words, written_words
from companion.talk import Line

JUST_DICTATED_LINES = 3
ON_STAGE_LINES = 25
FRESH_FOR_ECHOES_LINES = 30
LINES_BETWEEN_ECHOES = 40


class Recollection:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.index = NoteIndex()
        self.index.refresh(ledger.journal.state)
        self._echoes = Echoes(self.index, load_meanings())

    def after_line(self, line: Line, history: History) -> Iterator[Reminder]:
        """The caller adds each to the history before asking for the next."""
        self.index.refresh(history.state)
        if not self.index.notes:
            return
        for name in self.index.named(_without_hourglasses(line.text, history.state), history.state):
            yield from self._named(name, line, history)
        yield from self._echoed(line, history)

    def _named(self, name: str, line: Line, history: History) -> Iterator[Reminder]:
        notes = self.index.by_subject.get(name, [])
        waiting = [note for note in notes if _may_return(note, line, JUST_DICTATED_LINES, history)]
        if key(name) in history.state.characters:
            told = any(each.kind == "named" and each.about == name for each in history.raised)
            waiting = [] if told else [note for note in waiting if not _heard_tonight(note, line)]
        if waiting and self._on_stage(name, line, history.state):
            # Someone who never left needs no second introduction, nor a note that was dictated in front of them.
            told = any(
                each.about == name and each.note and each.scene == history.state.scene for each in history.raised
            )
            waiting = [] if told else [note for note in waiting if not _heard_tonight(note, line)]
        if not waiting:
            return
        said = set(telling(line.text)) - stems(name)

        def fit(note: Note) -> tuple[int, int, int]:
            last = history.latest.get(f"note {note.id}")
            return len(said & stems(note.text)), -last.id if last else 0, note.id

        others = f"; {len(notes) - 1} more on {name}" if len(notes) > 1 else ""
        reminder = of_note(max(waiting, key=fit), "named", name, f"{name} was named")
        yield reminder.but(reason=reminder.reason + others)

    def _on_stage(self, name: str, line: Line, state: State) -> bool:
        before = self._ledger.lines.between(line.id - ON_STAGE_LINES, line.id - 1)
        return name in self.index.named(" . ".join(each.text for each in before if each.session == line.session), state)

    def _echoed(self, line: Line, history: History) -> Iterator[Reminder]:
        for note, theme in self._echoes.of(line.text, history.state):
            if line.secret or not _may_return(note, line, FRESH_FOR_ECHOES_LINES, history):
                continue
            # Likeness of meaning is the least sure of the reasons, so it gets the least of the World's attention.
            recent = [each for each in history.raised if line.id - each.line < LINES_BETWEEN_ECHOES]
            if theme is None and any(each.kind == "echo" or each.line == line.id for each in recent):
                continue
            why = f"This sounds like {theme}" if theme else "This sounds related"
            yield of_note(note, "echo", next(iter(self.index.subjects[note.id]), None), why)
            return


def _without_hourglasses(text: str, state: State) -> str:
    """Moving "the Baron's hunt" does not bring the Baron on stage."""
    for hourglass in state.hourglasses.values():
        if key(hourglass.name) not in state.entities:
            for spelling in (words(hourglass.name), written_words(hourglass.name)):
                text = re.sub(r"\b" + r"\W+".join(map(re.escape, spelling)) + r"\b", ".", text, flags=re.I)
    return text


def _may_return(note: Note, line: Line, fresh_lines: int, history: History) -> bool:
    fresh = note.line is not None and note.session == line.session and line.id - note.line <= fresh_lines
    return not fresh and history.allows(f"note {note.id}", note_text(note))


def _heard_tonight(note: Note, line: Line) -> bool:
    return note.line is not None and note.session == line.session

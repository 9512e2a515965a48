"""One thing that the World may have forgotten, and what they have been reminded of so far."""

from functools import cached_property, lru_cache
from typing import Literal

from companion.engine.commands import Command
from companion.engine.state import Note, State
from companion.ledger import queries
from companion.ledger.cards import StoredCard
from companion.ledger.ledger import Ledger
from companion.memory.vocabulary import shortened
from companion.values import Value

MAX_CHARACTERS = 200

Kind = Literal["reaction", "roll", "echo", "named", "hanging", "spotlight", "stale"]
"""From the most pressing to the least."""


class Option(Value):
    """A way to act on a reminder."""

    label: str
    command: Command


class Reminder(Value):
    id: int = 0
    kind: Kind
    line: int = 0
    """The latest line when it was raised."""
    about: str | None = None
    text: str
    reason: str
    """Why it comes up now, and where it comes from."""
    note: int | None = None
    source_line: int | None = None
    """The line that the note or move came from."""
    command: Command | None = None
    """What using it does."""
    options: tuple[Option, ...] = ()
    """For a due Reaction: the ways to make it."""
    topic: str
    """Two reminders with one topic say the same thing."""
    depends_on: tuple[str, ...] = ()
    """It no longer applies once none of these facts holds: see `facts.py`."""
    scene: int = 0
    verdict: str | None = None
    """The World's: "used", "snoozed" or "closed"."""


def of_note(note: Note, kind: Kind, about: str | None, why: str) -> Reminder:
    source = f"session {note.session}" if note.session else "your prep"
    what = f"{note.move} note" if note.move else "note" if note.confirmed else "unconfirmed note"
    return Reminder(
        kind=kind,
        about=about,
        text=note_text(note),
        reason=f"{why} ({what} from {source})",
        note=note.id,
        source_line=note.line,
        topic=f"note {note.id}",
        depends_on=(f"note {note.id}",),
    )


def note_text(note: Note) -> str:
    return shortened(note.text, MAX_CHARACTERS)


@lru_cache(maxsize=4096)
def from_card(card: StoredCard) -> Reminder:
    return _parsed(card.body).but(id=card.id, line=card.line, verdict=card.verdict)


@lru_cache(maxsize=4096)
def _parsed(body: str) -> Reminder:
    return Reminder.model_validate_json(body)


class History:
    """The session's reminders at one moment. Nothing is read until a line gives cause to ask."""

    def __init__(self, ledger: Ledger, state: State) -> None:
        self._ledger = ledger
        self.state = state

    @cached_property
    def raised(self) -> list[Reminder]:
        return [from_card(card) for card in self._ledger.cards.latest("reminder", self.state.session)]

    @cached_property
    def latest(self) -> dict[str, Reminder]:
        """By topic."""
        return {reminder.topic: reminder for reminder in self.raised}

    @cached_property
    def _closed(self) -> set[tuple[str, str]]:
        return {(each.topic, each.text) for each in map(_parsed, queries.closed_reminders(self._ledger.store))}

    def add(self, reminder: Reminder) -> None:
        self.raised.append(reminder)
        self.latest[reminder.topic] = reminder

    def allows(self, topic: str, text: str) -> bool:
        """Never twice in a scene; once used, not again this session; once closed, not until its wording changes."""
        last = self.latest.get(topic)
        if last and (last.scene >= self.state.scene or last.verdict == "used"):
            return False
        return (topic, text) not in self._closed

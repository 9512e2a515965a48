"""Deciding what the World is reminded of, and which three reminders are worth their glance."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import get_args

from companion.engine import events as e
from companion.engine.state import State
from companion.errors import CompanionError
from companion.ledger.journal import Entry
from companion.ledger.ledger import Ledger
from companion.memory import facts, hanging, moves, neglect
from companion.memory.phrasing import WRAPPING_UP
from companion.memory.recollection import Recollection
from companion.memory.reminder import History, Kind, Reminder, from_card, note_text
from companion.packs.pack import Pack
from companion.talk import Line

__all__ = ["Reminder", "Reminders"]

MOST_SHOWN = 3
RECENT_REMINDERS = 20
SHOWN_FOR_LINES = 40
LINES_BETWEEN_ROUNDS = 20
"""What does not hang on any one line is looked at this often."""
IN_REACH_LINES = 30
RANKS = {kind: rank for rank, kind in enumerate(get_args(Kind))}


class Reminders:
    """All that it knows is read from the ledger, so undo, erasure and other processes cannot mislead it."""

    def __init__(self, pack: Pack, ledger: Ledger) -> None:
        self._pack = pack
        self._ledger = ledger
        self._recollection = Recollection(ledger)

    def after_line(self, line: Line) -> list[Reminder]:
        """Store and return the reminders that a line raises."""
        with self._ledger.store.lock:
            history = History(self._ledger, self._ledger.journal.state)
            return self._raise(self._of_line(line, history), line.id, history)

    def after_entry(self, entry: Entry) -> list[Reminder]:
        """Store and return the reminders that an action raises."""
        with self._ledger.store.lock:
            history = History(self._ledger, self._ledger.journal.state)
            return self._raise(self._of_entry(entry, history), entry.line, history)

    def showing(self) -> list[Reminder]:
        """Three at most, the most pressing first. One that the table has moved on from fades."""
        state, last_line = self._ledger.journal.state, self._ledger.lines.last_id()
        recent = map(from_card, self._ledger.cards.latest("reminder", state.session, RECENT_REMINDERS))
        live = [
            each
            for each in recent
            if each.verdict is None
            and each.scene == state.scene
            and last_line - each.line < SHOWN_FOR_LINES
            and _applies(each, state)
        ]
        live.sort(key=lambda each: (RANKS[each.kind], -each.line, -each.id if each.kind == "reaction" else each.id))
        return [_as_of(each, state) for each in live[:MOST_SHOWN]]

    def get(self, reminder_id: int) -> Reminder:
        if card := self._ledger.cards.get("reminder", reminder_id):
            return from_card(card)
        raise CompanionError("That reminder is no longer in the record.")

    def _raise(self, candidates: Iterable[Reminder], line_id: int, history: History) -> list[Reminder]:
        raised = []
        for candidate in candidates:
            if history.allows(candidate.topic, candidate.text):
                reminder = candidate.but(line=line_id, scene=history.state.scene, verdict=None)
                body = reminder.model_dump_json(exclude={"id", "line", "verdict"})
                raised.append(reminder.but(id=self._ledger.cards.add("reminder", history.state.session, line_id, body)))
                history.add(raised[-1])
        return raised

    def _of_line(self, line: Line, history: History) -> Iterator[Reminder]:
        state = history.state
        yield from self._recollection.after_line(line, history)
        if WRAPPING_UP.search(line.text):
            yield from self._closing(state)
        if len(self._ledger.lines.latest(line.session, 2)) == 1:
            yield from self._at_the_start(history)
        if line.id % LINES_BETWEEN_ROUNDS == 0:
            yield from self._unmade(history, raised_by_line=line.id - SHOWN_FOR_LINES)
            yield from _first(_new(neglect.out_of_the_spotlight(self._ledger, state, line), history), history)

    def _of_entry(self, entry: Entry, history: History) -> Iterator[Reminder]:
        state, kinds = history.state, {type(event) for event in entry.events}
        if e.SceneStarted in kinds:
            yield from self._snoozed(history.raised, state)
            yield from self._unmade(history, raised_by_line=entry.line)
            yield from hanging.expired(entry)
            yield from _new(hanging.left_over(state), history)
        if e.SessionStarted in kinds:
            yield from self._at_the_start(history)
        if e.SessionEnded in kinds:
            yield from self._closing(state)
        if e.MoveStarted in kinds and state.under_way:
            yield from moves.bearing_on(state.under_way, self._pack, state)
        for event in entry.events:
            if isinstance(event, e.ReactionDue) and event.reaction in state.reactions:
                talk = " . ".join(line.text for line in self._ledger.lines.latest(state.session, IN_REACH_LINES))
                yield moves.reaction_due(event.reaction, talk, self._pack, state)

    def _at_the_start(self, history: History) -> Iterator[Reminder]:
        state = history.state
        yield from self._snoozed(map(from_card, self._ledger.cards.latest("reminder", state.session - 1)), state)
        if not any(each.kind == "stale" for each in history.raised):
            yield from _first(neglect.stale_hourglasses(state), history)
            yield from _first(neglect.stale_notes(self._ledger, state), history)

    def _snoozed(self, earlier: Iterable[Reminder], state: State) -> Iterator[Reminder]:
        for each in {each.topic: each for each in earlier}.values():
            if each.verdict == "snoozed" and _applies(each, state):
                yield _as_of(each, state).but(reason=f"Snoozed: {each.reason.removeprefix('Snoozed: ')}")

    def _unmade(self, history: History, raised_by_line: int) -> Iterator[Reminder]:
        """Once for each Reaction whose own reminder went by unanswered."""
        nagged = {fact for each in history.raised if each.kind == "hanging" for fact in each.depends_on}
        passed = {each.topic for each in history.latest.values() if each.line <= raised_by_line and not each.verdict}
        overdue = [due for due in history.state.reactions if f"reaction {due.id}" in passed - nagged]
        return hanging.unmade(overdue, self._pack)

    def _closing(self, state: State) -> Iterator[Reminder]:
        return hanging.closing_move(self._ledger.journal.of_session(state.session), self._pack, state.session)


def _applies(reminder: Reminder, state: State) -> bool:
    return not reminder.depends_on or any(facts.holds(fact, state) for fact in reminder.depends_on)


def _as_of(reminder: Reminder, state: State) -> Reminder:
    """With its note's present wording."""
    return reminder if reminder.note is None else reminder.but(text=note_text(state.notes[reminder.note]))


def _new(candidates: Iterable[Reminder], history: History) -> Iterator[Reminder]:
    """Those not yet raised this session."""
    return (each for each in candidates if each.topic not in history.latest)


def _first(candidates: Iterable[Reminder], history: History) -> Iterator[Reminder]:
    return islice((each for each in candidates if history.allows(each.topic, each.text)), 1)

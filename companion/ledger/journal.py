"""The events of a campaign, a command's worth at a time, and the state they fold to."""

import time
from collections.abc import Sequence
from contextlib import suppress

from pydantic import ConfigDict, TypeAdapter, ValidationError

from companion.engine.events import Event, fold
from companion.engine.state import State
from companion.errors import CompanionError
from companion.ledger.store import Store
from companion.values import Value

SESSIONS_BETWEEN_SNAPSHOTS = 10
"""These are kept besides the latest, so that the recap of an old session need not fold the whole campaign."""
EVENTS: TypeAdapter[tuple[Event, ...]] = TypeAdapter(tuple[Event, ...], config=ConfigDict(defer_build=True))


class Entry(Value):
    """What one action did. Undo takes back an entry whole."""

    id: int
    session: int
    at: float
    line: int
    """The latest line at the time, which places the entry in the talk."""
    events: tuple[Event, ...]
    label: str
    """What to call an action that the events do not describe, such as dismissing a card."""
    undoable: bool
    undoes: int | None = None
    card: int | None = None
    verdict: str | None = None
    """The World's word on `card`."""

    @property
    def summary(self) -> str:
        return " ".join(event.text for event in self.events if event.text) or self.label


class Journal:
    def __init__(self, store: Store, rules: str) -> None:
        self._store = store
        self._rules = rules
        self._folded: tuple[tuple[int, int], State] | None = None

    @property
    def state(self) -> State:
        """Up to date with the file, whichever process wrote to it and whatever was rolled back."""
        with self._store.lock:
            version = self._version()
            if self._folded is None or self._folded[0] != version:
                self._folded = version, self._fold(version[0])
            return self._folded[1]

    def append(
        self,
        events: Sequence[Event],
        *,
        label: str = "",
        undoable: bool = True,
        card: int | None = None,
        verdict: str | None = None,
    ) -> Entry:
        with self._store.writing():
            before = self.state
            state = fold(before, events)
            entry = self._insert(state.session, events, label=label, undoable=undoable, card=card, verdict=verdict)
            if state.session != before.session:
                # Undo stops at the start of the session, so nothing before this point can change.
                self._store.execute(
                    "delete from snapshots where (select session from entries where id = entry) % ?",
                    SESSIONS_BETWEEN_SNAPSHOTS,
                )
                self._store.insert("snapshots", {"entry": entry.id, "state": state.model_dump_json()})
            self._folded = self._version(), state
            return entry

    def reply(self, label: str) -> Entry:
        """The answer to an action that did nothing. It is not stored, and its id is no entry's."""
        session, line = self.state.session, self._last_line()
        return Entry(id=0, session=session, at=time.time(), line=line, events=(), label=label, undoable=False)

    def undoable(self) -> Entry | None:
        """What `undo` would take back."""
        where = "session = ? and undoable order by id desc limit 1"
        return next(iter(self._entries(where, self.state.session)), None)

    def undo(self) -> Entry:
        """Take back the last action of the latest session, and return it."""
        with self._store.writing():
            entry = self.undoable()
            if entry is None:
                raise CompanionError("There is nothing to undo in this session.")
            self._insert(entry.session, (), label="Undo", undoable=False, undoes=entry.id)
            return entry

    def of_session(self, session: int) -> list[Entry]:
        """The entries that stand: undone ones, and the undoing, are left out."""
        return self._entries("session = ? order by id", session)

    def latest(self, count: int) -> list[Entry]:
        return self._entries("session = ? order by id desc limit ?", self.state.session, count)[::-1]

    def state_before(self, session: int) -> State:
        """The campaign as that session found it."""
        with self._store.lock:
            return self._fold(self._store.value("select min(id) from entries where session = ?", session))

    def state_after(self, session: int) -> State:
        """The campaign as that session left it."""
        with self._store.lock:
            if session >= self.state.session:
                return self.state
            return self._fold(self._store.value("select max(id) from entries where session <= ?", session))

    def forget(self) -> None:
        """Stored events were rewritten, so the state must be folded afresh."""
        self._folded = None

    def _version(self) -> tuple[int, int]:
        return self._store.value("select max(id) from entries"), self._store.value("pragma data_version")

    def _fold(self, last_entry: int) -> State:
        state, entry = State(rules=self._rules), 0
        for snapshot in self._store.rows(
            "select * from snapshots where entry <= ? order by entry desc limit 1", last_entry
        ):
            with suppress(ValidationError):  # Only a shortcut: one of another release's shape is passed over.
                state, entry = State.model_validate_json(snapshot["state"]), snapshot["entry"]
        stored = self._store.column(
            "select events from standing_entries where id > ? and id <= ? order by id", entry, last_entry
        )
        return fold(state, [event for events in stored for event in EVENTS.validate_json(events)])

    def _last_line(self) -> int:
        line: int = self._store.value("select coalesce(max(id), 0) from lines")
        return line

    def _insert(self, session: int, events: Sequence[Event], **columns: object) -> Entry:
        line, stored = self._last_line(), EVENTS.dump_json(tuple(events)).decode()
        entry_id = self._store.insert(
            "entries", {"session": session, "at": time.time(), "line": line, "events": stored, **columns}
        )
        return self._entries("id = ?", entry_id, table="entries")[0]

    def _entries(self, where: str, *parameters: object, table: str = "standing_entries") -> list[Entry]:
        rows = self._store.rows(f"select * from {table} where {where}", *parameters)
        return [Entry(**row | {"events": EVENTS.validate_json(row["events"])}) for row in rows]

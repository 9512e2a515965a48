"""A campaign file, open."""

import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from companion.engine.events import Event
from companion.errors import CompanionError
from companion.ledger import backups
from companion.ledger.cards import Cards
from companion.ledger.journal import Journal
from companion.ledger.store import Store
from companion.ledger.transcript import Transcript
from companion.talk import Line
from companion.values import Value


class Session(Value):
    number: int
    started_at: float
    source: str | None
    """The fingerprint of the file it was imported from, while the import is unfinished."""
    last_at: float
    """When it last had a line or an entry."""


class Ledger:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.name: str = self.setting("name")
        self.lines = Transcript(store)
        self.journal = Journal(store, self.setting("rules"))
        self.cards = Cards(store)

    @classmethod
    def create(cls, path: Path | None, name: str, rules: str, opening: Sequence[Event] = ()) -> Self:
        store = Store(path)
        store.migrate()
        _save_setting(store, "name", name)
        _save_setting(store, "rules", rules)
        ledger = cls(store)
        ledger.journal.append(opening, undoable=False)
        return ledger

    @classmethod
    def open(cls, path: Path) -> Self:
        store = Store(path)
        try:
            if store.is_outdated():
                if not store.db.table("entries").exists():
                    raise CompanionError(f"{path} is not a campaign file. `companion restore` brings back a backup.")
                backups.back_up(store, "before-update")
                store.migrate()
            return cls(store)
        except CompanionError:
            store.close()
            raise

    def setting(self, key: str) -> Any:
        """A JSON value kept with the campaign, or None."""
        return json.loads(self.store.value("select value from settings where key = ?", key) or "null")

    def save_setting(self, key: str, value: object) -> None:
        _save_setting(self.store, key, value)

    def add_session(self, number: int, source: str | None = None) -> None:
        self.store.insert("sessions", {"number": number, "started_at": time.time(), "source": source})
        if source:
            self.save_setting("imports", (self.setting("imports") or {}) | {str(number): source})

    def imported_from(self, source: str) -> list[int]:
        """The sessions that hold all or part of the file with this fingerprint."""
        imports = self.setting("imports") or {}
        return [each.number for each in self.sessions() if imports.get(str(each.number)) == source]

    def played_at(self, session: int) -> float | None:
        """When it last had talk, or dice that were typed. None if it holds only prep."""
        said = next((line.at for line in self.lines.latest(session, 1)), None)
        rolled: float | None = self.store.value(
            """select max(at) from standing_entries where session = ? and at > ? and card is null
            and exists (select 1 from json_each(events) where json_extract(value, '$.kind') = 'rolled')""",
            session,
            said or 0,
        )
        return rolled or said

    def finish_import(self, number: int) -> None:
        with self.store.writing():
            self.store.execute("update sessions set source = null where number = ?", number)
            self.save_setting("last_imported_line", self.lines.last_id())

    def heard_since(self, at: float, session: int) -> list[Line]:
        """A finished import's lines were only stored then, and were said at another time."""
        imported = self.setting("last_imported_line") or 0
        return [line for line in self.lines.of_session(session) if line.at >= at and line.id > imported]

    def sessions(self) -> list[Session]:
        return self._sessions("1")

    def session(self, number: int | None = None) -> Session:
        """That session, or the latest."""
        found = self._sessions("number = coalesce(?, (select max(number) from sessions where not deleted))", number)
        if found:
            return found[0]
        if sessions := self.sessions():
            raise CompanionError(f"{self.name} has no session {number}. Its latest is {sessions[-1].number}.")
        raise CompanionError(f"{self.name} has no sessions yet. Play one, or import a recording.")

    def has_session(self, number: int) -> bool:
        return bool(self._sessions("number = ?", number))

    def session_after(self, number: int) -> int:
        """The next that has not been deleted, which may be yet to start."""
        later = (each.number for each in self.sessions() if each.number > number)
        return next(later, self.journal.state.session + 1)

    def recap(self, session: int, kind: str) -> str | None:
        """What was saved for a kind of recap. Erasing any line of the session erases it."""
        body: str | None = self.store.value("select body from recaps where session = ? and kind = ?", session, kind)
        return body

    def save_recap(self, session: int, kind: str, body: str) -> None:
        self.store.insert("recaps", {"session": session, "kind": kind, "body": body})

    def is_sound(self) -> bool:
        """Whether the file passes SQLite's own check and all of its events can be read."""
        try:
            return bool(self.journal.state.rules) and self.store.value("pragma integrity_check") == "ok"
        except CompanionError, ValueError:
            return False

    def close(self) -> None:
        self.store.close()

    def _sessions(self, where: str, *parameters: object) -> list[Session]:
        last = "coalesce((select at from {} where session = number order by id desc limit 1), 0)"
        last_at = f"max(started_at, {last.format('lines')}, {last.format('entries')})"
        sql = f"select number, started_at, source, {last_at} as last_at from sessions where not deleted and {where}"
        return [Session(**row) for row in self.store.rows(f"{sql} order by number", *parameters)]


def _save_setting(store: Store, key: str, value: object) -> None:
    store.insert("settings", {"key": key, "value": json.dumps(value, ensure_ascii=False)})

"""A campaign and what the World can do to it. Needs no model, so the command line uses it as it is."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Self

from companion.engine import typed
from companion.engine.commands import Command, EndSession, StartSession
from companion.engine.events import Event
from companion.engine.party import Party
from companion.engine.resolver import resolve
from companion.engine.state import State
from companion.ledger import backups, erasure, shelf
from companion.ledger.journal import Entry
from companion.ledger.ledger import Ledger
from companion.llm.settings import LlmSettings
from companion.names import key
from companion.packs.loader import load_pack
from companion.packs.pack import Pack
from companion.table import recap_files
from companion.table.dice import roll_die
from companion.table.parties import opening
from companion.talk import Line

NEW_SESSION_AFTER_S = 6 * 3600


class Campaign:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self._importing = False

    @classmethod
    def open(cls, name: str) -> Self:
        return cls(Ledger.open(shelf.find(name)))

    @classmethod
    def create(cls, name: str, party: Party) -> Self:
        start = opening(party)
        with shelf.new_file(name) as path:
            Ledger.create(path, name.strip(), start.state.rules, start.events).close()
        return cls.open(name)

    @classmethod
    def scratch(cls, party: Party) -> Self:
        """A campaign that is stored nowhere."""
        start = opening(party)
        return cls(Ledger.create(None, "This talk", start.state.rules, start.events))

    @cached_property
    def pack(self) -> Pack:
        return load_pack(self.state.rules)

    @property
    def state(self) -> State:
        return self.ledger.journal.state

    def do(self, command: Command, *, card: int | None = None, verdict: str | None = None) -> Entry:
        """Carry out one of the World's commands, in the latest session."""
        if isinstance(command, StartSession):
            return self.start_session()
        with self.ledger.store.writing():
            events = self._resolve(command)  # A refused command does not start the first session either.
            if self.state.session == 0:
                self._start_session(None)
                events = self._resolve(command)
            if events or card:
                entry = self.ledger.journal.append(events, card=card, verdict=verdict)
            else:
                ended = f"Session {self.state.session} has already ended."
                label = ended if isinstance(command, EndSession) else "That changed nothing."
                entry = self.ledger.journal.reply(label)
        if isinstance(command, EndSession) and self.ledger.has_session(entry.session):
            self.write_recaps(entry.session)
        return entry

    def try_out(self, command: Command) -> None:
        """Raises what `do` would, and changes nothing."""
        self._resolve(command)

    def do_unasked(self, command: Command) -> Entry:
        """Carry out a command that is not the World's, and that their undo therefore passes over."""
        with self.ledger.store.writing():
            return self.ledger.journal.append(self._resolve(command), undoable=False)

    def parse(self, text: str) -> Command | None:
        """A typed command; None for `undo`, which is the ledger's and not the engine's."""
        return None if key(text) == "undo" else typed.parse(text, self.pack, self.state)

    def undo(self) -> Entry:
        with self.ledger.store.writing():
            entry = self.ledger.journal.undo()
            self.ledger.lines.take_back(entry.id)
        return entry

    def needs_new_session(self) -> bool:
        """Whether more play would belong to a session not yet started."""
        if not self._is_under_way():
            return True
        if self.ledger.session().source:  # Other talk would be counted as the file's when its import went on.
            return not self._importing
        played_at = self.ledger.played_at(self.state.session)
        return played_at is not None and time.time() - played_at > NEW_SESSION_AFTER_S

    def last_played(self) -> int:
        """The latest session whose play is over, or failing that the latest."""
        tonight = None if self.needs_new_session() else self.state.session
        over = (each.number for each in reversed(self.ledger.sessions()) if each.number != tonight)
        return next(filter(self.ledger.played_at, over), None) or self.ledger.session().number

    @contextmanager
    def importing(self, source: str) -> Iterator[int]:
        """The session for a file's talk: the one that it left unfinished, one that holds only prep, or a new one.

        `source` is the file's fingerprint. The session is ended unless the import is cut short.
        """
        self._importing = True
        try:
            if not self._is_under_way() or self.ledger.session().source != source:
                self._start_import(source)
            session = self.state.session
            yield session
            self.do(EndSession())
            self.ledger.finish_import(session)
        finally:
            self._importing = False

    def start_session(self, source: str | None = None) -> Entry:
        backups.back_up(self.ledger.store, "before-session")
        if self._is_under_way():
            self.do(EndSession())
        return self._start_session(source)

    def write_recaps(self, session: int) -> list[Path]:
        return recap_files.write(self.ledger, self.pack, session)

    def write_prose(self, session: int, settings: LlmSettings) -> None:
        """Have the LLM, if there is one, tell the session's story for its recaps. Slow."""
        if settings.enabled:
            from companion.llm.client import Llm
            from companion.recap.recaps import write_prose

            write_prose(self.ledger, self.pack, session, Llm(settings))
            self.refresh_recaps(session)

    def strike(self, seconds: float) -> list[Line]:
        """Erase what was said in the last so many seconds. There is no undoing this."""
        lines = self.ledger.heard_since(time.time() - seconds, self.state.session)
        erasure.erase(self.ledger, lines)
        self.refresh_recaps(self.state.session)
        return lines

    def delete_session(self, number: int) -> None:
        with self.ledger.store.lock:
            if number == self.state.session and not self.state.session_ended:
                self.do_unasked(EndSession())
            erasure.delete_session(self.ledger, number)
        for session in range(number, self.state.session + 1):
            self.refresh_recaps(session)

    def refresh_recaps(self, session: int) -> None:
        """Bring the session's recap files, if it has any, into line with the ledger."""
        if recap_files.remove(self.ledger, session) and self.ledger.has_session(session):
            self.write_recaps(session)

    def close(self) -> None:
        self.ledger.close()

    def _resolve(self, command: Command) -> list[Event]:
        return resolve(self.pack, self.state, command, roll_die)

    def _is_under_way(self) -> bool:
        return self.state.session > 0 and not self.state.session_ended

    def _start_import(self, source: str) -> None:
        if self._is_under_way() and self.ledger.played_at(self.state.session) is None:
            backups.back_up(self.ledger.store, "before-session")
            self.ledger.add_session(self.state.session, source)
        else:
            self.start_session(source)

    def _start_session(self, source: str | None) -> Entry:
        with self.ledger.store.writing():
            entry = self.do_unasked(StartSession())
            self.ledger.add_session(entry.session, source)
            return entry

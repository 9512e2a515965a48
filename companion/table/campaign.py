"""A campaign and what the World can do to it. Needs no model, so the command line uses it as it is."""

import time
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
            entry = self.ledger.journal.append(events, card=card, verdict=verdict)
        if isinstance(command, EndSession):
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
        state = self.state
        if state.session == 0 or state.session_ended:
            return True
        session = self.ledger.session()
        stale = time.time() - session.last_at > NEW_SESSION_AFTER_S
        return stale and bool(self.ledger.lines.latest(state.session, 1))  # Prep alone makes no session of its own.

    def start_session(self, source: str | None = None) -> Entry:
        backups.back_up(self.ledger.store, "before-session")
        if self.state.session and not self.state.session_ended:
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
        recap_files.remove(self.ledger, number)
        for later in self.ledger.sessions():
            if later.number > number:
                self.refresh_recaps(later.number)

    def refresh_recaps(self, session: int) -> None:
        """Bring the session's recap files, if it has any, into line with the ledger."""
        if recap_files.remove(self.ledger, session):
            self.write_recaps(session)

    def close(self) -> None:
        self.ledger.close()

    def _resolve(self, command: Command) -> list[Event]:
        return resolve(self.pack, self.state, command, roll_die)

    def _start_session(self, source: str | None) -> Entry:
        with self.ledger.store.writing():
            entry = self.do_unasked(StartSession())
            self.ledger.add_session(entry.session, source)
            return entry

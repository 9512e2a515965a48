"""What a live table does in the background, so that none of it delays a card."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.table.campaign import Campaign
from companion.table.replay import Replay

if TYPE_CHECKING:
    from companion.table.host import Host

LOOK_EVERY_S = 0.25
PASSAGES_AT_ONCE = 4


class Chores:
    def __init__(self, host: "Host") -> None:
        self._host = host
        self.importing: float | None = None
        self._open_session = _open_session(host.campaign)
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="chores", daemon=True)
        self._watcher.start()

    def refuse_while_importing(self) -> None:
        if self.importing is not None:
            raise CompanionError("A recording is being imported. Wait until it has finished.")

    def import_file(self, path: Path) -> None:
        self.refuse_while_importing()
        self.importing = 0
        self._host.listening.pause(True)
        self._in_background(lambda: self._import(path))

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()

    def pause_if_session_ended(self) -> None:
        """Once for each ending, whoever made it: the talk after the game is nobody's business."""
        campaign = self._host.campaign
        with campaign.ledger.store.lock:
            state = campaign.state
            was_open, self._open_session = self._open_session, _open_session(campaign)
            if state.session_ended and was_open == (campaign, state.session):
                self._host.listening.pause(True)
                self._in_background(lambda: campaign.write_prose(state.session, self._host.config.llm))

    def _watch(self) -> None:
        """Notices what other processes write, teaches the matcher, and indexes talk while the table is quiet."""
        host = self._host
        state = host.campaign.state
        while not self._closed.wait(LOOK_EVERY_S):
            with suppress(CompanionError):  # Whatever ails the file, the next line or command reports it.
                self.pause_if_session_ended()
                was, state = state, host.campaign.state
                if state is not was:
                    host.changed()
                host.table.lessons.catch_up()
                if not host.listening.status.speaking:
                    host.search.index(PASSAGES_AT_ONCE)

    def _import(self, path: Path) -> None:
        host = self._host
        try:
            session = Replay(host.campaign, host.config, path, host.notify, self._progress).store()
            host.notify(f"Imported as session {session}. Its proposals are waiting for review.")
        finally:
            self.importing = None
            path.unlink(missing_ok=True)

    def _progress(self, share: float) -> None:
        shown, self.importing = self.importing or 0, share
        if int(share * 100) > int(shown * 100):
            self._host.changed()

    def _in_background(self, job: Callable[[], None]) -> None:
        def run() -> None:
            try:
                job()
            except CompanionError as error:
                self._host.notify(str(error))
            self._host.changed()

        threading.Thread(target=run, name="chore", daemon=True).start()


def _open_session(campaign: Campaign) -> tuple[Campaign, int] | None:
    return None if campaign.state.session_ended else (campaign, campaign.state.session)

"""What a live table does in the background, so that none of it delays a card."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.table.replay import Replay

if TYPE_CHECKING:
    from companion.table.host import Host

LOOK_EVERY_S = 0.25
PASSAGES_AT_ONCE = 4


class Chores:
    def __init__(self, host: "Host") -> None:
        self._host = host
        self.importing: float | None = None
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

    def _watch(self) -> None:
        """Notices a session's end and what other processes write, and indexes talk while the table is quiet."""
        host = self._host
        campaign, state = host.campaign, host.campaign.state
        while not self._closed.wait(LOOK_EVERY_S):
            with suppress(CompanionError):  # Whatever ails the file, the next line or command reports it.
                was, same_campaign, campaign = state, campaign is host.campaign, host.campaign
                state = campaign.state
                if same_campaign and state.session_ended and not was.session_ended:
                    self._after_session(state.session)
                if state is not was:
                    host.changed()
                if not host.listening.status.speaking:
                    host.search.index(PASSAGES_AT_ONCE)

    def _after_session(self, session: int) -> None:
        """The talk after the game is nobody's business."""
        host, campaign = self._host, self._host.campaign
        host.listening.pause(True)
        self._in_background(lambda: campaign.write_prose(session, host.config.llm))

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

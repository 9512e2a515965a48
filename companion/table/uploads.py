"""Importing a file into a live table, in the background."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.table.replay import Replay

if TYPE_CHECKING:
    from companion.table.host import Host

WAIT_TO_STOP_S = 5


class Uploads:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.progress: float | None = None
        """From 0 to 1, while a file is being imported."""
        self._starting = threading.Lock()
        self._closed = False
        self._latest: tuple[threading.Thread, Path] | None = None

    def refuse_if_busy(self) -> None:
        if self.progress is not None:
            raise CompanionError("A recording is being imported. Wait until it has finished.")

    def start(self, path: Path) -> None:
        """As a new session. The file is deleted whatever happens. One that is refused leaves the table listening."""
        host = self._host
        with self._starting:
            try:
                self.refuse_if_busy()
                replay = Replay(host.campaign, host.config, path, host.notify, self._advance)
            except CompanionError:
                _delete(path)
                raise
            self.progress = 0
            host.listening.pause(True)
            thread = threading.Thread(target=self._import, args=(replay, path), name="import", daemon=True)
            thread.start()
            self._latest = thread, path

    def close(self) -> None:
        """Stops an import, without waiting out a long batch of sound, since Whisper cannot be interrupted."""
        self._closed = True
        if self._latest:
            thread, path = self._latest
            thread.join(WAIT_TO_STOP_S)
            _delete(path)

    def _import(self, replay: Replay, path: Path) -> None:
        try:
            session = replay.store()
            outcome = f"Imported as session {session}. Its proposals are waiting for review."
        except CompanionError as error:
            outcome = str(error)
        finally:
            _delete(path)
            self.progress = None
        self._host.notify(outcome)

    def _advance(self, share: float) -> None:
        if self._closed:
            raise CompanionError("The import was cut short. Import the same file to go on from here.")
        shown, self.progress = self.progress or 0, share
        if int(share * 100) > int(shown * 100):
            self._host.changed()


def _delete(path: Path) -> None:
    with suppress(OSError):  # It has gone already, or Windows has it open.
        path.unlink()

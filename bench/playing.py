"""`companion play` as a separate process, read as a script would read it."""

import json
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

COMPANION = [sys.executable, "-m", "companion"]
PATIENCE_S = 600
"""Long enough for a first run to download its models."""


class Play:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.rows: list[dict[str, Any]] = []
        self._unread: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def next(self, kind: str, patience_s: float = 60) -> dict[str, Any]:
        while row := self._unread.get(timeout=PATIENCE_S if kind == "ready" else patience_s):
            if row["kind"] == kind:
                return row
        raise EOFError(f"play ended before a {kind} row")

    def kill(self) -> None:
        """Without warning. Afterwards `rows` has all that was printed."""
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def _read(self) -> None:
        for text in self.process.stdout or ():
            if text.endswith("\n"):
                self.rows.append(json.loads(text))
                self._unread.put(self.rows[-1])
        self._unread.put(None)


@contextmanager
def playing(*arguments: object, env: dict[str, str] | None = None, command: list[str] = COMPANION) -> Iterator[Play]:
    words = [*command, "play", *map(str, arguments), "--json", "--no-browser", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=env) as process:
        play = Play(process)
        try:
            yield play
        finally:
            play.kill()

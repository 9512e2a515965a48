"""The thread that keeps up with a live source, whatever transcription is doing."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from companion.hearing.backlog import Backlog
from companion.hearing.cutter import Cut, Cutter, Pause
from companion.hearing.meter import Meter
from companion.hearing.recordings import clock
from companion.hearing.sources import Block, Source

LOOK_EVERY_S = 0.25
STARVED_AFTER_S = 1


class Taken(NamedTuple):
    cuts: list[Cut]
    since: float | None
    """When the first clip among them was cut, on the monotonic clock."""
    drops: int


class Capture:
    """Meters the source and cuts it into clips, which wait here until they are taken."""

    def __init__(self, source: Source, notify: Callable[[str], None], paused: bool) -> None:
        self.meter = Meter(source, time.monotonic())
        self.drops = 0
        """How many times the unread speech has been dropped."""
        self._source, self._notify = source, notify
        self._cutter = Cutter()
        self._backlog = Backlog()
        self._changed = threading.Condition()
        self._paused, self._resumed_at = paused, 0.0
        self._warning: str | None = None
        self._ended = False
        self._fault: Exception | None = None
        source.start()
        threading.Thread(target=self._run, name="capture", daemon=True).start()

    @property
    def speaking(self) -> bool:
        return self._cutter.speaking

    def waiting_s(self) -> float:
        """How long the oldest clip not yet taken has waited."""
        with self._changed:
            since = self._backlog.since
        return 0 if since is None else time.monotonic() - since

    def take(self) -> Taken | None:
        """Waits for cuts. None once the source has ended."""
        with self._changed:
            # The timeout lets Ctrl-C through on Windows.
            while not self._changed.wait_for(lambda: self._backlog or self._ended, LOOK_EVERY_S):
                pass
            if not self._backlog and self._fault:
                raise self._fault
            since = self._backlog.since
            return Taken(self._backlog.take(), since, self.drops) if self._backlog else None

    def pause(self, paused: bool) -> None:
        with self._changed:
            if paused and not self._paused:
                # What was being said as the key went down is the likeliest reason for pressing it.
                self._cutter.finish()
                self._post([Pause.LULL], time.monotonic())
            elif self._paused and not paused:
                # A browser lets go of its microphone while paused. That silence is no fault, but time has passed.
                self._resumed_at = time.monotonic()
                self._cutter.finish(self._resumed_at - self.meter.arrived)
                self.meter = Meter(self._source, self._resumed_at)
            self._paused = paused

    def drop(self) -> None:
        with self._changed:
            self._cutter.finish()
            self._backlog = Backlog()
            self._resumed_at = time.monotonic()
            self.drops += 1

    def _run(self) -> None:
        try:
            while True:
                block = self._source.read(LOOK_EVERY_S)
                if block:
                    self._hear(block)
                elif self.speaking and time.monotonic() - self.meter.arrived > STARVED_AFTER_S:
                    self._break_off()
                self._warn(block.arrived if block else time.monotonic())
        except EOFError:
            self._break_off()
        except Exception as fault:  # Raised again on the listener's thread, where it is seen.
            self._fault = fault
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()

    def _hear(self, block: Block) -> None:
        if self.meter.unplugged(block.arrived) and not self._paused:
            gap_s = block.arrived - self.meter.arrived
            if self._cutter.now_s:
                self._notify(f'"{self._source.name}" is back. Nothing was heard for {clock(gap_s)}.')
            self._break_off(gap_s)
        self.meter.take(block)
        with self._changed:
            if self._paused or block.arrived - block.length_s < self._resumed_at:
                self._cutter.finish(block.length_s)
            else:
                self._post(self._cutter.feed(block.samples), block.arrived)

    def _break_off(self, gap_s: float = 0) -> None:
        with self._changed:
            self._post(self._cutter.finish(gap_s), time.monotonic())

    def _post(self, cuts: list[Cut], at: float) -> None:
        for cut in cuts:
            self._backlog.post(cut, at)
            self._changed.notify_all()

    def _warn(self, now: float) -> None:
        """Only a dead microphone is announced. Lesser faults come and go, so they are left to the status."""
        warning = self.meter.warning(now) if self.meter.unplugged(now) and not self._paused else None
        if warning and warning != self._warning:
            self._notify(warning)
        self._warning = warning

"""Where live sound comes from. Whoever delivers it never waits for whoever reads it."""

import queue
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.errors import CompanionError
from companion.hearing.audio import RATE, Resampler, Samples, mono_frame
from companion.hearing.recordings import SoundFile

LOWEST_RATE, HIGHEST_RATE = 8_000, 384_000
MAX_FEED_S = 10
PLAYED_BLOCK = RATE // 50


@dataclass(frozen=True)
class Block:
    samples: Samples
    peak: float
    """The loudest sample as it was captured, before channels were mixed."""
    arrived: float
    """On the monotonic clock."""

    @property
    def length_s(self) -> float:
        return len(self.samples) / RATE


class Source:
    name = "microphone"
    silent_advice = "Check that it is plugged in."
    """What to do when no sound arrives."""
    is_device = True
    """Whether silence and clipping are faults to warn of."""

    def __init__(self) -> None:
        self.damage: str | None = None
        """Why the source ended early, if it did."""
        self._closed = threading.Event()
        self._captured: queue.SimpleQueue[tuple[Samples, int, float] | None] = queue.SimpleQueue()
        self._resample = Resampler()

    def start(self) -> None:
        """Called once somebody is listening."""

    def read(self, timeout_s: float) -> Block | None:
        """The next sound; None when there was none in time. Raises EOFError once the source is closed and drained."""
        try:
            captured = self._captured.get(timeout=timeout_s)
        except queue.Empty:
            return None
        if captured is None:
            self._captured.put(None)
            raise EOFError
        channels, rate, arrived = captured
        samples = self._resample(mono_frame(channels.mean(axis=1), rate))
        return Block(samples, float(np.abs(channels).max()), arrived)

    def close(self) -> None:
        self._closed.set()
        self._captured.put(None)

    def _deliver(self, channels: Samples, rate: int) -> None:
        """Takes sound shaped [frames, channels], from any thread."""
        if len(channels) and not self._closed.is_set():
            self._captured.put((channels, rate, time.monotonic()))


class BrowserMicrophone(Source):
    """Sound that the World's page captures and sends."""

    name = "this browser"
    silent_advice = "Keep the page open, and allow it to use the microphone."

    def feed(self, pcm: bytes, rate: int) -> None:
        """Takes mono little-endian float32 samples."""
        if not LOWEST_RATE <= rate <= HIGHEST_RATE:
            raise CompanionError(
                f"Sound at {rate} Hz cannot be used: the rate is from {LOWEST_RATE} to {HIGHEST_RATE}."
            )
        if len(pcm) % 4 or len(pcm) > 4 * rate * MAX_FEED_S:
            raise CompanionError(f"Sound must come as 32-bit floats, at most {MAX_FEED_S} s at a time.")
        self._deliver(np.nan_to_num(np.frombuffer(pcm, "<f4")).clip(-1, 1)[:, None], int(rate))


class Recording(Source):
    """A file in place of the microphone, played at the speed of speech."""

    is_device = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.name = path.name
        self._file = SoundFile(path)

    def start(self) -> None:
        threading.Thread(target=self._play, name="recording", daemon=True).start()

    def _play(self) -> None:
        due = time.monotonic()
        try:
            for block in self._file.blocks():
                for at in range(0, len(block), PLAYED_BLOCK):
                    part = block[at : at + PLAYED_BLOCK]
                    due += len(part) / RATE
                    if self._closed.wait(max(0, due - time.monotonic())):
                        return
                    self._deliver(part[:, None], RATE)
            self.damage = self._file.damage
        finally:
            self.close()

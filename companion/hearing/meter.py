"""What the World is shown of the microphone and of how far behind hearing is."""

import math
from collections import deque

from companion.hearing.sources import Block, Source
from companion.values import Value

FLOOR_DB = -60
DEAD_PEAK = 1e-4
CLIPPED_PEAK = 0.99
MUTED_AFTER_S = 3
UNPLUGGED_AFTER_S = 2
CLIPPING_SPAN_S = 5
CLIPPED_BLOCKS = 8
"""A knock on the table clips fewer."""
FALL_PER_S = 1.5


class Status(Value):
    model: str
    """The Whisper model in use."""
    device: str = "cpu"
    listening: bool = False
    paused: bool = False
    speaking: bool = False
    level: float = 0
    """From 0 (-60 dB or less) to 1 (full scale)."""
    speech_level: float = 0
    """The peak of the last speech, on the same scale."""
    delay_s: float = 0
    """From the end of the last speech to its words, or longer when other speech has waited longer."""
    warning: str | None = None
    """What is wrong with the microphone, with the fix."""


def level_of(peak: float) -> float:
    return min(1.0, max(0.0, 1 - 20 * math.log10(max(peak, 1e-9)) / FLOOR_DB))


class Meter:
    """Times are on the monotonic clock."""

    def __init__(self, source: Source, now: float) -> None:
        self._source = source
        self._level = 0.0
        self.arrived = self._live_at = now
        self._clipped: deque[float] = deque(maxlen=CLIPPED_BLOCKS)

    def take(self, block: Block) -> None:
        self._level, self.arrived = max(level_of(block.peak), self.level(block.arrived)), block.arrived
        if block.peak > DEAD_PEAK:
            self._live_at = block.arrived
        if block.peak >= CLIPPED_PEAK:
            self._clipped.append(block.arrived)

    def level(self, now: float) -> float:
        """Falls slowly, so that a display that looks now and then misses no peak."""
        return max(0.0, self._level - FALL_PER_S * (now - self.arrived))

    def unplugged(self, now: float) -> bool:
        return self._source.is_device and now - self.arrived > UNPLUGGED_AFTER_S

    def warning(self, now: float) -> str | None:
        if not self._source.is_device:
            return None
        if self.unplugged(now):
            return f'No sound is coming from "{self._source.name}". {self._source.silent_advice}'
        if self.arrived - self._live_at > MUTED_AFTER_S:
            return "The microphone seems muted. Check its switch, its volume, and that this program may use it."
        if len(self._clipped) == CLIPPED_BLOCKS and now - self._clipped[0] < CLIPPING_SPAN_S:
            return "The microphone is clipping. Turn its volume down, or move it away from the loudest voice."
        return None

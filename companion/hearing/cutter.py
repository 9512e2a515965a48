"""Cutting sound into clips at its pauses. Time is counted in frames, so a file is cut as it would be live."""

from collections import deque
from dataclasses import dataclass
from enum import Enum

import numpy as np

from companion.hearing.audio import Samples, silence
from companion.hearing.vad import FRAME, FRAME_S, GOES_ON_ABOVE, STARTS_ABOVE, VoiceDetector

PRE_ROLL_FRAMES = 8
FEWEST_VOICED_FRAMES = 4
BREATH_FRAMES = 4
"""A pause worth transcribing at, in case it is the end."""
PHRASE_FRAMES = 7
"""A pause that ends a long line."""
STOP_FRAMES = 9
"""A pause that ends a line, unless its words are plainly unfinished."""
LULL_FRAMES = 47
"""A pause that ends any line."""
RIPE = ((110, PHRASE_FRAMES), (200, BREATH_FRAMES))
"""The longer a clip, the shorter the pause that cuts it, so that little is left to read when the speaker stops."""
MOST_FRAMES = 440
OPENING_FRAMES = 32
"""Enough speech to tell one voice from another."""


@dataclass(frozen=True)
class Clip:
    samples: Samples
    """The speech, with a little of what came before and after."""
    start: float
    end: float
    voicing: float
    """The mean chance of speech over its likeliest eighth of a second."""
    follows: bool = False
    """It comes hard on the heels of the clip before."""
    early: bool = False
    """The speaker may yet go on. If not, the same clip follows, no longer early."""
    earlier: tuple[Samples, ...] = ()
    """The clips before it, which show Whisper how this table sounds."""


class Pause(Enum):
    PHRASE = PHRASE_FRAMES
    STOP = STOP_FRAMES
    LULL = LULL_FRAMES


@dataclass(frozen=True)
class Opening:
    """A clip so far, given every second. If it is in another voice, the line before need not wait for the rest."""

    samples: Samples


Cut = Clip | Pause | Opening


def is_early(cut: Cut) -> bool:
    return isinstance(cut, Clip) and cut.early


class Cutter:
    def __init__(self, from_s: float = 0) -> None:
        self._detect = VoiceDetector()
        self._from_s = from_s
        self._frames_seen = 0
        self._last_end = -np.inf
        self._remainder = silence(0)
        self._before: deque[Samples] = deque(maxlen=PRE_ROLL_FRAMES)
        self._open: list[tuple[Samples, float]] = []
        """The frames since speech began, each with its chance of being speech."""
        self._shown_frames = 0
        self._quiet_frames = LULL_FRAMES

    @property
    def now_s(self) -> float:
        return self._from_s + self._frames_seen * FRAME_S

    @property
    def speaking(self) -> bool:
        return self._quiet_frames < STOP_FRAMES

    def feed(self, samples: Samples) -> list[Cut]:
        samples = np.concatenate([self._remainder, samples])
        whole = len(samples) - len(samples) % FRAME
        frames, self._remainder = samples[:whole].reshape(-1, FRAME), samples[whole:]
        chances = self._detect(frames) if whole else []
        return [cut for frame, chance in zip(frames, chances, strict=True) for cut in self._step(frame, chance)]

    def finish(self, gap_s: float = 0) -> list[Cut]:
        """The sound has ended, or breaks off for `gap_s`."""
        cuts = self._close() if self._open else []
        self._before.clear()
        self._quiet_frames = LULL_FRAMES
        self._from_s += gap_s
        return [*cuts, Pause.LULL]

    def _step(self, frame: Samples, chance: float) -> list[Cut]:
        self._frames_seen += 1
        voiced = chance > (GOES_ON_ABOVE if self.speaking else STARTS_ABOVE)
        self._quiet_frames = 0 if voiced else self._quiet_frames + 1
        if voiced or self._open:
            self._open.append((frame, chance))
        else:
            self._before.append(frame)

        if voiced:
            return self._split() if len(self._open) >= MOST_FRAMES else self._opening()
        quiet, cuts = self._quiet_frames, []
        if quiet == STOP_FRAMES or any(len(self._open) >= length and quiet == pause for length, pause in RIPE):
            cuts = self._close()
        elif quiet == BREATH_FRAMES:
            cuts = self._clip(len(self._open), early=True)
        # A line cannot end while part of it is still uncut.
        return cuts + [pause for pause in Pause if pause.value == quiet and not self._open]

    def _close(self) -> list[Cut]:
        cuts = self._clip(len(self._open) - max(0, self._quiet_frames - BREATH_FRAMES))
        if self._open:
            self._before.clear()
            self._before.extend(frame for frame, _ in self._open[max(0, len(self._open) - self._quiet_frames) :])
        self._open, self._shown_frames = [], 0
        return cuts

    def _opening(self) -> list[Cut]:
        if len(self._open) < self._shown_frames + OPENING_FRAMES:
            return []
        self._shown_frames = len(self._open)
        return [Opening(np.concatenate([frame for frame, _ in self._open]))]

    def _split(self) -> list[Cut]:
        """Talk without a breath is cut where it is quietest in its second half."""
        half = len(self._open) // 2
        loudness = np.convolve([np.square(frame).mean() for frame, _ in self._open[half:]], np.ones(3), "valid")
        at = half + int(loudness.argmin()) + 2
        cuts = self._clip(at)
        self._before.clear()
        self._open, self._shown_frames = self._open[at:], 0
        return cuts

    def _clip(self, length: int, early: bool = False) -> list[Cut]:
        frames = self._open[:length]
        voiced = [at for at, (_, chance) in enumerate(frames) if chance > GOES_ON_ABOVE]
        if len(voiced) < FEWEST_VOICED_FRAMES:
            return []
        voicing = float(np.mean(sorted(chance for _, chance in frames)[-FEWEST_VOICED_FRAMES:]))
        first = self._frames_seen - len(self._open)
        start, end = (round(self._from_s + (first + at) * FRAME_S, 3) for at in (0, voiced[-1] + 1))
        follows = start - self._last_end < STOP_FRAMES * FRAME_S
        if not early:
            self._last_end = end
        samples = np.concatenate([*self._before, *(frame for frame, _ in frames)])
        return [Clip(samples, start, end, voicing, follows, early)]

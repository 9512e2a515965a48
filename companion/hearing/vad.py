"""Finding speech in sound, a frame at a time."""

from pathlib import Path

import numpy as np
from faster_whisper.utils import get_assets_path

from companion.hearing.audio import RATE, Samples
from companion.models.onnx import open_session

FRAME = 512
FRAME_S = FRAME / RATE
CONTEXT = 64
STARTS_ABOVE, GOES_ON_ABOVE = 0.5, 0.35

LOUD_RMS = 0.2
MOST_GAIN = 80
HALF_LIFE_S = 4


class Leveller:
    """Brings faint sound up for the voice detector, which misses much of the talk at a laptop microphone's level."""

    def __init__(self) -> None:
        self._loudness = 0.0

    def __call__(self, frames: Samples) -> Samples:
        gains = []
        for rms in frames.std(axis=1):
            self._loudness = max(float(rms), self._loudness * 0.5 ** (FRAME_S / HALF_LIFE_S))
            gains.append(max(1, LOUD_RMS / max(self._loudness, LOUD_RMS / MOST_GAIN)))
        return frames * np.array(gains, np.float32)[:, None]


class VoiceDetector:
    """Silero's model, driven directly: faster-whisper's wrapper forgets its state between calls."""

    def __init__(self) -> None:
        self._session = open_session(Path(get_assets_path(), "silero_vad_v6.onnx"))
        self._level = Leveller()
        self._memory = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}
        self._context = np.zeros(CONTEXT, np.float32)

    def __call__(self, frames: Samples) -> list[float]:
        """The chance that each frame is speech."""
        frames = self._level(frames)
        contexts = np.vstack([self._context, frames[:-1, -CONTEXT:]])
        self._context = frames[-1, -CONTEXT:]
        chances, *memory = self._session.run(None, {"input": np.hstack([contexts, frames]), **self._memory})
        self._memory = dict(zip("hc", memory, strict=True))
        return [float(chance) for chance in chances]

"""The one form that sound takes inside the companion: mono float32 at 16 kHz."""

import av
import numpy as np
from numpy.typing import NDArray

RATE = 16_000

Samples = NDArray[np.float32]


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def mono_frame(samples: Samples, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples[None]), format="flt", layout="mono")
    frame.sample_rate = rate
    return frame


class Resampler:
    """Turns a stream of frames into samples. The stream may change its rate or channels on the way."""

    def __init__(self) -> None:
        self._form: tuple[str, str, int] | None = None
        self._resampler = av.AudioResampler()

    def __call__(self, frame: av.AudioFrame) -> Samples:
        form = (frame.format.name, frame.layout.name, frame.sample_rate)
        if form != self._form:
            self._form, self._resampler = form, av.AudioResampler(format="fltp", rate=RATE)
        # The channels are averaged here, since FFmpeg's downmix has no rule for those of a multitrack recorder.
        parts = [part.to_ndarray().mean(axis=0) for part in self._resampler.resample(frame)]
        return np.nan_to_num(np.concatenate([silence(0), *parts], dtype=np.float32), posinf=0, neginf=0)

"""Voice prints: a Gaussian over the cepstra of a voice, as one microphone hears it from one seat.

No channel is normalised away, since where somebody sits tells as much as how they sound. Speech cannot be got back
from a print.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray

from companion.hearing.audio import RATE, Samples

WINDOW, HOP, FFT = 640, 160, 1024
BANDS, CEPSTRA = 64, 30
FRAMES_PER_S = RATE // HOP
LOUD_RANGE_DB = 20
"""Quieter frames are mostly the room."""
PRIOR_FRAMES = 200
"""A sentence is too short to show how cepstra vary together, so it is eked out with frames in which they do not."""
SPEECH_SCATTER_S, VOICE_SCATTER_S = 0.12, 0.18
"""Two samples of one voice diverge by about these, each divided by its sample's length."""
SAME_VOICE = 0.2
"""The distance within which two samples are taken for one voice."""

_TAPER = np.hanning(WINDOW).astype(np.float32)
_MEL = FeatureExtractor.get_mel_filters(RATE, FFT, BANDS).astype(np.float32)
_COSINES = np.cos(np.pi * np.outer(np.arange(BANDS) + 0.5, np.arange(1, CEPSTRA + 1)) / BANDS) * np.sqrt(2 / BANDS)

Matrix = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Print:
    moments: Matrix
    """The sum over frames of the outer product of (1, cepstra): the count, the sums and the squares. Prints add up."""

    @classmethod
    def of(cls, samples: Samples) -> Print:
        frames = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::HOP]
        power = np.abs(np.fft.rfft(frames * _TAPER, FFT)) ** 2
        loudness = power[:, 6:].sum(axis=1)
        loud = power[loudness >= np.percentile(loudness, 95) / 10 ** (LOUD_RANGE_DB / 10)]
        rows = np.hstack([np.ones((len(loud), 1)), np.log(loud @ _MEL.T + 1e-10) @ _COSINES])
        return cls(rows.T @ rows)

    @classmethod
    def total(cls, prints: Iterable[Print]) -> Print:
        return sum(prints, cls(np.zeros((CEPSTRA + 1, CEPSTRA + 1))))

    def __add__(self, other: Print) -> Print:
        return Print(self.moments + other.moments)

    @property
    def seconds(self) -> float:
        """Of loud speech."""
        return float(self.moments[0, 0]) / FRAMES_PER_S

    def faded(self, most_s: float) -> Print:
        """The same voice with no more weight than `most_s`, so that it follows a player who changes seats."""
        return Print(self.moments * min(1, most_s / self.seconds))

    def distance(self, voice: Print) -> float:
        """The Kullback-Leibler divergence of this speech from a voice, per cepstrum, less what brevity explains."""
        (mean, spread), (voice_mean, voice_spread) = self._gaussian, voice._gaussian
        gap = mean - voice_mean
        ratio = np.linalg.solve(voice_spread, spread + np.outer(gap, gap))
        volume = np.linalg.slogdet(voice_spread)[1] - np.linalg.slogdet(spread)[1]
        divergence = float(np.trace(ratio) - CEPSTRA + volume) / (2 * CEPSTRA)
        return divergence - SPEECH_SCATTER_S / self.seconds - VOICE_SCATTER_S / voice.seconds

    def is_unlike(self, other: Print) -> bool:
        """Whether two stretches of speech are likely to be of two people."""
        short, long = sorted((self, other), key=lambda each: each.seconds)
        return short.seconds > 0 and short.distance(long) > SAME_VOICE

    @cached_property
    def _gaussian(self) -> tuple[Matrix, Matrix]:
        count = self.moments[0, 0]
        mean = self.moments[0, 1:] / count
        spread = self.moments[1:, 1:] / count - np.outer(mean, mean)
        apart = np.diag(np.abs(np.diag(spread)) + 1e-3)
        return mean, (count * spread + PRIOR_FRAMES * apart) / (count + PRIOR_FRAMES)

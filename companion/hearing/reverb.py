"""Taking some of the room out of a clip, by weighted prediction error (Nakatani and others, 2010).

At each frequency, whatever can be predicted from the sound of 24 to 150 ms earlier is reverberation, and is subtracted.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.hearing.audio import Samples

HOP, HOPS_A_FRAME = 128, 4
FRAME = HOP * HOPS_A_FRAME
DELAY_HOPS, TAPS = 3, 16
PASSES = 2
WINDOW = np.hanning(FRAME + 1)[:-1].astype(np.float32)


def dry(clip: Samples) -> Samples:
    wet = np.fft.rfft(sliding_window_view(np.pad(clip, FRAME), FRAME)[::HOP] * WINDOW).T.astype(np.complex64)
    delayed = np.pad(wet, ((0, 0), (DELAY_HOPS + TAPS - 1, 0)))
    past = np.ascontiguousarray(sliding_window_view(delayed, TAPS, axis=1)[:, : wet.shape[1]])
    direct = wet
    for _ in range(PASSES):
        power = np.abs(direct) ** 2
        power = (power + np.roll(power, 1, axis=1) + np.roll(power, -1, axis=1)) / 3
        weights = 1 / np.maximum(power, 1e-3 * power.mean(axis=1, keepdims=True) + 1e-12)
        weighted = (past.conj() * weights[..., None]).transpose(0, 2, 1)
        covariance = weighted @ past
        ridge = 1e-3 * covariance.trace(axis1=1, axis2=2).real / TAPS + 1e-9
        covariance += np.eye(TAPS) * ridge[:, None, None]
        direct = wet - (past @ np.linalg.solve(covariance, weighted @ wet[..., None]))[..., 0]

    frames = (np.fft.irfft(direct.T) * WINDOW * HOP / np.square(WINDOW).sum()).reshape(-1, HOPS_A_FRAME, HOP)
    hops = np.zeros((len(frames) + HOPS_A_FRAME - 1, HOP), np.float32)
    for part in range(HOPS_A_FRAME):
        hops[part : part + len(frames)] += frames[:, part]
    return hops.ravel()[FRAME : FRAME + len(clip)]

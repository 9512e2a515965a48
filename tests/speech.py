"""Real speech for tests, from Piper."""

import functools
import wave
from pathlib import Path

import numpy as np

from companion.hearing.audio import RATE, Resampler, mono_frame, silence
from companion.models.hub import fetch

JOHN, LINDA = "en_US-john-medium", "en_US-ljspeech-medium"


@functools.cache
def _voice(name):
    from piper_tts import PiperVoice

    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    return PiperVoice.load(*(fetch("rhasspy/piper-voices", path + suffix) for suffix in ("", ".json")))


@functools.cache
def say(text, voice=LINDA):
    """A line as 16 kHz samples, from its first sound to its last. With Piper's noise off, it is the same every time."""
    from piper_tts import SynthesisConfig

    resample = Resampler()
    chunks = _voice(voice).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.5))
    samples = np.concatenate([resample(mono_frame(chunk.audio_float_array, chunk.sample_rate)) for chunk in chunks])
    loud = np.flatnonzero(np.abs(samples) > 0.005)
    return samples[loud[0] : loud[-1]]


def talk(*parts, voice=LINDA):
    """Lines, samples and pauses (numbers, in seconds), one after another, over a faint hiss."""
    sounds = [
        say(part, voice) if isinstance(part, str) else part if isinstance(part, np.ndarray) else silence(part)
        for part in parts
    ]
    samples = np.concatenate(sounds)
    return samples + np.random.default_rng(0).normal(0, 0.0005, len(samples)).astype(np.float32)


def write_wav(path: Path, samples) -> Path:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return path


def speak(text, path: Path, voice=LINDA) -> Path:
    """Writes a line to a WAV file, with a little quiet on either side."""
    return write_wav(path, talk(0.5, text, 1, voice=voice))

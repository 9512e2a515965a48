"""Whisper always has something to say. This decides whether to believe it."""

import re
from collections.abc import Sequence

from companion.hearing.cutter import Clip
from companion.hearing.whisper import Reading, States, Whisper
from companion.names import words

PLAIN_VOICING = 0.8
"""Speech reaches this nearly always; music and knocks that pass for speech, seldom."""
GUESS = -1.0
NO_SPEECH = 0.5
REPEATS = re.compile(r"(\b.{3,60}?[\s,.!?]+)\1{3,}", re.IGNORECASE)
SOUND_EFFECT = re.compile(r"[\[(*♪][^\[\]()*♪]{0,60}[\])*♪]")


def words_in(clips: Sequence[Clip], whisper: Whisper, names: Sequence[str]) -> list[str]:
    """What is said in each clip; empty where nothing is."""
    states = [whisper.encode(clip.samples) for clip in clips]
    readings = whisper.decode(states, names)
    return [_believed(*each, whisper, names) for each in zip(clips, states, readings, strict=True)]


def _believed(clip: Clip, states: States, reading: Reading, whisper: Whisper, names: Sequence[str]) -> str:
    if _is_nothing(clip, reading):
        return ""
    if reading.looped or not reading.text or REPEATS.search(reading.text + " "):
        reading = whisper.decode([whisper.encode(clip.samples, roomy=True)])[0]
        if _is_nothing(clip, reading):
            return ""
    elif _may_echo(clip, reading, names) and _is_nothing(clip, whisper.decode([states])[0]):
        return ""
    text = " ".join(SOUND_EFFECT.sub("", REPEATS.sub(r"\1\1", reading.text + " ")).split()).removeprefix("- ")
    return text if words(text) else ""


def _is_nothing(clip: Clip, reading: Reading) -> bool:
    """Any two of three signs."""
    return (clip.voicing < PLAIN_VOICING) + (reading.log_probability < GUESS) + (reading.no_speech > NO_SPEECH) >= 2


def _may_echo(clip: Clip, reading: Reading, names: Sequence[str]) -> bool:
    """Whether faint sound has come back as the names that Whisper was primed with."""
    named = {word for name in names for word in words(name)}
    return clip.voicing < PLAIN_VOICING and not named.isdisjoint(words(reading.text))

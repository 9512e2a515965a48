"""Whisper always has something to say. This decides whether to believe it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from companion.hearing.cutter import Clip
from companion.hearing.whisper import Encoded, Reading, Whisper
from companion.names import words

PLAIN_VOICING = 0.8
"""Speech reaches this nearly always; music and knocks that pass for speech, seldom."""
GUESS, LIKELY, SURE = -1.0, -0.75, -0.3
"""Mean log probabilities of a token."""
FEWEST_LETTERS_PER_S = 12
"""Talk has about fifteen. With far fewer, Whisper has skipped a clause."""
NO_SPEECH = 0.5
REPEATS = re.compile(r"(\b.{3,60}?[\s,.!?]+)\1{3,}", re.IGNORECASE)
SAID_AGAIN = re.compile(r"\b(\w+(?: \w+){2,8})\W+(?:and )?\1\b", re.IGNORECASE)
SOUND_EFFECT = re.compile(r"[\[(*♪][^\[\]()*♪]{0,60}[\])*♪]")


def words_in(clips: Sequence[Clip], whisper: Whisper, names: Sequence[str], before: str = "") -> list[str]:
    """What is said in each clip; empty where nothing is. `before` is what was said in the clip before the first."""
    texts, states_of = {-1: before}, _encoded(clips, whisper)
    # A clip cut from the middle of a sentence is read after the clip that it follows, with those words for context.
    while ready := [at for at, clip in enumerate(clips) if at not in texts and (at - 1 in texts or not clip.follows)]:
        encoded = [replace(states_of[at], after=texts[at - 1] if clips[at].follows else "") for at in ready]
        for at, states, reading in zip(ready, encoded, whisper.decode(encoded, names), strict=True):
            texts[at] = _believed(clips[at], states, reading, whisper, names)
    return [texts[at] for at in range(len(clips))]


def is_sound(clip: Clip, text: str, whisper: Whisper) -> bool:
    """Whether a reading gives no cause to try again."""
    return not (_has_derailed(clip, text) or _may_echo(clip, text, whisper))


def cleaned(text: str) -> str:
    text = " ".join(SOUND_EFFECT.sub("", REPEATS.sub(r"\1\1", text + " ")).split()).removeprefix("- ")
    return text if words(text) else ""


def _encoded(clips: Sequence[Clip], whisper: Whisper) -> list[Encoded]:
    """A sound that may be no voice is shown no other talk, from which Whisper could take words."""
    voices = iter(whisper.encode([clip.samples for clip in clips if clip.voicing >= PLAIN_VOICING], clips[0].earlier))
    return [next(voices) if clip.voicing >= PLAIN_VOICING else whisper.encode([clip.samples])[0] for clip in clips]


def _believed(clip: Clip, states: Encoded, reading: Reading, whisper: Whisper, names: Sequence[str]) -> str:
    if clip.voicing < PLAIN_VOICING and _is_nothing(clip, reading):
        return ""
    if reading.looped or _has_derailed(clip, reading.text):
        reading = whisper.decode([whisper.encode_roomy(clip.samples)])[0]
    elif names and _may_echo(clip, reading.text, whisper):
        unprimed = whisper.decode([states])[0]
        likelier = unprimed.log_probability > LIKELY or reading.log_probability < SURE
        plain = likelier and not unprimed.looped and _is_plain(unprimed.text, whisper)
        if plain or (clip.voicing < PLAIN_VOICING and _is_nothing(clip, unprimed)):
            reading = unprimed
    return "" if _is_nothing(clip, reading) else cleaned(reading.text)


def _is_nothing(clip: Clip, reading: Reading) -> bool:
    """A sound that is plainly a voice needs both of Whisper's doubts. Any other needs one, or just a lone word."""
    doubts = (reading.log_probability < GUESS, reading.no_speech > NO_SPEECH)
    return all(doubts) if clip.voicing >= PLAIN_VOICING else any(doubts) or len(words(reading.text)) < 2


def _has_derailed(clip: Clip, text: str) -> bool:
    """Whether it goes round in circles, or is too short for so much speech."""
    too_short = len(text) <= FEWEST_LETTERS_PER_S * (clip.end - clip.start - 1)
    repeats = any(each.search(text + " ") for each in (REPEATS, SAID_AGAIN))
    return too_short or not text or repeats


def _may_echo(clip: Clip, text: str, whisper: Whisper) -> bool:
    """Primed with "Thessaly", Whisper can hear that name in a noise or in "Yes"."""
    slight = clip.voicing < PLAIN_VOICING or len(words(text)) == 1
    return slight and not _is_plain(text, whisper)


def _is_plain(text: str, whisper: Whisper) -> bool:
    return all(map(whisper.is_word, words(text)))

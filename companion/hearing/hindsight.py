"""An import need not answer each clip as it comes, so it reads half a minute of them at once.

That is quicker than a clip at a time, and with so much talk around it a word is misheard less.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, batched

import numpy as np
from more_itertools import constrained_batches

from companion.hearing.audio import RATE, silence
from companion.hearing.cutter import Clip
from companion.hearing.doubts import PLAIN_VOICING, cleaned, is_sound, words_in
from companion.hearing.whisper import Whisper, Word, loud

WINDOW_S, GAP_S = 29.5, 0.1
WINDOWS_AT_ONCE = 2
"""A step of the decoder costs little more for two than for one, and each holds 110 MB."""


def windows_of(clips: Sequence[Clip]) -> list[tuple[Clip, ...]]:
    """A sound that may be no voice is left out, or it would be given words of the talk around it."""
    voices = [clip for clip in clips if clip.voicing >= PLAIN_VOICING]
    return list(constrained_batches(voices, int(WINDOW_S * RATE), get_len=_slot, strict=False))


def words_with_hindsight(clips: Sequence[Clip], whisper: Whisper, names: Sequence[str]) -> list[str]:
    """As `words_in`, which reads again whatever was skipped or is in doubt."""
    texts: dict[float, str] = {}
    for windows in batched(windows_of(clips) if whisper.times_words else (), WINDOWS_AT_ONCE, strict=False):
        sounds = [[part for clip in window for part in (loud(clip.samples), silence(GAP_S))] for window in windows]
        for window, words in zip(windows, whisper.read_whole([*map(np.concatenate, sounds)], names), strict=True):
            for clip, text in zip(window, _shared_out(words, window), strict=True):
                if is_sound(clip, text, whisper):
                    texts[clip.start] = cleaned(text)
    if left := [replace(clip, follows=False) for clip in clips if clip.start not in texts]:
        texts |= zip((clip.start for clip in left), words_in(left, whisper, names), strict=True)
    return [texts[clip.start] for clip in clips]


def _slot(clip: Clip) -> int:
    return len(clip.samples) + round(GAP_S * RATE)


def _shared_out(words: Sequence[Word], window: Sequence[Clip]) -> list[str]:
    edges_s = [edge / RATE for edge in accumulate(map(_slot, window[:-1]))]
    texts = [""] * len(window)
    for word in words:
        texts[bisect_right(edges_s, word.at_s)] += word.text
    return [text.strip() for text in texts]

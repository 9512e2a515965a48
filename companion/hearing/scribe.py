"""From cuts to lines: the one path that live sound and recordings share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.hearing.audio import Samples
from companion.hearing.cutter import Clip, Cut, Opening, Pause
from companion.hearing.doubts import words_in
from companion.hearing.hindsight import words_with_hindsight
from companion.hearing.lines import LineJoiner, Part
from companion.hearing.mending import Mender
from companion.hearing.names import Names
from companion.hearing.prints import Print
from companion.hearing.reverb import dry
from companion.hearing.voices import Voices
from companion.hearing.whisper import Whisper
from companion.talk import Utterance

RECENT_CLIPS = 8


class Moment(NamedTuple):
    start: float
    end: float


class Scribe:
    def __init__(self, names: Callable[[], Sequence[Names]], voices: Voices, hindsight: bool = False) -> None:
        self._names, self._voices, self._hindsight = names, voices, hindsight
        self._joiner = LineJoiner()
        self._early: dict[Moment, Part] = {}
        self._before = ""
        self._last_print = Print.total(())
        self._recent: dict[float, Samples] = {}
        """The latest clips by their start, so that a clip takes the place of its early self."""
        self._mender: Mender | None = None

    def write(self, cuts: Sequence[Cut], whisper: Whisper) -> list[Utterance]:
        """The lines that these cuts complete."""
        return self.join(cuts, self.read(cuts, whisper))

    def read(self, cuts: Sequence[Cut], whisper: Whisper) -> dict[Moment, Part]:
        """The slow half of `write`, which another Scribe can do."""
        clips = {Moment(cut.start, cut.end): cut for cut in cuts if isinstance(cut, Clip)}
        unread = {moment: clip for moment, clip in clips.items() if moment not in self._early}
        # A clip that was read early can only be the first.
        before = next((part.text for moment, part in self._early.items() if moment in clips), self._before)
        return self._early | dict(zip(unread, self._read(list(unread.values()), whisper, before), strict=True))

    def join(self, cuts: Sequence[Cut], parts: dict[Moment, Part]) -> list[Utterance]:
        whole: list[Part] = []
        for cut in cuts:
            if isinstance(cut, Pause):
                whole += self._joiner.pause(cut)
            elif isinstance(cut, Opening):
                if self._joiner.waiting:
                    heard = Print.of(cut.samples)
                    whole += self._joiner.voice(heard, self._voices.identify(heard))
            else:
                moment = Moment(cut.start, cut.end)
                self._early = {moment: parts[moment]} if cut.early else {}
                if not cut.early:
                    self._before = parts[moment].text
                    whole += self._joiner.add(parts[moment]) if self._before else []
        return [self._line(part) for part in whole]

    def _read(self, clips: Sequence[Clip], whisper: Whisper, before: str) -> list[Part]:
        if not clips:
            return []
        names = self._names()
        if self._mender is None or self._mender.names != list(names):
            self._mender = Mender(names, whisper.is_word)
        parts = []
        prepared, primed = [self._prepared(clip) for clip in clips], [each.name for each in names]
        if self._hindsight:
            texts = words_with_hindsight(prepared, whisper, primed)
        else:
            texts = words_in(prepared, whisper, primed, before)
        for clip, text in zip(clips, texts, strict=True):
            heard = Print.of(clip.samples)
            parts.append(Part(self._mender(text), clip.start, clip.end, heard, self._voices.identify(heard)))
        return parts

    def _prepared(self, clip: Clip) -> Clip:
        earlier = {start: samples for start, samples in self._recent.items() if start < clip.start}
        samples = dry(clip.samples)
        self._recent = dict([*earlier.items(), (clip.start, samples)][-RECENT_CLIPS:])
        return replace(clip, samples=samples, earlier=tuple(earlier.values()))

    def _line(self, part: Part) -> Utterance:
        line = Utterance(text=part.text, speaker=self._voices.identify(part.print), start=part.start, end=part.end)
        self._voices.remember(line, part.print)
        last, self._last_print = self._last_print, part.print
        return line.but(new_voice=part.print.is_unlike(last))

"""Hearing, as the rest of the companion uses it."""

import time
from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from companion.hearing.batches import Batch, batches, in_order
from companion.hearing.capture import Capture
from companion.hearing.cutter import BREATH_FRAMES, Clip, Cut
from companion.hearing.lines import Part
from companion.hearing.meter import Status, level_of
from companion.hearing.names import Names
from companion.hearing.pace import Pace
from companion.hearing.recordings import SoundFile
from companion.hearing.scribe import Moment, Scribe
from companion.hearing.settings import HearingSettings
from companion.hearing.sources import Source
from companion.hearing.vad import FRAME_S
from companion.hearing.voices import Voices
from companion.talk import Utterance


class Ears:
    """`names` gives the campaign's names, most relevant first. `notify` tells the World something, from any thread."""

    def __init__(
        self,
        settings: HearingSettings,
        names: Callable[[], Sequence[Names]],
        notify: Callable[[str], None],
        workers: int = 1,
    ) -> None:
        """`workers` is how many batches of a recording may be read at once. They share out the threads."""
        self.voices = Voices()
        self._names, self._notify = names, notify
        self._pace = Pace(settings, notify, workers)
        self._capture: Capture | None = None
        self._paused = False
        self._delay_s = self._speech_level = self._timed_end = 0.0

    def load(self) -> None:
        """Downloads the model if need be, with progress on standard error, and warms it up."""
        _ = self._pace.whisper

    @property
    def status(self) -> Status:
        status = Status(model=self._pace.model, device=self._pace.device, paused=self._paused)
        if not (capture := self._capture):
            return status
        now = time.monotonic()
        return status.but(
            listening=True,
            speaking=capture.speaking,
            level=capture.meter.level(now),
            speech_level=self._speech_level,
            warning=None if self._paused else capture.meter.warning(now),
            delay_s=max(self._delay_s, capture.waiting_s()),
        )

    def pause(self, paused: bool) -> None:
        """Off the record: neither the line being said nor anything until the pause ends is transcribed."""
        self._paused = paused
        if capture := self._capture:
            capture.pause(paused)

    def drop_unread(self) -> None:
        """Forgets all speech that has been captured but not yet given out as a line."""
        if capture := self._capture:
            capture.drop()

    def listen(self, source: Source) -> Generator[Utterance]:
        """The lines of a live source as they are spoken, until it ends or is closed."""
        try:
            self.load()
            scribe, drops = Scribe(self._names, self.voices), 0
            capture = self._capture = Capture(source, self._notify, self._paused)
            while taken := capture.take():
                if taken.drops != drops:
                    scribe, drops = Scribe(self._names, self.voices), taken.drops
                lines = scribe.write(taken.cuts, self._pace.whisper)
                self._keep_time(taken.cuts, taken.since)
                yield from (line for line in lines if capture.drops == taken.drops)
        finally:
            self._capture = None
            source.close()
        if source.damage:
            self._notify(source.damage)

    def transcribe(
        self,
        path: Path,
        from_s: float = 0,
        progress: Callable[[float, float], object] | None = None,
        hindsight: bool = False,
    ) -> Generator[Utterance]:
        """The lines of a recording, as fast as they can be had. `progress` takes seconds done, and in all or 0.

        With `hindsight`, later talk helps to make out earlier words, as it cannot at the table.
        """
        file = SoundFile(path)
        scribe, whisper = Scribe(self._names, self.voices), self._pace.whisper

        def read(batch: Batch, names: Sequence[Names]) -> tuple[Batch, dict[Moment, Part]]:
            return batch, Scribe(lambda: names, self.voices, hindsight).read(batch.cuts, whisper)

        # The names are asked for on this thread, so that the words do not depend on which worker is quicker.
        jobs = (partial(read, batch, self._names()) for batch in batches(file.blocks(from_s), from_s, hindsight))
        for batch, parts in in_order(jobs, whisper.workers):
            yield from scribe.join(batch.cuts, parts)
            if progress:
                progress(batch.end_s, file.length_s)
        if file.damage:
            self._notify(file.damage)

    def _keep_time(self, cuts: Sequence[Cut], since: float | None) -> None:
        clips = [cut for cut in cuts if isinstance(cut, Clip)]
        # A clip that was read early is already timed.
        if clips and since is not None and (clips[-1].early or clips[-1].end != self._timed_end):
            now, self._timed_end = time.monotonic(), clips[-1].end
            self._pace.note(now - since, now)
            self._delay_s = now - since + BREATH_FRAMES * FRAME_S
            self._speech_level = level_of(float(np.abs(clips[-1].samples).max()))

"""Hearing, as the rest of the companion uses it."""

import time
from collections.abc import Callable, Generator, Sequence
from pathlib import Path

from companion.hearing.audio import silence
from companion.hearing.capture import Capture
from companion.hearing.convert import model_folder
from companion.hearing.cutter import Clip, Cutter
from companion.hearing.meter import Status
from companion.hearing.names import Names
from companion.hearing.recordings import SoundFile
from companion.hearing.scribe import Scribe
from companion.hearing.settings import HearingSettings
from companion.hearing.sources import Source
from companion.hearing.whisper import Whisper
from companion.talk import Utterance


class Ears:
    """`names` gives the campaign's names, most relevant first. `notify` takes sentences for the World, on any thread."""

    def __init__(
        self, settings: HearingSettings, names: Callable[[], Sequence[Names]], notify: Callable[[str], None]
    ) -> None:
        self._settings, self._names, self._notify = settings, names, notify
        self._whisper: Whisper | None = None
        self._capture: Capture | None = None
        self._paused = False

    def load(self) -> Whisper:
        if self._whisper is None:
            settings = self._settings
            self._whisper = Whisper(model_folder(settings.model), settings.language, "cpu", settings.threads)
            self._whisper.read([silence(1)])
        return self._whisper

    @property
    def status(self) -> Status:
        status = Status(model=self._settings.model, paused=self._paused)
        if not (capture := self._capture):
            return status
        now = time.monotonic()
        return status.but(
            listening=True,
            speaking=capture.speaking,
            level=capture.meter.level(now),
            warning=capture.meter.warning(now),
            delay_s=capture.waiting_s(),
        )

    def pause(self, paused: bool) -> None:
        self._paused = paused
        if capture := self._capture:
            capture.pause(paused)

    def listen(self, source: Source) -> Generator[Utterance]:
        scribe = Scribe(self.load(), self._names)
        capture = self._capture = Capture(source, self._notify, self._paused)
        try:
            while taken := capture.take(16):
                yield from scribe.write([cut for cut, _ in taken])
        finally:
            self._capture = None
            source.close()
        if source.damage:
            self._notify(source.damage)

    def transcribe(
        self, path: Path, from_s: float = 0, progress: Callable[[float, float], None] | None = None
    ) -> Generator[Utterance]:
        file = SoundFile(path)
        scribe, cutter = Scribe(self.load(), self._names), Cutter(from_s)
        for block in file.blocks(from_s):
            if cuts := [cut for cut in cutter.feed(block) if not (isinstance(cut, Clip) and cut.early)]:
                yield from scribe.write(cuts)
                if progress:
                    progress(cutter.now_s, file.length_s)
        yield from scribe.write(cutter.finish())
        if file.damage:
            self._notify(file.damage)

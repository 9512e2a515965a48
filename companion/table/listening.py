"""The microphone of a live table, or the file that stands in for it."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from companion.errors import CompanionError
from companion.hearing.ears import Ears
from companion.hearing.meter import Status
from companion.hearing.microphone import Microphone, list_microphones
from companion.hearing.names import Names
from companion.hearing.settings import HearingSettings
from companion.hearing.sources import BrowserMicrophone, Recording, Source
from companion.hearing.transcripts import is_transcript, read_transcript
from companion.talk import Utterance

BROWSER = BrowserMicrophone.name
WORDS_PER_S = 2.5


class Listening:
    def __init__(
        self,
        settings: HearingSettings,
        file: Path | None,
        names: Callable[[], Sequence[Names]],
        hear: Callable[[Utterance], None],
        notify: Callable[[str], None],
    ) -> None:
        """A file that cannot be played is refused here, before any model is fetched."""
        self.ears = Ears(settings, names, notify)
        self.paused = False
        self.source_name = file.name if file else None
        """A microphone's name, BROWSER, or a file's name."""
        self._settings, self._names, self._hear, self._notify = settings, names, hear, notify
        self._script = read_transcript(file) if file and is_transcript(file) else None
        self._source: Source | None = Recording(file) if file and self._script is None else None
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None

    def load(self) -> None:
        """Fetch the model and open the microphone. Sound is kept from here on, though not read until `start`."""
        if self._script is None:
            self.ears.load()
            self._source = self._source or self._open_microphone()
            self.source_name = self._source.name

    def start(self) -> None:
        self._stopped.clear()
        talk = self.ears.listen(self._source) if self._source else self._read_aloud(self._script or [])
        self._thread = threading.Thread(target=self._listen, args=(talk,), name="listening", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns once what was already heard has been stored."""
        self._stopped.set()
        if self._source:
            self._source.close()
        if self._thread:
            self._thread.join()

    def ears_for(self, settings: HearingSettings) -> Ears:
        """Loaded and ready, while the present ones go on listening."""
        same_model = settings.but(microphone="") == self._settings.but(microphone="")
        ears = self.ears if same_model else Ears(settings, self._names, self._notify)
        ears.load()
        return ears

    def switch(self, settings: HearingSettings, ears: Ears) -> None:
        """Go over to the microphone of these settings."""
        self.stop()
        self.ears, self._settings, self._script, self._source = ears, settings, None, None
        self.pause(self.paused)
        self.load()
        self.start()

    @property
    def status(self) -> Status:
        reading = self._script is not None and self._thread is not None and self._thread.is_alive()
        return self.ears.status.but(listening=True) if reading else self.ears.status

    def microphones(self) -> list[str]:
        """Ends with BROWSER. Choose one with `host.configure("hearing", {"microphone": name})`."""
        return [*list_microphones(), BROWSER]

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.ears.pause(paused)

    def feed(self, pcm_float32: bytes, rate: int) -> None:
        """Sound from the page, used while the source is BROWSER."""
        if isinstance(self._source, BrowserMicrophone):
            self._source.feed(pcm_float32, rate)

    def _open_microphone(self) -> Source:
        if self._settings.microphone != BROWSER:
            try:
                return Microphone(self._settings.microphone or None)
            except CompanionError as error:
                self._notify(f"{error} Listening through the page instead.")
        return BrowserMicrophone()

    def _listen(self, talk: Iterable[Utterance]) -> None:
        try:
            for said in talk:
                self._hear(said)
        except Exception as error:
            self._notify(f"Listening has stopped: {error} Choose the microphone again to restart it.")
            raise
        if not self._stopped.is_set():
            self._notify(f"{self.source_name} has ended.")

    def _read_aloud(self, script: list[Utterance]) -> Iterator[Utterance]:
        """Each row when its speaker would have finished it."""
        for said in script:
            if self._stopped.wait(max(1, len(said.text.split())) / WORDS_PER_S):
                return
            if not self.paused:
                yield said

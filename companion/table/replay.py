"""Putting a recording or a transcript through the loop as fast as it will go."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from companion.config import Config
from companion.errors import CompanionError
from companion.hearing.transcripts import is_transcript, read_transcript
from companion.table.campaign import Campaign
from companion.table.table import Happening, Pace, Table
from companion.table.vocabulary import names_in_play
from companion.talk import Line, Utterance

FINGERPRINT_BYTES = 1 << 20


class Replay:
    def __init__(
        self,
        campaign: Campaign,
        config: Config,
        file: Path,
        notify: Callable[[str], None],
        progress: Callable[[float], object] = lambda share: None,
    ) -> None:
        """A file that cannot be read is refused here, before anything is stored. `progress` goes from 0 to 1."""
        self._campaign, self._config, self._file, self._progress = campaign, config, file, progress
        self._notify = notify
        self._script = read_transcript(file) if is_transcript(file) else None
        if self._script is None:
            from companion.hearing.batches import workers_for
            from companion.hearing.ears import Ears
            from companion.hearing.recordings import SoundFile

            sound = SoundFile(file)
            with closing(sound.blocks()) as blocks:  # Or it would stay open, and Windows could not delete it.
                next(blocks, None)
            self._ears = Ears(config.hearing, lambda: names_in_play(campaign), notify, workers_for(sound.length_s))

    def detect(self, tell: Callable[[Happening], None]) -> None:
        self._run(self._table(tell, "detect"), self._talk([], hindsight=False))

    def store(self, tell: Callable[[Happening], None] = lambda happening: None) -> int:
        """Store the talk as a new session, or go on with an import of it that was cut short. Returns its number."""
        if self._script == []:
            raise CompanionError("The file has no talk in it, so no session was stored.")
        ledger = self._campaign.ledger
        table, fingerprint = self._table(tell, "import"), self._fingerprint()
        with self._campaign.importing(fingerprint) as session:
            if earlier := [each for each in ledger.imported_from(fingerprint) if each != session]:
                self._notify(
                    f"Session {earlier[-1]} came from the same file, and session {session} repeats it. "
                    "Delete the one that you do not want."
                )
            self._run(table, self._talk(ledger.lines.of_session(session), hindsight=True))
        return session

    def _table(self, tell: Callable[[Happening], None], pace: Pace) -> Table:
        """With every model loaded, so that one that cannot be had starts no session."""
        if self._script is None:
            self._ears.load()
        return Table(self._campaign, self._config, tell, pace)

    def _run(self, table: Table, talk: Iterator[Utterance]) -> None:
        try:
            for said in talk:
                table.hear(said)
        finally:
            table.second_opinion.close()
        self._progress(1)

    def _talk(self, stored: list[Line], hindsight: bool) -> Iterator[Utterance]:
        if self._script is None:
            from_s = (stored[-1].end or 0) if stored else 0
            yield from self._ears.transcribe(
                self._file, from_s, lambda at, end: self._progress(at / max(at, end, 1)), hindsight
            )
        else:
            for row in range(len(stored), len(self._script)):
                self._progress(row / len(self._script))
                yield self._script[row]

    def _fingerprint(self) -> str:
        with self._file.open("rb") as file:
            return f"{self._file.stat().st_size}-{hashlib.sha256(file.read(FINGERPRINT_BYTES)).hexdigest()}"

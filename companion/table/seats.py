"""Whose voice is whose, kept with the campaign."""

from companion.ledger import erasure
from companion.ledger.ledger import Ledger
from companion.table.listening import Listening
from companion.talk import Line

VOICES = "voices"


class Seats:
    def __init__(self, ledger: Ledger, listening: Listening) -> None:
        self._ledger, self._listening = ledger, listening
        self.enrolling: str | None = None
        """Set it to a PC's name or the game master's title, and the next long enough line is taken as theirs."""
        self.restore()

    @property
    def known(self) -> list[str]:
        return list(self._prints())

    def restore(self) -> None:
        self._listening.ears.voices.restore(self._prints())

    def heard(self, line: Line) -> None:
        if self.enrolling and self.learn(self.enrolling, line, enrolling=True):
            self.enrolling = None

    def learn(self, who: str, line: Line, enrolling: bool = False) -> bool:
        """False for a line that was typed, too short, or too long ago."""
        voices = self._listening.ears.voices
        if learnt := voices.learn(who, line, enrolling=enrolling):
            self._ledger.save_setting(VOICES, voices.prints)
        return learnt

    def forget(self, who: str) -> None:
        erasure.overwrite_setting(self._ledger, VOICES, {name: p for name, p in self._prints().items() if name != who})
        self.restore()

    def _prints(self) -> dict[str, str]:
        return self._ledger.setting(VOICES) or {}

"""Joining clips into lines: a declaration broken by a pause is still one declaration."""

import re
from typing import NamedTuple

from companion.hearing.cutter import Pause
from companion.hearing.prints import Print

LONG_LINE_S = 8
LONGEST_LINE_S = 25

# Whisper closes most clips with a full stop, so a word that cannot end a sentence counts for more than punctuation.
HANGING = re.compile(
    r"(?:\b(?:a|an|the|my|your|their|our|its|and|or|but|because|if|into|onto|toward|towards|than|I|I'm|I'll|I'd|"
    r"we're|we'll|gonna|wanna|u+[hm]+|erm?|(?:going|want|try|trying|like) to)\.?|[,:;…—-]|\.\.\.)$",
    re.IGNORECASE,
)
# Whisper opens most clips with a capital too.
NO_NAME = re.compile(r"^(?:And|But|Or|So|Then|Because|While|Which|With|To|The|He|She|It|They|We|You)\b(?!-)")


class Part(NamedTuple):
    """A line, or some of one."""

    text: str
    start: float
    end: float
    print: Print
    speaker: str | None


class LineJoiner:
    def __init__(self) -> None:
        self._line: Part | None = None

    @property
    def waiting(self) -> bool:
        return self._line is not None

    def add(self, part: Part) -> list[Part]:
        """Takes the words of the next clip, and gives any lines that are now whole."""
        whole = self.voice(part.print, part.speaker)
        if line := self._line:
            text = _joined(line.text, part.text)
            part = Part(text, line.start, part.end, line.print + part.print, line.speaker or part.speaker)
        self._line = part
        return whole + (self.pause(Pause.LULL) if part.end - part.start > LONGEST_LINE_S else [])

    def voice(self, heard: Print, speaker: str | None) -> list[Part]:
        """Takes the voice that speaks next, and gives the line before if that was somebody else's."""
        if self._line and speaker and self._line.speaker:
            return self.pause(Pause.LULL) if speaker != self._line.speaker else []
        return self.pause(Pause.STOP) if self._line and heard.is_unlike(self._line.print) else []

    def pause(self, pause: Pause) -> list[Part]:
        line = self._line
        if line is None or (pause is not Pause.LULL and HANGING.search(line.text)):
            return []
        if pause is Pause.PHRASE and line.end - line.start < LONG_LINE_S:
            return []
        self._line = None
        return [line]


def _joined(first: str, second: str) -> str:
    second = second.lstrip(".… ")
    if HANGING.search(first) or second[:1].islower():
        first = first.rstrip(".…")
        second = NO_NAME.sub(lambda word: word[0].lower(), second)
    return f"{first} {second}"

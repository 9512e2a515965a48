"""The table check: can the companion hear this room well enough, soon enough, with these names?"""

import threading
from collections.abc import Callable, Sequence

from companion.errors import CompanionError
from companion.hearing.ears import Ears
from companion.hearing.meter import Status
from companion.hearing.microphone import Microphone
from companion.hearing.names import Names
from companion.hearing.settings import HearingSettings
from companion.names import words
from companion.talk import Utterance
from companion.values import Value

NAMES_ASKED = 3
QUIET_LEVEL = 0.35
"""Peaks of -39 dB."""
SLOW_S = 2


class Finding(Value):
    what: str
    ok: bool
    message: str
    """With the fix, when it is not ok."""


class TableCheck:
    """A sentence for the player farthest from the microphone to read, and what is made of their reading it."""

    def __init__(self, names: Sequence[Names]) -> None:
        self._names = [each.name for each in names[:NAMES_ASKED]]
        *others, last = self._names or ["the others"]
        company = f"{', '.join(others)} and {last}" if others else last
        self.sentence = f"I light the lantern and follow {company} down to the river."

    def judge(self, lines: Sequence[Utterance], status: Status) -> list[Finding]:
        """Takes the lines heard since the sentence was shown, and the status just after."""
        heard = " ".join(line.text for line in lines)
        if status.warning or not heard:
            advice = "No speech was heard. Choose another microphone, or move this one to the middle of the table."
            return [Finding(what="level", ok=False, message=status.warning or advice)]
        return [self._level(status), self._delay(status), self._words(heard)]

    def _level(self, status: Status) -> Finding:
        if status.speech_level < QUIET_LEVEL:
            return Finding(
                what="level", ok=False, message="Speech is faint. Turn the microphone up, or move it closer."
            )
        return Finding(what="level", ok=True, message="Speech is loud enough, and does not clip.")

    def _delay(self, status: Status) -> Finding:
        took = f"The words came {status.delay_s:.1f} s after the speech, with {status.model}."
        fix = ' Plug the laptop in, close other programs, or set model = "openai/whisper-base" under [hearing].'
        slow = status.delay_s > SLOW_S
        return Finding(what="delay", ok=not slow, message=took + fix * slow)

    def _words(self, heard: str) -> Finding:
        said = f" {' '.join(words(heard))} "
        missed = [name for name in self._names if f" {' '.join(words(name))} " not in said]
        fix = f" Not heard: {', '.join(missed)}. Correct the line on the page once, and the spelling is learned."
        return Finding(what="names", ok=not missed, message=f'Heard "{heard}"' + fix * bool(missed))


def check_hearing(
    settings: HearingSettings, names: Sequence[Names], say: Callable[[str], None] = print, listen_s: float = 20
) -> list[Finding]:
    """Tries the model and the microphone, then has somebody read a sentence. `say` shows them what to do."""
    ears, check = Ears(settings, lambda: names, say), TableCheck(names)
    try:
        ears.load()
        model = Finding(what="model", ok=True, message=f"{settings.model} runs on the {ears.status.device.upper()}.")
    except CompanionError as error:
        model = Finding(what="model", ok=False, message=str(error))
    try:
        microphone = Microphone(settings.microphone)
    except CompanionError as error:
        return [model, Finding(what="microphone", ok=False, message=str(error))]
    findings = [model, Finding(what="microphone", ok=True, message=f'"{microphone.name}" is open.')]
    if not model.ok:
        microphone.close()
        return findings

    say(f'From the farthest seat, read aloud: "{check.sentence}"')
    return findings + check.judge(*_listen(ears, microphone, check.sentence, listen_s))


def _listen(ears: Ears, microphone: Microphone, sentence: str, most_s: float) -> tuple[list[Utterance], Status]:
    lines, statuses = [], []

    def stop() -> None:
        statuses.append(ears.status)
        microphone.close()

    timer = threading.Timer(most_s, stop)
    timer.start()
    try:
        for line in ears.listen(microphone):
            lines.append(line)
            statuses.append(ears.status)
            if words(sentence)[-1] in words(line.text):
                break
    finally:
        timer.cancel()
        microphone.close()
    return lines, statuses[-1]

"""Who spoke, among the few voices of one table."""

import base64
import threading
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from companion.hearing.prints import CEPSTRA, SAME_VOICE, Print
from companion.talk import Utterance

LINES_REMEMBERED = 200
LEAST_TO_NAME_S = 0.6
LEAST_TO_LEARN_S = 1.2
MOST_WEIGHT_S = 60
ENROLLED_VOTES, MOST_VOTES = 3, 5

NEAR, FAR = 0.13, 0.45
"""Between these distances, a voice must also fit better than the room's recent talk, where any stranger is."""
LEAD = 0.015
LEAST_ROOM_S = 20

FORMAT = "cepstra-1"
_TRIANGLE = np.triu_indices(CEPSTRA + 1)


@dataclass(frozen=True)
class Voice:
    print: Print
    votes: int
    """Lines that agreed with the print, less those that did not. The World often words a player's move for them."""

    def dump(self) -> str:
        numbers = self.print.moments[_TRIANGLE].astype("<f4")
        return f"{FORMAT} {self.votes} {base64.b64encode(numbers.tobytes()).decode()}"

    @classmethod
    def load(cls, text: str) -> Voice | None:
        """None for a print that is damaged or of another format: that voice is simply learned again."""
        moments = np.zeros((CEPSTRA + 1, CEPSTRA + 1))
        try:
            form, votes, numbers = text.split()
            moments[_TRIANGLE] = moments.T[_TRIANGLE] = np.frombuffer(base64.b64decode(numbers), "<f4")
            usable = form == FORMAT and np.isfinite(moments).all() and moments[0, 0] > 0
            return cls(Print(moments), int(votes)) if usable else None
        except ValueError:
            return None


class Voices:
    """Safe to use from any thread."""

    def __init__(self) -> None:
        self._voices: dict[str, Voice] = {}
        self._lines: dict[tuple[float | None, float | None], Print] = {}
        self._lock = threading.RLock()

    @property
    def prints(self) -> dict[str, str]:
        """What to keep in the campaign, by who it is."""
        with self._lock:
            return {who: voice.dump() for who, voice in self._voices.items()}

    def restore(self, prints: Mapping[str, str]) -> None:
        """Knows these voices and no others."""
        with self._lock:
            self._voices = {who: voice for who, text in prints.items() if (voice := Voice.load(text))}

    def remember(self, line: Utterance, heard: Print) -> None:
        """Keeps a line's print in memory for a while, in case the World says whose it was."""
        with self._lock:
            self._lines[line.start, line.end] = heard
            if len(self._lines) > LINES_REMEMBERED:
                del self._lines[next(iter(self._lines))]

    def learn(self, who: str, line: Utterance, enrolling: bool = False) -> bool:
        """Takes a recent line for `who`'s, and says whether the prints changed.

        Enrolling replaces their print. Otherwise the line is only likely to be theirs, as when its card was accepted.
        """
        with self._lock:
            heard = self._lines.get((line.start, line.end))
            if heard is None or heard.seconds < LEAST_TO_LEARN_S:
                return False
            voice, sounds_like = self._voices.get(who), self.identify(heard)
            if enrolling:
                self._voices[who] = Voice(heard, ENROLLED_VOTES)
            elif sounds_like not in (None, who):
                return False
            elif voice and (sounds_like == who or heard.distance(voice.print) < SAME_VOICE):
                self._voices[who] = Voice(voice.print.faded(MOST_WEIGHT_S) + heard, min(MOST_VOTES, voice.votes + 1))
            elif voice and voice.votes > 1:
                self._voices[who] = Voice(voice.print, voice.votes - 1)
            else:
                self._voices[who] = Voice(heard, 1)
            return True

    def identify(self, heard: Print) -> str | None:
        """None when unsure."""
        with self._lock:
            if heard.seconds < LEAST_TO_NAME_S or not self._voices:
                return None
            (best, who), *others = sorted((heard.distance(voice.print), who) for who, voice in self._voices.items())
            # A single card is not enough to go on: it may have been the World speaking.
            if best > FAR or self._voices[who].votes < 2 or (others and others[0][0] < best + LEAD):
                return None
            room = Print.total(self._lines.values())
            strangers = heard.distance(room) if room.seconds > LEAST_ROOM_S else SAME_VOICE
            return who if best < max(NEAR, strangers) else None

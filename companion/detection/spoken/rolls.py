"""Whether the dice in a line are a new roll, going by the talk before it."""

import itertools
import re

from companion.detection.spoken.dice import read_dice
from companion.detection.spoken.numerals import Heard
from companion.detection.spoken.speech import pattern
from companion.names import words

WAIT_LINES = 8
ECHO_LINES = 3
LATE_ECHO_LINES = 6
LONG_AGO = 1000
LIKELY_BONUSES = range(-2, 5)
LIKELY_TOTALS = range(4, 15)
SHORT_LINE_WORDS = 12

ASKING = pattern(
    r"(?<!\bthat )(?<!\bgood )(?<!\bnice )(?<!\bbad )(?<!\bgreat )(?<!\bwhat a )(?<!\bno )(?<!\bnext )(?<!n't )"
    r"\b(?:re-?)?ro(?:ll|lling|le)\b(?! \w+ eyes| (?:over|away|off|under|down|out|around|into)\b)",
    r"\b(?:2 ?d ?6|two d ?(?:six|6)|(?:see|grab|throw|get|up) (?:the|those|your|some) dice|dice,? please)\b",
    r"\bwhat(?: did|'d| do| have|'ve) (?:you|we) (?:get|got)\b|\bwhat's (?:the|your) total\b",
)
EVERYONE = pattern(r"\b(?:every(?:one|body)|(?:each|both|all) of you|you (?:both|all|two))\b")
OTHER_NUMBER = pattern(
    r"\bhow (?:many|much|old|long|far|tall|high|deep|big|wide)\b[^.!?]*(?:\?|$)",
    r"\b(?:what (?:time|level|page|number)|when (?:do|does|is|are)|which (?:two|three|ones|options))\b[^.!?]*(?:\?|$)",
    r"\bwhat(?:'s| is) your (?!total|roll)\w+(?: \w+)?\?|\b(?:roll (?:\w+ ){0,2}damage|damage roll)\b",
    r"\b(?:pick|choose) (?:one|two|three|\d)\W*$",
)
COUNTS_SOMETHING = pattern(r"\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|\d+) (?:of them|\w+s)\b")
ENDS_ON_A_FACE = pattern(r"\b(?:[1-6]|one|two|three|four|five|six)[.,!]?$")
ANOTHER_FACE = pattern(r"(?:and|i'm) an? (?:[1-6]|one|two|three|four|five|six)\b(?!,? and a)")
NARRATING = pattern(r"(?:he|she|they|the|there)\b")
OWN_ROLL = pattern(r"\b(?:i|i've) (?:got|rolled|get|have)\b")


def _asks_another_number(text: str) -> bool:
    question = OTHER_NUMBER.search(text)
    return question is not None and not ASKING.search(text, question.end())


class Rolls:
    def __init__(self, stats: tuple[str, ...]) -> None:
        self._stats = stats
        self._naming_a_stat = pattern(rf"(?:\bplus|\bwith|'s|\+|^|,) ?(?:your )?(?:{'|'.join(stats) or 'stat'})\b")
        self._last: Heard | None = None
        self._totals_said: set[int] = set()
        self._lines_since_roll = self._lines_since_asked = LONG_AGO
        self._everyone_rolls = False
        self._previous = ""

    def expect(self) -> None:
        """A move has come up, so dice may follow."""
        self._lines_since_asked = 0
        if self._lines_since_roll >= ECHO_LINES - 1:
            self._last = None

    def awaited(self) -> None:
        """The engine is waiting for dice, so a total that was unsure has not settled them and may be said again."""
        self.expect()
        if self._last and self._last.unsure:
            self._last = None

    def moved_on(self) -> None:
        """Someone has declared something since the last roll, so another number is no longer its total."""
        if self._last:
            self._totals_said.update(sum(pair) for pair in itertools.combinations(self._last.dice, 2))
            self._last = self._last.but(dice=(), unsure=False)

    def hear(self, text: str, runs_on: bool) -> Heard | None:
        """`runs_on` says that the line came hard on the heels of the last, so a pause may have parted two faces."""
        self._lines_since_roll += 1
        self._lines_since_asked += 1
        previous, self._previous = self._previous, text
        heard = self._read(text, previous, runs_on)
        asks = ASKING.search(text) or (not heard and self._naming_a_stat.search(text))
        if asks and not _asks_another_number(text):
            self._lines_since_asked, self._everyone_rolls = 0, bool(EVERYONE.search(text))
            self._last = self._last if heard else None
        if heard is None or not self._is_roll(heard, text, previous):
            return None
        if self._repeats(heard, text):
            self._totals_said.add(heard.total or 0)
            return None
        self._last, self._totals_said, self._lines_since_roll = heard, {heard.total or 0}, 0
        self._lines_since_asked = 0 if self._everyone_rolls else LONG_AGO
        return heard

    def _read(self, text: str, previous: str, runs_on: bool) -> Heard | None:
        echoes = words(text)[:1] == words(previous)[-1:]
        if ENDS_ON_A_FACE.search(previous) and ((runs_on and not echoes) or ANOTHER_FACE.match(text)):
            joined = read_dice(f"{previous.rstrip('.!')}, {text}", self._stats)
            before = read_dice(previous, self._stats)
            # "Two and a three", then "Five" from across the table, is a total and not a third die.
            if joined and joined.dice and (not (before and before.dice) or ANOTHER_FACE.match(text)):
                return joined.but(evident=joined.evident or self._lines_since_roll == 1)
        return read_dice(text, self._stats)

    def _is_roll(self, heard: Heard, text: str, previous: str) -> bool:
        if _asks_another_number(previous):
            return heard.evident and bool(re.search(r"(?i)\b(?:an?|double|rolled|plus|minus|so|with|total) ", text))
        if heard.evident or self._lines_since_asked <= WAIT_LINES:
            return True
        # Players often roll unasked. At this kind of table, little else makes a line of a number or two.
        if COUNTS_SOMETHING.search(previous) or len(text.split()) > SHORT_LINE_WORDS or NARRATING.match(text):
            return False
        if heard.dice:
            return not re.search(r"\d\d", text) and heard.dice not in ((1, 2, 3), (3, 2, 1))
        return heard.total in LIKELY_TOTALS and bool(previous) and self._lines_since_roll > 1

    def _repeats(self, heard: Heard, text: str) -> bool:
        last = self._last
        if last is None or self._lines_since_roll > LATE_ECHO_LINES or (self._everyone_rolls and OWN_ROLL.search(text)):
            return False
        if heard.dice:
            same = tuple(sorted(heard.dice)) in itertools.combinations(sorted(last.dice), len(heard.dice))
            return same and self._lines_since_roll <= ECHO_LINES
        sums = [sum(pair) for pair in itertools.combinations(last.dice, 2)] or [last.total or 0] * last.unsure
        adds_up = any(plain + bonus == heard.total for plain in sums for bonus in LIKELY_BONUSES)
        return heard.total in self._totals_said or (adds_up and self._lines_since_roll <= ECHO_LINES)

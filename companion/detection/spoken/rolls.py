"""Whether the dice in a line are a new roll, going by the talk before it."""

import itertools
import re

from companion.detection.spoken.dice import Heard, read_dice
from companion.detection.spoken.speech import pattern

WAIT_LINES = 8
ECHO_LINES = 3
LONG_AGO = 1000
LIKELY_BONUSES = range(-2, 5)

ASKING = pattern(
    r"(?<!\bthat )(?<!\bgood )(?<!\bnice )(?<!\bbad )(?<!\bgreat )(?<!\bwhat a )(?<!\bno )(?<!\bnext )(?<!n't )"
    r"\b(?:re-?)?roll(?:ing)?\b(?! (?:my|his|her|their|your) eyes| (?:over|away|off|under|down|out|around|into)\b)",
    r"\b(?:2 ?d ?6|two d ?(?:six|6)|(?:see|grab|throw|get|up) (?:the|those|your|some) dice|dice,? please)\b",
    r"\bwhat(?: did|'d| do| have|'ve) (?:you|we) (?:get|got)\b|\bwhat's (?:the|your) total\b",
)
EVERYONE = pattern(r"\b(?:every(?:one|body)|(?:each|both|all) of you|you (?:both|all|two))\b")
OTHER_NUMBER = pattern(
    r"\bhow (?:many|much|old|long|far|tall|high|deep|big|wide)\b",
    r"\b(?:what (?:time|level|page|number)|what(?:'s| is) your (?!total|roll)|which (?:two|three|ones|options))\b",
    r"\b(?:roll (?:\w+ ){0,2}damage|damage roll)\b",
)
OWN_ROLL = pattern(r"\b(?:i|i've) (?:got|rolled|get|have)\b")


class Rolls:
    def __init__(self, stats: tuple[str, ...]) -> None:
        self._stats = stats
        self._naming_a_stat = pattern(
            rf"(?:\b(?:plus|with|that's|it's)|\+) ?(?:your )?(?:{'|'.join(stats) or 'stat'})\b"
        )
        self._last: Heard | None = None
        self._totals_said: set[int] = set()
        self._lines_since_roll = self._lines_since_asked = LONG_AGO
        self._everyone_rolls = self._other_number_asked = False

    def expect(self) -> None:
        """A move has come up, so dice may follow."""
        self._lines_since_asked = 0
        if self._lines_since_roll >= ECHO_LINES - 1:
            self._last = None

    def hear(self, text: str) -> Heard | None:
        self._lines_since_roll += 1
        self._lines_since_asked += 1
        answers_another_question, self._other_number_asked = self._other_number_asked, bool(OTHER_NUMBER.search(text))
        heard = read_dice(text, self._stats)
        asks = not self._other_number_asked and (
            ASKING.search(text) or (not heard and self._naming_a_stat.search(text))
        )
        if heard and self._repeats(heard, text):
            self._totals_said.add(heard.total or 0)
            heard = None
        elif asks and not heard:
            self._last = None
        if asks:
            self._lines_since_asked, self._everyone_rolls = 0, bool(EVERYONE.search(text))
        if heard is None or (answers_another_question and not (heard.evident and re.search(r"\ban? ", text))):
            return None
        if not heard.evident and self._lines_since_asked > WAIT_LINES:
            return None
        self._last, self._totals_said, self._lines_since_roll = heard, {heard.total or 0}, 0
        self._lines_since_asked = 0 if self._everyone_rolls else LONG_AGO
        return heard

    def _repeats(self, heard: Heard, text: str) -> bool:
        last = self._last
        if last is None or self._lines_since_roll > WAIT_LINES or (self._everyone_rolls and OWN_ROLL.search(text)):
            return False
        if heard.dice:
            kept = itertools.combinations(sorted(last.dice), len(heard.dice))
            return tuple(sorted(heard.dice)) in kept
        if heard.total in self._totals_said:
            return True
        sums = [sum(pair) for pair in itertools.combinations(last.dice, 2)] or [last.total or 0] * last.unsure
        adds_up = any(plain + bonus == heard.total for plain in sums for bonus in LIKELY_BONUSES)
        return adds_up and (self._lines_since_roll <= ECHO_LINES or not heard.evident)

"""Whether the dice in a line are a new roll, going by the talk before it."""

import itertools
import re

from companion.detection.spoken.dice import guess_dice, read_dice
from companion.detection.spoken.fragments import FACE, Fragments, length_in_lines
from companion.detection.spoken.numerals import Heard
from companion.detection.spoken.speech import OPENING, in_digits, pattern

WAIT_LINES = 8
DUE_LINES = 2
ECHO_LINES = 3
LATE_ECHO_LINES = 6
LONG_AGO = 1000.0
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
    r"\bwhat(?:'s| is| was) the score\b",
    r"\b(?:pick|choose) (?:one|two|three|\d)\W*$",
)
COUNTS_SOMETHING = pattern(
    r"\b(?:xp|hp|harm|count|split)\b",
    r"\b(?:three|four|five|six|seven|eight|nine|ten|twelve|\d+) (?:of them|feet|(?!this|plus|minus|is|was)\w+s)\b",
)
ONLY_A_PAIR = pattern(rf"(?:^|[.,!?] ){FACE},? and {FACE}(?:[.!?]|$)")
SHORT_QUESTION = pattern(r"(?:^|[.!?] )(?:[\w']+ ){0,5}[\w']+\?$")
QUERIED = pattern(r"\w+\?")
NARRATING = pattern(r"(?:he|she|they|the|there)\b(?!'s an? \w+,)")
OWN_ROLL = pattern(r"\b(?:i|i've) (?:got|rolled|get|have)\b")
MINE_TOO = pattern(r"^(?:and i (?:got|rolled)|(?:and )?mine(?:'s| is| was))\b")
"""A second player's roll, though it comes on the heels of the first."""
CORRECTING = pattern(
    r"\b(?:sorry(?! to\b)|wait(?! for\b)|hang on|hold on|i meant?|correction|wrong|mistake"
    r"|my bad|mis-?(?:read|counted|spoke)|cocked|re-?roll(?:ed)?|(?:scratch|scrap) that|wh?oops|oops|tell a lie)\b",
    rf"{OPENING}(?:actually|make (?:that|it))\b|\bactually (?:an? |it|that)|\bactually[.!]?$",
    r"^no(?:pe)?[,.](?! no\b)",
    r", not (?:an? )?(?:\d|two|three|four|five|six|seven|eight|nine|ten)",
)
ANOTHER_ROLL = pattern(r"\b(?:mine|for me|as well|also|damage|harm)\b")


def _asks_another_number(text: str) -> bool:
    question = OTHER_NUMBER.search(text)
    return question is not None and not ASKING.search(text, question.end())


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"\d+", in_digits(text)))


def _among(faces: tuple[int, ...], thrown: tuple[int, ...]) -> bool:
    return tuple(sorted(faces)) in itertools.combinations(sorted(thrown), len(faces))


def _rolled_unasked(heard: Heard, text: str, previous: str) -> bool:
    """At this kind of table a short line of a number or two is dice, unless it counts, prices or answers something."""
    in_the_story = COUNTS_SOMETHING.search(f"{previous} {text}") or NARRATING.match(text) or QUERIED.match(text)
    if in_the_story or len(text.split()) > SHORT_LINE_WORDS:
        return False
    if heard.dice:
        return not re.search(r"\d\d", text) and heard.dice not in ((1, 2, 3), (3, 2, 1))
    answers = (SHORT_QUESTION.search(previous) or _numbers(previous) - {"1", "2"}) and not OWN_ROLL.search(text)
    return heard.total in LIKELY_TOTALS and bool(previous) and not answers


class Rolls:
    def __init__(self, stats: tuple[str, ...]) -> None:
        self._stats = stats
        self._naming_a_stat = pattern(rf"(?:\bplus|\bwith|'s|\+|^|,) ?(?:your )?(?:{'|'.join(stats) or 'stat'})\b")
        self._last: Heard | None = None
        self._totals_said: set[int] = set()
        self._lines_since_roll = self._lines_since_asked = LONG_AGO
        self._everyone_rolls = False
        self._fragments = Fragments(stats)
        self._correction_due = False

    def expect(self) -> None:
        """A move has come up, so dice may follow."""
        self._lines_since_asked = 0
        if self._lines_since_roll >= ECHO_LINES - 1:
            self._last = None

    def awaited(self, dice: int) -> None:
        """The engine is waiting for dice, so a total that was unsure has not settled them and may be said again."""
        self.expect()
        self._fragments.expect_three(dice > 2)
        if self._last and self._last.unsure:
            self._last = None

    def moved_on(self) -> None:
        """Someone has declared something since the last roll, so another number is no longer its total."""
        if self._last:
            self._totals_said.update(sum(pair) for pair in itertools.combinations(self._last.dice, 2))
            self._last = self._last.but(dice=(), unsure=False)

    def hear(self, text: str, cut_at_pauses: bool, runs_on: bool) -> Heard | None:
        """`runs_on` says that the line came hard on the heels of the last."""
        lines = length_in_lines(text) if cut_at_pauses else 1
        self._lines_since_roll += lines
        self._lines_since_asked += lines
        heard = self._read(text, runs_on)
        corrects = self._corrects(text, heard)
        asks = ASKING.search(text) or (not heard and self._naming_a_stat.search(text))
        if asks and not _asks_another_number(text):
            self._lines_since_asked, self._everyone_rolls = 0, bool(EVERYONE.search(text))
            self._last = self._last if heard else None
        if not heard or (cut_at_pauses and self._fragments.may_go_on(heard)):
            return None
        anew = self._lines_since_roll <= ECHO_LINES and (corrects or MINE_TOO.match(text))
        if not anew and self._repeats(heard, text):
            self._totals_said.add(heard.total or 0)
            if heard.total and not heard.unsure:  # The sum is done: another total is another roll.
                self._last = heard
            return None
        if not anew and not self._is_roll(heard, self._fragments.before(cut_at_pauses)):
            return None
        self._last, self._totals_said, self._lines_since_roll = heard, {heard.total or 0}, 0
        self._lines_since_asked = 0 if self._everyone_rolls else LONG_AGO
        self._fragments.expect_three(False)
        return heard.but(corrects=corrects)

    def _corrects(self, text: str, heard: Heard | None) -> bool:
        """Whether the speaker owns to a slip, here or in a few words just before, and gives other dice."""
        slip = bool(CORRECTING.search(text))
        due, self._correction_due = self._correction_due, slip and not heard and length_in_lines(text) < 1
        if not (heard and (slip or due)) or ANOTHER_ROLL.search(text) or self._everyone_rolls:
            return False
        said = self._last.dice if self._last else ()
        if heard.dice:
            return not _among(heard.dice, said)
        # A total that may lack the stat is too little to put in the place of faces.
        return not (self._last and heard.total in {*self._totals_said, sum(said)}) and not (said and heard.unsure)

    def _read(self, text: str, runs_on: bool) -> Heard | None:
        if joined := self._fragments.join(text, runs_on):
            return joined.but(evident=joined.evident or self._lines_since_roll <= 1)
        heard = read_dice(text, self._stats)
        if heard or self._lines_since_asked <= DUE_LINES:
            return heard or guess_dice(text, self._stats)
        guess = guess_dice(text, self._stats) if self._lines_since_roll <= DUE_LINES else None
        return guess if guess and guess.dice and CORRECTING.search(text) else None

    def _is_roll(self, heard: Heard, previous: str) -> bool:
        text, just_asked = self._fragments.text, self._lines_since_asked <= 1
        if heard.evident and not (ONLY_A_PAIR.search(text) and len(_numbers(text)) <= 2):
            return True
        if not just_asked and set() < _numbers(text) <= _numbers(previous):  # An echo.
            return False
        if _asks_another_number(previous):
            return heard.evident and just_asked
        return heard.evident or self._lines_since_asked <= WAIT_LINES or _rolled_unasked(heard, text, previous)

    def _repeats(self, heard: Heard, text: str) -> bool:
        last = self._last
        if last is None or self._lines_since_roll > LATE_ECHO_LINES or (self._everyone_rolls and OWN_ROLL.search(text)):
            return False
        if heard.dice:
            return _among(heard.dice, last.dice) and self._lines_since_roll <= ECHO_LINES
        sums = [sum(pair) for pair in itertools.combinations(last.dice, 2)] or [last.total or 0] * last.unsure
        adds_up = any(plain + bonus == heard.total for plain in sums for bonus in LIKELY_BONUSES)
        return heard.total in self._totals_said or (adds_up and self._lines_since_roll <= ECHO_LINES)

"""Speech is cut into lines at pauses, so the faces of one roll may arrive a line at a time."""

from collections import deque

from companion.detection.spoken.dice import read_dice
from companion.detection.spoken.numerals import Heard
from companion.detection.spoken.speech import pattern
from companion.names import words

HIGHEST_FACE = 6
WORDS_A_LINE = 8
LINES_TO_ROLL_THREE = 5

FACE = r"(?:[1-6]|one|two|three|four|five|six|won|too|for|sex)"
ENDS_ON_A_FACE = pattern(rf"\b{FACE}(?:,? and(?: a)?)?[.,!]?$")
ONE_OF_THEM = pattern(r"\b(?:(?:the|that|this|which)(?: \w+)?|an? \w+) (?<!\band )(?<!\ba )one\W*$")
ONE_DIE = pattern(rf"\b{FACE} on the \w+(?: one| die)?[.,!]?$")
OPEN_PAIR = pattern(rf"\b{FACE}[.,-]? ?{FACE}[.,!]?$")
ANOTHER_FACE = pattern(rf"(?:and|i'm) (?:an?|another) {FACE}\b(?!,? and a)")
MARKS_A_TOTAL = pattern(r"(?:plus|minus|less|with|total|in total|all|altogether)\b")
SETTLED = pattern(r"\b(?:only|just|miss|snag|fail\w*)\b")
THIRD_DIE = pattern(r"advantage\b|\b(?:three|3) dice\b|\b(?:extra|third) die\b")


def length_in_lines(text: str) -> float:
    """How far a fragment moves the talk on, against a whole line of typed talk."""
    return min(len(text.split()) / WORDS_A_LINE, 1)


class Fragments:
    def __init__(self, stats: tuple[str, ...]) -> None:
        self._stats = stats
        self._lines_for_three = 0
        self.text = ""
        """The last line, after any that it carries on."""
        self._before: deque[str] = deque(maxlen=WORDS_A_LINE)

    def before(self, cut_at_pauses: bool) -> str:
        """A line's worth of the talk before `text`."""
        said = ""
        for line in reversed(self._before):
            said = f"{line} {said}".strip()
            if not cut_at_pauses or length_in_lines(said) == 1:
                break
        return said

    def expect_three(self, three: bool) -> None:
        self._lines_for_three = LINES_TO_ROLL_THREE * three

    def join(self, text: str, runs_on: bool) -> Heard | None:
        """The dice that this line and those before it make together, if it carries them on."""
        self._lines_for_three = LINES_TO_ROLL_THREE if THIRD_DIE.search(text) else max(self._lines_for_three - 1, 0)
        begun, self.text = self.text, text
        self._before.append(begun)
        # Of three dice, two are often alike.
        starts_over = len(words(text)) > 1 and not self._lines_for_three
        echoes = words(text)[:1] == words(begun)[-1:] and (starts_over or "?" in text)
        by_colour = ONE_DIE.search(begun) and ONE_DIE.search(text)
        open_ended = by_colour or (ENDS_ON_A_FACE.search(begun) and not ONE_OF_THEM.search(begun))
        if not (open_ended and ((runs_on and not echoes) or ANOTHER_FACE.match(text))):
            return None
        before = read_dice(begun, self._stats)
        has_faces = bool(before and before.dice)
        # "Two and a three", then "Five" from across the table, is a total and not a third die.
        if has_faces and not (OPEN_PAIR.search(begun) or ANOTHER_FACE.match(text)):
            return None
        pause = "." if has_faces and not self._lines_for_three else ","
        whole = f"{begun.rstrip('.!,')}{pause} {text}"
        joined = read_dice(whole, self._stats)
        if not joined or not (joined.dice or MARKS_A_TOTAL.match(text)):
            return None
        self.text = whole
        self._before.pop()
        return joined

    def may_go_on(self, heard: Heard) -> bool:
        """Whether the last line ends on the start of a list: a face alone, or two where three are due."""
        if heard.dice:
            return len(heard.dice) == 2 and bool(self._lines_for_three and OPEN_PAIR.search(self.text))
        is_face = heard.unsure and (heard.total or 0) <= HIGHEST_FACE
        return is_face and bool(ENDS_ON_A_FACE.search(self.text)) and not SETTLED.search(self.text)

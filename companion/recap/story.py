"""Telling a session in its own most telling lines, for when there is no LLM to write it."""

import math
import re
import statistics
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, dropwhile, islice
from typing import NamedTuple

from companion.memory.phrasing import DECLARATION, UNREAL, WRAPPING_UP
from companion.memory.vocabulary import stem, telling
from companion.names import key, words
from companion.recap.markdown import plain
from companion.recap.record import Record
from companion.recap.retractions import retracted
from companion.recap.tabletalk import TableTalk, before_wrapping_up
from companion.talk import Line

MIN_WORDS = 4
MAX_WORDS = 40
JUDGED_PER_STRETCH = 10
OUTCOME_WITHIN_LINES = 6
CLOSING_LINES = 80
GOODBYE_LINES = 15
ENDING_LINES = 12
LINES_TO_STOP = 2
MOST_OF_AN_ENDING = 3
WORDS_OF_AN_ENDING = 12
SHARE_OF_THE_BEST_ENDING = 0.25
CAST_WEIGHT = 8
INTRODUCTION_WEIGHT = 1.8
SHARE_OF_THE_MEDIAN = 0.45
FEW_PICKS = 4

MUSING = re.compile(
    r"\b(?:I (?:think|mean|guess|know)|you know,|kind of like|sorry|please|wait|let['’]s|gonna|probably|somebody"
    r"|anybody|anyone|literally|basically)\b|--",
    re.I,
)
LEANS_ON_CONTEXT = re.compile(
    r"(?:he|she|they|it(?! is| has|['’]s)|that|this|his|her|their|and|but|or|because|which|not)\b", re.I
)
PRONOUN = re.compile(r"(?:he|she|they|it|his|her|their)\b", re.I)
QUOTED = re.compile(r"[\"“].*?(?:[\"”]|$)|\b(?:says|asks|goes),.*")
SPEAKS_OF_SELF = re.compile(r"\b(?:I|me|my|we|our)\b", re.I)
NEXT_TIME = re.compile(r"\bnext (?:week|session)\b", re.I)
NARRATES = re.compile(r"^(?:the|an?|there|as|by|at|in|on|when|inside|behind|beyond)\b|\byour?\b", re.I)
TURNING_POINT = re.compile(
    r"\b(?:arrives?|reach(?:es)?|finds?|discovers?|reveals?|tells you|admits?|confess\w*|agrees?|refuses?|promis\w+"
    r"|swears?|dead|dies|kill\w*|escapes?|flees?|surrenders?|captur\w+|arrest\w*|frees?|hands (?:you|over)|gives you"
    r"|betray\w*)\b",
    re.I,
)
# How each kind of wording scales what a line is worth.
WORDINGS = [(TURNING_POINT, 1.3), (NARRATES, 1.3), (MUSING, 0.4), (UNREAL, 0.6)]


class Moment(NamedTuple):
    line: Line
    text: str
    """The part of the line that is story."""
    worth: float
    voice: str | None
    """The PC whose words they are; empty for a player who is not known, and None for narration."""
    answers: bool = False
    """It is the outcome of the moment before."""

    @property
    def narrates(self) -> bool:
        return self.voice is None and not MUSING.search(QUOTED.sub("", self.text))

    @property
    def stands_alone(self) -> bool:
        return self.narrates and not LEANS_ON_CONTEXT.match(self.text)


class Story:
    def __init__(self, record: Record, hides: Callable[[Line], bool]) -> None:
        self._record = record
        self._hides = hides
        state = record.state
        self._talk = TableTalk(record.pack, state)
        self._pcs = {key(name): pc.name for pc in state.characters.values() for name in (pc.player, pc.name) if name}
        self._cast = {stem(word) for each in state.entities.values() for word in words(each.name) if len(word) > 3}
        self._deeds = {deed.line: deed for scene in record.scenes for deed in scene.deeds if deed.line}
        self._retracted = retracted(record)
        self.last_line = self._find_last_line()

    def told(self, line: Line) -> str:
        """A line without its dice, rules talk and chatter."""
        return "" if line.id in self._retracted else " ".join(self._talk.story_in(line.text))

    def speaker(self, line: Line) -> str | None:
        """The PC who says a line, if that is known."""
        deed = self._deeds.get(line.id)
        return self._pcs.get(key(line.speaker or "")) or (deed.actor if deed and not line.speaker else None)

    def moments(self, lines: list[Line], count: int, standing_alone: bool = False) -> list[Moment]:
        """The best of each of `count` stretches, so that the start, middle and end are all told.

        A declared action brings along the narration that answers it.
        """
        lines = [
            line
            for line in lines
            if line.id <= self.last_line and (self._telling.get(line.id) or line.id in self._deeds)
        ]
        picks: list[Moment] = []
        for stretch in range(count):
            start, end = (len(lines) * at // count for at in (stretch, stretch + 1))
            picks += self._best(lines[start:end], standing_alone, opening=stretch == 0)
        # A stretch of dice and banter has a best line too, and is better left untold.
        least = statistics.median([each.worth for each in picks] or [0]) * SHARE_OF_THE_MEDIAN
        picks = [each for each in picks if each.worth >= least or len(lines) <= count or len(picks) <= FEW_PICKS]
        chosen = [*picks, *(answer for each in picks for answer in self._outcome(each, lines))]
        return sorted({each.text: each for each in chosen}.values(), key=lambda each: each.line.id)

    def ending(self, count: int, hides: Callable[[Line], bool]) -> list[Moment]:
        """The last narration of any weight, which may be well before the goodbyes.

        One that is short, or opens with "she" or "it", brings along the narration before it.
        """
        lines = [line for line in self._record.lines if line.id <= self.last_line]
        lines = lines[-max(ENDING_LINES, min(len(lines) // 10, CLOSING_LINES)) :]
        judged = (self._judge(line, MAX_WORDS * 2) for line in lines if line.id in self._telling)
        told = [each for each in judged if each and each.narrates and not hides(each.line)]
        fair = max((each.worth for each in told), default=0) * SHARE_OF_THE_BEST_ENDING
        told = [each for each in told if each.worth >= fair or self._is_last_word(each)]
        ending = told[-count:]
        for before in told[-MOST_OF_AN_ENDING:-count][::-1]:
            first = ending[0]
            slight = PRONOUN.match(first.text) or sum(len(each.text.split()) for each in ending) < WORDS_OF_AN_ENDING
            if not slight or first.line.id - before.line.id > OUTCOME_WITHIN_LINES:
                break
            ending.insert(0, before)
        return ending

    def _is_last_word(self, moment: Moment) -> bool:
        """What the table stops on is often said in a few plain words, which would have no weight elsewhere."""
        return self.last_line - moment.line.id <= LINES_TO_STOP and not _speaks_of_self(moment.text)

    def _best(self, lines: list[Line], standing_alone: bool, opening: bool) -> list[Moment]:
        """The best that may be told. An opening also has its first fair narration, which sets the scene."""
        likeliest = sorted(lines, key=self._weight, reverse=True)[:JUDGED_PER_STRETCH]
        judged = [each for each in map(self._judge, likeliest) if each and (each.stands_alone or not standing_alone)]
        judged.sort(key=lambda each: -each.worth)
        best = next((each for each in judged if not self._hides(each.line)), None)
        if best is None:
            return []
        fair = [each for each in judged if opening and each.stands_alone and each.worth >= best.worth / 3]
        fair.sort(key=lambda each: each.line.id)
        return [*islice((each for each in fair if not self._hides(each.line)), 1), best]

    def _find_last_line(self) -> float:
        """What follows "that's where we stop", or the move that closes a session, is experience and goodbyes."""
        lines = self._record.lines
        for line in lines[-min(len(lines) // 4, CLOSING_LINES) - 1 :]:
            if WRAPPING_UP.search(line.text):
                return line.id
            if line.id in self._deeds and self._deeds[line.id].move == self._record.pack.closing_move:
                return line.id - 1
        # The weakest sign, as people also speak of next week while they play.
        goodbyes = lines[-min(len(lines) // 4 + 1, GOODBYE_LINES) :]
        return next((line.id for line in goodbyes if NEXT_TIME.search(line.text)), math.inf)

    @cached_property
    def _telling(self) -> dict[int, dict[str, int]]:
        return {line.id: telling(line.text) for line in self._record.lines if line.text.count(" ") >= MIN_WORDS - 1}

    @cached_property
    def _emphasis(self) -> dict[str, float]:
        recurs = Counter(chain.from_iterable(self._telling.values()))
        return {word: 1 + math.log(min(count, 6)) for word, count in recurs.items()}

    @cached_property
    def _introductions(self) -> set[int]:
        """The lines that first name each of the cast. Without them, the story is all "he" and "she"."""
        latest_first = reversed(self._telling.items())
        return set({word: line_id for line_id, found in latest_first for word in self._cast & found.keys()}.values())

    def _outcome(self, moment: Moment, lines: list[Line]) -> Iterator[Moment]:
        """The weightiest narration between a declaration and whatever a player declares next."""
        answers = []
        after = bisect_right(lines, moment.line.id, key=lambda line: line.id)
        for line in lines[after : after + OUTCOME_WITHIN_LINES] if moment.line.id in self._deeds else ():
            if line.id - moment.line.id > OUTCOME_WITHIN_LINES or self._declares(line):
                break
            answer = self._judge(line)
            if answer and answer.narrates and not self._hides(line):
                answers.append(answer._replace(answers=True))
        yield from sorted(answers, key=lambda each: -self._weight(each.line))[:1]

    def _declares(self, line: Line) -> bool:
        opens_with_a_pc = key(line.text.split(" ", 1)[0]) in self._pcs
        return line.id in self._deeds or opens_with_a_pc or bool(DECLARATION.match(line.text))

    def _weight(self, line: Line) -> float:
        """Rare words count, more so those that the session keeps returning to, and the names of its cast."""
        weights = [
            (bits - 7) * self._emphasis[word] + CAST_WEIGHT * (word in self._cast)
            for word, bits in self._telling.get(line.id, {}).items()
        ]
        weight = sum(sorted(weights)[-8:]) + 1
        weight *= INTRODUCTION_WEIGHT if line.id in self._introductions else 1
        deed = self._deeds.get(line.id)
        return weight * (3 if deed and deed.events else 2 if deed and deed.dice_heard else 1)

    def _judge(self, line: Line, max_words: int = MAX_WORDS) -> Moment | None:
        is_deed = line.id in self._deeds
        said = before_wrapping_up(line.text) if line.id == self.last_line else line.text
        parts = [] if line.id in self._retracted else self._talk.quotable(said)
        parts = parts if is_deed else list(_without_questions(parts))
        # A line often opens with a word or two in reply to a question that the recap will not have.
        text = _first_words(list(dropwhile(lambda each: len(each.split()) < MIN_WORDS - 1, parts)), max_words)
        if len(text.split()) < MIN_WORDS - is_deed:
            return None
        voice = self._voice(line, text)
        worth = self._weight(line) * min(1, 0.3 + len(text) / len(line.text))
        worth *= math.prod(scale for wording, scale in WORDINGS if wording.search(text))
        worth *= 0.5 if LEANS_ON_CONTEXT.match(text) else 1
        worth *= 1 if voice is None or is_deed else 0.7 if DECLARATION.match(text) else 0.4
        return Moment(line, text, worth, voice)

    def _voice(self, line: Line, text: str) -> str | None:
        if pc := self.speaker(line):
            return pc
        # A screen name has more in it, as "Sam Ash (GM)" does.
        called = {key(line.speaker or ""), *words(line.speaker or "")}
        if called & {key(self._record.pack.gm_title), "gm", "dm", "mc", "world"}:
            return None
        if len(pcs := {self._pcs[name] for name in called & self._pcs.keys()}) == 1:
            return pcs.pop()
        return "" if line.id in self._deeds or _speaks_of_self(text) else None


def beats(moments: list[Moment]) -> list[str]:
    """A row for each moment, since run together they would read as though nothing lay between them."""
    rows: list[str] = []
    for before, moment in zip([None, *moments], moments, strict=False):
        if moment.voice is not None:
            quoted = "“" + plain(re.sub(r"[\"“”]", "'", moment.text)) + "”"
            rows.append(f"**{plain(moment.voice)}:** {quoted}" if moment.voice else quoted)
        elif before and (moment.answers or (before.voice is None and moment.line.id == before.line.id + 1)):
            rows[-1] += f" {plain(moment.text)}"
        else:
            rows.append(plain(moment.text))
    return rows


def _speaks_of_self(text: str) -> bool:
    return bool(SPEAKS_OF_SELF.search(QUOTED.sub("", text)))


def _without_questions(parts: list[str]) -> Iterator[str]:
    """A question is put to the table, unless it is in quotation marks."""
    marks = 0
    for part in parts:
        marks += sum(map(part.count, '"“”'))
        if marks % 2 or not part.endswith("?"):
            yield part


def _first_words(parts: list[str], max_words: int) -> str:
    """As many whole sentences as fit, with any quotation closed."""
    kept: list[str] = []
    for part in parts:
        if kept and len(kept) + len(part.split()) > max_words:
            break
        kept += part.split()
    text = " ".join(kept[: MAX_WORDS * 2]) + ("…" if len(kept) > MAX_WORDS * 2 else "")
    text += "." if text[-1:].isalnum() else ""
    if text.count('"') % 2:
        return text + '"' if re.search(r'"\w[^"]*$', text) else text.replace('"', "").strip()
    return text

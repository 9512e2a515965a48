"""The faces of two or three dice."""

import re

from companion.detection.spoken.numerals import (
    AFTER_NUMBER,
    BEFORE_NUMBER,
    BONUS,
    KEPT,
    ROLLED,
    STATED,
    A,
    Found,
    Heard,
)
from companion.detection.spoken.speech import sentence_at

MAX_STAT = 3

FACE = rf"{A}?[1-6]\b"
AND = r"[,.!]? and,? (?:(?:oh|ugh|yes|then|wait for it|the (?:other|third|last|extra)(?: 1| die)?(?:'s| is)),? )*"
WHICH_DIE = r"(?: on (?:1|this 1|the \w+(?: 1| die)?))"
# The longest first: when its last number turns out to count something, a shorter one may still fit.
RUNS = tuple(
    re.compile(run)
    for run in (
        rf"{FACE},? {FACE}(?:{AND}|, ){FACE}{AND}{FACE}",
        rf"{FACE}(?:{AND}|,? ){FACE}{AND}{FACE}",
        rf"{FACE}{AND}{FACE}",
        rf"{FACE}{WHICH_DIE},?(?: and)? {FACE}(?= on )",
        rf"{FACE}(?:,? {FACE}[,.]? {FACE}|\. {FACE}[,.] {FACE}(?!, [1-6]\b))",
        rf"{FACE}(?:,? {FACE}|\. {FACE}(?!,? (?:plus|minus|and|[1-6]\b)))",
        rf"{FACE} plus {A}?(?:[4-6]\b|[1-3](?=,? (?:plus|minus) ))",
    )
)
AFTER_FACES = re.compile(
    r" (?:plus|minus|is|are|makes?|gives?|equals|for(?! the| a \D)|on|from|keep|keeping|drop|dropping|no|nothing"
    r"|and(?: \d| my|(?=, plus|, minus))"
    r"|flat|straight|this|at last|apparently|of course|obviously|i|to (?:throw|drop|lose|keep|go with))\b"
)
ADDED_TO = re.compile(r",? (?:(?:plus|minus) (?:my )?[1-3]\b|nothing (?:added|to add)|on the dice)")
COUNTING_UP = re.compile(r"1(?:,| and a) 2(?:,| and a) 3(?:,| and a) 4|5, 4, 3, 2")
IN_THE_STORY = re.compile(
    r"\b(?:he|she|they(?!'ve)|them|his|the (?!dice|die|\w*advantage|big|other|extra|top|\w+st\b)\w+)\b[^,]*$"
)
LATE_DIE = re.compile(
    r"\D{0,40}(?:advantage[.,!]|third|extra|another die)\D{0,30}\b(?:and|is|'s) an? ([1-6])(?=[.,!]|$)"
)
SAME_DIE_AGAIN = re.compile(r"\b(?:no|not|sorry|mean|actually|so|makes|plus|minus|or)\b")
EARLY_DIE = re.compile(rf"{A}?([1-6])[.!,] [^\d?]{{0,20}}")
IS_THE_STAT = re.compile(rf" (?:for|from|in) (?:my )?{BONUS}")
WITH_THE_STAT = re.compile(rf" (?:total|in all|with (?:my |the )?{BONUS})(?!\W+(?:\w+ )?\d)")
COMES_TO = rf"[,.!]? (?:(?:{STATED}|for|which) )*{A}?(?P<total>\d\d?)\b"
SUMMED = re.compile(COMES_TO)
WORKED_OUT = re.compile(rf",? (?P<sign>plus|minus) (?P<bonus>\d){COMES_TO}")


def faces_in(text: str) -> Found:
    if COUNTING_UP.search(text):
        return
    end = 0
    for start in re.finditer(rf"\b{FACE}", text):
        if start.start() < end:
            continue
        for said in filter(None, (run.match(text, start.start()) for run in RUNS)):
            before, after = sentence_at(text, said.start())[0], text[said.end() :]
            if _stands_alone(said[0], before, after):
                dice = _only_faces(said[0], after)
                if len(dice) == 2:
                    dice = _with_third_die(dice, text[: said.start()], after)
                if dice:
                    yield said, Heard(dice=dice, evident=_evident(said[0], before, after))
                end = said.end()
                break


def scattered_faces_in(text: str) -> Found:
    """Faces called one at a time, with other words between them: "first one's a six, second one's a two"."""
    called = list(re.finditer(rf"\b{A}([1-6])\b(?={AFTER_NUMBER.pattern}| and )", text))
    if len(called) in (2, 3) and not SAME_DIE_AGAIN.search(text, called[0].end(), called[-1].start()):
        yield called[0], Heard(dice=tuple(int(said[1]) for said in called), evident=False)


def _with_third_die(pair: tuple[int, ...], earlier: str, after: str) -> tuple[int, ...]:
    """One of three dice may be called apart from the others, with a gasp or an explanation in between."""
    if late := LATE_DIE.match(after):
        return (*pair, int(late[1]))
    early = EARLY_DIE.fullmatch(earlier)
    return (int(early[1]), *pair) if early and not SAME_DIE_AGAIN.search(earlier) else pair


def _stands_alone(said: str, before: str, after: str) -> bool:
    if not (AFTER_FACES.match(after) or AFTER_NUMBER.match(after)) or re.search(r"\b(?:plus|minus|the) $", before):
        return False
    follows_a_count = re.search(r"(?:^|, )[1-6],? $", before)
    introduced = re.search(rf"(?:{ROLLED}|{STATED}|{KEPT}|\b2 of),? $", before) or BEFORE_NUMBER.search(before)
    worked_out = ADDED_TO.match(after) or (len(re.findall(r"\d", said)) > 2 and after.startswith(", so "))
    return not follows_a_count and bool(introduced or worked_out or (_has_article(said) and "," not in said[:2]))


def _has_article(said: str) -> bool:
    """Dice are "a four" and "a five", which counted things never are."""
    return bool(re.search(r"\b(?:a|another) [1-6]", said))


def _evident(said: str, before: str, after: str) -> bool:
    if re.fullmatch(r"[\d ]+", said) or IN_THE_STORY.search(before):
        return False
    summed = re.match(rf",? (?:plus|minus) |.*\b(?:{BONUS}|keep|drop)", after) or SUMMED.match(after)
    return _has_article(said) or bool(summed) or ("and" in said and not re.match(r" (?!this time)", after))


def _only_faces(said: str, after: str) -> tuple[int, ...]:
    """The last number may be the stat or the total, which leaves two faces of three numbers and none of two."""
    numbers = re.findall(r"\d", re.sub(rf"{WHICH_DIE}|(?:other|third|last|extra) 1", "", said))
    *firsts, last = dice = tuple(map(int, numbers))
    is_die = re.search(r"\b(?:a|another) \d$", said)
    if len(dice) == 2:
        adds_stat = last <= MAX_STAT and IS_THE_STAT.match(after)
        is_total = "and" not in said and abs(last - dice[0]) <= MAX_STAT and WITH_THE_STAT.match(after)
        return () if not is_die and (adds_stat or is_total) else dice
    summed = SUMMED.match(after)
    adds_up = summed is not None and int(summed["total"]) == sum(dice[-2:] if len(dice) > 3 else dice)
    if len(dice) > 3:
        return dice[:2] if adds_up and dice[0] + dice[1] == dice[2] else dice[:3]
    is_stat = last <= MAX_STAT and (IS_THE_STAT.match(after) or _tacked_on(said, after, adds_up, bool(summed)))
    return tuple(firsts) if is_stat or (not is_die and _is_total(said, firsts, last, after)) else dice


def _tacked_on(said: str, after: str, adds_up: bool, summed: bool) -> bool:
    """Three dice are a list, "six, four and one". A stat comes as an afterthought: "six and four, and one"."""
    after_a_pause, second_and = bool(re.search(r"[,.!] and \d$", said)), said.count(" and") > 1
    if not summed:
        return after_a_pause and second_and
    return adds_up and bool(re.search(r" and \d$", said)) and (after_a_pause or second_and or after.startswith(" "))


def _is_total(said: str, firsts: list[int], last: int, after: str) -> bool:
    if worked := WORKED_OUT.match(after):
        bonus = int(worked["bonus"]) * (1 if worked["sign"] == "plus" else -1)
        return last == sum(firsts) == int(worked["total"]) - bonus and not re.search(r"and \d$", said)
    stands_apart = re.search(r"\d,? \d\. \d$", said) or WITH_THE_STAT.match(after)
    return bool(stands_apart) and abs(last - sum(firsts)) <= MAX_STAT

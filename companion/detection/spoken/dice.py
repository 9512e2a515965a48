"""The dice in one line, whatever came before it."""

import re
from collections import Counter

from companion.detection.spoken.faces import faces_in, scattered_faces_in
from companion.detection.spoken.numerals import COUNTING, Found, Heard, spelt_out
from companion.detection.spoken.speech import CONDITION, PAST, UNREAL, clauses, pattern, sentence_at
from companion.detection.spoken.totals import MAX_PLAIN_TOTAL, sums_in, totals_in

MAX_BONUS = 4
MAX_GUESSED_WORDS = 10

WISHING = pattern(
    r"\b(?:needs?|needed|want|hope|hoping|wish|pray|please|bet|between|not|never)\b", "(?<!dice )(?<!bones )give me"
)
URGING = pattern(r"(?:^come on,|\banything but) $")
SOMEONE_ELSES = pattern(
    r"\byou(?:'ve)?(?: just| only)? (?:rolled|got|had|said) (?:an? )?$", r"\b(?:s?he|they|them) (?:had|said) (?:an? )?$"
)
ADDING = pattern(r"\b(?:plus|minus|off|more|less|and (?:my )?\d)\b")
UNCOUNTED = pattern(
    r"\b(?P<first>[1-6]),? and (?:an? )?(?P<second>[1-6])\b(?!-| (?:\w+s|feet|of|or|to|star|more)\b)",
    r"\b(?P<total>[4-9]|1[0-4])(?=[.,!]|$| (?:in|from|for|all|at|this|when)| and\b(?! (?:it|you)\b)\b)",
)
NAMES_A_NUMBER = pattern(
    r"\b(?:the|my|your|his|her|plus|minus|than|or|of|for|us|about|like|nearly|almost|over|under|past|at|by|until"
    r"|(?<!got )to|number|level|page|room|options?|(?:on|with) an?|takes?|pick|mark|hold|pay|\w+ty)[ -]$",
    r"n't\b|\b(?:come on|s?he|they|you|him|them|xp|hp|harm|damage|stat)\b",
)
CHANGED = pattern(r"\b(?:no|sorry|wait|i mean|actually|make that)\b")


def read_dice(text: str, stats: tuple[str, ...] = ()) -> Heard | None:
    """Faces if any are said, or else a total. `text` is plain, and `stats` are the game's, in lower case."""
    text = spelt_out(text, stats)
    if not re.search(r"\d", text):
        return None
    readings = (_settled(text, find(text)) for find in (faces_in, scattered_faces_in, sums_in, totals_in))
    return next(filter(None, readings), None)


def guess_dice(text: str, stats: tuple[str, ...] = ()) -> Heard | None:
    """For when dice are due: a short line's only number or pair, whatever the wording, unless it counts something."""
    text = spelt_out(text, stats)
    said = UNCOUNTED.search(text)
    if not said or len(text.split()) > MAX_GUESSED_WORDS or re.search(r"\d|\?", text.replace(said[0], "", 1)):
        return None
    if NAMES_A_NUMBER.search(text, 0, said.start()) or COUNTING.search(text) or not _is_report(text, said):
        return None
    if said["total"]:
        return Heard(total=int(said["total"]), unsure=int(said["total"]) <= MAX_PLAIN_TOTAL, evident=False)
    return Heard(dice=(int(said["first"]), int(said["second"])), evident=False)


def _settled(text: str, found: Found) -> Heard | None:
    """The first report, unless the speaker goes on to correct it or to add the stat."""
    heard, end = None, 0
    for said, each in found:
        if not _is_report(text, said) or (not each.evident and COUNTING.search(text)):
            continue
        if heard is None:
            heard, end = each, said.end()
        elif _replaces(each, heard, between=text[end : said.end()]):
            heard, end = each.but(evident=each.evident or heard.evident), said.end()
    return heard


def _replaces(new: Heard, old: Heard, between: str) -> bool:
    corrected = bool(CHANGED.search(between))
    if new.dice:  # The two that are kept of three correct nothing.
        said, kept = Counter(old.dice), Counter(new.dice)
        return bool(said and said < kept) or (corrected and not kept <= said)
    adds = (old.unsure and not new.unsure) or bool(ADDING.search(between))
    completes = adds and abs((new.total or 0) - (old.total or 0)) <= MAX_BONUS
    return corrected or completes or (new.evident and not old.evident)


def _is_report(text: str, said: re.Match[str]) -> bool:
    """As against a wish, a supposition or a memory."""
    before, after = sentence_at(text, said.start())
    clause = clauses(before)[-1]
    if any(words.search(clause) for words in (CONDITION, UNREAL, WISHING)):
        return False
    if URGING.search(before) and len(set(re.findall(r"\d+", after))) == 1:
        return False
    is_past = PAST.search(before + clauses(after)[0]) and not re.search(r"\b(?:but|now|this time)\b", before)
    return not (is_past or SOMEONE_ELSES.search(before + re.split(r"\d", after)[0]))

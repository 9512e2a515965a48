"""The dice in one line, whatever came before it."""

import re
from collections.abc import Iterator

from companion.detection.spoken.speech import FILLER, SUPPOSING, in_digits, pattern, sentence_at
from companion.values import Value

MAX_TOTAL = 16
MAX_PLAIN_TOTAL = 12
SOUNDS_LIKE = {"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "sex": 6, "sicks": 6, "ate": 8}
PLURALS = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "force": 4, "fives": 5, "sixes": 6, "sixers": 6}
MISHEARD = "|".join(SOUNDS_LIKE)

A = r"(?:(?:an?|another) (?:(?:big|fat|lovely|lousy|measly|solid|flat|clean|straight|natural|lucky|mighty|\w+ing) )*)"
BONUS = r"(?:stat|bonus|modifier|mod)"
FACE = rf"{A}?[1-6]\b"
AND = r"[,.!]? and,? (?:oh,? )?"
FACES = re.compile(
    rf"\b(?:(?:{FACE},? )?{FACE}{AND}{FACE}(?:{AND}{FACE})?|{FACE}[,.]? {FACE}(?:[,.]? {FACE})?|{FACE} plus {A}?[4-6]\b)"
)
ROLLED = r"\b(?:rolled|rolls|rolling|threw|got|gets|get|came up|comes up|dice (?:say|says|show|are)|looking at)"
STATED = r"\b(?:that'?s|it'?s|that is|it is|that was|that'll be|that makes|makes|make (?:that|it)|gives me|i have|so)"
BEFORE_NUMBER = re.compile(rf"(?:^|[,:;] )(?:(?:{FILLER}|only|exactly|barely|damn|shit) )*$")
AFTER_NUMBER = re.compile(
    r"$|[.!?,:;](?!\d)| (?:so|but|which|that'?s|that is|again|exactly|even|then|here|this time|baby|total|in total|with"
    rf"|on (?:the|my|that|this) (?:dice|die|roll|nose|dot)|and (?:i|that|it|my|with|then)|for (?:me|my|an? \d+|\d+|{BONUS})"
    r"|i'm afraid|i think|oh|yes|ugh|damn)\b"
)
AFTER_FACES = re.compile(r" (?:plus|minus|is|makes|gives|equals|for|on|from|keep|keeping|drop|dropping|no|nothing)\b")
WISHING = pattern(
    r"\b(?:need|needs|needed|want|hope|hoping|wish|pray|please|bet|between|not|never|anything but|give me)\b"
)
CHANGED = pattern(r"\b(?:no|sorry|wait|i mean|actually|make that)\b")

SUM = re.compile(
    rf"\b{A}?(?P<rolled>\d+)(?: on the dice)?(?P<added>(?:[,.]? (?:plus|minus) (?:my |the |an? )?"
    rf"(?:{BONUS}(?: of)? [0-4]|[0-4](?: (?:for |from )?(?:my )?{BONUS})?|{BONUS})\b)+)"
    rf"(?:[,.]? (?:(?:so|which|that|is|equals|for|comes to|total of|{STATED}) )*{A}?(?P<total>\d+)\b)?"
)
# Each with whether it can only be a roll, and whether the stat is surely in it.
TOTALS = (
    (re.compile(rf"\b(\d+),? (?:on the dice|(?:before|without) (?:\w+ ){{0,2}}{BONUS})"), True, False),
    (re.compile(r"\b(\d+),? (?:(?:in )?total|in all|altogether|all together|all told|all in|overall)"), True, True),
    (re.compile(rf"\b(\d+),? (?:with|including|after|counting) (?:\w+ )?(?:{BONUS}|(?:plus|minus) \d)"), True, True),
    (re.compile(rf"\b(?:total(?:'s| of| is)?[,:]?|(?:comes|adds up|comes out) to) {A}?(\d+)"), True, True),
    (re.compile(rf"\b(?:rolled {A}?|{ROLLED} {A})(\d+)"), True, False),
    (re.compile(rf"{STATED},? {A}(\d+)"), True, True),
    (re.compile(rf"{ROLLED} (\d+)"), False, False),
    (re.compile(rf"{STATED},? (\d+)"), False, True),
)
BARE = re.compile(rf"\b{A}?(\d+)\b")


class Heard(Value):
    dice: tuple[int, ...] = ()
    total: int | None = None
    evident: bool = True
    """False for words that are a roll only when one has been asked for, such as a number alone."""
    unsure: bool = False
    """The total may lack the stat."""


def read_dice(text: str, stats: tuple[str, ...] = ()) -> Heard | None:
    """Faces if any are said, or else a total. `text` is plain, and `stats` are the game's, in lower case."""
    text = _spelt_out(text, stats)
    if not re.search(r"\d", text):
        return None
    return _settled(text, _faces(text)) or _settled(text, _sums(text)) or _settled(text, _totals(text))


def _spelt_out(text: str, stats: tuple[str, ...]) -> str:
    """Digits for number words and for what a recogniser makes of them, and doubles as two faces."""
    text = in_digits(text.lower()).replace("&", " and ").replace("+", " plus ").replace("=", " equals ")
    text = " ".join(re.sub(r"[a-z]+", lambda word: "stat" if word[0] in stats else word[0], text).split())
    text = re.sub(rf"\b({'|'.join(PLURALS)})\b", lambda word: f"{PLURALS[word[1]]}s", text)
    text = re.sub(r"\bsnake[ -]?eyes\b", "double 1", re.sub(r"\bbox[ -]?cars\b", "double 6", text))
    text = re.sub(r"\b(?:a )?(?:(?:doubles?|pair of)[ -]([1-6])(?:'?s)?|(?:2|both) ([1-6])'?s)\b", _twice, text)
    text = re.sub(
        r"\b(?:triple ([1-6])(?:'?s)?|3 ([1-6])'?s)\b", lambda said: f"{said[1] or said[2]}, {_twice(said)}", text
    )
    text = re.sub(rf"(^|[.!?,] |\ba )({MISHEARD})(?=,? and an? (?:[1-6]|{MISHEARD})\b)", _as_digit, text)
    text = re.sub(
        rf"(\d,? and an? |\b(?:got|rolled|that's) an? )({MISHEARD})(?=[.!?,]|$| plus| minus)", _as_digit, text
    )
    text = re.sub(r"\b([1-6]) (?:in|an|n) a ([1-6])\b", r"\1 and a \2", text)
    text = re.sub(r"\b([1-6])([1-6])(?=,? and an? [1-6]\b)", r"\1, \2", text)
    text = re.sub(r"(?<![\d.])([1-6]) ?[-–./] ?(?=[1-6]\b)", r"\1, ", text)
    text = re.sub(r"(?<=\d) ?- ?(?=[1-3]\b)", " minus ", text)
    return re.sub(r"(?<![\d.,$])\b(?:[2-6][1-6]|[1-6]{3})\b(?![:\d])", lambda run: " ".join(run[0]), text)


def _twice(said: re.Match[str]) -> str:
    face = said[1] or said[2]
    return f"a {face} and a {face}"


def _as_digit(said: re.Match[str]) -> str:
    return f"{said[1]}{SOUNDS_LIKE[said[2]]}"


Found = Iterator[tuple[re.Match[str], Heard]]


def _settled(text: str, found: Found) -> Heard | None:
    """The first that is a report and not a wish or a memory, unless the speaker then corrects it."""
    heard, end = None, 0
    for said, each in found:
        before, _ = sentence_at(text, said.start())
        clause = before.rpartition(", ")[2]
        if SUPPOSING.search(before) or WISHING.search(clause) or before.endswith("come on, "):
            continue
        if heard is None or CHANGED.search(text, end, said.end()):
            heard, end = each, said.end()
    return heard


def _faces(text: str) -> Found:
    for said in FACES.finditer(text):
        before, after = sentence_at(text, said.start())[0], text[said.end() :]
        dice = tuple(int(face) for face in re.findall(r"\d", said[0]))
        added = AFTER_FACES.match(after)
        if (
            not (added or AFTER_NUMBER.match(after))
            or re.match(rf"{AND}{FACE}", after)
            or re.search(r"\b[1-6],? $", before)
        ):
            continue
        introduced = re.search(rf"(?:{ROLLED}|{STATED}),? $", before)
        worded_as_dice = re.search(r"\b(?:a|another) [1-6]", said[0]) and not before.endswith("the ")
        if not (introduced or worded_as_dice or BEFORE_NUMBER.search(before)):
            continue
        paired = "and" in said[0] and before in ("", *re.findall(BEFORE_NUMBER, before))
        summed = re.match(r",? (?:plus|minus) ", after) and not re.fullmatch(r"[\d ]+", said[0])
        evident = worded_as_dice or summed or paired or (introduced and "and" in said[0])
        yield said, Heard(dice=dice, evident=bool(evident))


def _sums(text: str) -> Found:
    for said in SUM.finditer(text):
        rolled = int(said["rolled"])
        added = re.findall(r"(plus|minus)\D+(\d)", said["added"])
        total = int(said["total"] or rolled + sum(int(by) if sign == "plus" else -int(by) for sign, by in added))
        if 2 <= rolled <= MAX_PLAIN_TOTAL and total <= MAX_TOTAL and AFTER_NUMBER.match(text, said.end()):
            yield said, Heard(total=total, unsure=not (added or said["total"]))


def _totals(text: str) -> Found:
    found: dict[int, tuple[re.Match[str], Heard]] = {}
    alone = [said for said in BARE.finditer(text) if BEFORE_NUMBER.search(sentence_at(text, said.start())[0])]
    worded = [(said, evident, sure) for wording, evident, sure in TOTALS for said in wording.finditer(text)]
    for said, evident, sure in [*worded, *((said, False, False) for said in alone)]:
        total = int(said[1])
        if (1 if evident else 2) <= total <= MAX_TOTAL and AFTER_NUMBER.match(text, said.end()):
            unsure = not sure and 2 <= total <= MAX_PLAIN_TOTAL
            found.setdefault(said.start(1), (said, Heard(total=total, evident=evident and total > 1, unsure=unsure)))
    # "That makes three of us, nine total": the plainest report comes first.
    yield from (found[at] for at in sorted(found, key=lambda at: (not found[at][1].evident, at)))

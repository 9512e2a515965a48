"""The dice in one line, whatever came before it."""

import re
from collections.abc import Iterator

from companion.detection.spoken.numerals import spelt_out
from companion.detection.spoken.speech import CONDITION, FILLER, PAST, UNREAL, clauses, pattern, sentence_at
from companion.values import Value

MAX_TOTAL = 16
MAX_PLAIN_TOTAL = 12
MAX_BONUS = 3

A = r"(?:(?:an?|another) (?:(?:big|fat|lovely|lousy|measly|solid|flat|clean|straight|natural|lucky|mighty|\w+ing) )*)"
BONUS = r"(?:stat|bonus|modifier|mod)"
FACE = rf"{A}?[1-6]\b"
AND = r"[,.!]? and,? (?:(?:oh|ugh|yes|then|wait for it|the (?:other|third|last)(?: 1| die)?(?:'s| is)),? )*"
WHICH_DIE = r"(?: on (?:1|this 1|the \w+(?: 1| die)?))"
FACES = re.compile(
    rf"\b(?:{FACE}{WHICH_DIE},?(?: and)? {FACE}(?= on )|(?:{FACE},? )?{FACE}{AND}{FACE}(?:{AND}{FACE})?"
    rf"|{FACE}[,.]? {FACE}(?:[,.]? {FACE})?|{FACE} plus {A}?(?:[4-6]\b|[1-3](?=,? (?:plus|minus) )))"
)
ROLLED = r"\b(?:rolled|rolls|rolling|threw|got|gets?|(?:came|comes) up|dice (?:say|show|are)|looking at|scraped?)"
STATED = (
    r"\b(?:(?:that|it)(?:'?s| is| was|'ll be| would be)|makes?(?: that| it)?|gives me|i have|so|is|equals|i'm (?:on|at)"
    r"|(?:gets|brings|takes|puts|leaves|bumps) (?:me|it|that|us)(?: up| down)? (?:to|on|at|with)|end up (?:with|on))"
)
# A number that counts something has a noun on one side of it. A die has a pause or one of these.
BEFORE_NUMBER = re.compile(rf"(?:^|[,:;] )(?:(?:{FILLER}|only|exactly|barely|damn|shit|god|dear) )*$")
AFTER_NUMBER = re.compile(
    r"$|[.!?,:;](?!\d)| (?:so|but|which|that'?s|that is|again|exactly|even|then|here|this time|baby|total|in total|with"
    r"|on (?:the|my|that|this) (?:dice|die|roll|nose|dot)|and (?:i|that|it|my|with|then)|i'm|i think|oh|yes|ugh|damn"
    rf"|for (?:me|my|an? \d+|\d+|{BONUS})|on (?!(?:the|a|my|his|her|your|each|me|you|him|top)\b)\w+|do it|enough)\b"
)
AFTER_FACES = re.compile(
    r" (?:plus|minus|is|are|makes?|gives?|equals|for|on|from|keep|keeping|drop|dropping|no|nothing|and \d (?:for|is)|flat|straight|this|at last|apparently|of course|obviously)\b"
)
ADDS_UP = re.compile(rf"(?: (?:for|from) (?:my )?{BONUS})|[,.!]? (?:(?:{STATED}|for|which) )*{A}?(?P<total>\d+)\b")
WISHING = pattern(r"\b(?:needs?|needed|want|hope|hoping|wish|pray|please|bet|between|not|never|anything but|give me)\b")
COUNTING = pattern(r"\b(?:count\w*|testing|on 3|split|ready)\b", r"\b(?:1, 2, 3|3, 2, 1),? \w")
CHANGED = pattern(r"\b(?:no|sorry|wait|i mean|actually|make that)\b")

SUM = re.compile(
    rf"\b{A}?(?P<rolled>\d+)(?: on the dice)?(?P<added>(?:[,.]? (?:plus|minus|and) (?:my |the |an? )?"
    rf"(?:{BONUS}(?: of)? [0-4]|[0-4](?: (?:for |from )?(?:my )?{BONUS})?|{BONUS})\b)+)"
    rf"(?:[,.]? (?:(?:which|that|for|comes to|total of|{STATED}) )*{A}?(?P<total>\d+)\b)?"
)
# Each with whether it can only be a roll, and whether the stat is surely in it.
TOTALS = (
    (re.compile(rf"\b(\d+),? (?:on the dice|(?:before|without) (?:\w+ ){{0,2}}{BONUS})"), True, False),
    (re.compile(r"\b(\d+),? (?:(?:in )?total|in all|all ?together|altogether|all told|all in|overall)"), True, True),
    (re.compile(r"\b(\d+) on the (?:nose|dot)"), True, True),
    (re.compile(rf"\b(\d+),? (?:even )?(?:with|including|after) (?:\w+ )?(?:{BONUS}|(?:plus|minus) \d)"), True, True),
    (re.compile(rf"\b(?:total(?:'s| of| is)?|all told|(?:comes?|adds? up|comes? out) to)[,:]? {A}?(\d+)"), True, True),
    (re.compile(rf"\b(?:advantage|{BONUS}|(?:best|worst|top|lowest) 2),? (?:{STATED} )?{A}?(\d+)"), True, True),
    (re.compile(rf"\b(?:rolled {A}?|{ROLLED} {A})(\d+)"), True, False),
    (re.compile(rf"{STATED},? {A}(\d+)"), True, True),
    (re.compile(rf"(?:{ROLLED}|^does {A}?) ?(\d+)"), False, False),
    (re.compile(rf"{STATED},? (\d+)"), False, True),
)
BARE = re.compile(rf"\b{A}?(\d+)\b")


class Heard(Value):
    dice: tuple[int, ...] = ()
    total: int | None = None
    evident: bool = True
    """False for words that need the talk around them to be a roll, such as a number alone."""
    unsure: bool = False
    """The total may lack the stat."""


Found = Iterator[tuple[re.Match[str], Heard]]


def read_dice(text: str, stats: tuple[str, ...] = ()) -> Heard | None:
    """Faces if any are said, or else a total. `text` is plain, and `stats` are the game's, in lower case."""
    text = spelt_out(text, stats)
    if not re.search(r"\d", text):
        return None
    return _settled(text, _faces(text)) or _settled(text, _sums(text)) or _settled(text, _totals(text))


def _settled(text: str, found: Found) -> Heard | None:
    """The first that is a report and not a wish or a memory, unless the speaker then corrects it."""
    heard, end = None, 0
    for said, each in found:
        before, _ = sentence_at(text, said.start())
        clause = clauses(before)[-1]
        if any(words.search(clause) for words in (CONDITION, UNREAL, PAST, WISHING)) or before == "come on, ":
            continue
        if not each.evident and COUNTING.search(text):
            continue
        if heard is None or CHANGED.search(text, end, said.end()):
            heard, end = each, said.end()
    return heard


def _faces(text: str) -> Found:
    for said in FACES.finditer(text):
        before, after = sentence_at(text, said.start())[0], text[said.end() :]
        in_a_longer_run = re.search(r"\b[1-6],? $", before) or re.match(rf"{AND}a [1-6]\b|, [1-6], \d", after)
        if not (AFTER_FACES.match(after) or AFTER_NUMBER.match(after)) or in_a_longer_run:
            continue
        worded_as_dice = re.search(r"\b(?:a|another) [1-6]", said[0]) and not before.endswith("the ")
        if not (worded_as_dice or re.search(rf"(?:{ROLLED}|{STATED}),? $", before) or BEFORE_NUMBER.search(before)):
            continue
        dice = _only_faces(said[0], after)
        run_together = re.fullmatch(r"[\d ]+", said[0])
        summed = re.match(rf",? (?:plus|minus) |.*\b(?:{BONUS}|keep|drop)", after) or ADDS_UP.match(after)
        summed = summed and not COUNTING.search(text) and not run_together
        yield said, Heard(dice=dice, evident=bool(worded_as_dice or summed or "and" in said[0]))


def _only_faces(said: str, after: str) -> tuple[int, ...]:
    """A last number may be the stat, as in "six, four and one is eleven", or the total, as in "two, three. Five"."""
    *firsts, last = dice = tuple(map(int, re.findall(r"\d", re.sub(rf"{WHICH_DIE}|(?:other|third|last) 1", "", said))))
    if len(dice) != 3:
        return dice[:3]
    if re.search(r"\b(?:a|another) \d$", said):
        return dice
    goes_on = ADDS_UP.match(after)
    is_summed = goes_on and goes_on["total"] in (None, str(sum(dice)))
    is_bonus = last <= MAX_BONUS and (is_summed or re.search(r"\band\b.*[,.!] and \d$", said))
    is_total = re.search(r"\d,? \d\. \d$", said) or re.match(rf" (?:total|in all|with (?:my )?{BONUS})", after)
    return tuple(firsts) if is_bonus or (is_total and abs(last - sum(firsts)) <= MAX_BONUS) else dice


def _sums(text: str) -> Found:
    for said in SUM.finditer(text):
        rolled, added = int(said["rolled"][:3]), re.findall(r"(plus|minus|and)\D+(\d)", said["added"])
        summed = rolled + sum(-int(by) if sign == "minus" else int(by) for sign, by in added)
        total = int(said["total"][:3]) if said["total"] else summed
        if "and" in said["added"] and not said["total"]:
            continue
        if 2 <= rolled <= MAX_PLAIN_TOTAL and total <= MAX_TOTAL and AFTER_NUMBER.match(text, said.end()):
            yield said, Heard(total=total, unsure=not (added or said["total"]))


def _totals(text: str) -> Found:
    found: dict[int, tuple[re.Match[str], Heard]] = {}
    worded = [(said, evident, sure) for wording, evident, sure in TOTALS for said in wording.finditer(text)]
    alone = [said for said in BARE.finditer(text) if BEFORE_NUMBER.search(sentence_at(text, said.start())[0])]
    for said, evident, sure in [*worded, *((said, False, False) for said in alone)]:
        total = int(said[1][:3])
        if (1 if evident else 2) <= total <= MAX_TOTAL and AFTER_NUMBER.match(text, said.end()):
            unsure = not sure and 2 <= total <= MAX_PLAIN_TOTAL
            found.setdefault(said.start(1), (said, Heard(total=total, evident=evident and total > 1, unsure=unsure)))
    # The plainest report comes first, as in "That makes three, nine in total".
    yield from (found[at] for at in sorted(found, key=lambda at: (not found[at][1].evident, at)))

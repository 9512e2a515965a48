"""A roll given as one number, or as a number and what is added to it."""

import re

from companion.detection.spoken.numerals import AFTER_NUMBER, BEFORE_NUMBER, BONUS, ROLLED, STATED, A, Found, Heard
from companion.detection.spoken.speech import sentence_at

MAX_TOTAL = 16
MAX_PLAIN_TOTAL = 12

N = r"(\d\d?)\b"
SUM = re.compile(
    rf"\b{A}?(?P<rolled>\d\d?)(?: on the dice)?(?P<added>(?:[,.]? (?:plus|minus|and) (?:my |the |an? )?"
    rf"(?:{BONUS}(?: of)? [0-4]|[0-4](?: (?:for |from |in )?(?:my |the )?(?:{BONUS}|forward|ongoing))?|{BONUS})\b)+)"
    rf"(?:[,.]? (?:(?:which|that|for|comes to|total of|{STATED}) )*{A}?(?P<total>\d\d?)\b)?"
)
# Each with whether it can only be a roll, and whether the stat is surely in it.
WORDINGS = tuple(
    (re.compile(wording), evident, sure)
    for wording, evident, sure in (
        (rf"\b{N},? (?:on the dice|(?:before|without) (?:\w+ ){{0,2}}{BONUS})", True, False),
        (rf"\b{N},? (?:(?:in )?total|in all|all ?together|altogether|all told|all in|overall)", True, True),
        (rf"\b{N} on the (?:nose|dot)", True, True),
        (
            rf"\b{N},? (?:even |together )?(?:with|after) (?:\w+ )?"
            rf"(?:{BONUS}|(?:dis)?advantage|(?:plus|minus|the|my) \d)",
            True,
            True,
        ),
        (
            rf"\b(?:total(?:'s| of| is)?|all told|(?:comes?|adds? up|(?:comes?|works) out) (?:to|at|as))[,:]? {A}?{N}",
            True,
            True,
        ),
        (rf"(?:advantage|\b{BONUS}|\b(?:best|worst|top|lowest) 2),? (?:{STATED} )*{A}?{N}", True, True),
        (rf"\b(?:rolled {A}?|{ROLLED} {A}){N}", True, False),
        (rf"\b{N}(?=,? (?:and )?(?:that's )?(?:counting|including|with (?:the|my|everything)))", False, True),
        (rf"\bwas {A}?{N}", False, True),
        (rf"{STATED},? {A}{N}", True, True),
        (rf"(?:{ROLLED}|^does {A}?) ?{N}", False, False),
        (rf"{STATED},? {N}", False, True),
    )
)
BARE = re.compile(rf"\b{A}?{N}")


def sums_in(text: str) -> Found:
    for said in SUM.finditer(text):
        rolled, added = int(said["rolled"]), re.findall(r"(plus|minus|and)\D+(\d)", said["added"])
        total = int(said["total"] or rolled + sum(-int(by) if sign == "minus" else int(by) for sign, by in added))
        if "and" in said["added"] and not (said["total"] or re.search(BONUS, said["added"])):
            continue
        if 2 <= rolled <= MAX_PLAIN_TOTAL and 0 <= total <= MAX_TOTAL and AFTER_NUMBER.match(text, said.end()):
            yield said, Heard(total=total, unsure=not (added or said["total"]))


def totals_in(text: str) -> Found:
    worded = [(said, evident, sure) for wording, evident, sure in WORDINGS for said in wording.finditer(text)]
    alone = [said for said in BARE.finditer(text) if BEFORE_NUMBER.search(sentence_at(text, said.start())[0])]
    found: dict[int, tuple[re.Match[str], Heard]] = {}
    for said, evident, sure in [*worded, *((said, False, False) for said in alone)]:
        total = int(said[1])
        lowest = 0 if re.search(rf"total|{BONUS}", said[0]) else 2  # Elsewhere "one" is a pronoun.
        if lowest <= total <= MAX_TOTAL and AFTER_NUMBER.match(text, said.end()):
            unsure = not sure and 2 <= total <= MAX_PLAIN_TOTAL
            found.setdefault(said.start(1), (said, Heard(total=total, evident=evident, unsure=unsure)))
    yield from (found[at] for at in sorted(found))

"""The many ways of saying and transcribing dice, spelt one way, and the words that stand around them."""

import re
from collections.abc import Iterator

from companion.detection.spoken.speech import FILLER, in_digits, pattern
from companion.values import Value

SOUNDS_LIKE = {"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "fine": 5, "sex": 6, "ate": 8}
PLURALS = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "force": 4, "fives": 5, "sixes": 6}
MISHEARD = "|".join(SOUNDS_LIKE)
AND_A = r"(?:(?:in|an|n|i'm|then|with) a|(?:and|in) the|under)"
ENDS = r"(?:[.,!?]|$| plus| minus| so\b)"
MOST_WORDS_AROUND_A_RUN = 7

A = r"(?:(?:an?|another) (?:(?:big|fat|solid|flat|clean|straight|natural|mere|\w+(?:y|ing|less|ful|ous|able)) )*)"
BONUS = r"(?:stat|bonus|modifier|mod)"
ROLLED = (
    r"\b(?:rolled|rolls|rolling|threw|got|gets?|(?:came|comes) up|(?:dice|bones) (?:say|show|are|give me)|looking at"
    r"|scraped?|managed|(?:lands?|landed|sitting)(?: on)?)"
)
STATED = (
    r"\b(?:(?:that|it)(?:'?s| is| was|'ll be| would be)|makes?(?: that| it)?|gives me|i have|so|is|equals|i'm (?:on|at)"
    r"|(?:gets|brings|takes|puts|leaves|bumps) (?:me|it|that|us)(?: up| down)? (?:to|on|at|with)"
    r"|end(?:ed)? up (?:with|on))(?: only| just| still)?"
)
KEPT = (
    r"\b(?:keep(?:ing)?|kept|leav(?:es|ing)(?: me)?(?: with)?"
    r"|(?:\w+est|wors[te]|top|bottom|good|bad|high|low)(?: 2| pair| 1s|(?= are))(?:'s| is| are)?)"
)
# A recogniser often leaves out the pause before these, even between two speakers.
NEW_CLAUSE = (
    r"(?:so|but|which|then|once|because|thats?|what|i|s?he|it|they|you|we|there|the(?! (?:other|next|same)\b)"
    r"|oh|yes|yeah|ugh|damn|okay|ok|thank|(?:right|nice|good|great|lovely|well)(?=[.,!]|$))"
)
# A number that counts something has a noun on one side of it. A die has a pause or one of these.
BEFORE_NUMBER = re.compile(rf"(?:^|[,:;] )(?:(?:{FILLER}|only|exactly|barely|damn|shit|god|dear) )*$")
AFTER_NUMBER = re.compile(
    rf"$|[.!?,:;](?!\d)| (?:{NEW_CLAUSE}|again|exactly|even|here|this time|baby|total|in total|with|showing|flat"
    r"|(?:on|after|before) (?:the |my |that |this )?(?:dice|die|roll|nose|dot|bonus\w*|mod\w*|button)"
    rf"|for (?:me|my|that|this|an? \d+|\d+|{BONUS})|on (?!(?:the|a|my|his|her|your|each|me|you|him|top)\b)\w+"
    r"|and (?:i|that|it|my|with|then)|(?<=\D )and|do it|enough|is (?:not )?enough|by the skin|counting|including)\b"
)
COUNTING = pattern(
    r"\b(?:count(?:s|ed|ing down)?|testing|on 3|split|ready)\b",
    r"\b(?:1, 2, 3|3, 2, 1),? \w",
    "6, 7, 8|7, 8, 9|8, 9, 10",
)


class Heard(Value):
    dice: tuple[int, ...] = ()
    total: int | None = None
    evident: bool = True
    """False for words that need the talk around them to be a roll, such as a number alone."""
    unsure: bool = False
    """The total may lack the stat."""
    corrects: bool = False


Found = Iterator[tuple[re.Match[str], Heard]]


def spelt_out(text: str, stats: tuple[str, ...]) -> str:
    """In lower case, with numbers in digits, doubles as two faces, and every stat as the word "stat"."""
    text = in_digits(text.lower()).replace("&", " and ").replace("+", " plus ").replace("=", " equals ")
    text = " ".join(re.sub(r"[a-z]+", lambda word: "stat" if word[0] in stats else word[0], text).split())
    text = re.sub(r"(?<=\d)(,?) (?:take away|less|subtract) (?=\d)", r"\1 minus ", text)
    text = re.sub(r"(?<=\d)(,?) add (?=\d|my )", r"\1 plus ", text)
    text = re.sub(r"\b(?:drop|dropping|lose|losing|ditch|ditching|ignore|ignoring) the [1-6]\b", "drop it", text)
    text = re.sub(r"^((?:an? )?[1-6]) and, [a-z', ]{1,40}, (?:an? )?(?=[1-6][.!]*$)", r"\1 and a ", text)
    text = re.sub(r"\bthe ([1-6])[.,]? and (?:the|an?) (?=[1-6]\b)", r"a \1 and a ", text)
    return _parted(_doubles(_mended(text)))


def _doubles(text: str) -> str:
    def faces(said: re.Match[str], count: int) -> str:
        return " and ".join([f"a {said[1] or said[2]}"] * count)

    text = re.sub(rf"\b({'|'.join(PLURALS)})\b", lambda word: f"{PLURALS[word[1]]}s", text)
    text = re.sub(r"^([1-6])s(?=[.!]?$|[,.!] both\b)", r"double \1", text)
    text = re.sub(r"\bs[nlht]ake[ -]?(?:eyes|ice)\b", "double 1", re.sub(r"\bbox[ -]?cars\b", "double 6", text))
    text = re.sub(r"\b[phbf](?:air|ear|are)(?= of [1-6]s\b)", "pair", text)
    text = re.sub(r"\b(?:an? )?([1-6]),? and (?:its twin|the same again|another the same)\b", r"double \1", text)
    pair = r"\b(?:a )?(?:(?:doubles?|twin|pair of)[ -]([1-6])(?:'?s)?|(?:2|both(?: of them)?(?: are)?) ([1-6])'?s)\b"
    text = re.sub(pair, lambda said: faces(said, 2), text)
    return re.sub(r"\b(?:trip(?:le)? ([1-6])(?:'?s)?|3 ([1-6])'?s)\b", lambda said: faces(said, 3), text)


def _mended(text: str) -> str:
    """Words that sound like a number are one only where a face belongs."""

    def digit(said: re.Match[str]) -> str:
        return f"{said[1]}{SOUNDS_LIKE[said[2]]}"

    text = re.sub(r"\b(best|worst) too?\b", r"\1 2", text)
    text = re.sub(r"^(|that's |it's )(sex|ate|tree|won|too|fore?)(?=[.!,]|$)", digit, text)
    text = re.sub(r"(?<=\d) (?:was|will|where) (?=stat\b)", " with ", text)
    text = re.sub(rf"\b([1-6])[.,]? {AND_A} (?=[1-6]{ENDS})", r"\1 and a ", text)
    before_a_number = (
        rf"(?=,? (?:and|plus|minus) (?:an? )?(?:\d|(?:{MISHEARD}){ENDS})|, \d"
        r"| in total| all in| altogether| with (?:my )?stat)"
    )
    text = re.sub(rf"(^|[.!?,] |\ba )(?!fine,)({MISHEARD}){before_a_number}", digit, text)
    return re.sub(rf"(\d,? (?:and|plus|minus) |\ban? |\bdouble |^\d, )(?!fine)({MISHEARD})(?={ENDS})", digit, text)


def _parted(text: str) -> str:
    """A recogniser runs faces together: 4-5, 4.5, 45."""
    text = re.sub(r"\b([1-6])([1-6])(?=,? and an? [1-6]\b)", r"\1, \2", text)
    text = re.sub(r"\b(plus|minus) ([1-3]) ?(1[0-5]|[2-9])\b", r"\1 \2, \3", text)
    text = re.sub(r"(?:^|(?<=[a-z]\. ))([1-6])\.(?= [1-6][,.]? and )", r"\1,", text)
    text = re.sub(r"(?<![\d.])([1-6])(?: ?[-–/] ?|[.,])(?=[1-6]\b)", r"\1, ", text)
    text = re.sub(r"(?<=\d) ?- ?(?=[1-3]\b)", " minus ", text)
    if len(text.split()) > MOST_WORDS_AROUND_A_RUN:
        return text
    return re.sub(r"(?<![\d.,$])\b(?:[2-6][1-6]|[1-6]{3})\b(?![:\d])", lambda run: " ".join(run[0]), text)

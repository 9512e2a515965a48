"""Typed and transcribed talk, brought to one form, and the words that say how a sentence is meant."""

import re

MAX_CHARACTERS = 1500
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
DIGITS = {word: str(value) for value, word in enumerate(NUMBERS.split())}
MARKS = str.maketrans({"’": "'", "‘": "'", "−": "-", "…": "..."} | dict.fromkeys('"“”[]*_@'))


def pattern(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{each})" for each in alternatives), re.IGNORECASE)


FILLER = (
    r"(?:oh+|ooh+|ah+|aw+|ugh+|oof|argh|hm+|ha|huh|hey|wow|whoa|well|so|and|but|ok|okay|right|alright|all right|yes"
    r"|yeah|yep|no|nope|nah|wait|sorry|actually|then|now|just|also|hang on|hold on|you know what|fine|good|great"
    r"|please)"
)
# The start of a clause, and any words that only fill the pause before it.
OPENING = rf"(?:^|(?<=[.!?,:;] ))(?:{FILLER} ){{0,4}}"
PAUSE = r"(?=[.!?,:;]|$)"
CONDITION = pattern(r"\b(?:if|unless|whenever|(?:every|each) time|suppose|imagine|in case|otherwise)\b")
UNREAL = pattern(r"\b(?:might|usually|always|love to|(?:could|would)(?! you| we| be\b))\b")
PAST = pattern(
    r"\b(?:last (?:time|week|session|game|month)|earlier|previously|(?:remember|back) when|that time|ago)\b",
    r"\b(?:the other (?:day|night|week)|was (?:one|1) time|(?:one|1) time (?:i|we|when))\b",
)
ASIDE = pattern(r", (?:say|let's say|like|for (?:example|instance)|you know|i don't know),")
DENIED = pattern(r"n't\b|\b(?:not|never|no need)\b")
ASKS = pattern(
    rf"^(?:{FILLER},? )*(?:do|does|did|is|are|was|has|have|should|shall|will|what|wh(?:ich|ere|en|o|y)|how)\b"
)
HESITATION = pattern(r"\b(?:u+h+m*|u+m+|e+r+m*)\b[,.]*")
HYPHENATED = pattern(r"\b(?:tag\w*|notes?|double|\w+-(?:and|plus|minus))(?:-\w+)+")
QUOTED = re.compile(r"(?<!\w)'([^']{1,60})'(?!\w)")


def plain(text: str) -> str:
    """Without quotation marks or hesitations, and with every pause as a comma or a full stop."""
    if len(text) > MAX_CHARACTERS:  # Bookkeeping opens or closes a long speech.
        text = f"{text[: MAX_CHARACTERS // 2]}. {text[-MAX_CHARACTERS // 2 :]}"
    text = " ".join(HESITATION.sub("", QUOTED.sub(r"\1", text.translate(MARKS))).split())
    text = re.sub(r" ?(?:—|–(?!\d)|--+| - (?!\d)|[()]) ?", ", ", text)
    text = HYPHENATED.sub(lambda said: said[0].replace("-", " "), text)
    text = re.sub(r"\.{2,} ?", ". ", text)
    return re.sub(r" ?,+ ?(?=[,.!?])|(?<=[.!?]),", "", text).strip(" ,")


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) ", text)


def sentence_at(text: str, at: int) -> tuple[str, str]:
    """The sentence that holds a position, as the parts before and after it."""
    return sentences(text[:at])[-1], sentences(text[at:])[0]


def clauses(text: str) -> list[str]:
    """An aside ends no clause: "if I got, say, a twelve" is one."""
    return re.split(r"[,:;] | (?=(?:but|so|and then) )", ASIDE.sub("", text))


def is_stated(text: str, at: int) -> bool:
    """Whether the words at a position are said of here and now: not asked, supposed, remembered or denied."""
    before, after = sentence_at(text, at)
    *earlier, own = clauses(before)
    if after.endswith("?") and ASKS.match(before + after):
        return False
    if CONDITION.search(own) or UNREAL.search(own) or DENIED.search(own) or PAST.search(own + clauses(after)[0]):
        return False
    return not (earlier and CONDITION.search(earlier[-1])) or bool(re.search(r"(?i)\bi'?m\b", own + after[:5]))


def in_digits(text: str) -> str:
    return re.sub(r"[A-Za-z]+", lambda word: DIGITS.get(word[0].lower(), word[0]), text)

"""A player takes back what they declared."""

import re

from companion.detection.spoken.speech import OPENING, PAUSE, pattern
from companion.names import words

END = (
    rf"(?: (?:then|after all|actually|please|yet|now|though|at all|anymore))*(?:{PAUSE}| (?=i\b|i'|let's|we\b|instead))"
)
THAT = r"(?:that|it|this|all that|all of that|any of that|the last bit|that last \w+|what i (?:just )?said)"
DOES_NOT = (
    r"(?:(?:i|we) (?:don'?t|do not|won'?t|wouldn'?t|didn'?t|will not)|(?:i'?m|i am|we're|s?he's) not"
    r"|(?!you\b|it\b|that\b)\w+ (?:doesn'?t|does not|wouldn'?t))"
    r"(?: (?:actually|really|going to|gonna|want to|wanna))*"
)
RETHINKING = pattern(
    r"\b(?:wait|weight|actually|hang on|hold on|hold up|in that case|then|no,? no|sorry|second thoughts?|you know what)\b",
    r"^(?:\w+\? )?(?:oh|ah|okay|ok|no|nope|nah)\b",
)
# These take something back wherever they are said.
OUTRIGHT = pattern(
    rf"{OPENING}(?:(?:let's|can we|can i|i'll) )?(?:scratch|strike|scrap|belay|cancel|undo|retcon|disregard) {THAT}{END}",
    rf"\b(?:i|i'll|i'm|can i|could i|let me|i'm going to|i want to|i'd like to) tak(?:e|ing) {THAT} back{END}",
    rf"\bi (?:withdraw|retract) {THAT}{END}|\btakes?(?:ie)?[ -]?backs?(?:ies)?[.!?]",
    r"\b(?:forget|pretend) (?:that )?i (?:ever |just )?(?:said|did|didn'?t|never)\b|\bforget what i\b",
    rf"\b(?:wait|weight|actually)[,.!]? (?:(?:no|wait)[,.!]? )*{DOES_NOT}(?: do(?:ing)? {THAT})?{END}",
)
# These do so only just after a declaration.
IN_CONTEXT = pattern(
    rf"{OPENING}(?:never ?mind|forget|forget about|ignore|skip)(?: {THAT})?{END}",
    r"\b(?:on second thoughts?|(?<!n't )(?<!not )(?<!never )chang(?:ed?|ing) my mind|thinks? better of (?:it|that))\b",
    rf"\b{DOES_NOT} do(?:ing)? {THAT}{END}|{OPENING}not doing {THAT}{END}",
    rf"{OPENING}(?:let'?s|maybe|better|perhaps|i'd rather|i'd better) not(?: do {THAT})?{END}",
    rf"{OPENING}(?:(?:i'm|i was) )?(?:just |only )?(?:kidding|joking){END}",
    rf"{OPENING}(?:(?:can we|can i|let's|let me) )?(?:rewind|abort|back up|back that up)(?: {THAT})?{END}",
    rf"\bi(?:'ll|'m going to|'m gonna)? (?:back out|hold off|chicken out|stop myself|reconsider)\b|\bi didn't mean {THAT}{END}",
    r"^(?:\w+[,.!] )?(?:(?:actually|wait|hang on|hold on)[,.!]? (?:no|nah|nope)[,.!]? ?)+(?:(?:that's an? )?\w+ idea[.!]?)?$",
)
# And these only when the speaker is also heard to think again.
ON_REFLECTION = pattern(
    rf"\b{DOES_NOT}{END}",
    r"\bi (?:put (?:\w+ ){1,2}(?:away|back)|leave (?:it|him|her|them) (?:alone|be)|stay (?:put|where i am))\b",
)
NOT_DOING = pattern(rf"\b{DOES_NOT} (?P<verb>\w+)")
OF_THE_MIND = pattern(r"know|think|have|care|mind|see|like|need|get|remember|understand|believe|want|mean|sure|trust")
DECLARING = pattern(
    rf"{OPENING}(?:i|we)(?:'m going to|'m gonna|'ll| want to| try to)? "
    r"(?!(?:know|think|have|had|was|am|do|did|don't|didn't|can|can't|could|would|should|will|got|love|like|mean|guess"
    r"|thought|forgot|hope|feel|need|see|said|be|just|rolled|were|are)\b)\w+ \w"
)


def declares(text: str) -> bool:
    """A rough sign of an action, for those that raised no card."""
    return bool(DECLARING.search(text))


def withdraws(text: str, declared: str, previous: str) -> bool:
    """`declared` is the action that is still open to be taken back, if any, and `previous` the line before."""
    if OUTRIGHT.search(text):
        return True
    if not declared:
        return False
    if IN_CONTEXT.search(text):
        return True
    if not RETHINKING.search(text):
        return False
    if ON_REFLECTION.search(text):
        return not re.search(r"\b(?:do|does|don't) (?:you|he|she) (?:have|know|see|need)\b.*\?", previous, re.I)
    verbs = [said["verb"].lower() for said in NOT_DOING.finditer(text) if not OF_THE_MIND.fullmatch(said["verb"])]
    return any(len(word) > 2 and verb.startswith(word[:4]) for verb in verbs for word in words(declared))

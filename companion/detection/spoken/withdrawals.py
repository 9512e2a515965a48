"""Someone takes back what they declared, or what they had put in the books."""

import re
from itertools import takewhile

from companion.detection.proposals import Withdrawn
from companion.detection.spoken.speech import CONDITION, OPENING, PAUSE, pattern, sentences
from companion.detection.spoken.spotter import Marked
from companion.names import words

OPENING_CHARACTERS = 70
"""Second thoughts open a line. Further in, the same words belong to a story or a speech."""
VERY_SURE = 0.9
"""The chance that the spotter must give, since a withdrawal takes a card off the screen."""

END = (
    r"(?: (?:then|after all|actually|please|yet|now|though|at all|anymore))*"
    rf"(?:{PAUSE}| (?=(?:i|we|s?he|let|instead|and just)\b))"
)
THAT = r"(?:that|it|this|it all|all (?:of )?that|any of that|the last bit|that last \w+|what i (?:just )?said)"
DOES_NOT = (
    r"(?:(?:i|we) (?:\w+ly )?(?:don'?t|do not|won'?t|didn'?t|will not|never|haven'?t|wouldn'?t)"
    r"|(?:i'?m|i am|we're|s?he's) (?:\w+ly )?not|(?!(?:you|it|that|i)\b)\w+ (?:doesn'?t|does not|wouldn'?t))"
    r"(?: (?:actually|really|going to|gonna|want to|wanna))*"
)
CAN_I = r"(?:(?:let's|let me|can we|can i|could i|i'll|i|i'm going to|i'd like to|i want to|too late to) (?:just )?)"
STRIKE = r"(?:scratch|scrap|belay|cancel|undo|retcon|disregard|retract|withdraw|rewind)"
STOPS = pattern(r"\b(?:wait|weight|actually|hang on|hold on|hold up|in (?:that|which) case|no,? no|stop|obviously)\b")
RETHINKING = pattern(
    STOPS.pattern,
    r"\b(?:then|sorry|you know what)\b",
    r"(?:^|\? )(?:oh|ooh|ah|hmm|okay|ok|right|fine|yeah|no|nope|nah)\b",
)
FORGET = r"(?:never ?mind|forget|forget about|ignore|skip|don't count)"
TAKES_BACK = rf"\b(?:{CAN_I}|i'm )tak(?:e|ing) {THAT} back{END}"
FORGETS = rf"{OPENING}{FORGET}(?: {THAT})?{END}"
NO_AFTER_ALL = r"^(?:\w+[,.!] )?(?:(?:actually|wait|hang on|hold on)[,.!]? (?:no|nah|nope)[,.!]? ?)+$"
# These take something back wherever they are said.
OUTRIGHT = pattern(
    rf"(?:{OPENING}|\b{CAN_I}){STRIKE} {THAT}{END}|{OPENING}strike (?!it){THAT}(?: from the record)?{END}",
    rf"\b(?:{CAN_I}|i'm )tak(?:e|ing) (?:that back|back {THAT}){END}",
    r"\b(?:forget|pretend|(?:let's|can we) say) (?:that )?i (?:ever |just )?(?:said|did|didn'?t|never)\b",
    r"\bforget what i\b",
    rf"\b(?:wait|weight|actually)[,.!]? (?:(?:no|wait)[,.!]? )*{DOES_NOT}{END}",
    rf"\b(?:wait|weight|actually|no|then|hang on)[,.!]? {DOES_NOT} do(?:ing)? {THAT}{END}",
    r"\bon second thoughts?,? (?:no|i (?:don't|won't)|i'm not|let's not|maybe not)\b",
)
# These do so only just after a declaration.
IN_CONTEXT = pattern(
    TAKES_BACK,
    FORGETS,
    rf"(?:{OPENING}|\b(?!i ){CAN_I}){STRIKE}(?: {STRIKE}| the \w+(?: \w+)?)?{END}",
    r"\bi (?:retract|take back|withdraw (?:the|my) (?:threat|question|offer|\w+ing))\b|\bgone off the idea\b",
    rf"{OPENING}(?:ignore me|withdrawn(?=[.,!])|take that back(?=, (?:take|i\b))|i didn't mean to)\b",
    r"\bon (?:second thoughts?|reflection)\b",
    r"(?<!n't )(?<!not )(?<!never )\bchang(?:ed?|es|ing) (?:my|of) (?:mind|plan)",
    r"\b(?:th(?:inks?|ought) better of|decides? against|not have done|that (?:didn't|never) happen(?:ed)?)\b",
    rf"\b{DOES_NOT} (?:(?:do|doing|done|say|said|mean) {THAT}|bother){END}|\b{DOES_NOT} go(?:ing)? through with\b",
    rf"{OPENING}not doing {THAT}{END}",
    rf"{OPENING}(?:let'?s|let me|maybe|better|perhaps|i'd rather|i'd better) not(?: do {THAT})?{END}",
    rf"{OPENING}(?:(?:i'm|i was) )?(?:just |only )?(?:kidding|joking|thinking out loud){END}",
    rf"{OPENING}{CAN_I}?(?:abort|back that up){END}",
    rf"\b{CAN_I}(?:back out|hold off|chicken out|stop myself|reconsider)\b",
    NO_AFTER_ALL,
)
# These fit a tag, a note or an advance as well as an action.
ANY_CARD = pattern(rf"(?:{OPENING}|\b{CAN_I})(?:{STRIKE}|strike) {THAT}{END}", TAKES_BACK, FORGETS, NO_AFTER_ALL)
NAMED_CARD = pattern(
    rf"(?:{OPENING}|\b{CAN_I})(?:{STRIKE}|{FORGET}|strike|delete|take back) (?:that|this|the|my)(?: last)? "
    rf"(?:(?P<note>note|reminder)|(?P<tag>tag)|advance|tick){END}"
)
OWN_ACTION = pattern(rf"\b{DOES_NOT}\b")
# And these only when the speaker is also heard to think again.
ON_REFLECTION = pattern(
    rf"\b{DOES_NOT}{END}",
    r"(?<!you )\b(?:put|puts) (?:\w+ ){1,2}(?:away|back)\b|\bleave (?:it|that|him|her|them)(?: alone| be|[.,])",
    r"\bstays? (?:put|where \w+ (?:am|is))\b|\bforget the \w+|\bno\b.{0,20}\b(?:bad|terrible|stupid) idea\b",
)
HOLDING_BACK = pattern(
    r"\b(?:wait|actually|hang on|hold on|in that case)\b.{0,50}"
    r"\b(?:i|we)(?:'ll)?(?: just)? "
    r"(?:keep (?:my|it|quiet|still)|stay|leave|stop|hold my|lower|let go|back off|sit back)\b"
)
STANDS_BY_IT = pattern(r"\btoo late\b(?! to)|\bno (?:take|going back)")
NOT_DOING = pattern(rf"\b{DOES_NOT} (?P<verb>\w+)")
NO_ACTION = pattern(
    r"know|think|have|care|mind|see|like|need|get|got|remember|understand|believe|want|mean|sure|trust|even|a|an|the"
    r"|roll\w*|add\w*|hear|count|kidding|joking|feel|look|seem|at|in|on|very|so|that|there|here|done|stop\w*|\w+ed"
)
TABLE_TALK = pattern(
    r"\b(?:kettle|tea|coffee|pizza|crisps|chips|snacks?|biscuits?|fridge|toilet|bathroom|loo|phone|pencil|text)\b"
)
IN_CHARACTER = pattern(
    r"\b(?:(?:i|we) (?:say|shout|whisper|tell \w+)|\w+ (?:says|shouts|whispers|tells \w+))[,:] [^.!?]*"
)
DECLARING = pattern(
    rf"{OPENING}(?:i|we)(?:'m going to|'m gonna|'m(?= \w+ing)|'ll| want to| try to)? "
    r"(?!(?:know|think|have|had|was|am|do|did|don't|didn't|can|can't|could|would|should|will|got|love|like|mean|guess"
    r"|thought|forgot|hope|feel|need|see|said|be|just|rolled|were|are)\b)\w+ \w"
)


def declares(text: str) -> bool:
    """A rough sign of an action, for those that raised no card."""
    return bool(DECLARING.search(text)) and not TABLE_TALK.search(text)


def withdrawn(heard: Marked, declared: str, previous: str, just_kept: bool) -> Withdrawn | None:
    """`declared` is the action that is still open to be taken back, if any, and `previous` the line before.

    `just_kept` says that a tag, a note or an advance has just been heard.
    """
    if named := NAMED_CARD.search(heard.text):
        return "note" if named["note"] else "tag" if named["tag"] else "advance"
    any_card = ANY_CARD.search(heard.text)
    if _withdraws(heard, declared, previous):
        return "last" if any_card and not (declared and OWN_ACTION.search(heard.text)) else "move"
    return "last" if just_kept and any_card and any_card.start() < OPENING_CHARACTERS else None


def _withdraws(heard: Marked, declared: str, previous: str) -> bool:
    text = heard.text
    if OUTRIGHT.search(text):
        return True
    text = " ".join(takewhile(lambda each: text.find(each) < OPENING_CHARACTERS, sentences(text)))
    text = IN_CHARACTER.sub("", text)
    if not declared or CONDITION.search(text):
        return False
    if IN_CONTEXT.search(text) or HOLDING_BACK.search(text):
        return True
    if heard.spans("withdrawal", VERY_SURE) and not STANDS_BY_IT.search(text):
        return True
    if not RETHINKING.search(text):
        return False
    if ON_REFLECTION.search(text):
        return not re.search(r"(?i)\b(?:do|does|don't) (?:you|he|she) (?:have|know|see|need)\b.*\?", previous)
    denials = [said for said in NOT_DOING.finditer(text) if not NO_ACTION.fullmatch(said["verb"])]
    own = [word[:4] for word in words(declared) if len(word) > 2]
    return any(
        said["verb"].lower().startswith(tuple(own)) or STOPS.search(text[: said.start()][-25:]) for said in denials
    )

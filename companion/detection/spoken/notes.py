"""The World says that something is worth coming back to."""

import re

from companion.detection.spoken.speech import FILLER, OPENING, PAUSE, pattern, sentence_at, sentences

MIN_WORDS = 3

I_WILL = (
    r"(?:\b(?:i'?m|i am)(?: \w+ly| just| so| also)?(?: going to| gonna)?|\bi'll|\bi will|\blet me|\blemme|\blet's"
    rf"|\bi (?:should|must|need to|have to|want to|gotta|better)|\bwhile i|\bi'd better|{OPENING}(?:gonna|gotta|better|must))"
    r"(?: just| \w+ly| also| go ahead and)*"
)
I_AM = rf"(?:{I_WILL} |{OPENING})"
THAT = r"(?:that|this|it|that one|this one|all that|all of that|something)"
A_NOTE = r"(?:an? |one |another )?(?:(?:quick|little|small|mental|secret|private|side|world|gm|new) )*note"
LATER = r"for (?:later|myself|me|next (?:time|session|week)|the future|future reference|the recap)"
MY_NOTES = r"(?:my|the) (?:little )?(?:notes|notebook|note book)"
CUE = pattern(
    r"\bnotes? (?:to|two|2) (?:my)?self\b|\b(?:not|no) to self\b",
    rf"{OPENING}(?:and )?{A_NOTE}(?: {LATER}| here)?(?=[,:.]| that\b| (?:on|about|for) )",
    rf"{OPENING}note {LATER}",
    rf"{I_AM}(?:mak(?:e|ing)|tak(?:e|ing)|add(?:ing)?|jot(?:ting)?(?: down)?)(?: myself)? {A_NOTE}"
    rf"(?: (?:of|on|about) {THAT}{PAUSE}| here| {LATER}| of)*",
    rf"\bi (?:make|take) {A_NOTE}(?: of {THAT}{PAUSE}|(?= that\b))",
    rf"(?:{I_WILL} not(?:e|ing)|{OPENING}noting)(?: {THAT}(?= down|{PAUSE}| for))?(?: down)?(?: {LATER})?\b",
    rf"(?:{I_WILL} (?:write|jot|scribble)|{I_AM}(?:writing|righting|riding|jotting|scribbling))(?: {THAT})? down\b",
    rf"{I_WILL} (?:get|getting|put|putting|mark|marking) {THAT} down(?: {LATER})?{PAUSE}",
    rf"{OPENING}(?:note|jot) {THAT} down\b",
    rf"\b(?:go(?:es|ing)|add(?:ing)?|put(?:ting)?|writ(?:e|ing)|stick(?:ing)?|one)(?: {THAT}| straight| right)? (?:in|into|to|for) {MY_NOTES}",
    rf"{OPENING}(?:for {MY_NOTES}|{LATER.replace('|myself|me', '')})(?=[,:])",
    rf"{OPENING}(?:someone |somebody )?remind me(?: later| next \w+| {LATER})?(?=:| (?:that|to|about|of that)\b)",
    rf"{OPENING}(?:reminder(?: to (?:my)?self| {LATER})?|memo(?: to (?:my)?self)?)(?=[,:.]| that\b)",
    r"\b(?:don't let me|i mustn't|i must not|so i don't|before i) forget(?= that\b|[,:])",
    r"\bi (?:need to|have to|must|should|want to) remember(?= that\b| this\b|[,:])",
    rf"\b(?:remember(?:ing)?|fil(?:e|ing)|sav(?:e|ing)|keep(?:ing)?|bank(?:ing)?)(?: {THAT})?(?: away| in mind)? {LATER}",
    rf"\bfil(?:e|ing) {THAT} away\b|\bput(?:ting)? a pin in {THAT}",
    rf"{OPENING}(?:duly )?noted(?=[,:] \w+ \w+ \w+)",
)
# Said of someone by name, and itself part of the note.
WILL_REMEMBER = re.compile(r"\b(?!You|We|They|He|She)[A-Z]\w+ (?:will|is going to) remember (?:that|this)[.!]")
LEADING = pattern(rf"^(?:[,:;.!] ?| |(?:{FILLER}|that|to|about|down|here|because|though|too|{LATER})\b(?!'))+")
TO_SELF = pattern(r"\bnote\b|\bremind")


def hear_note(text: str, earlier: list[str]) -> str | None:
    """The note: what follows the cue, or else what it points back to. Empty when it is still to be dictated."""
    cue = CUE.search(text)
    if cue is None:
        return text if WILL_REMEMBER.search(text) else None
    before, after = sentence_at(text, cue.start())
    if after.endswith("?") or re.search(r"\b(?:if|don't|not)\b[^,]*$", before, re.I):
        return None
    points_back = re.search(rf"\b{THAT}\b", cue[0], re.I) or re.search(rf"\b{THAT}(?:'s| is)? $", before, re.I)
    rest = _after_cues(text[cue.end() :])
    lead_up = " ".join(sentences(text[: cue.start()].strip())[-3:]).rstrip(", ")
    candidates = [rest, lead_up]
    if points_back or not TO_SELF.search(cue[0]):
        candidates += reversed(earlier)
    note = next((each for each in candidates if _says_something(each)), "")
    return note[:1].upper() + note[1:]


def _after_cues(text: str) -> str:
    text = LEADING.sub("", text)
    again = CUE.match(text)
    return LEADING.sub("", text[again.end() :]) if again else text


def _says_something(text: str) -> bool:
    return len(re.sub(rf"\b{FILLER}\b\W*", "", text, flags=re.IGNORECASE).split()) >= MIN_WORDS

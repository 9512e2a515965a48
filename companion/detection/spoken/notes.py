"""The World says that something is worth coming back to."""

import re

from companion.detection.spoken.speech import FILLER, OPENING, PAUSE, is_stated, pattern, sentences
from companion.detection.spoken.spotter import Marked

MIN_WORDS = 3

# The speaker, about to do something or doing it. Anyone else who writes or notes is part of the story.
I_WILL = (
    r"\b(?:i'?m|i am|i'll|i will|i shall|let me|lemme|let's|while i|i've|i'd better|gonna|gotta"
    r"|c(?:an|ould) (?:you|we)(?= (?:make|add|note))|(?:second|sec|moment|minute) to"
    r"|i (?:should|must|need to|have to|want to|better))"
    r"(?: (?:\w+ly|just|so|also|now|going to|gonna|have to|go ahead and))*"
)
I_AM = rf"(?:{I_WILL} |{OPENING})"
THAT = r"(?:that one|this one|all (?:of )?that|that|this|it)\b"
ONLY_THAT = r"(?:that one|this one|that|this)\b"
A_NOTE = r"(?:an? |one |another )?(?:(?:quick|little|wee|small|mental|secret|private|world|gm|new|big) )*notes?"
LATER = r"for (?:later|next (?:time|session|week)|the future|future reference|the recap|another day)"
FOR_ME = rf"(?:{LATER}|for (?:me|myself)|here|to (?:my)?self)"
PAPER = (
    r"(?:(?:my|the) (?:little |black )*(?:notes|note ?book|note ?pad|pad|list|margin)|my (?:little |black )*book"
    r"|an? (?:index )?(?:card|post-it|sticky note)|the book(?=[.,!])|writing)"
)
CUE = pattern(
    # Naming a note.
    r"\bnotes? (?:to|two|2) (?:my)?self\b|\b(?:not|no) to self\b",
    rf"\bnote {LATER}|{OPENING}for (?:my|the) notes\b",
    rf"{OPENING}{A_NOTE}(?<!s)(?:(?: {FOR_ME})+|(?=[,:.]| that\b(?! says| reads)| (?:on|about|for) ))",
    rf"(?:{I_WILL} (?:made|have)|{I_AM}(?:mak(?:e|ing)|(?:take|keep)(?= a)|taking|add\w*|jot\w*|writing(?= myself)))"
    rf"(?: down)?(?: myself)? {A_NOTE}\b(?: (?:of|on|about) {THAT}{PAUSE}| {FOR_ME}| of\b)*(?! to (?!(?:my)?self))",
    rf"{I_AM}(?:put|stick|add)\w* {A_NOTE} (?:(?:on|for|against)(?= (?-i:[A-Z]))|(?:in|down)(?=,| that\b))",
    rf"\bi (?:make|take|want) {A_NOTE}(?: of {THAT}{PAUSE}|(?= that\b|[:,]))",
    rf"\b(?:that's|that is|that gets|that deserves|worth|there's)(?: \w+ly| getting)? {A_NOTE}(?: {FOR_ME})*{PAUSE}",
    rf"{OPENING}(?:reminder|memo)(?: {FOR_ME})*\b(?! of)",
    rf"{I_WILL} (?:write|writing|leave|leaving|set|setting) myself an? (?:reminder|note)",
    r"\b(?:like|want) that on (?:the )?record\b|\blet the record show\b",
    # Writing.
    rf"(?:{I_WILL} not(?:e|ing)|{OPENING}noting|{OPENING}(?:note|jot)(?= {THAT} down)|{OPENING}write(?= down that))"
    rf"(?: {THAT}(?= down|{PAUSE}| for))?(?: down)?(?: {LATER})?\b",
    rf"(?:{I_WILL} (?:write|written)|{I_AM}(?:writing|righting|riding|written))"
    rf"(?: (?:{THAT}|something|(?:your|the|that) \w+))? (?:down|up)\b",
    rf"(?:{I_WILL} |{OPENING}(?=\w+ing))(?:jot|jotting|scribbl(?:e|ing)|pencil(?:l?ing)?)\b(?: {THAT})?(?: down| in)?",
    rf"{I_WILL} (?:writ(?:e|ing)|record(?:ing)?|log(?:ging)?) {THAT}(?! (?:on|in|to|onto) )",
    rf"{I_WILL} (?:get|getting|put|putting|mark|marking|take|taking) {ONLY_THAT} down\b(?! (?:here|there|on the))",
    rf"{I_WILL} writing(?= (?-i:[A-Z])\w+\W+\w+\W+\w| that \w)",
    rf"{OPENING}(?:(?:write|get|put|take) {ONLY_THAT} down|(?:log|record|note|remember) this)(?=[,:] (?!on))",
    r"\b(?:that's|that is|that gets|that's getting|that's being) (?:written down|noted)\b",
    rf"{OPENING}(?:so |duly )?noted(?:(?=[,:.] \w+ \w+ \w+)|(?<=y noted)| {LATER})",
    rf"(?:{I_AM}(?:add|put|pop|writ|stick|get|keep)\w*(?: {THAT})?|\b{THAT}(?:'s| is| can)? go(?:es|ing)?"
    rf"|\bone(?: more)?(?= for))(?: straight| right| down)? (?:in|into|to|for|on|onto) {PAPER}",
    rf"{OPENING}(?:(?:for|in|into) (?:my|the) note(?:s|book)(?: it goes)?|{LATER})(?=[,:])",
    # "For the record" also opens an opinion, which is about the speaker or what has just been said.
    rf"\b(?:one|more|another) for the record|{OPENING}for the record(?=:|, (?![^.]*\b(?:i|we|my|me|you|it|that)\b))",
    # Remembering.
    rf"{OPENING}(?:someone |somebody )?remind me(?: later| next \w+| {LATER})?(?=:| (?:that|to|about|of that)\b)",
    r"\b(?:don't let me|i mustn't|i must not|so i don't|i won't) forget(?= that\b| about\b|[,:.])",
    r"\b(?:so (?:that )?i|for me to|worth|\w*thing to) (?:remember(?:ing)?|noting|come back to)(?=[,:]| that\b)",
    rf"{I_WILL} (?:want|need) {ONLY_THAT} later{PAUSE}",
    rf"{I_WILL} remember(?:ing)?(?: {ONLY_THAT}{PAUSE}|(?= that \w|[,:]))|{OPENING}remember(?: {THAT})? {LATER}",
    rf"{I_AM}(?:fil|sav|keep|bank|tuck|remember)(?:e|ing)?(?: {ONLY_THAT})?(?: away| in mind)? {LATER}",
    rf"{I_WILL} (?:keep|steal|hav(?=ing)|hold(?:ing)? on ?to|hang(?:ing)? on ?to|com(?:e|ing) back to)(?:ing)? "
    rf"{ONLY_THAT}(?: in mind| later)?{PAUSE}",
    rf"\b(?:fil|tuck)(?:e|ing)? {ONLY_THAT} away\b|\b(?:put|stick)\w* a pin in {THAT}",
    rf"\b{ONLY_THAT}(?:'s| is|'ll| will)(?: \w+ly)?(?: going to| gonna)? "
    r"(?:com(?:e|ing) back(?: to (?:bite|haunt) [^,.!]+| later|(?=[.,!]))|(?:matter|be important) later)",
)
# Said of someone by name, and itself part of the note.
WILL_REMEMBER = re.compile(r"\b(?!You|We|They|He|She)[A-Z]\w+ (?:will|is going to) remember (?:that|this)[.!]")
LEADING = pattern(
    rf"^(?:[,:;.!] ?| |{FILLER}(?=[,.!])"
    rf"|(?:and|so|that|to|about|down|here|because|though|before i forget|{LATER})\b(?!'))+"
)
# A note for the whole table to take is a joke.
TO_THE_TABLE = pattern(r",? (?:every(?:one|body)|people|folks|guys|all of you|of the (?:date|time))\b[,:.!]")
TO_SELF = pattern(r"\bnote\b|\bremind")


def hear_note(heard: Marked, earlier: list[str]) -> str | None:
    """The note: what follows the cue, or else what it points back to. Empty when it is still to be dictated."""
    text = heard.text
    said = [slice(*cue.span()) for cue in CUE.finditer(text)] or heard.spans("note")
    cues = [cue for cue in said if is_stated(text, cue.start) and not TO_THE_TABLE.match(text, cue.stop)]
    if not cues:
        return text if WILL_REMEMBER.search(text) else None
    between = [
        text[one.stop : after.start if after else None] for one, after in zip(cues, [*cues[1:], None], strict=True)
    ]
    lead_up = " ".join(sentences(text[: cues[0].start].strip())[-3:]).rstrip(", ")
    candidates = [*(LEADING.sub("", each).strip(", ") for each in reversed(between)), lead_up]
    if re.search(rf"(?i)\b{THAT}", text[cues[0]]) or not TO_SELF.search(text[cues[0]]):
        candidates += reversed(earlier)
    note = next((each for each in candidates if says_something(each)), "")
    return note[:1].upper() + note[1:]


def says_something(text: str) -> bool:
    return len(re.sub(rf"(?i)\b{FILLER}\b\W*", "", text).split()) >= MIN_WORDS

"""The ways of saying that someone gains a tag. Known names are masked as "@" and a number."""

import re

from companion.detection.spoken.speech import OPENING, PAUSE, pattern
from companion.detection.strangers import PERSON

MAX_TAG_WORDS = 5

KNOWN = r"(?:@\d+|him|her|them|you|it|\w+self)\b"
THEIRS = r"@\d+'s (?!(?:just|now|also|still|already|only|been|go\w+|getting|\w+ly|card|sheet|name|tags?)\b)\w+"
NAMED = rf"(?:{THEIRS}(?= as | the tag|[,:.])|@\d+|(?:the|that|this|your|his|her) \w+(?: \w+)??|(?-i:[A-Z]\w+))"
ANYONE = rf"(?:{NAMED}|{KNOWN})"
WHOSE = r"(?P<who>@\d+'s|\bhis|\bher|\btheir|\byour)"
SUBJECT = r"(?P<who>@\d+|\b(?:he|she|they|you))"
IS = r"(?:'s|'re| is| are(?: both| all)?| looks| seems| becomes| gets)"
TAG = r"(?P<tag>[^.,:;!?]+)"
SHORT_TAG = r"(?P<tag>[\w'-]+(?: [\w'-]+){0,3}?)"
CALLED = (
    r"[,:.]? (?:(?:let's say|(?:let's |we'll |i'll )?call it|called|(?:which|and it|and that|it)(?: is|'s)|is|of|say"
    r"|(?:something )?like|now|then|as)[,:]? )*"
)
GAINS = (
    r"\b(?:get(?:s|ting)?|got|gain(?:s|ing)?|has|have|tak(?:e|es|ing)|pick(?:s|ing)? up|earn(?:s|ed)?|deserves?|needs?"
    r"|acquires?|receives?|giv(?:e|es|ing)|add(?:s|ing)?|put(?:s|ting)?|slap(?:ping)?|stick(?:ing)?|pop(?:ping)?"
    r"|hang(?:ing)?|writ(?:e|ing)(?: down)?|mark(?:ing)?|call(?:ing)?|with|worth)"
)
A = r"(?:an?|the|another|one more|this)(?: (?:\w+ )?(?:new|little|temporary|fresh|second))?"
THE_WORLD = rf"(?:\b(?:i'?m|i am|i'll|let's|let me|to|gonna|we'll|we're|we|i|you can) (?:just |also )?|{OPENING})"


def _compiled(*wordings: str) -> list[re.Pattern[str]]:
    return [re.compile(wording, re.IGNORECASE) for wording in wordings]


ADDING = _compiled(
    rf"\b{A} tag,? {SHORT_TAG},? "
    rf"(?:on|onto|for(?= @)|to(?! the (?-i:[a-z]))) (?P<who>{THEIRS}{PAUSE}|{KNOWN}|{NAMED}(?={PAUSE}| and| for))",
    rf"(?:{GAINS}(?: (?P<to>{ANYONE}))? {A}|\bnew|\bthe(?= tag \w)|{OPENING}(?:a )?(?=tag (?:for|on) )) ?"
    rf"tag(?P<several>s)?(?: (?:to|on) \w+ sheet| (?:for|on|to) (?P<who>{ANYONE}))?"
    rf"(?: (?:now|here|on(?=,)|too(?=\W\W)|as well|for (?:that|this|it)))*{CALLED}{TAG}",
    rf"{GAINS}(?: (?P<to>{ANYONE}))? {A} {SHORT_TAG} tag\b(?: (?:on|to|for) (?P<who>{ANYONE}))?",
    rf"\btag(?:ging|s)? (?P<who>{ANYONE})(?: \w+ly| now)?(?:,? (?:h?as|with)(?: being)?[,:]?|[,:]) {TAG}",
    rf"{THE_WORLD}tag(?:ging)?[,:.]? (?P<who>{KNOWN})[,:.]? {TAG}",
    rf"{THE_WORLD}tag(?:ging)? (?P<who>the \w+) (?P<tag>\w+){PAUSE}",
    rf"(?P<who>@\d+),? tag[,:]? (?P<tag>\w+(?: \w+)?){PAUSE}",
    rf"(?:{IS}|\bget|\bbeen|\bbe)(?: now| getting| \w+ly| also)* (?:tagged|(?<=now )tag)(?: as| with)?[,:]? {TAG}",
    rf"\btag\b[^.!?]{{0,30}}, (?:and the tag|which) is {TAG}",
    rf"{WHOSE} (?:tag(?:, [\w ]+,)? (?:is now|becomes|changes to)"
    rf"|\w+ tag (?:for|to|becomes)(?! (?:a|an|the|get)\b)) {TAG}",
    rf"\badd(?:ing)? {SHORT_TAG} to {WHOSE} tags",
    rf"{GAINS}(?: (?P<to>{KNOWN}))? {SHORT_TAG},? (?:down )?as {A} tag(?: (?:on|for) (?P<who>{KNOWN}))?",
    rf"{THE_WORLD}(?:mark(?:ing)?|label(?:l?ing)?|flag(?:ging)?"
    rf"|(?:put(?:ting)?|writ(?:e|ing)|not(?:e|ing))(?= \S+ down)) "
    rf"(?P<who>{THEIRS}|(?!it){KNOWN}|the {PERSON})(?: down)? h?as {TAG}",
    rf"{THE_WORLD}(?:writ(?:e|ing)|put(?:ting)?|add(?:ing)?|mark(?:ing)?)(?: down)? {SHORT_TAG}(?: down)? "
    rf"(?:on|to|next to|under|beside|by) {WHOSE} (?:card|sheet|name|character sheet)",
)
# Without the word "tag" these are bookkeeping only when what they say describes someone.
BECOMING = _compiled(
    rf"(?P<who>@\d+|\bs?he){IS} (?:(?:now|officially|henceforth|hereby),? )+{TAG}",
    rf"(?P<who>@\d+){IS} {SHORT_TAG},? (?<!right )(?:now|from now on|from here on){PAUSE}",
    rf"\b(?:from now on|as of now|from here on),? {SUBJECT}{IS} {TAG}",
    rf"(?:{SUBJECT} (?:now )?(?:counts? as|gains?)|{OPENING}consider (?P<to>{KNOWN})) {TAG}",
    rf"{THE_WORLD}(?:add|writ|put|stick|slap)\w* {SHORT_TAG} (?:to|on) (?P<who>{KNOWN})",
    rf"{THE_WORLD}(?:mark|marking|give|giving) (?P<who>@\d+)(?: is)? {TAG}",
)
MAKES_IT_A_TAG = pattern(
    r"\b(?:that's|that is|it's|(?:make|making|call|calling) (?:that|it)|that becomes|that can be|as|worth|deserves)"
    rf"(?: \w+ly| now| going to be)? {A} tag(?: (?:now|for \S+|on \S+))*{PAUSE}",
    rf"{THE_WORLD}tag(?:ging)? (?:{KNOWN} (?:with )?)?(?:that|it)(?: way)?{PAUSE}",
    rf"{OPENING}(?:stick|put|pop|write|add|mark) (?:that|it(?=.{{,20}} sheet))(?: down)? "
    rf"(?:on|to) (?:{KNOWN}|\S+ (?:sheet|card))",
    r"\b(?:new tag|gets (?:the|that) tag)(?:[.!]?$|(?=[,:.] @))",
)
DESCRIBED = pattern(
    rf"(?:{SUBJECT}(?:{IS}(?: now| going to be)?|(?<=leaves you))|(?:^|(?<=[.!?] ))(?=[\w-]+[,.] )) ?{TAG}"
)
SAID_NEXT = pattern(rf"{CALLED}{TAG}")

DESCRIBING = pattern(
    r"\w{3,}(?:ed|ful|ous|ish|less|ive|ant|ent|ile|ical)|\w+(?:tten|aken|oken|ozen|ry|ky|py|dy|sy|zy|[^nrfx]ty|irty|endly)",
    r"afraid|loyal|drunk|hurt|sick|ill|blind|deaf|lame|bitter|calm|mad|weak|bold|proud|desperate",
)
TAG_ENDS = pattern(
    r" (?:and(?! \w+$)|but|so|because|since|until|till|while|which|when|after|now|then|too|as well|instead|here|though"
    r"|okay|right|obviously|by the way|please|if|i|s?he|they|we|oh|what|yeah|that's"
    r"|for (?:now|the rest|that|this|a while|a bit|good|the scene|his|her|your)"
    r"|from (?:now|here|that|this|the)|(?:for )?as long as|on (?:top|(?:your|his|her) sheet)|in front of|as a)\b.*"
)
DEGREE = pattern(
    r"^(?:(?:an?|the tag|pretty|very|quite|now|still|just|bit|(?:real|proper|official|total|complete)ly) )+"
)
NOT_A_TAG = pattern(
    r"^(?:that|this|it|those|these|same|right|wrong|other|which|what|\d+|you|he|she|they|we|i|his|her|your|my|their|and"
    r"|but|so|or|if|is|was|says?|reads?|gives?|means?|there|here|for|from|to|along|team|price|name|dog|new|the|already"
    r"|now|yes|yeah|okay|good|up|as|like|with|@\d+|on (?:its?|him|her|the|his)"
    r"|until|while|because|applies|helps|counts|does|doesn't|stays|goes)\b(?!-)",
    r"\b(?:tags?|xp|hp|advantage|disadvantage|harm|hold)\b|^(?:one|two|three|no|too|down|(?:quick|gent|soft|slow|careful)ly)$",
)


def tag_in(said: str) -> str:
    """The tag with which some words begin; empty when they begin with none."""
    tag = DEGREE.sub("", TAG_ENDS.sub("", said.strip()))
    if not re.search(r"\w", tag) or NOT_A_TAG.search(tag) or len(tag.split()) > MAX_TAG_WORDS:
        return ""
    return tag if tag[1:2].isupper() else tag[0].lower() + tag[1:]


def description_in(said: str) -> str:
    """Being "furious with you" gives the tag "furious"."""
    return tag_in(re.sub(r" (?:with|of|at|by|about|towards?|to) (?:you|@|him|her|them|all|the|this|that).*", "", said))

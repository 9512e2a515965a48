"""Someone gains or loses a tag."""

import re
from collections.abc import Iterator

from companion.detection.spoken.people import PRONOUNS, SECOND_PERSON, Masked, referent
from companion.detection.spoken.speech import OPENING, PAUSE, SUPPOSING, pattern, sentence_at
from companion.engine.commands import AddTag, RemoveTag
from companion.engine.state import State
from companion.names import key, words

MAX_TAG_WORDS = 5

KNOWN = r"(?:@\d+|him|her|them|you|yourself|it)\b"
ANYONE = rf"(?:{KNOWN}|(?:the|that|this|your|his|her) \w+(?: \w+)??|(?-i:[A-Z]\w+))"
SUBJECT = r"(?P<who>@\d+|\b(?:he|she|they|you))"
IS = r"(?:'s|'re| is| are| looks| seems| becomes| gets)"
TAG = r"(?P<tag>[^.,:;!?]+)"
SHORT_TAG = r"(?P<tag>[\w'-]+(?: [\w'-]+){0,3}?)"
CALLED = r"[,:.]? (?:(?:let's say|let's call it|call it|we'll call it|called|which is|it's|is|of|say|like|now|then|as)[,:]? )*"
GAINS = (
    r"\b(?:gets?|getting|got|gains?|gaining|has|have|takes?|taking|picks? up|picking up|earns?|earned|deserves?|needs?"
    r"|giv(?:e|es|ing)|add(?:s|ing)?|put(?:s|ting)?|slap(?:ping)?|stick(?:ing)?|writ(?:e|ing)(?: down)?|mark(?:ing)?|with)"
)
A = r"(?:an?|the|another|one more|this)(?: (?:new|little|temporary|fresh|second))?"
THE_WORLD = rf"(?:\b(?:i'?m|i am|i'll|let's|let me|going to|gonna|we'll|we're|i) (?:just |also )?|{OPENING})"
ADDING = [
    re.compile(wording, re.IGNORECASE)
    for wording in (
        rf"{GAINS} {A} tag {SHORT_TAG} (?:on|to|onto|for) (?P<who>{KNOWN})",
        rf"(?:{GAINS}(?: (?P<to>{ANYONE}))? {A}|\bnew|{OPENING}(?:a )?(?=tag (?:for|on) )) ?tag(?P<several>s)?"
        rf"(?: (?:for|on|to) (?P<who>{ANYONE}))?(?: (?:now|here|too|as well|for (?:that|this|it)))*{CALLED}{TAG}",
        rf"{GAINS}(?: (?P<to>{ANYONE}))? {A} {SHORT_TAG} tag\b(?: (?:on|to|for) (?P<who>{ANYONE}))?",
        rf"\btag(?:ging)? (?P<who>{ANYONE})(?: \w+ly| now)?(?:,? (?:as|with)(?: being)?[,:]?|[,:]) {TAG}",
        rf"{THE_WORLD}tag(?:ging)?[,:.]? (?P<who>{KNOWN})[,:.]? {TAG}",
        rf"(?:{IS}|\bget|\bbeen|\bbe)(?: now| getting| officially)? tagged(?: as| with)?[,:]? {TAG}",
        rf"(?P<who>@\d+'s|\bhis|\bher|\btheir|\byour) tag (?:is now|becomes|changes to) {TAG}",
        rf"\badd(?:ing)? {SHORT_TAG} to (?P<who>@\d+'s|his|her|their|your) tags",
        rf"{GAINS}(?: {KNOWN})? {SHORT_TAG},? (?:down )?as {A} tag(?: (?:on|for) (?P<who>{KNOWN}))?",
        rf"{THE_WORLD}(?:mark(?:ing)?|label(?:l?ing)?|flag(?:ging)?|(?:put(?:ting)?|writ(?:e|ing)|not(?:e|ing))(?= \S+ down))"
        rf" (?P<who>(?!it){KNOWN})(?: down)? as {TAG}",
        rf"{THE_WORLD}(?:writ(?:e|ing)|put(?:ting)?|add(?:ing)?|mark(?:ing)?)(?: down)? {SHORT_TAG}(?: down)? "
        r"(?:on|to|next to|under|beside|by) (?P<who>@\d+'s|his|her|their|your) (?:card|sheet|name|character sheet)",
    )
]
# Without the word "tag" these are bookkeeping only when what follows describes someone.
BECOMING = [
    re.compile(wording, re.IGNORECASE)
    for wording in (
        rf"{SUBJECT}{IS} (?:(?:now|officially|henceforth|hereby),? )+{TAG}",
        rf"(?P<who>@\d+){IS} {SHORT_TAG},? (?:now|from now on|from here on){PAUSE}",
        rf"\b(?:from now on|as of now|from here on),? {SUBJECT}{IS} {TAG}",
        rf"(?:{SUBJECT} (?:now )?counts? as|{OPENING}consider (?P<to>{KNOWN})) {TAG}",
    )
]
MAKES_IT_A_TAG = pattern(
    r"\b(?:that's|that is|it's|(?:make|making|call|calling) (?:that|it)|that becomes|that can be|that as|as)"
    rf"(?: \w+ly| now| going to be)? {A} tag(?: (?:now|for \S+|on \S+))*{PAUSE}",
    rf"{THE_WORLD}tag(?:ging)? (?:that|it){PAUSE}",
    rf"\b(?:new tag|gets (?:the|that) tag)[.!]?$",
)
DESCRIBED = pattern(rf"(?:{SUBJECT}{IS}(?: now)?|(?:^|(?<=[.!?] ))(?=[\w-]+[,.] )) ?{TAG}")
TAG_ENDS = pattern(
    r" (?:and|but|so|because|since|until|till|while|which|when|after|now|then|too|as well|instead|here|though|okay|right"
    r"|for (?:now|the rest|that|this|a while|good|the scene)|from (?:now|here|that|this)|on (?:your|his|her) sheet)\b.*"
)
DEGREE = pattern(r"^(?:(?:an?|the tag|pretty|very|really|quite|properly|officially|now|just|totally|completely|bit) )+")
NOT_A_TAG = pattern(
    r"^(?:that|this|it|those|these|same|right|wrong|other|which|what|one|two|three|\d+|you|he|she|they|we|i|his|her|your|my"
    r"|their|and|but|so|or|if|is|was|says?|reads?|gives?|means?|there|here|for|from|to|along|team|price|name|dog|new|the"
    r"|already|too|now|no|yes|yeah|okay|good|down|up|@\d+)\b(?!-| (?:young|old|proud))",
    r"\b(?:tags?|xp|hp|advantage|disadvantage|harm|hold)\b",
    r"^(?:as|on (?:it|him|her|the|his))\b",
)
DESCRIBING = pattern(
    r"\w{3,}(?:ed|ful|ous|ish|less|ive|ant|ent|ile|ical)|\w+(?:ry|ky|py|dy|sy|zy|ty|endly)",
    r"afraid|loyal|drunk|shaken|broken|hurt|sick|ill|blind|deaf|lame|bitter|calm|mad|smitten|weak|bold|proud|desperate",
)
NO_MORE = r"\b(?:no longer|los(?:es?|ing|t)|remov(?:e|ing)|drop(?:s|ping)?|eras(?:e|ing)|clear(?:ing)?|cross(?:ing)? (?:out|off))"
DENIED = pattern(r"(?:n't|\bnot|\bnever)\b[^,]*$")
WORTH_A_LOOK = pattern(
    r"\b(?:tag\w*|now|officially|hence\w*|hereby|as|consider|card|sheet|name|off|any ?more|here on)\b", NO_MORE
)


def hear_tags(text: str, earlier: list[str], state: State) -> list[AddTag | RemoveTag]:
    if not WORTH_A_LOOK.search(text):
        return []
    line = Masked(text, state)
    named = Masked(" ".join(earlier), state).names
    removed = list(_removed(line, named, state))
    for said, source, tags in _added(line, Masked(earlier[-1] if earlier else "", state)):
        before, after = sentence_at(source.text, said.start())
        if SUPPOSING.search(before) or DENIED.search(before) or (after.endswith("?") and "," not in after):
            continue
        if target := _target(said, source, named, state):
            spent = {key(tag) for tag in (*_tags_of(target, state), *(each.tag for each in removed))}
            if new := [source.unmask(tag) for tag in tags if key(tag) not in spent]:
                return [*removed, *(AddTag(target=target, tag=tag) for tag in new)]
    return [*removed]


def _added(line: Masked, previous: Masked) -> Iterator[tuple[re.Match[str], Masked, list[str]]]:
    """Each reading of the line, likeliest first: the words that matched, the line they are in, and the tags."""
    for wording in ADDING:
        for said in wording.finditer(line.text):
            parts = said["tag"].split(" and ") if said.groupdict().get("several") else [said["tag"]]
            yield said, line, [tag for part in parts if (tag := _tag(part))]
    if cue := MAKES_IT_A_TAG.search(line.text):
        yield from ((said, line, _description(said)) for said in [*DESCRIBED.finditer(line.text, 0, cue.start())][::-1])
        if said_next := pattern(rf"{CALLED}{TAG}").match(line.text, cue.end()):
            yield said_next, line, _description(said_next)
        yield from ((said, previous, _description(said)) for said in [*DESCRIBED.finditer(previous.text)][::-1])
    for wording in BECOMING:
        for said in wording.finditer(line.text):
            describes = [tag for tag in _description(said) if DESCRIBING.fullmatch(tag)]
            yield said, line, describes if said.groupdict()["who"] not in ("you", "You", "they", "They") else []


def _tag(said: str) -> str:
    tag = DEGREE.sub("", TAG_ENDS.sub("", said.strip()))
    if not key(tag) or NOT_A_TAG.search(tag) or len(tag.split()) > MAX_TAG_WORDS:
        return ""
    return tag[0].lower() + tag[1:]


def _description(said: re.Match[str]) -> list[str]:
    """ "Furious with you" is the tag "furious"."""
    tag = _tag(
        re.sub(r" (?:with|of|at|by|about|towards?|to) (?:you|@|him|her|them|all|the|this|that).*", "", said["tag"])
    )
    return [tag] if tag else []


def _target(said: re.Match[str], line: Masked, named: list[str], state: State) -> str | None:
    groups, before = said.groupdict(), line.text[: said.start()]
    subject = re.search(
        r"(@\d+|\b(?:he|she|they|you|it)|\bthe \w+|(?-i:\b[A-Z]\w+))(?:'\w+)?(?: now| also)? ?$", before, re.I
    )
    who = groups.get("who") or groups.get("to") or (subject[1] if subject else "")
    if found := line.named_in(who):
        return found[0]
    pronoun = key(who)
    if (
        who
        and pronoun not in PRONOUNS | SECOND_PERSON
        and (who.lower().startswith("the ") or said.groupdict().get("who"))
    ):
        return re.sub(r"(?i)^(?:the|that|this) ", "", who)
    if who and pronoun not in PRONOUNS | SECOND_PERSON:
        is_name = subject and subject.start() > 0 or re.match(r" ?(?:gets|gains|has|takes|picks)", said[0])
        if is_name and pronoun not in words("so and now then okay also that which"):
            return who
        pronoun = ""
    return referent(pronoun, [*named, *line.named_in(before)] or line.names, state)


def _tags_of(name: str, state: State) -> tuple[str, ...]:
    someone = state.characters.get(key(name)) or state.entities.get(key(name))
    return someone.tags if someone else ()


def _removed(line: Masked, named: list[str], state: State) -> Iterator[RemoveTag]:
    text = line.unmask(line.text)
    for name in dict.fromkeys(line.names or named[-1:]):
        for tag in _tags_of(name, state):
            said = re.escape(tag)
            losing = pattern(
                rf"{NO_MORE}(?: (?:the|his|her|their|your|\w+'s))?(?: tag)? {said}\b",
                rf"\b(?:isn't|aren't|not) {said} any ?more\b|\btak(?:e|ing) (?:the )?(?:tag )?{said}(?: tag)? off\b",
            )
            if (found := losing.search(text)) and not SUPPOSING.search(sentence_at(text, found.start())[0]):
                yield RemoveTag(target=name, tag=tag)

"""Someone gains a tag."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import batched, chain
from typing import NamedTuple

from companion.detection.spoken import tag_wordings as wordings
from companion.detection.spoken.people import Masked
from companion.detection.spoken.referents import PRONOUNS, SECOND_PERSON, Talk
from companion.detection.spoken.speech import FILLER, is_stated, pattern, sentence_at
from companion.detection.spoken.spotter import LIKELY, Marked
from companion.detection.strangers import new_names
from companion.engine.commands import AddTag
from companion.engine.mentions import BLANK, TITLES, who_is
from companion.engine.state import State
from companion.names import key, words

MAX_NAME_CHARACTERS = 100

WORTH_A_LOOK = pattern(
    r"\b(?:now|officially|here(?:by| on)|as|consider|card|sheet|name)\b",
    r"\b(?:tag|add|mark|writ|put|stick|slap|pop|giv|gain)",
)
MISHEARD = pattern(
    r"(\bnew | as a |^)(?:tack?|tech|tab|tug)(?=[.,:]| \w+\W*$)",
    r"(\b(?:gets|gains|(?:give|giving) \w+|put|putting) the )"
    r"(?:tack?|tech|tug|tank?|tad)(?= (?!an?\b|the\b|in\b|back\b))",
)
SUBJECT = pattern(
    rf"({wordings.THEIRS}|@\d+|\b(?:he|she|they|you|it)|\b(?:the|your|his|her) \w+(?: \w+)??"
    r"|(?-i:\b[A-Z]\w+(?: [A-Z]\w+)*))"
    r"(?:'\w+)?(?: (?:now|also|can|is|will|both|all|each|\w+ly|going to))* ?$"
)
NOBODY = pattern(FILLER, r"that|which|let|i|we|can")
FIRST_OF_TWO = pattern(r"(@\d+) and the \w+(?: \w+)? (?:both|each) $")
NEXT_STATEMENT = pattern(
    rf"(?<=[.!?;]) |(?:,? (?:and|but|while)|,) (?=(?:tag |mark |give )?{wordings.NAMED}"
    r"(?:'s| (?:also|now|as|is|are|gets?|gains?|has|takes?|picks?|the tag)\b))"
)
# The second half of "mark Holt as hostile and Marla as grateful".
VERBLESS = pattern(rf"^({wordings.NAMED})(?: down)? (?:as|the tag) ")


Mask = Callable[[str], Masked]


class Reading(NamedTuple):
    said: re.Match[str]
    line: Masked
    tags: list[str]


class Gain(NamedTuple):
    tags: list[str]
    who: list[str]
    """Known names, or else the bearer as said: a pronoun, a stranger, or nothing."""
    before: str
    after: str
    outright: bool = False
    """It is plainly given, so it is new even if somebody else has it."""


def hear_tags(heard: Marked, earlier: list[str], state: State) -> list[AddTag]:
    text = MISHEARD.sub(r"\1\2tag", heard.text)
    if not (WORTH_A_LOOK.search(text) or heard.spans("tag")):
        return []
    newcomers = [name for line in (*earlier, text) for name in new_names(line, state)]
    mask = partial(Masked, state=state, newcomers=newcomers)
    readings = chain(_worded(mask(text), mask(earlier[-1] if earlier else "")), _spotted(heard, mask, state))
    named, called_a_tag = Masked(" ".join([*earlier, text]), state).names, "tag" in words(text)

    def targets(gain: Gain) -> list[str]:
        found = _targets(gain, Talk([*earlier, gain.before], state, newcomers), state)
        # A loose wording, with no name in it and none of the cast in the talk, is most often just talk.
        sure = called_a_tag or named or _is_name(gain.who[0]) or any(who_is(name, state) for name in found)
        return found if sure else []

    gains = _one_after_another(mask(text), mask)
    gains = gains or sorted((each for each in readings if any(each.tags)), key=lambda each: not targets(each))[:1]
    tags: list[AddTag] = []
    for gain in gains:
        for target in targets(gain) or ([BLANK] if called_a_tag and not _is_held(gain.tags, state) else []):
            # A tag that is already there is being used, not given.
            holders = [target] if gain.outright else [target, *named]
            old = {key(tag) for name in holders for tag in _tags_of(name, state)}
            new = [tag[:MAX_NAME_CHARACTERS] for tag in gain.tags if tag and key(tag) not in old]
            tags += [AddTag(target=target[:MAX_NAME_CHARACTERS], tag=tag) for tag in new]
    return [tag for at, tag in enumerate(tags) if tag not in tags[:at]]


def _one_after_another(line: Masked, mask: Mask) -> list[Gain]:
    """The gains of a line that has a statement for each of several people; otherwise none."""
    gains: list[Gain] = []
    cuts = [0, *(at for cut in NEXT_STATEMENT.finditer(line.text) for at in cut.span()), len(line.text)]
    for start, end in batched(cuts, 2, strict=True):
        said = VERBLESS.sub(r"Tag \1 as ", line.text[start:end]) if gains else line.text[start:end]
        gain = next((each for each in _worded(mask(line.unmask(said)), mask("")) if any(each.tags)), None)
        if gain and gain.who[0] and is_stated(line.text, start):
            gains.append(gain._replace(before=line.unmask(line.text[:start]) + gain.before))
    return gains if len(gains) > 1 else []


def _spotted(heard: Marked, mask: Mask, state: State) -> Iterator[Gain]:
    text = heard.text
    if spans := [each for each in heard.spans("tag") if is_stated(text, each.start)]:
        bearers = heard.spans("bearer", LIKELY) or [slice(spans[0].start, spans[0].start)]
        bearer = _nearest(bearers, spans[0])
        tags = [wordings.tag_in(text[each]) for each in spans if _nearest(bearers, each) == bearer]
        named = [each for each in mask(text).mentions if each.start < bearer.stop and bearer.start < each.end]
        who = list(named[0].names) if named and not re.search(r"'s \w", text[named[0].end : bearer.stop]) else []
        # What is written down about a stranger is a note, unless it is called a tag.
        if any(who_is(name, state) for name in who) or not _is_name(text[bearer]) or "tag" in words(text):
            yield Gain(tags, who or [text[bearer]], text[: bearer.start], text[bearer.stop :])


def _nearest(spans: list[slice], to: slice) -> slice:
    return min(spans, key=lambda each: abs(each.start - to.start))


def _worded(heard: Masked, previous: Masked) -> Iterator[Gain]:
    for said, line, tags in _readings(heard, previous) if WORTH_A_LOOK.search(heard.text) else ():
        if is_stated(line.text, said.start()):
            before, after = line.text[: said.start()], line.text[said.end() :]
            who = _who(said, before)
            names = [] if re.search(r"'s \w", who) else line.named_in(who)
            names = names or [re.sub(r"(?i)^(?:the|that|this|your|his|her) ", "", line.unmask(who))]
            if first := FIRST_OF_TWO.search(before):
                names = [*line.named_in(first[1]), *names]
            outright = bool(re.search(wordings.GAINS, said[0], re.IGNORECASE))
            yield Gain([*map(line.unmask, tags)], names, line.unmask(before), line.unmask(after), outright)


def _readings(line: Masked, previous: Masked) -> Iterator[Reading]:
    """The likeliest first."""
    for wording in wordings.ADDING:
        for said in wording.finditer(line.text):
            parts = said["tag"].split(" and ") if said.groupdict().get("several") else [said["tag"]]
            yield Reading(said, line, [wordings.tag_in(part) for part in parts])
    if cue := wordings.MAKES_IT_A_TAG.search(line.text):
        around = [
            *reversed([*wordings.DESCRIBED.finditer(line.text, 0, cue.start())]),
            *wordings.DESCRIBED.finditer(line.text, cue.end()),
            wordings.SAID_NEXT.match(line.text, cue.end()),
        ]
        yield from (Reading(said, line, [wordings.description_in(said["tag"])]) for said in around if said)
        for said in reversed([*wordings.DESCRIBED.finditer(previous.text)]):
            yield Reading(said, previous, [wordings.description_in(said["tag"])])
    for wording in wordings.BECOMING:
        for said in wording.finditer(line.text):
            if wordings.DESCRIBING.fullmatch(tag := wordings.description_in(said["tag"])):
                yield Reading(said, line, [tag])


def _who(said: re.Match[str], before: str) -> str:
    groups, subject = said.groupdict(), SUBJECT.search(before[-80:])
    who = groups.get("who") or groups.get("to") or (subject[1] if subject and not NOBODY.fullmatch(subject[1]) else "")
    return who or ("you" if re.match(r"(?i)take\b", said[0]) else "")


def _targets(gain: Gain, talk: Talk, state: State) -> list[str]:
    """Nobody, when there is nobody in the talk whom it could be."""
    who, named_next = key(gain.who[0]), talk.masked(gain.after).names[:1]
    if who in TITLES:  # "The captain" is Captain Holt only while the talk is of him.
        return [name for name in talk.before_this_sentence().someone("he") or () if who in words(name)] or gain.who
    if _is_name(who):
        return [known.name if (known := who_is(name, state)) else name for name in gain.who]
    sentence = " ".join(sentence_at(f"{gain.before} {gain.after}", len(gain.before)))
    if who in SECOND_PERSON or (not who and {"you", "your"} & set(words(sentence))):
        return talk.you(named_next) or [BLANK]
    meant = talk.someone(who)
    return named_next if meant is None else meant or [BLANK]


def _is_name(who: str) -> bool:
    return key(who) not in {"", *PRONOUNS, *SECOND_PERSON}


def _is_held(tags: list[str], state: State) -> bool:
    held = {key(tag) for each in chain(state.characters.values(), state.entities.values()) for tag in each.tags}
    return not held.isdisjoint(map(key, tags))


def _tags_of(name: str, state: State) -> tuple[str, ...]:
    someone = who_is(name, state)
    return someone.tags if someone else ()

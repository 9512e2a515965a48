"""Someone gains a tag."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from companion.detection.spoken import tag_wordings as wordings
from companion.detection.spoken.people import PRONOUNS, SECOND_PERSON, Masked, referent
from companion.detection.spoken.speech import FILLER, is_stated, pattern
from companion.detection.spoken.spotter import LIKELY, Marked
from companion.engine.commands import AddTag
from companion.engine.mentions import who_is
from companion.engine.state import State
from companion.names import key, words

MAX_NAME_CHARACTERS = 100
JUST_NAMED_LINES = 3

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
    r"(@\d+|\b(?:he|she|they|you|it)|\b(?:the|your|his|her) \w+(?: \w+)?|(?-i:\b[A-Z]\w+(?: [A-Z]\w+)*))(?:'\w+)?"
    r"(?: (?:now|also|can|is|will|both|all|\w+ly|going to))* ?$"
)
NOBODY = pattern(FILLER, r"that|which|let|i|we|can")


class Reading(NamedTuple):
    said: re.Match[str]
    line: Masked
    tags: list[str]


class Gain(NamedTuple):
    tags: list[str]
    who: str
    """A known name, or else the bearer as said: a pronoun, a stranger, or nothing."""
    named_before: list[str]
    named_after: list[str]
    outright: bool = False
    """It is plainly given, so it is new even if somebody else has it."""


def hear_tags(heard: Marked, earlier: list[str], state: State) -> list[AddTag]:
    for gain in chain(_worded(heard.text, earlier, state), _spotted(heard, state)):
        if not any(gain.tags) or not (target := _target(gain, earlier, state)):
            continue
        # A tag that is already there is being used, not given.
        holders = [target] if gain.outright else [target, *_named([*earlier, heard.text], state)]
        old = {key(tag) for name in holders for tag in _tags_of(name, state)}
        new = [tag[:MAX_NAME_CHARACTERS] for tag in gain.tags if tag and key(tag) not in old]
        return [AddTag(target=target[:MAX_NAME_CHARACTERS], tag=tag) for tag in new]
    return []


def _spotted(heard: Marked, state: State) -> Iterator[Gain]:
    text = heard.text
    if spans := [each for each in heard.spans("tag") if is_stated(text, each.start)]:
        bearers = heard.spans("bearer", LIKELY) or [slice(spans[0].start, spans[0].start)]
        bearer = _nearest(bearers, spans[0])
        tags = [wordings.tag_in(text[each]) for each in spans if _nearest(bearers, each) == bearer]
        before, who, after = (Masked(each, state) for each in (text[: bearer.start], text[bearer], text[bearer.stop :]))
        # What is written down about a stranger is a note, unless it is called a tag.
        if who.names or not _is_name(text[bearer]) or "tag" in words(text):
            yield Gain(tags, who.names[0] if who.names else text[bearer], before.names, after.names)


def _nearest(spans: list[slice], to: slice) -> slice:
    return min(spans, key=lambda each: abs(each.start - to.start))


def _worded(text: str, earlier: list[str], state: State) -> Iterator[Gain]:
    text = MISHEARD.sub(r"\1\2tag", text)
    if not WORTH_A_LOOK.search(text):
        return
    for said, line, tags in _readings(Masked(text, state), Masked(earlier[-1] if earlier else "", state)):
        if is_stated(line.text, said.start()):
            before, after = line.text[: said.start()], line.text[said.end() :]
            who = _who(said, before)
            who = next(iter(line.named_in(who)), None) or re.sub(r"(?i)^(?:the|that|this|your|his|her) ", "", who)
            outright = bool(re.search(wordings.GAINS, said[0], re.IGNORECASE))
            yield Gain([*map(line.unmask, tags)], who, line.named_in(before), line.named_in(after), outright)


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


def _target(gain: Gain, earlier: list[str], state: State) -> str | None:
    if _is_name(gain.who):
        return gain.who
    who, named = key(gain.who), [*_named(earlier, state), *gain.named_before]
    if who in SECOND_PERSON:
        # An outcome is told to whoever made the move, unless another PC has just been named.
        move = state.under_way or state.last_move
        acting = [move.actor] if move and move.actor else []
        named += [*acting, *_named(earlier[-JUST_NAMED_LINES:], state), *gain.named_before, *gain.named_after[:1]]
    return referent(who, named or gain.named_after, state)


def _named(lines: list[str], state: State) -> list[str]:
    return Masked(" ".join(lines), state).names


def _is_name(who: str) -> bool:
    return key(who) not in {"", *PRONOUNS, *SECOND_PERSON}


def _tags_of(name: str, state: State) -> tuple[str, ...]:
    someone = who_is(name, state)
    return someone.tags if someone else ()

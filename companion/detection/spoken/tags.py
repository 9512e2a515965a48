"""Someone gains a tag."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.detection.spoken import tag_wordings as wordings
from companion.detection.spoken.people import PRONOUNS, SECOND_PERSON, Masked, referent
from companion.detection.spoken.speech import FILLER, is_stated, pattern
from companion.engine.commands import AddTag
from companion.engine.mentions import who_is
from companion.engine.state import State
from companion.names import key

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
    r"(@\d+|\b(?:he|she|they|you|it)|\b(?:the|your|his|her) \w+(?: \w+)?|(?-i:\b[A-Z]\w+(?: [A-Z]\w+)*))(?:'\w+)?"
    r"(?: (?:now|also|can|is|will|both|all|\w+ly|going to))* ?$"
)
NOBODY = pattern(FILLER, r"that|which|let|i|we|can")


class Reading(NamedTuple):
    said: re.Match[str]
    line: Masked
    tags: list[str]


def hear_tags(text: str, earlier: list[str], state: State) -> list[AddTag]:
    text = MISHEARD.sub(r"\1\2tag", text)
    if not WORTH_A_LOOK.search(text):
        return []
    line, named = Masked(text, state), Masked(" ".join(earlier), state).names
    for said, source, tags in _readings(line, Masked(earlier[-1] if earlier else "", state)):
        target = _target(said, source, named, state) if any(tags) and is_stated(source.text, said.start()) else None
        if not target:
            continue
        # A tag that is already there is being used, not given.
        holders = [target] if re.search(wordings.GAINS, said[0], re.IGNORECASE) else [target, *named, *line.names]
        old = {key(tag) for name in holders for tag in _tags_of(name, state)}
        new = [source.unmask(tag)[:MAX_NAME_CHARACTERS] for tag in tags if tag and key(tag) not in old]
        return [AddTag(target=target[:MAX_NAME_CHARACTERS], tag=tag) for tag in new]
    return []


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


def _target(said: re.Match[str], line: Masked, named: list[str], state: State) -> str | None:
    groups, before = said.groupdict(), line.text[: said.start()]
    subject = SUBJECT.search(before[-80:])
    who = groups.get("who") or groups.get("to") or (subject[1] if subject and not NOBODY.fullmatch(subject[1]) else "")
    who = who or ("you" if re.match(r"(?i)take\b", said[0]) else "")
    if known := line.named_in(who):
        return known[0]
    if who and key(who) not in PRONOUNS | SECOND_PERSON:
        return re.sub(r"(?i)^(?:the|that|this|your|his|her) ", "", who)
    addressed = line.named_in(line.text[said.end() :])[:1] if key(who) in SECOND_PERSON else []
    return referent(key(who), [*named, *line.named_in(before), *addressed] or line.names, state)


def _tags_of(name: str, state: State) -> tuple[str, ...]:
    someone = who_is(name, state)
    return someone.tags if someone else ()

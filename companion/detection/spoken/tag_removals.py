"""Someone loses a tag. Only a tag that is known can be lost, so the words around it may be loose."""

import re
from collections.abc import Sequence

from companion.detection.spoken.people import Masked
from companion.detection.spoken.speech import PAUSE, is_stated, pattern
from companion.engine.commands import AddTag, RemoveTag
from companion.engine.mentions import BLANK
from companion.engine.state import Character, Entity, State
from companion.names import key, words

MIN_CONSONANTS = 4
CONSONANTS = str.maketrans("ztcpv", "sdkbf", "aeiouyh")

# With the tag as "#".
WHOSE = r"(?: (?:the|that|his|her|their|your|my|\w+'s))?"
LOSING = pattern(
    r"\b(?:no (?:longer|more)|los(?:es?|ing|t)|rid of|stop\w* being|(?:tak|shak|cross|rub|knock)\w* (?:off|out|away)"
    rf"|(?:remov|drop|eras|clear|swap|scrub|scratch|strik|delet|wip|shed|ditch|untag)\w*(?: off| out)?){WHOSE} #"
    rf"(?={PAUSE}| (?:tag|off|from|for|and|now|then|too|as|because|since|so|but|after|on|of|with|by|i|you|s?he)\b)",
    rf"\b(?:tak|shak|cross|rub|knock|get)\w*{WHOSE} #(?: tag)?(?: back)? (?:off|out|away)\b",
    rf"#[^.!?]{{0,20}}\b(?:(?:remove|lose|erase) (?:it|that)|(?:take|cross|rub) (?:it|that) (?:off|out)){PAUSE}",
    r"(?:n't|\bnot)(?: \w+){0,3} #(?: tag)? (?:any ?more|any longer)\b",
    r"#(?: tag)?(?:'s| is| has| can| finally| now)* (?:(?:comes?|came|wears|worn) off|gone|removed|cleared|no longer"
    rf"|(?:go|goes|off)(?: away| now)?{PAUSE})",
)


def hear_removals(text: str, earlier: list[str], state: State, proposed: Sequence[AddTag]) -> list[RemoveTag]:
    """`proposed` are the tags heard so far, oldest first: the table plays by them even when no card was accepted."""
    everyone: list[Character | Entity] = [*state.characters.values(), *state.entities.values()]
    # A card that went up with a blank has since been filled in, if a sheet has its tag.
    filled_in = {(BLANK, tag): (each.name, tag) for each in everyone for tag in each.tags}
    given = [filled_in.get((each.target, each.tag), (each.target, each.tag)) for each in proposed]
    held = dict.fromkeys([*((each.name, tag) for each in everyone for tag in each.tags), *given])
    text = _respelt(text, [tag for _, tag in given])
    said = " ".join(words(text))
    lost = [(name, tag) for name, tag in held if " ".join(words(tag)) in said and _loses(text, _spelling(tag))]
    unnamed = not lost and given and _loses(text, r"(?:that|the) tag(?! (?!off|out|away|is|can|comes|goes|now|from)\w)")
    if not (lost or unnamed):
        return []
    named = Masked(text, state).names or Masked(" ".join(earlier), state).names[-1:]
    lost = lost or [each for each in given if each[0] in named][-1:]
    # The name may be misheard or left out, but a tag that was given aloud has only one owner.
    meant = [each for each in lost if each[0] in named]
    meant = meant or [each for each in lost if each in given or "tag" in said][-1:]
    return [RemoveTag(target=name, tag=tag) for name, tag in meant]


def _sound(word: str) -> str:
    """The consonants, with those that a recogniser confuses as one: "dazzled" and "Desselt" sound the same."""
    return re.sub(r"(.)\1+", r"\1", key(word).translate(CONSONANTS))


def _respelt(text: str, tags: list[str]) -> str:
    by_sound = {sound: tag for tag in tags if len(sound := _sound(tag)) >= MIN_CONSONANTS}
    return re.sub(r"\w+", lambda word: by_sound.get(_sound(word[0]), word[0]), text) if by_sound else text


def _spelling(tag: str) -> str:
    return "(?:tag,? )?" + r"\W+".join(map(re.escape, words(tag)))


def _loses(text: str, tag: str) -> bool:
    text = re.sub(rf"(?i)\b{tag}\b", "#", text)
    return any(is_stated(text, said.start()) for said in LOSING.finditer(text))

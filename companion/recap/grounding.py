"""Checking an LLM's paragraph against the lines that it was written from."""

import re

from companion.engine.mentions import named_in
from companion.engine.state import State
from companion.engine.verbs.phrases import SPELT
from companion.memory.vocabulary import is_ordinary, proper_names, stem, stems, telling
from companion.names import words

MAX_WORDS = 220
COPIED_WORDS = 20
NOT_NARRATION = re.compile(r"^(?:I['’]m sorry|Sorry|I cannot|I can['’]t|As an AI)|^[\"“][^\"“”]*[\"”]$")
MIN_SHARED_WORDS = 0.2
WORDS_TO_JUDGE_BY = 4

# Each result: how a paragraph claims it, and what in the lines would bear it out.
RESULTS = [
    (
        r"kill(?:s|ed)|sl(?:ays?|ew|ain)|die[sd]|dead|murder(?:s|ed)|perish(?:es|ed)",
        r"kill\w*|sl(?:ay\w*|ew|ain)|die[sd]|dead|death|dying|murder\w*|corpses?|lifeless|behead\w*|last breath",
    ),
    (
        r"captur(?:es|ed)|arrest(?:s|ed)|imprison(?:s|ed)",
        r"captur\w+|arrest\w*|\w*prison\w*|caught|seiz\w+|chain\w*|shackl\w+|cells?|locked|tied?|bound|roped|dragg?\w*",
    ),
    (
        r"escap(?:es|ed)|fle(?:d|es)",
        r"escap\w+|fle[ed]\w*|run\w*|ran|bolt\w*|away|free[ds]?|slips?|gone|out of",
    ),
    (r"surrender(?:s|ed)", r"surrender\w*|yield\w*|gives? (?:up|in)|drops?|throws? down|hands up|caves?|mercy"),
    (r"marrie[sd]|wed(?:ded|s)", r"marr(?:y|ie[sd]|iage)|wed\w*|wife|husband"),
    (r"betray(?:s|ed)", r"betray\w*|traitor\w*|treach\w+|sold|double-cross\w*|turn\w* (?:on|against)"),
    (r"fail(?:s|ed|ure)|miss(?:es|ed)|snag", r"fail\w*|miss\w*|wrong|snag|cannot|can['’]t|unable|refus\w+|nothing"),
    (r"succe(?:eds|eded|ss\w*)", r"succe\w+|manag\w+|works?|worked"),
    (r"roll(?:s|ed) an?|xp", r"(?!)"),
]


def unfounded(paragraph: str, material: str, state: State) -> str | None:
    """What a paragraph says that its lines do not: a person, a number or a result. None when it holds up."""
    source = stems(material)
    if _is_no_retelling(paragraph, material):
        return "no retelling"
    present = named_in(material, state)
    for name in named_in(paragraph, state):
        if name not in present:
            return name
    for name in proper_names(paragraph):
        # "The Baron" or "Captain Orla" is borne out by any word of it; an unknown word needs to be there itself.
        absent = [word for word in words(name) if stem(word) not in source]
        if absent and not named_in(name, state) and (absent == words(name) or not all(map(is_ordinary, absent))):
            return name
    for number in _numbers(paragraph) - _numbers(material) - {"1", "2"}:
        return number
    for claimed, borne_out in RESULTS:
        claim = re.search(rf"\b(?:{claimed})\b", paragraph, re.I)
        if claim and not re.search(rf"\b(?:{borne_out})\b", material, re.I):
            return claim.group()
    said = telling(paragraph)
    strays = len(said) >= WORDS_TO_JUDGE_BY and len(said.keys() & source) < MIN_SHARED_WORDS * len(said)
    return "off the subject" if strays else None


def _is_no_retelling(paragraph: str, material: str) -> bool:
    """Small models ramble, refuse, play a character, or copy the first rows and stop."""
    written, given = words(paragraph), words(material)
    copied = COPIED_WORDS <= len(written) < len(given) / 2 and written == given[: len(written)]
    return copied or len(written) > MAX_WORDS or bool(NOT_NARRATION.search(paragraph))


def _numbers(text: str) -> set[str]:
    return {
        str(SPELT.index(word)) if word in SPELT else word for word in words(text) if word in SPELT or word.isdigit()
    }

"""The World moves an Hourglass on, calling it by part of its name, by its Agent or by one of its events."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from companion.detection.spoken.people import SMALL_WORDS
from companion.detection.spoken.speech import SUPPOSING, in_digits, pattern, sentences
from companion.engine.commands import AdvanceHourglass
from companion.engine.state import HOURGLASS_POSITIONS, Hourglass, State
from companion.names import words

ORDINALS = words("first second third fourth fifth sixth")
EMPTY_WORDS = SMALL_WORDS | frozenset(words("up down out off over way gives goes comes put be been gets one that this"))

GLASS = pattern(
    r"\b(?:h?our[ -]?glass(?:es)?|(?<!o')clocks?(?! tower)|count[ -]?down|timer|tracker|grain of sand|glass)\b"
)
STEP = r"(?:step|notch|tick|segment|box|position|space|stage|slot|grain|wedge|mark|click|pip)"
MOVING = pattern(
    r"\b(?:advanc|tick|mov|progress|bump|nudg|push|fill|mark|turn|flip|step|creep|inch|click|shift|slid|spend|escalat)\w*",
    r"\b(?:go(?:es|ing)?|gone|went|jumps?) (?:up|on|forward|ahead|along|to)\b|\b(?:falls?|drops?|runs?|trickles?)\b",
    rf"\b(?:a|1|another|next|more) {STEP}\b|\bnow (?:at|on)\b|\b(?:puts|brings|takes|reaches|hits)\b|\b(?:up|forward) (?:by )?1\b",
)
# With each Hourglass's name as "@": ways of moving one on that need no word for the Hourglass itself.
ONWARDS = r"(?:on|up|forwards?|along|ahead)"
BY_A_STEP = rf"(?:(?:by )?(?:an?|1|2|another)(?: more)? {STEP}e?s?|(?:by )?[12](?=[.,!]|$)|to (?:\w+ )?[1-6])\b"
BY_NAME = pattern(
    r"(?<!\bin )(?<!\bthe )\b(?:advanc(?:e|es|ed|ing)|tick(?:s|ing)?|progress(?:ing)?)(?: up| on(?= @ by))? (?:both )?@(?! off)",
    rf"\b(?:mov|bump|nudg|push|step|click|turn)\w* @ (?:{ONWARDS}\b(?! (?:the|a|his|her)\b)|{BY_A_STEP})",
    r"@ (?:\w+ly |just |also |now |is |has )*(?:advanc|tick|progress|escalat)(?:es|s|ed|ing)\b(?! (?:on|towards?|upon) (?!to))",
    rf"@ (?:\w+ly |just |also |now |is |has )*(?:mov|go|creep|inch|step|click|edg|went|get)\w* "
    rf"(?:{ONWARDS}(?=[.,!:]|$| to\b| too\b| while\b)|(?:{ONWARDS} )?{BY_A_STEP})",
    rf"\b(?:another|more|next|1|a) {STEP}(?: of sand)?(?: \w+)? (?:on|for|of|in) @",
    rf"\b(?:puts|brings|takes) @ (?:on|at|to) (?:its |the )?(?:{STEP} [1-6]|\w+ {STEP}|[1-6](?=[.,!]|$))",
    rf"@ is (?:now )?(?:on|at) {STEP} [1-6]|@ is now at [1-6]",
)
HELD_BACK = pattern(r"(?:n't|\bnot|\bnever)(?: \w+){0,3} (?:advanc|tick|mov|go)|\b(?:still (?:at|on)|stays|should i)\b")
IDIOM = pattern(r"\b(?:the|that) clock(?:'s| is) ticking\b")
TO_POSITION = pattern(
    rf"\b(?:to|at|on|reaches|hits) (?:{STEP} |number )?(?P<number>[1-6])\b(?! (?!of|out|now|and|so)\w)",
    rf"\b(?:to|at|on|reaches|hits) (?:its|the) (?P<ordinal>{'|'.join(ORDINALS)}|last|final)\b",
)
TWO_STEPS = pattern(rf"\b(?:twice|by 2|2 {STEP}e?s)\b")


def hear_advances(text: str, earlier: list[str], state: State) -> list[AdvanceHourglass]:
    glasses = [each for each in state.hourglasses.values() if each.position < HOURGLASS_POSITIONS]
    text = in_digits(text)
    if not glasses or not MOVING.search(text):
        return []
    for sentence in sentences(text):
        if sentence.endswith("?") or HELD_BACK.search(sentence):
            continue
        if (glass := GLASS.search(sentence)) and MOVING.search(text):
            guessing = not IDIOM.search(sentence) and glass[0].lower() != "glass"
            cue, meant = glass.start(), _meant(sentence, text, earlier, glasses, guessing)
        else:
            cue, meant = _by_name(sentence, glasses, state)
        if meant and not SUPPOSING.search(sentence[:cue]):
            return [AdvanceHourglass(hourglass=each.name, to=_position(each, text)) for each in meant]
    return []


def _meant(sentence: str, text: str, earlier: list[str], glasses: list[Hourglass], guessing: bool) -> list[Hourglass]:
    """The Hourglass spoken of, from the nearest words that tell them apart."""
    if not guessing:
        return (
            _best(glasses, lambda each: _share(each.name, sentence))
            if "glass" not in sentence.lower() or re.search(r"(?i)\b(?:sand|advanc|tick)", sentence)
            else []
        )
    for said in (sentence, text, *reversed(earlier[-2:])):
        named = _best(glasses, lambda each, said=said: 2 * _share(each.name, said) + _share(each.agent or "", said))
        by_event = _best(glasses, lambda each, said=said: max(_share(step, said) for step in (*each.steps, "")))
        if len(named) == 1 or (named and " and " in said):
            return named
        if len(by_event) == 1:
            return by_event
    return glasses if len(glasses) == 1 else []


def _best(glasses: list[Hourglass], score) -> list[Hourglass]:
    scores = [score(each) for each in glasses]
    return [each for each, value in zip(glasses, scores, strict=True) if value == max(scores) > 0]


def _by_name(sentence: str, glasses: list[Hourglass], state: State) -> tuple[int, list[Hourglass]]:
    people = {stem for each in (*state.entities.values(), *state.characters.values()) for stem in _stems(each.name)}
    # A person who moves forward is only walking, so a name needs a word that is nobody's.
    named = [each for each in glasses if any(_among(stem, _stems(sentence)) for stem in _stems(each.name) - people)]
    own = {_stem(word) for each in named for word in words(f"{each.name} {each.agent or ''}")} - EMPTY_WORDS
    spelt = {word for each in named for word in words(each.name)}
    masked = re.sub(r"[^\W_]+(?:'s)?", lambda word: "@" if _among(_stem(words(word[0])[0]), own) else word[0], sentence)
    masked = re.sub(
        rf"(?i)(?:\b(?:the|that|their) )?@(?:(?: (?:{'|'.join(['@', *spelt])}))* @| (?:gives way|thing|business))*",
        "@",
        masked,
    )
    cue = BY_NAME.search(masked) if named else None
    if cue is None:
        return 0, []
    several = re.search(r"@ and @", masked)
    return cue.start(), named if several else _best(named, lambda each: _share(each.name, sentence))[:1]


def _position(glass: Hourglass, text: str) -> int | None:
    if said := TO_POSITION.search(text):
        ordinal = (said["ordinal"] or "").lower()
        return int(said["number"] or (ORDINALS.index(ordinal) + 1 if ordinal in ORDINALS else HOURGLASS_POSITIONS))
    if TWO_STEPS.search(text):
        return min(glass.position + 2, HOURGLASS_POSITIONS)
    shares = {at: _share(step, text) for at, step in enumerate(glass.steps, 1) if _stems(step) - _stems(glass.name)}
    return next((at for at, share in shares.items() if at > glass.position and share > 0.7), None)


def _share(phrase: str, text: str) -> float:
    """How much of a phrase the text holds."""
    wanted, said = _stems(phrase), _stems(text)
    return sum(_among(stem, said) for stem in wanted) / max(len(wanted), 1)


def _among(stem: str, stems: Iterable[str]) -> bool:
    """Allowing for one misheard letter after the first, as in "gray" for "grey"."""
    return any(
        stem == other or (stem[0] == other[0] and len(stem + other) > 6 and Levenshtein.distance(stem, other) == 1)
        for other in stems
    )


def _stems(text: str) -> set[str]:
    return {_stem(word) for word in words(text) if word and word not in EMPTY_WORDS}


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word)

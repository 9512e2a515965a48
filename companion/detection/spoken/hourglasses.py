"""The World moves an Hourglass on. The more loosely it is named, the plainer the words for moving it must be."""

import re

from companion.detection.spoken.dice import read_dice
from companion.detection.spoken.hourglass_names import event_told, masked, share, sounding_like, spoken_of, stems
from companion.detection.spoken.speech import OPENING, in_digits, is_stated, pattern, sentence_at, sentences
from companion.detection.spoken.spotter import Marked
from companion.engine.commands import AdvanceHourglass
from companion.engine.state import HOURGLASS_POSITIONS, Hourglass, State
from companion.names import words

ORDINALS = words("first second third fourth fifth sixth")
CONTEXT_LINES = 3
SHORT_LINE_CHARACTERS = 120

STEP = r"(?:step|notch|tick|segment|box|position|space|stage|slot|grain|wedge|mark|click|pip)"
ONWARDS = r"(?:on|up|forwards?|along|ahead)"
NEAR = r"(?:\W+[\w']+){0,4}?\W+"
GLASS = pattern(
    r"\b(?:h?our ?glass(?:es)?|count ?down|timer|grain of sand)\b",
    r"\b(?<!o')(?<!we )(?<!just a )clocks?\b(?! (?:tower|strikes|in|me|us|him|them)\b)",
    r"(?<=the )our class\b|(?<=that )our class\b",
    r"(?<='s )glass\b|\bglass (?=moves|ticks|advances|goes)",
)
MOVING = (
    r"\b(?:(?:advanc|tick|mov|progress|bump|nudg|push|fill|mark|turn|flip|step|creep|crept|inch|edg|click|shift|slid"
    r"|spend|escalat|knock|colou?r|cross)(?:e|es|s|ed|ing|ping|ding)?|(?:go|goes|going|gone|went|rolls?|jumps?|runs?|puts?|putting)"
    rf"(?: @)? (?:{ONWARDS}|to|down)|up goes|falls|drops|trickles|worse|further|closer|now (?:at|on)|reaches|hits)\b"
)
BY_A_STEP = (
    rf"\b(?:(?:a|1|2|another|next|more|last|{'|'.join(ORDINALS)}) {STEP}e?s?|{STEP} [1-6]|sand|reaction"
    rf"|(?:by|{ONWARDS}) [12](?: more)?(?! \w+s\b)|1 more(?! (?!for|on)\w)|(?:to|now at) [1-6](?! \w+s\b))\b"
)
TICKS = r"(?:advanc(?:e|es|ed|ing)|tick(?:s|ed|ing)?)"
# With the Hourglass's name as "@".
BY_A_PERSON = pattern(rf"(?:\bi'?m|\bi'll|\blet me|\blet's|going to|^) ?{TICKS} @(?! off)", r"\btick (?:on|for) @")
BY_A_WORD = pattern(
    rf"(?<!\bin )(?<!\bthe ){TICKS}(?: up| off| on(?= @ by))? (?:both )?@(?! off)",
    rf"@ (?:\w+ly |just |also |now |is |has |going to )*(?:{TICKS}|progress\w*)\b(?! (?:on|towards?|upon) (?!to|1|a ))",
    rf"\b(?:mov|bump|nudg|push)\w* @ {ONWARDS}\b(?! (?:the|a|his|her)\b)",
    rf"@ (?:\w+ly |just |also |now |is |has )*(?:mov|go|creep|inch|step|click|edg|went)\w* {ONWARDS}"
    r"(?=[.,!:]|$| (?:to|too|while|again|as well|because)\b)",
    rf"\b(?:fill|colou?r|shad)\w* in{NEAR}@",
    rf"@{NEAR}{BY_A_STEP}|(?<!take ){BY_A_STEP}(?:\W+[\w']+){{0,4}}? (?:on|for|of|in) @",
)
BY_ITS_NAME = pattern(rf"(?<!\bwe )(?<!\byou )(?<!\bthey ){MOVING}(?: \w+)? @|@{NEAR}{MOVING}|\bputs?(?:ting)? @")
HELD_BACK = pattern(
    r"(?:n't|\bnot|\bnever)(?: \w+){0,2} (?:advanc|tick|mov|go)",
    r"\b(?:still (?:at|on)|stays|has \d|that(?:'d| would) be)\b",
)
TO_AN_EVENT = pattern(
    rf"(?:\b{TICKS}(?: off| to)?|\b(?:takes|brings|moves) (?:us|it) (?:on )?to|\bwe're (?:now )?at) (?:an? )?@"
)
IN_THE_STORY = pattern(
    rf"{OPENING}(?:i|we) (?!(?:think|guess|suppose|will|shall|am|are|have)\b)\w",
    r"\badvances? (?:\w+ly|towards?|across|through)\b",
)
IDIOM = pattern(r"\b(?:the|that) clock(?:'s| is) ticking\b")
POINTS_AT_IT = pattern(r"^(?:\w+,? )?(?:that's|that is|which is|that's going on)\b")
TO_POSITION = pattern(
    rf"\b(?:(?:to|at|reaches|hits) (?:{STEP} |number )?|on {STEP} )(?P<number>[1-6])\b(?! (?!of|out|now|and|so)\w)",
    rf"\b(?:to|at|on|reaches|hits) (?:its|the) (?P<ordinal>{'|'.join(ORDINALS)}|last|final)\b",
    r"\b(?:fills|completes) (?!in|up|a|1|another)",
)
TWO_STEPS = pattern(rf"\b(?:twice|by 2|2 {STEP}e?s)\b")


def hear_advances(heard: Marked, earlier: list[str], state: State) -> list[AdvanceHourglass]:
    glasses = [each for each in state.hourglasses.values() if each.position < HOURGLASS_POSITIONS]
    text = in_digits(heard.text).replace("-", " ")
    meant = _worded(text, earlier, glasses, state) or _spotted(heard, glasses, state)
    return [AdvanceHourglass(hourglass=each.name, to=_position(each, text)) for each in meant]


def _spotted(heard: Marked, glasses: list[Hourglass], state: State) -> list[Hourglass]:
    for span in heard.spans("advance"):
        said, sentence = heard.text[span], in_digits("".join(sentence_at(heard.text, span.start)))
        walks = stems(said) <= _people(state) and not re.search(r"\d", sentence)
        rolled = read_dice(heard.text)
        if walks or (rolled and rolled.dice) or IN_THE_STORY.search(sentence) or HELD_BACK.search(sentence):
            continue
        meant = spoken_of(glasses, said) or sounding_like(glasses, said)
        if meant and is_stated(heard.text, span.start):
            return [meant]
    return []


def _worded(text: str, earlier: list[str], glasses: list[Hourglass], state: State) -> list[Hourglass]:
    for sentence in sentences(text) if glasses else ():
        if HELD_BACK.search(sentence):
            continue
        meant = _called_a_clock(sentence, text, earlier, glasses) or [
            each for each in glasses if _moved_by_name(each, sentence, state) or _moved_to_event(each, sentence)
        ]
        if len(meant) > 1 and not re.search(r"\b(?:both|and)\b", sentence):
            meant = [spoken_of(meant, sentence) or meant[0]]
        if meant:
            return meant
    return []


def _called_a_clock(sentence: str, text: str, earlier: list[str], glasses: list[Hourglass]) -> list[Hourglass]:
    glass = GLASS.search(sentence)
    moving = pattern(MOVING, BY_A_STEP, r"\bputs\b").search(text) or POINTS_AT_IT.match(sentence)
    if not (glass and moving and is_stated(sentence, glass.start())):
        return []
    if IDIOM.search(sentence):
        return [each for each in glasses if share(each.name, sentence)][:1]
    by_someone_else = re.search(r"(?i)\b(?:he|she|they) \w+ (?:the|an?|his|her) $", sentence[: glass.start()])
    is_plain = not by_someone_else and (
        re.search(rf"(?i)\b(?:{TICKS}|mov\w+|{STEP})\b", sentence) or len(text) < SHORT_LINE_CHARACTERS
    )
    nearby = [sentence, text, *reversed(earlier[-CONTEXT_LINES:])] if is_plain else [sentence]
    meant = next(filter(None, (spoken_of(glasses, said) for said in nearby)), None)
    meant = meant or sounding_like(glasses, sentence[: glass.start()].rstrip().rpartition(" ")[2])
    return [meant] if meant else glasses if len(glasses) == 1 and is_plain else []


def _moved_by_name(glass: Hourglass, sentence: str, state: State) -> bool:
    names = f"{glass.name} {glass.agent or ''}"
    if not (said_words := stems(names) & stems(sentence)):
        return False
    wordings = [BY_A_PERSON]
    if said_words - _people(state):
        wordings.append(BY_A_WORD)
        if share(glass.name, sentence) == 1 and len(stems(glass.name)) > 1:
            wordings.append(BY_ITS_NAME)
    text = masked(sentence, [glass.name, glass.agent or ""])
    text = re.sub(r"\bboth [\w' ]+ and @", "@", text)
    return any(is_stated(text, said.start()) for wording in wordings for said in wording.finditer(text))


def _people(state: State) -> set[str]:
    """The stems of their names. A person who moves forward is only walking."""
    return stems(" ".join(each.name for each in (*state.entities.values(), *state.characters.values())))


def _moved_to_event(glass: Hourglass, sentence: str) -> bool:
    at = event_told(glass, sentence)
    text = masked(sentence, [glass.steps[at - 1]]) if at else ""
    return any(is_stated(text, said.start()) for said in TO_AN_EVENT.finditer(text))


def _position(glass: Hourglass, text: str) -> int | None:
    if said := TO_POSITION.search(text):
        ordinal = (said["ordinal"] or "").lower()
        return int(said["number"] or (ORDINALS.index(ordinal) + 1 if ordinal in ORDINALS else HOURGLASS_POSITIONS))
    if TWO_STEPS.search(text):
        return min(glass.position + 2, HOURGLASS_POSITIONS)
    return event_told(glass, text)

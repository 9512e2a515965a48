"""Telling a session in its own most telling lines, for when there is no LLM to write it."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.memory.phrasing import DECLARATION, FIRST_PERSON, UNREAL
from companion.memory.vocabulary import sentences, stem, telling
from companion.names import key, words
from companion.recap.markdown import plain
from companion.recap.record import Deed, Record
from companion.talk import Line

MIN_WORDS = 5
MAX_WORDS = 55
OUTCOME_WITHIN_LINES = 6
PARAGRAPH_WORDS = 70
DEED_BONUS = 2

OUT_OF_CHARACTER = re.compile(
    r"\b(?:roll(?:s|ed|ing)?(?! (?:over|out|off|in|into|down|up|across|away|through|around|under|past|to a)\b)"
    r"|dice(?! game)|d\d+|xp|hp|hit points?|(?:dis)?advantage(?! of)|plus (?:one|two|three|\d)|minus|modifier|stats?"
    r"|(?:on|an?|that['’]s) (?:six|seven|eight|nine|ten|eleven|twelve|\d+)(?: (?:to nine|plus|or \w+))?(?=[.,!]|$)"
    r"|hold (?:one|two|three|\d)|(?:pick|choose|ask) (?:one|two|three)|(?:a|the|that|which|my|your) move(?=[.,!]|$)"
    r"|tag(?:s|ged)?|playbook|(?:character|my|your) sheet|rules?book|the rules|session|(?:last|next) week|new scene"
    r"|initiative|saving throw|(?:points of|\d+) (?:\w+ )?damage|make an? (?:\w+ ){1,2}check|bonus action|your turn"
    r"|npcs?|pcs?|gm|dm|where we (?:stop|end)|what do you do|pizza|snacks?|crisps|coffee|phone|bathroom|toilet|fridge"
    r"|wi-?fi|laptop|microphone|e-?mail|parking|podcast|sponsor\w*|(?:five|ten) minute break)\b",
    re.I,
)
CHAT = re.compile(
    r"^(?:oh|ooh|ah|um|uh|hmm|hey|yeah|yes|yep|no|nope|okay|ok|right|all right|alright|well|so|sure|good|great|fine"
    r"|cool|nice)(?:[,.!]+\s*|$)",
    re.I,
)
ASIDE = re.compile(r"\b(?:I (?:think|mean|guess|know)|you know|kind of like|sorry|wait|let['’]s|gonna)\b|--", re.I)
LEANS_ON_CONTEXT = re.compile(r"(?:he|she|they|it|that|this|his|her|their|and|but|or|because|which|then)\b", re.I)
TURNING_POINT = re.compile(
    r"\b(?:arrives?|reach(?:es)?|finds?|discovers?|reveals?|tells you|admits?|confess\w*|agrees?|refuses?|promis\w+"
    r"|swears?|dead|dies|kill\w*|escapes?|flees?|surrenders?|captur\w+|arrest\w*|frees?|hands (?:you|over)|gives you"
    r"|betray\w*)\b",
    re.I,
)


class Moment(NamedTuple):
    line: Line
    text: str
    """The part of the line that is story."""
    worth: float
    voice: str | None
    """The PC whose words they are; empty for a player who is not known, and None for narration."""


class Story:
    def __init__(self, record: Record, hides: Callable[[Line], bool]) -> None:
        self._record = record
        self._hides = hides
        state, pack = record.state, record.pack
        self._pcs = {key(name): pc.name for pc in state.characters.values() for name in (pc.player, pc.name) if name}
        self._cast = {stem(word) for each in state.entities.values() for word in words(each.name) if len(word) > 3}
        jargon = [*pack.move_table, *pack.rolling.labels.values(), *(stat.label for stat in pack.stats.values())]
        jargon += [pc.player for pc in state.characters.values() if pc.player and pc.player != pc.name]
        # With its capital and in mid-sentence, "Sway" is the move and not the verb.
        self._jargon = re.compile(
            rf"(?<=[\w,] )(?:{'|'.join(map(re.escape, jargon))})\b|^(?:{'|'.join(map(re.escape, jargon))})[.,!]"
        )
        self._telling = {
            line.id: telling(line.text) for line in record.lines if line.text.count(" ") + 1 >= MIN_WORDS - 1
        }
        self._recurs = Counter(word for each in self._telling.values() for word in each)
        self._deeds = {deed.line: deed for scene in record.scenes for deed in scene.deeds if deed.line}

    def told(self, line: Line) -> str:
        """A line without its dice, rules talk and chatter."""
        kept = (_without_chat(each) for each in sentences(line.text))
        return " ".join(
            each for each in kept if each and not (OUT_OF_CHARACTER.search(each) or self._jargon.search(each))
        )

    def moments(self, lines: list[Line], count: int, narration_only: bool = False) -> list[Moment]:
        """The best of each of `count` stretches, so that the start, middle and end are all told.

        A declared action brings along the narration that answers it.
        """
        lines = [line for line in lines if self._telling.get(line.id) or line.id in self._deeds]
        chosen: dict[int, Moment] = {}
        for stretch in range(count):
            start, end = (len(lines) * at // count for at in (stretch, stretch + 1))
            likeliest = sorted(range(start, end), key=lambda at: -self._weight(lines[at]))[:12]
            judged = [(moment, at) for at in likeliest if (moment := self._judge(lines[at]))]
            judged = [(moment, at) for moment, at in judged if moment.voice is None or not narration_only]
            for moment, at in sorted(judged, key=lambda pair: -pair[0].worth):
                if moment.line.id not in chosen and not self._hides(moment.line):
                    chosen.update((each.line.id, each) for each in (moment, *self._outcome(moment, lines[at + 1 :])))
                    break
        return [chosen[line_id] for line_id in sorted(chosen)]

    def speaker(self, line: Line) -> str | None:
        """The PC who says a line, if that is known."""
        deed: Deed | None = self._deeds.get(line.id)
        return self._pcs.get(key(line.speaker or "")) or (deed.actor if deed and not line.speaker else None)

    def _outcome(self, moment: Moment, after: list[Line]) -> Iterator[Moment]:
        for line in after[:OUTCOME_WITHIN_LINES] if moment.line.id in self._deeds else ():
            if line.id - moment.line.id > OUTCOME_WITHIN_LINES or line.id in self._deeds:
                return
            if (answer := self._judge(line)) and answer.voice is None and not self._hides(line):
                yield answer
                return

    def _weight(self, line: Line) -> float:
        """Rare words count, more so those that the session keeps returning to, and the names of its cast."""
        found = self._telling.get(line.id, {})
        weights = (
            (bits - 7) * (1 + math.log(min(self._recurs[word], 6))) + 8 * (word in self._cast)
            for word, bits in found.items()
        )
        deed = self._deeds.get(line.id)
        weight = sum(sorted(weights)[-8:]) + 1
        return weight * DEED_BONUS if deed and (deed.events or deed.dice_heard) else weight

    def _judge(self, line: Line) -> Moment | None:
        is_deed = line.id in self._deeds
        parts = [each for each in sentences(self.told(line)) if is_deed or "?" not in each[-2:]]
        text = _first_words(parts)
        if len(text.split()) < MIN_WORDS - is_deed:
            return None
        voice = self._voice(line, text)
        worth = self._weight(line) * min(1, 0.3 + len(text) / len(line.text))
        worth *= 1.3 if TURNING_POINT.search(text) else 1
        worth *= 0.5 if ASIDE.search(text) else 1
        worth *= 0.6 if UNREAL.search(text) and not is_deed else 1
        worth *= 0.7 if LEANS_ON_CONTEXT.match(text) else 1
        worth *= 1 if voice is None or is_deed else 0.7 if DECLARATION.match(text) else 0.4
        return Moment(line, text, worth, voice)

    def _voice(self, line: Line, text: str) -> str | None:
        if pc := self.speaker(line):
            return pc
        if key(line.speaker or "") in {key(self._record.pack.gm_title), "gm", "dm", "mc", "world"}:
            return None
        unquoted = re.sub(r"[\"“].*?(?:[\"”]|$)", "", text)
        return "" if line.speaker or line.id in self._deeds or FIRST_PERSON.search(unquoted) else None


def paragraphs(moments: list[Moment]) -> list[str]:
    """Narration runs on as it was told. A player's words are quoted, and open a paragraph."""
    made: list[str] = []
    for moment in moments:
        if moment.voice is None and made and len(made[-1].split()) < PARAGRAPH_WORDS:
            made[-1] += f" {plain(moment.text)}"
        elif moment.voice is None:
            made.append(plain(moment.text))
        else:
            quoted = "“" + plain(re.sub(r"[\"“”]", "'", moment.text)) + "”"
            made.append(f"**{plain(moment.voice)}:** {quoted}" if moment.voice else quoted)
    return made


def _without_chat(sentence: str) -> str:
    while chat := CHAT.match(sentence):
        sentence = sentence[chat.end() :]
    return sentence[:1].upper() + sentence[1:]


def _first_words(parts: list[str]) -> str:
    """As many whole sentences as fit, with any quotation closed."""
    kept: list[str] = []
    for part in parts:
        if kept and len(kept) + len(part.split()) > MAX_WORDS:
            break
        kept += part.split()
    text = " ".join(kept[: MAX_WORDS * 2]) + (
        "…" if len(kept) > MAX_WORDS * 2 else "." if kept and kept[-1][-1].isalnum() else ""
    )
    if text.count('"') % 2:
        return text + '"' if re.search(r'"\w[^"]*$', text) else text.replace('"', "")
    return text

"""Taking the dice, rules and chatter out of a line, which leaves the story."""

import re

from companion.engine.state import State
from companion.memory.phrasing import WRAPPING_UP
from companion.memory.vocabulary import sentences
from companion.packs.pack import Pack

BANTER_CHARACTERS = 200
"""In a line this short, one sentence of real life means that the rest is real life too."""

# These three search text in lower case, which is several times as quick as ignoring case.
OUT_OF_CHARACTER = re.compile(
    r"\b(?:roll(?:s|ed|ing)?(?! (?:over|out|off|in|into|down|up|across|away|through|around|under|past|to a)\b)"
    r"|dice(?! game)|boxcars|snake eyes|d\d+|xp|hp|hit points?|(?:dis)?advantage(?! of)|plus (?:one|two|three|\d)"
    r"|minus|modifier|stats?|(?:on|an?|that['’]s) (?:six|seven|eight|nine|ten|eleven|twelve"
    r"|\d+)(?: (?:to nine|plus|or \w+))?(?=[.,!]|$)|hold (?:one|two|three|\d)|(?:pick|choose|ask) (?:one|two|three)"
    r"|(?:a|the|that|which|my|your) move(?=[.,!]|$)|tag(?:s|ged)?|playbook|(?:character|my|your) sheet|rules?book"
    r"|the rules|session|(?:last|next) week|new scene|initiative|saving throw|(?:points of|\d+) (?:\w+ )?damage"
    r"|make an? (?:\w+ ){1,2}check|bonus action|your turn|\w+ harm|spend (?:a|one|two|three)|my bonus"
    r"|(?:a|one|two) suppl(?:y|ies)(?! of)|npcs?|pcs?|gm|dm|where we (?:stop|end)|what do you do"
    r"|mark(?:ing)? (?:\w+ ){1,3}as)\b"
)
FACE = "(?:one|two|three|four|five|six|[1-6])"
FACES = re.compile(rf"\b{FACE}(?:,| and|, and)(?: a)? {FACE}(?=[.,!]|$)")
REAL_LIFE = re.compile(
    r"\b(?:pizza|snacks?|crisps|chips|takeaway|take-?out|leftovers|oven|microwave|fridge|kettle|coffee|soda|phone"
    r"|texted|bathroom|toilet|wi-?fi|laptop|microphone|e-?mail|online|podcast|movie|parking|traffic|bus|taxi"
    r"|babysitter|work tomorrow|at work|my (?:boss|wife|husband|kids?|car)|to get here|minute break|what time is it"
    r"|it['’]s (?:nearly |almost |gone )?\w+ (?:fifteen|twenty|thirty|forty)|(?:mon|tues|wednes|thurs|fri|satur)day"
    r"|weekend|sponsor\w*)\b"
)
NUMBER = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\d+)"
CLAUSE_END = r"(?=[.,!]|$| (?:too|as well|on)\b)"
SHOP_TALK = re.compile(
    # Hourglasses.
    rf"\b(?:hour ?glass\w*|{NUMBER} (?:out )?of (?:six|6){CLAUSE_END}|(?:up|on) (?:a|one|another) notch"
    rf"|(?:mov|tick|click)\w* (?:on|up|forward) (?:a step|{NUMBER}{CLAUSE_END})|goes up to {NUMBER}{CLAUSE_END}"
    # Dice and sheets.
    rf"|(?:extra|bonus|third|another) die|{NUMBER} or (?:better|worse|higher|lower)|makes (?:it )?{NUMBER}{CLAUSE_END}"
    rf"|(?:plus|get|add|lose|take) (?:your|the) (?:one|two){CLAUSE_END}|your pick|spend(?:ing)? (?:one|two|the supply)"
    r"|(?:written|goes) (?:down )?next to (?:his|her|their|your) name|you can (?:erase|cross off)|cross out"
    # Running the evening.
    r"|(?:gets? a|one|this|next|last|more) scene(?! of)|we['’]ll .{0,40}next time|in theory|school night|place to stop"
    r"|(?:it['’]s|it is|getting) (?!too)(?:\w+ )?late|(?:we['’]re out of|look at the) time|cliff-?hanger"
    r"|good game|thanks?(?: you)?,? (?:all|everyone|everybody|guys|folks|for (?:playing|coming))"
    rf"|(?:quarter|half) (?:past|to) {NUMBER}|(?:five|ten|twenty) (?:past|to) {NUMBER}{CLAUSE_END})\b"
    r"|^(?:advance|tick|just so you know)\b"
)
"""An LLM sees past these, so they are left out only where lines are quoted."""
LEADS_UP = re.compile(r"(?:,? and|;| [-–—]) (?:I think )?(?:that['’]s |that is |this is )?(?:a )?$", re.I)
CHAT = re.compile(
    r"^(?:\d+(?=,)|oh|ooh|ah|um|uh|hmm|hey|yeah|yes|yep|no|nope|okay|ok|right|all right|alright|well|so|sure|good"
    r"|great|fine|cool|nice)(?:[,.!]+\s*|$)",
    re.I,
)
FILLER = re.compile(r"(?:so|and(?= now| then| a | the )) ", re.I)


class TableTalk:
    def __init__(self, pack: Pack, state: State) -> None:
        terms = [*pack.move_table, *pack.rolling.labels.values(), *(stat.label for stat in pack.stats.values())]
        terms += [pc.player for pc in state.characters.values() if pc.player and pc.player != pc.name]
        terms += [*(track.label for track in pack.tracks.values()), *pack.details.values()]
        any_term = "|".join(map(re.escape, terms))
        # With its capital and in mid-sentence, "Sway" is the move and not the verb.
        self._jargon = re.compile(rf"(?<=[\w,] )(?:{any_term})\b|^(?:{any_term})[.,!]")

    def story_in(self, text: str) -> list[str]:
        """The sentences that are left."""
        if len(text) < BANTER_CHARACTERS and REAL_LIFE.search(text.lower()):
            return []
        return [each for each in map(_without_chat, sentences(text)) if self._is_story(each)]

    def quotable(self, text: str) -> list[str]:
        """Those of them that can stand in a recap as they were said."""
        return [each for each in self.story_in(text) if not SHOP_TALK.search(each.lower())]

    def _is_story(self, sentence: str) -> bool:
        small = sentence.lower()
        is_aside = any(each.search(small) for each in (OUT_OF_CHARACTER, FACES, REAL_LIFE))
        return any(map(str.isalpha, sentence)) and not is_aside and not self._jargon.search(sentence)


def before_wrapping_up(text: str) -> str:
    """Of "The door opens, and that's where we stop", the first clause. Of "It's late, so let's stop there", nothing."""
    if not (end := WRAPPING_UP.search(text)):
        return text
    *whole, clause = sentences(text[: end.start()] + "…")
    clause = clause.removesuffix("…")
    joint = LEADS_UP.search(clause)
    return " ".join([*whole, clause[: joint.start()] if joint else ""]).strip()


def _without_chat(sentence: str) -> str:
    while chat := CHAT.match(sentence) or FILLER.match(sentence):
        sentence = sentence[chat.end() :]
    return sentence[:1].upper() + sentence[1:]

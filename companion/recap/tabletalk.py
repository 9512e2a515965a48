"""Taking the dice, rules and chatter out of a line, which leaves the story."""

import re

from companion.engine.state import State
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

    def _is_story(self, sentence: str) -> bool:
        small = sentence.lower()
        is_aside = any(each.search(small) for each in (OUT_OF_CHARACTER, FACES, REAL_LIFE))
        return any(map(str.isalpha, sentence)) and not is_aside and not self._jargon.search(sentence)


def _without_chat(sentence: str) -> str:
    while chat := CHAT.match(sentence) or FILLER.match(sentence):
        sentence = sentence[chat.end() :]
    return sentence[:1].upper() + sentence[1:]

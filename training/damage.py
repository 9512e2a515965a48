"""Making one show's tidy transcript look like any table through a speech recogniser."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from companion.hearing.sounds import sound_of

CAPITALISED = re.compile(r"\b[A-Z][a-z]{2,}\b")
PAUSE = re.compile(r", | (?=(?:and|but|because|so|while|when) )")
WORD = re.compile(r"\b[a-z]{3,}\b")
FIRST_PERSON = re.compile(r"\bI ([a-z]+)\b")
OPENERS = ("Okay,", "Um,", "So", "Yeah, so", "Right,", "Uh,", "All right.", "Oh,", "Yeah.", "Well,", "And then", "Hmm.")
FILLERS = ("uh,", "um,", "like,", "you know,", "just", "kind of", "sort of", "I guess,")
SYLLABLES = re.findall(
    r"\w+", "ba ren ka lo mi dor sa vin el ha tor is un gre wyn pe ra ul ne ith os ma ri an bel cor fa jo"
)
# One game's jargon and one table's habits, beside how other tables say the same.
REWORDINGS = {
    r"(?:(?:make|do|roll|run) )?(?:an? )?insight(?: check)?(?: on)?": ("get a read on", "size up", "study", "read"),
    r"(?:make|do|roll|run) an? (?:perception|investigation)(?: check)?": ("look around", "search", "take a close look"),
    r"(?:make|do|roll|try) an? (?:nature|arcana|history|religion) (?:check|roll)": ("think back", "recall what I know"),
    r"(?<=to )stealth|(?<=I )stealth|(?<=we )stealth": ("sneak", "creep", "slip"),
    r"I'm going to|I'm gonna": ("I'm gonna", "I", "I'll", "I want to", "I think I'm gonna", "I think I", "I try to"),
    r"I would like to|I'd like to|I want to": ("I wanna", "I", "can I", "I'm gonna", "let me"),
}


def _names_in(everything: str, plain: Counter[str]) -> set[str]:
    """Words that are capitalised in mid-sentence and seldom otherwise."""
    capitalised = Counter(re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b", everything))
    return {word for word, count in capitalised.items() if count >= 2 and plain[word.lower()] < count * 0.15}


class Damage:
    def __init__(self, texts: Sequence[str], chance: random.Random) -> None:
        everything = " ".join(texts)
        self._words = Counter(WORD.findall(everything))
        self._names = _names_in(everything, self._words)
        self._stand_ins = sorted(self._names)
        self._alike: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._words):
            self._alike[sound_of(word)[-1]].append(word)
        self._chance = chance
        self._rewordings = [(re.compile(rf"\b(?:{old})\b", re.I), new) for old, new in REWORDINGS.items()]

    def apply(self, text: str, before: Sequence[str]) -> tuple[str, list[str]]:
        """A line and its context, with the same names changed in both."""
        renamed: dict[str, str] = {}

        def rename(word: re.Match[str]) -> str:
            return renamed.setdefault(word[0], self._name()) if word[0] in self._names else word[0]

        lines = [*before, self._reword(text)]
        if self._happens(0.8):
            lines = [CAPITALISED.sub(rename, line) for line in lines]
        if self._happens(0.2):
            lines[-1] = self._hesitate(lines[-1])
        if self._happens(0.3):
            lines = [self._mishear(line) for line in lines]
        return lines[-1], lines[:-1]

    def _happens(self, probability: float) -> bool:
        return self._chance.random() < probability

    def _name(self) -> str:
        if self._happens(0.5):
            return self._chance.choice(self._stand_ins)
        return "".join(self._chance.choices(SYLLABLES, k=self._chance.randint(2, 3))).title()

    def _reword(self, text: str) -> str:
        for old, new in self._rewordings:
            if self._happens(0.4):
                text = old.sub(self._chance.choice(new), text)
        return text

    def _hesitate(self, text: str) -> str:
        words = text.split() or [""]
        at = self._chance.randrange(len(words))
        words.insert(at, words[at] if self._happens(0.3) else self._chance.choice(FILLERS))
        return " ".join([self._chance.choice(OPENERS), *words] if self._happens(0.6) else words)

    def _mishear(self, text: str) -> str:
        """A pause becomes a full stop, or punctuation is lost. A word here and there is lost or taken for another."""
        if self._happens(0.5):
            text = PAUSE.sub(lambda pause: ". " if self._happens(0.5) else pause[0], text)
        else:
            text = re.sub(self._chance.choice((r"--|[,!:;]", r"--|[.,!:;]", r"--|[.,!?:;]")), " ", text)
        text = FIRST_PERSON.sub(self._mishear_verb, WORD.sub(self._mishear_word, text))
        return " ".join(word for word in text.split() if not self._happens(0.02))

    def _mishear_word(self, word: re.Match[str]) -> str:
        return self._chance.choice(self._alike[sound_of(word[0])[-1]] or [word[0]]) if self._happens(0.08) else word[0]

    def _mishear_verb(self, said: re.Match[str]) -> str:
        """In a room, "I grab the" and "I grabbed the" sound the same."""
        verb = said[1]
        past = [each for each in (f"{verb}ed", f"{verb}d", f"{verb}{verb[-1]}ed") if each in self._words]
        return self._chance.choice([f"I'd {verb}", *(f"I {each}" for each in past)]) if self._happens(0.15) else said[0]

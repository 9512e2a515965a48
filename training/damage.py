"""Making one show's tidy transcript look like any table through a speech recogniser."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence

CAPITALISED = re.compile(r"\b[A-Z][a-z]{2,}\b")
SENTENCE_END = re.compile(r"(?<=[.?!]) +")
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


def names_in(texts: Iterable[str]) -> set[str]:
    """Words that are capitalised in mid-sentence and seldom otherwise."""
    everything = " ".join(texts)
    capitalised = Counter(re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}\b", everything))
    plain = Counter(re.findall(r"\b[a-z]{3,}\b", everything))
    return {word for word, count in capitalised.items() if count >= 2 and plain[word.lower()] < count * 0.15}


class Damage:
    def __init__(self, names: set[str], chance: random.Random) -> None:
        self._names = names
        self._stand_ins = sorted(names)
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
        if self._happens(0.2):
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
        """Punctuation goes astray, and a word here and there is lost or misspelt."""
        marks = self._chance.choice((r"--|[!:;]", r"--|[,!:;]", r"--|[.,!:;]", r"--|[.,!?:;]"))
        heard = []
        for word in re.sub(marks, " ", text).split():
            if len(word) > 3 and self._happens(0.04):
                at = self._chance.randrange(1, len(word))
                word = word[:at] + self._chance.choice(("", *"aeioutsn")) + word[at + 1 :]
            if not self._happens(0.03):
                heard.append(word)
        return " ".join(heard)

"""The words of a search that are worth looking for."""

import re

import numpy as np
from numpy.typing import NDArray

from companion.engine.mentions import who_is
from companion.engine.state import State
from companion.ledger import queries
from companion.ledger.store import Store
from companion.memory.vocabulary import is_ordinary, proper_names, rarity_bits, stem, stems
from companion.names import words

MAX_TERMS = 5
TERM_BITS = 7
MENTIONS_READ = 5000
LINES_SINCE_A_NAME = 20
LINES_UNTIL_A_NAME = 4
WITHOUT_THE_NAME = 0.4
NEARBY_SHARE = 0.85
NAME_BITS = 9
"""Rare as a name is in talk at large, in its own campaign it is a common word."""

QUESTION = re.compile(
    r"^(?:who|what|when|where|which|why|how)\w* (?:(?:did|do|does|was|were|is|are|have|has) )?(?:we |i |you )?", re.I
)
# What a game master most often looks back for, in the words that a table uses for it.
ALIKE = [
    {"promise", "swear", "swore", "sworn", "vow", "oath", "pledge", "word"},
    {"owe", "debt", "favour", "favor"},
    {"deal", "bargain"},
    {"steal", "stole", "stolen", "theft", "rob"},
    {"kill", "murder", "slay", "slew", "slain"},
    {"die", "died", "dead", "death"},
    {"buy", "bought"},
    {"sell", "sold"},
    {"pay", "paid"},
    {"give", "gave", "given"},
    {"hide", "hid", "hidden"},
    {"meet", "met"},
    {"fight", "fought"},
]

Ids = NDArray[np.int64]


class Terms:
    def __init__(self, query: str, state: State, store: Store) -> None:
        said = sorted(dict.fromkeys(filter(None, words(query))), key=rarity_bits, reverse=True)
        said = ([word for word in said if rarity_bits(word) >= TERM_BITS] or said)[:MAX_TERMS]
        self.spellings = {word: [word, *_other_names(word, state), *_alike(word)] for word in said}
        """A known name stands for its aliases too."""
        capitalised = words(" ".join(proper_names(query)))
        self.names = [word for word in said if who_is(word, state) or (word in capitalised and not is_ordinary(word))]
        self.gist = " ".join(
            part for part in QUESTION.sub("", query).split() if set(words(part)).isdisjoint(self.names)
        )
        """The query without its question words, and without its names, which the encoder would take by spelling."""
        self._stems = {word: set(map(stem, spellings)) for word, spellings in self.spellings.items()}
        self._bits = {word: NAME_BITS if word in self.names else rarity_bits(word) for word in said}
        named = [spelling for word in self.names for spelling in self.spellings[word]]
        self._total_bits = sum(self._bits.values())
        self._mentions = np.sort(queries.ids_matching(store, [named], MENTIONS_READ) if named else [])

    def share(self, text: str, line_id: int | None = None) -> float:
        """How much of the query a text holds, up to 1. Rare words count for more, and a missing name against it.

        A promise to someone seldom has their name in it, so a name that was said just before or after counts too.
        """
        held = stems(text)
        found = [word for word, any_of in self._stems.items() if not held.isdisjoint(any_of)]
        share = sum(self._bits[word] for word in found) / self._total_bits
        if not self.names or not set(found).isdisjoint(self.names):
            return share
        if line_id and self.near_a_name(np.array([line_id]))[0]:
            return share + NEARBY_SHARE * NAME_BITS / self._total_bits
        return share - WITHOUT_THE_NAME

    def near_a_name(self, line_ids: Ids) -> NDArray[np.bool_]:
        before, after = np.searchsorted(
            self._mentions, [line_ids - LINES_SINCE_A_NAME, line_ids + LINES_UNTIL_A_NAME + 1]
        )
        return np.greater(after, before)  # type: ignore[no-any-return]


def _alike(word: str) -> list[str]:
    return [each for group in ALIKE if stem(word) in map(stem, group) for each in sorted(group)]


def _other_names(word: str, state: State) -> list[str]:
    """Only the rarest word of each, as "the" or "old" would match anywhere."""
    known = who_is(word, state)
    spellings = map(words, (known.name, *known.aliases) if known else ())
    return [max(spelling, key=rarity_bits) for spelling in spellings if spelling and word not in spelling]

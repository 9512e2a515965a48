"""The words of a search that are worth looking for."""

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
NEARBY_LINES = 6
NEARBY_SHARE = 0.85
NAME_BITS = 9
"""Rare as a name is in talk at large, in its own campaign it is a common word."""

Ids = NDArray[np.int64]


class Terms:
    def __init__(self, query: str, state: State, store: Store) -> None:
        said = sorted(dict.fromkeys(filter(None, words(query))), key=rarity_bits, reverse=True)
        said = ([word for word in said if rarity_bits(word) >= TERM_BITS] or said)[:MAX_TERMS]
        self.spellings = {word: [word, *_other_names(word, state)] for word in said}
        """A known name stands for its aliases too."""
        capitalised = words(" ".join(proper_names(query)))
        self.names = [word for word in said if who_is(word, state) or (word in capitalised and not is_ordinary(word))]
        self.gist = " ".join(part for part in query.split() if set(words(part)).isdisjoint(self.names))
        """The query without its names. A name has no meaning to the encoder, which would go by its spelling."""
        self._stems = {word: set(map(stem, spellings)) for word, spellings in self.spellings.items()}
        self._bits = {word: NAME_BITS if word in self.names else rarity_bits(word) for word in said}
        named = [spelling for word in self.names for spelling in self.spellings[word]]
        self._mentions = np.sort(queries.ids_matching(store, [named], MENTIONS_READ) if named else [])

    def share(self, text: str, line_id: int | None = None) -> float:
        """How much of the query a text holds, from 0 to 1. Rare words count for more.

        A promise to someone seldom has their name in it, so a name that was said just before or after counts too.
        """
        held = stems(text)
        found = [word for word, any_of in self._stems.items() if not held.isdisjoint(any_of)]
        bits: float = sum(self._bits[word] for word in found)
        if line_id and set(found).isdisjoint(self.names) and self.near_a_name(np.array([line_id]))[0]:
            bits += NEARBY_SHARE * NAME_BITS
        return bits / sum(self._bits.values())

    def near_a_name(self, line_ids: Ids) -> NDArray[np.bool_]:
        before, after = np.searchsorted(self._mentions, [line_ids - NEARBY_LINES, line_ids + NEARBY_LINES + 1])
        return np.greater(after, before)  # type: ignore[no-any-return]


def _other_names(word: str, state: State) -> list[str]:
    """Only the rarest word of each, as "the" or "old" would match anywhere."""
    known = who_is(word, state)
    spellings = map(words, (known.name, *known.aliases) if known else ())
    return [max(spelling, key=rarity_bits) for spelling in spellings if spelling and word not in spelling]

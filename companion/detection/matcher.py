"""How likely each move is for one line: the network, then homebrew examples, then the table's habits."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from companion.detection.learning import Habits
from companion.detection.network import Reading, shipped_network
from companion.detection.resemblance import Resemblance
from companion.models.sentences import SentenceEncoder, Vectors
from companion.names import key
from companion.packs.examples import load_examples
from companion.packs.moves import Move
from companion.packs.pack import Pack

UNHEARD_OF = -20.0
SPECIFIC_WINS = 1.0
"""The lead in log-odds that a general move needs over a special case of it, and a last resort over any other."""
CLASS_MOVES_RARER = 1.0
"""In log-odds. A class move is made less often than a common one, but has as many examples."""
LIKE_AN_OPTION = 0.4
"""The cosine from which a line is an option of a move in the player's own words."""


class Match(NamedTuple):
    moves: tuple[str, ...]
    """From the likeliest."""
    confidence: float
    """The chance that the line triggers something."""
    narrated: bool
    """It sounds like the game master."""


class Matcher:
    def __init__(self, pack: Pack, encoder: SentenceEncoder) -> None:
        self._pack = pack
        self._network = shipped_network()
        self._classes = self._network.contents.classes(pack.id)
        self._encoder = encoder
        self._resemblance = Resemblance(self._encoder, pack, load_examples(pack), self._network.contents)
        self._options: dict[str, Vectors] = {}
        self.habits = Habits(self._encoder, self._untaught_odds)

    def match(self, text: str, before: Sequence[str], moves: Sequence[Move], hints: Mapping[str, float]) -> Match:
        """`hints` are added to the log-odds of the moves that they name."""
        reading, odds = self._read(text, before, moves)
        shifts = self.habits.shifts(text)
        odds = {name: each + shifts.get(name, 0) + hints.get(name, 0) for name, each in odds.items()}
        confidence = 1 - float(np.exp(-np.logaddexp.reduce([0, *odds.values()])))
        rarer = {move.name for move in moves if move.class_name and key(move.name) in self._classes}
        odds = {name: each - CLASS_MOVES_RARER * (name in rarer) for name, each in odds.items()}
        return Match(_specific_first(odds, moves), confidence, reading.narrates > 0)

    def is_option_of(self, move: Move, text: str) -> bool:
        if move.name not in self._options:
            labels = [option.label for each in move.lists.values() for option in each.values()]
            self._options[move.name] = self._encoder.embed(labels)
        return bool((self._options[move.name] @ self._encoder.embed([text])[0] > LIKE_AN_OPTION).any())

    def _read(self, text: str, before: Sequence[str], moves: Sequence[Move]) -> tuple[Reading, dict[str, float]]:
        reading = self._network.read(text, before)
        (vector,) = self._encoder.embed([text])
        on_topic = self._network.on_topic(vector)
        fitted = {move: reading.moves[each] + on_topic[each] for move, each in self._classes.items()}
        odds = {move.name: fitted.get(key(move.name), UNHEARD_OF) for move in moves}
        # A resemblance is weighed against every other reading, so that homebrew can win over a common move.
        everything_else = np.logaddexp.reduce([0, *odds.values()])
        for name in self._resemblance.covers(odds):
            odds[name] = max(odds[name], everything_else + self._resemblance.odds(name, vector, reading.declares))
        return reading, odds

    def _untaught_odds(self, text: str, name: str) -> float:
        move = self._pack.find(name)
        common = [each for each in self._pack.moves_of(()) if each.spoken]
        return self._read(text, (), [*common, move])[1][move.name] if isinstance(move, Move) else UNHEARD_OF


def _specific_first(odds: Mapping[str, float], moves: Sequence[Move]) -> tuple[str, ...]:
    best = key(max(odds, key=odds.__getitem__, default=""))
    last_resort = any(move.last_resort and key(move.name) == best for move in moves)
    special = {m.name for m in moves if best in map(key, m.special_case_of) or (last_resort and not m.last_resort)}
    return tuple(sorted(odds, key=lambda name: -odds[name] - SPECIFIC_WINS * (name in special)))

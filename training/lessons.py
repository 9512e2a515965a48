"""Which rows each epoch holds, and how each is worded this time."""

import random
from collections.abc import Sequence

import numpy as np
import recipe
from damage import Damage
from rows import Row

CHATTER_CHARACTERS = 60

Text = tuple[str, Sequence[str]]


class Lessons:
    def __init__(self, rows: list[Row], quiet_share: float, seed: int) -> None:
        self._rows = rows
        self._chance, self._draws = random.Random(seed), np.random.default_rng(seed)
        self._damage = Damage([row.text for row in rows], self._chance)
        repeats = np.array([_repeats(row) for row in rows])
        self._always = np.repeat(np.arange(len(rows)), repeats)
        self._quiet = np.flatnonzero(repeats == 0)
        self._quiet_count = int(len(self._quiet) * quiet_share)
        self._unseen = np.ones(len(rows))
        self._backdrops = [row.before for row in rows if row.before]
        self._chatter = [rows[at].text for at in self._quiet if len(rows[at].text) < CHATTER_CHARACTERS]
        self.steps = (len(self._always) + self._quiet_count) // recipe.BATCH

    def epoch(self, losses: np.ndarray) -> np.ndarray:
        """Batches of row numbers. Ordinary lines are sampled, favouring the unseen and those taken for moves."""
        odds = (1 + 3 * self._unseen + recipe.MINING * losses.clip(0, 1))[self._quiet]
        quiet = self._draws.choice(self._quiet, self._quiet_count, replace=False, p=odds / odds.sum())
        self._unseen[quiet] = 0
        drawn = self._draws.permutation(np.concatenate([self._always, quiet]))
        return drawn[: self.steps * recipe.BATCH].reshape(self.steps, -1)

    def text(self, at: int) -> Text:
        text, before, chance = self._rows[at].text, self._rows[at].before, self._chance
        # An example has no talk before it and borrows some. So do a few other lines, or that would give examples away.
        if not before or chance.random() < recipe.CONTEXT_SWAPPED:
            before = chance.choice(self._backdrops)
        if chance.random() < recipe.RUN_ON:
            text = " ".join(chance.sample([text, chance.choice(self._chatter)], 2))
        return self._damage.apply(text, before if chance.random() < recipe.CONTEXT_KEPT else ())


def _repeats(row: Row) -> int:
    labels = row.labels.values()
    if any(label.move for label in labels):
        return recipe.MOVE_REPEATS
    return int(row.source != "real" or any(label.also for label in labels))

"""The numbers that a fit depends on."""

from dataclasses import dataclass

ENCODER = "intfloat/e5-small-v2"
FROZEN_LAYERS = 4
HELD_OUT_EVERY = 8
"""One real episode in so many is kept back, for choosing thresholds."""

BATCH = 64
HEAD_RATE = 1e-3
WARM_UP = 0.06
CUE_WEIGHT = 0.4

MOVE_REPEATS = 2
MINING = 100
"""How much likelier an ordinary line is to be drawn when the network last took it for a move."""
CONTEXT_KEPT = 0.6
CONTEXT_SWAPPED = 0.1
RUN_ON = 0.1

# What an answer is worth, where the label's own is worth 1.
ALSO_WORTH = 0.5
NEARBY_WORTH = 0.3
BORDERLINE_SILENCE_WORTH = 0.5

CLASS_MOVES_HELD = 0.35
PACK_WEIGHTS = {"fantasy-world": 1.0, "dungeon-world": 0.5}
OTHER_PACK_WEIGHT = 0.2


@dataclass(frozen=True)
class Stage:
    epochs: int
    rate: float
    quiet_share: float
    """Of the real lines that are no move, the share drawn in an epoch."""


LISTENING = Stage(epochs=3, rate=1e-4, quiet_share=0.17)
"""Real talk alone: is anyone declaring anything?"""
NAMING = Stage(epochs=4, rate=9e-5, quiet_share=0.12)
"""Everything: which move of which game is it?"""
ONWARD = Stage(epochs=2, rate=7e-5, quiet_share=0.12)
"""Everything, from the shipped weights."""

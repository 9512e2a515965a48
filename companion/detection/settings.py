"""The `[detection]` table of the configuration."""

from typing import Literal

from companion.values import Value

Sensitivity = Literal["quiet", "normal", "eager"]


class Level(Value):
    """What a sensitivity costs, as measured on real talk (docs/detection.md)."""

    threshold: float
    """The confidence at which a card goes up."""
    cards_per_hour: int
    false_cards_per_hour: int


LEVELS: dict[Sensitivity, Level] = {
    "quiet": Level(threshold=0.99, cards_per_hour=17, false_cards_per_hour=3),
    "normal": Level(threshold=0.948, cards_per_hour=24, false_cards_per_hour=6),
    "eager": Level(threshold=0.81, cards_per_hour=35, false_cards_per_hour=12),
}


class DetectionSettings(Value):
    sensitivity: Sensitivity = "normal"
    """How readily a move card goes up: "quiet", "normal" or "eager". More moves are found, and more cards are false."""
    learn: bool = True
    """Adapt to the cards that this campaign's World accepts, swaps and dismisses."""

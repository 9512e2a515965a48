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
    "quiet": Level(threshold=0.992, cards_per_hour=13, false_cards_per_hour=2),
    "normal": Level(threshold=0.968, cards_per_hour=20, false_cards_per_hour=4),
    "eager": Level(threshold=0.865, cards_per_hour=30, false_cards_per_hour=10),
}


class DetectionSettings(Value):
    sensitivity: Sensitivity = "normal"
    """How readily a move card goes up: "quiet", "normal" or "eager". More moves are found, and more cards are false."""
    learn: bool = True
    """Adapt to the cards that this campaign's World accepts, swaps and dismisses."""

"""What the network is fitted on."""

from dataclasses import dataclass, field
from typing import Literal


def class_of(pack: str, move: str) -> str:
    return f"{pack}/{move}" if move else ""


@dataclass(frozen=True)
class Label:
    """What a line is in one game."""

    move: str | None = None
    """A clear trigger."""
    also: tuple[str, ...] = ()
    """Other acceptable moves. With no `move`, a card is neither needed nor wrong."""
    nearby: tuple[str, ...] = ()
    """The moves of the lines around it, for which a card here would be early or late but not false."""
    general: tuple[str, ...] = ()
    """The common moves that it may be at a table where nobody holds `move`."""
    class_move_worth: float = 0
    """Above 0 for a line labelled without class moves in mind, which may trigger one all the same."""

    @property
    def borderline(self) -> bool:
        return bool(self.also) and not self.move


@dataclass(frozen=True)
class Row:
    text: str
    source: Literal["real", "written"]
    labels: dict[str, Label]
    """By pack. A pack that is left out learns nothing from the row."""
    before: tuple[str, ...] = ()
    cues: dict[str, bool] = field(default_factory=dict)
    """Side tasks, such as whether the game master is speaking, where the answer is known."""


@dataclass(frozen=True)
class Game:
    """The keys of a pack's moves that talk can trigger."""

    common: tuple[str, ...]
    special: tuple[str, ...] = ()


@dataclass(frozen=True)
class Corpus:
    games: dict[str, Game]
    rows: list[Row]

    @property
    def cues(self) -> list[str]:
        return sorted({cue for row in self.rows for cue in row.cues})

    @property
    def moves(self) -> list[str]:
        """The network's classes, as pack/move. The first, blank, is no move."""
        return ["", *(class_of(pack, move) for pack, game in self.games.items() for move in game.common + game.special)]

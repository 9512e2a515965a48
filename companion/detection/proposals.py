"""What the talk suggests. Nothing changes until the World accepts it."""

from typing import Literal

from companion.engine.commands import Command
from companion.values import Value

Withdrawn = Literal["move", "tag", "note", "advance", "last"]
"""A kind of card, or whichever came last."""


class Proposal(Value):
    line: int
    """The id of the line that gave rise to it."""
    command: Command
    """What accepting it does: StartMove for a move card, Roll, AddTag, AddNote, AdvanceHourglass and so on."""
    source: Literal["matcher", "phrase", "llm"] = "phrase"
    confidence: float = 1
    alternatives: tuple[str, ...] = ()
    """For a move: the next likeliest moves, to swap to."""
    riders: tuple[str, ...] = ()
    """For a move: the actor's moves that ride on it."""
    by_name: bool = False
    """For a move: asked for by name, so the action has still to be described."""
    replaces: int | None = None
    """For a move: the line whose card was raised before the speaker had finished, and is superseded by this."""
    unsure: bool = False
    """For a total: it is unclear whether the stat was added."""
    corrects: bool = False
    """For dice: worded as putting right the last that were given."""


class Detection(Value):
    """All that one line gives, with no LLM."""

    proposals: tuple[Proposal, ...] = ()
    withdraws: Withdrawn | None = None
    """What the speaker takes back."""
    shortlist: tuple[str, ...] = ()
    """The likeliest moves, when the line is worth an LLM's time; otherwise empty."""

"""What an LLM made of one line, and how far it is believed."""

from typing import Literal

from companion.detection.proposals import Proposal
from companion.values import Value

Trust = Literal["none", "adds", "overrules"]
"""`adds`: it may put up cards of its own. `overrules`: it may also change and withdraw the matcher's."""


class Opinion(Value):
    line: int
    move: Proposal | None = None
    no_move: bool = False
    """It said so outright, which is more than proposing none."""
    bookkeeping: tuple[Proposal, ...] = ()
    """Tags, notes and Hourglass advances."""
    seconds: float = 0
    tokens: int = 0
    """Of the request and the answer, as the server counts them; 0 when it does not."""
    served_by: str = ""

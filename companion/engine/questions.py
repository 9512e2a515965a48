"""The one shape in which every move of every game asks for something."""

from typing import Literal

from companion.engine.commands import StartMove
from companion.engine.progress import Beat, Term
from companion.engine.state import Edge
from companion.packs.terms import Tier
from companion.values import Value


class Choice(Value):
    """An option to pick, or a switch on a roll."""

    key: str
    label: str
    cost: str = ""
    """Such as "2 XP"."""
    enabled: bool = True
    why_not: str = ""
    picked: int = 0
    """How many times it is on now, or in the default answer."""
    most: int = 1
    """How many times it can be picked."""
    group: str | None = None
    """Picking it drops the others of its group."""
    minor: bool = False
    """Seldom wanted, so it can be folded away."""


class RollPreview(Value):
    dice: int = 2
    """How many to throw. With three, the two that count will also do."""
    sides: int = 6
    terms: tuple[Term, ...] = ()
    modifier: int = 0
    """The sum of the terms."""
    edge: Edge | None = None
    edges: tuple[Term, ...] = ()
    """Where the edge comes from: +1 for each Advantage and -1 for each Disadvantage."""
    outcomes: dict[Tier, str] = {}


class Prompt(Value):
    """`roll` takes a Roll, or an Answer that sets its switches; the other kinds take an Answer."""

    kind: Literal["roll", "choose", "text", "number"]
    text: str
    id: int = 0
    """Of the move under way."""
    move: str = ""
    actor: str | None = None
    target: str | None = None
    asked: str = ""
    """A name, the game master's title, or "Everyone"."""
    secret: bool = False
    options: tuple[Choice, ...] = ()
    least: int = 0
    most: int = 0
    """The bounds on how many picks, or on the number."""
    number: int = 0
    """The number offered."""
    accepts_text: bool = False
    """Words will do in place of a pick."""
    roll: RollPreview | None = None
    story: tuple[Beat, ...] = ()
    """What has happened in the move so far."""


class Offer(Value):
    """Something that a PC's moves let them do now, such as spending hold."""

    label: str
    cost: str = ""
    command: StartMove

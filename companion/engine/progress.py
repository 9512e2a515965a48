"""A move that is under way: what has happened in it, and what is left to do."""

from companion.packs.terms import Tier
from companion.values import Value


class Term(Value):
    """One item of a roll's sum."""

    label: str
    amount: int


class Scope(Value):
    """What one move has learnt so far. A move that calls another opens a new scope."""

    move: str
    via: tuple[str, ...] = ()
    """The moves that called it."""
    values: dict[str, int] = {}
    texts: dict[str, str] = {}
    tier: Tier | None = None
    stat: str | None = None


class Frame(Value):
    """A place in a list of steps."""

    source: str
    """The move that the steps are written in; empty for the game's own."""
    path: str
    index: int = 0
    scope: int = 0
    actor: str | None = None
    target: str | None = None
    holder: str | None = None
    """Whose move the steps are, when they are a hook's."""
    left: tuple[str, ...] | None = None
    """Who has yet to take a turn at this step."""


class Progress(Value):
    frames: tuple[Frame, ...] = ()
    """A stack: the last is waiting for an answer."""
    scopes: tuple[Scope, ...] = ()
    shared: dict[str, int] = {}
    switched: dict[str, int] = {}
    """The switches of the coming roll that were set by hand."""
    modifiers: tuple[Term, ...] = ()
    digests: dict[str, int] = {}
    """Of the rules that the frames point into, which shows when they have been edited since."""


class Beat(Value):
    """One thing that happened in a move."""

    kind: str
    text: str
    secret: bool = False


class Checkpoint(Value):
    """How a move stood as the dice landed, so that the roll can be changed."""

    id: int
    progress: Progress
    faces: tuple[int, ...]
    declared_total: int | None
    changes: int
    beats: int

"""A campaign at one moment: the fold of its events."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from companion.values import Value

HOURGLASS_POSITIONS = 6

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10_000)]
Edge = Literal["advantage", "disadvantage"]
NoteStatus = Literal["open", "paid off", "dropped"]


class Mark(Value):
    """One mark of Advantage or Disadvantage."""

    id: int
    edge: Edge
    source: str = ""
    condition: str | None = None
    """The rolls it waits for, when not simply the next."""
    ongoing: bool = False
    until: str | None = None


class Character(Value):
    """A player's character."""

    name: Name
    player: str | None = None
    class_name: str | None = Field(default=None, alias="class")
    aliases: tuple[Name, ...] = ()
    stats: dict[str, int] = {}
    tracks: dict[str, int] = {}
    """XP, HP, Supplies and whatever else the pack counts, by the pack's keys."""
    moves: tuple[str, ...] = ()
    """The moves held besides the common ones, spelt as in the pack."""
    tags: tuple[Name, ...] = ()
    marks: tuple[Mark, ...] = ()
    holds: dict[str, int] = {}
    """By the name of the move that gave them."""
    harm: tuple[str, ...] = ()
    """The keys of the marked harm boxes."""
    details: dict[str, Text] = {}
    """Blood, Kin, Issue, Doubt and the like, by the pack's keys."""


class Entity(Value):
    """Someone or something of the World's."""

    name: Name
    kind: Literal["npc", "place", "thing"] = "npc"
    aliases: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    description: Text = ""
    secret: bool = False
    """Even the name is kept from the players."""


class Agent(Value):
    """A force in the world that wants something."""

    name: Name
    description: Text = ""
    type: str = ""
    impulse: Text = ""
    cast: tuple[Name, ...] = ()
    connections: tuple[Name, ...] = ()
    fate: tuple[Text, ...] = ()
    place: tuple[float, float] | None = None
    """On the Agents Map: x and y from -1 to 1, with the party at the centre."""


class Hourglass(Value):
    name: Name
    agent: Name | None = None
    steps: tuple[Text, ...] = ("",) * HOURGLASS_POSITIONS
    """The event at each position; any may be blank."""
    position: int = 0
    """0 before the first event; complete at the last."""
    session: int = 0
    """When it was last touched."""


class Note(Value):
    id: int
    text: Text
    about: tuple[Name, ...] = ()
    """The PCs and entities in it."""
    status: NoteStatus = "open"
    confirmed: bool = True
    """False for one caught from the talk that the World has not reviewed."""
    move: str | None = None
    """The move that made the World take it."""
    line: int | None = None
    session: int = 0


class DueReaction(Value):
    """A Reaction that the World has been granted and has not made."""

    id: int
    actor: str | None = None
    move: str | None = None
    manner: Literal["open", "closed", "either"] = "either"
    allowed: tuple[str, ...] = ()


class State(Value):
    """Collections are keyed by `names.key` of the name, or by id."""

    rules: str
    session: int = 0
    """0 until the first session starts."""
    session_ended: bool = False
    scene: int = 0
    """Rises through the campaign."""
    characters: dict[str, Character] = {}
    entities: dict[str, Entity] = {}
    agents: dict[str, Agent] = {}
    hourglasses: dict[str, Hourglass] = {}
    notes: dict[int, Note] = {}
    reactions: tuple[DueReaction, ...] = ()
    next_id: int = 1

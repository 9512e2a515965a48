"""A campaign at one moment: the fold of its events."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from companion.engine.progress import Beat, Checkpoint, Progress
from companion.values import Value

HOURGLASS_POSITIONS = 6
MAX_NAME_CHARACTERS = 200
MAX_TEXT_CHARACTERS = 10_000
ENDINGS = {"scene": "the scene ends", "session": "the session ends"}

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_CHARACTERS)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT_CHARACTERS)]
Edge = Literal["advantage", "disadvantage"]
NoteStatus = Literal["open", "paid off", "dropped"]


class Mark(Value):
    """One mark of Advantage or Disadvantage, or something else that waits for a roll, such as +1 forward."""

    id: int
    edge: Edge | None = None
    bonus: int = 0
    source: str = ""
    condition: str | None = None
    """The rolls it waits for, when not simply the next."""
    moves: tuple[str, ...] = ()
    """The only moves that it fits."""
    also: tuple[str, ...] = ()
    """Moves that it counts in although other marks do not."""
    against: str | None = None
    """The target that it fits."""
    ongoing: bool = False
    until: str | None = None

    @property
    def label(self) -> str:
        what = self.edge.capitalize() if self.edge else f"{self.bonus:+}" if self.bonus else self.source
        parts = [
            f"ongoing {what}" if self.ongoing else what,
            self.moves and f"to {' or '.join(self.moves)}",
            self.against and f"against {self.against}",
            self.condition,
            self.until and f"until {ENDINGS.get(self.until, self.until)}",
        ]
        return " ".join(part for part in parts if isinstance(part, str) and part)


class Sheet(Value):
    """What is kept on anyone, a player's or the World's."""

    name: Name
    aliases: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    marks: tuple[Mark, ...] = ()
    harm: tuple[str, ...] = ()
    """The keys of the marked harm boxes."""
    counts: dict[str, int] = {}
    """What moves have to remember, such as a once-a-session use or healing so far."""
    expiry: dict[str, str] = {}
    """When things end, by part and key: {"tags/slow": "scene"}."""


class Character(Sheet):
    """A player's character."""

    player: str | None = None
    class_name: str | None = Field(default=None, alias="class")
    stats: dict[str, int] = {}
    tracks: dict[str, int] = {}
    """XP, HP, Supplies and whatever else the pack counts, by the pack's keys."""
    moves: tuple[str, ...] = ()
    """The moves held besides the common ones, spelt as in the pack."""
    holds: dict[str, int] = {}
    """By the name of the move that gave them."""
    details: dict[str, Text] = {}
    """Blood, Kin, Issue, Doubt and the like, by the pack's keys; a move's choices, by their own headings."""


class Entity(Sheet):
    """Someone or something of the World's."""

    kind: Literal["npc", "place", "thing"] = "npc"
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

    @property
    def running(self) -> bool:
        return self.position < len(self.steps)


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


class Change(Value):
    """Something that a move did, with what it takes to reverse it. None stands for absent."""

    part: str
    """A field of a sheet, or `note`, `reaction`, `entity`, `agent` or `hourglass`."""
    who: str = ""
    key: str = ""
    before: int | str | Mark | Hourglass | Agent | None = None
    after: int | str | None = None
    until: str | None = None
    """When it would have ended, before the change."""


class Procedure(Value):
    """A move from its start to its end."""

    id: int
    move: str
    actor: str | None = None
    target: str | None = None
    words: Text = ""
    line: int | None = None
    aside: bool = False
    """Left hanging for another move; it asks nothing until it is resumed."""
    progress: Progress = Field(default_factory=Progress)
    story: tuple[Beat, ...] = ()
    changes: tuple[Change, ...] = ()
    rolled: Checkpoint | None = None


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
    removed_secrets: tuple[str, ...] = ()
    """The names and aliases of the secret entities that this session removed, which moves and tags may still hold."""
    agents: dict[str, Agent] = {}
    hourglasses: dict[str, Hourglass] = {}
    notes: dict[int, Note] = {}
    reactions: tuple[DueReaction, ...] = ()
    procedures: tuple[Procedure, ...] = ()
    """The unfinished moves, oldest first."""
    last_move: Procedure | None = None
    """The move that finished last, whose story is the result to show."""
    last_roll: Procedure | None = None
    """The last finished move that had a roll."""
    suggestions_only: bool = False
    """The players keep their own sheets: no numbers are kept, and no cost blocks anything."""
    next_id: int = 1

    @property
    def under_way(self) -> Procedure | None:
        """The move that is waiting for an answer or for dice."""
        return next((each for each in reversed(self.procedures) if not each.aside), None)

    def maker_of(self, roll_id: int | None) -> Procedure | None:
        """The move that made that roll, or with no id the latest, while the roll can still be changed."""
        moves = (self.last_roll, self.last_move, *self.procedures)
        rolls = {each.rolled.id: each for each in moves if each and each.rolled}
        return rolls.get(max(rolls, default=0) if roll_id is None else roll_id)

    def unfinished(self, move_id: int | None) -> Procedure | None:
        return next((each for each in self.procedures if each.id == move_id), None)

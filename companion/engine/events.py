"""What has happened in a campaign. Events are stored for good, so a field is never renamed or given a new meaning."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.progress import Progress, Term
from companion.engine.state import Agent, Character, DueReaction, Edge, Entity, Hourglass, Mark, Note, State
from companion.packs.terms import Tier
from companion.values import Value


class BaseEvent(Value):
    text: str = ""
    """A sentence for the history; empty for pure mechanics. It never quotes a line of talk."""
    secret: bool = False
    """Kept from the players."""
    during: int | None = None
    """The id of the move that it is part of."""


class MoveStarted(BaseEvent):
    kind: Literal["move_started"] = "move_started"
    id: int
    move: str
    actor: str | None = None
    target: str | None = None
    words: str = ""
    line: int | None = None


class Said(BaseEvent):
    """The rules told the table something."""

    kind: Literal["said"] = "said"


class Rolled(BaseEvent):
    kind: Literal["rolled"] = "rolled"
    id: int
    move: str
    actor: str | None = None
    faces: tuple[int, ...] = ()
    """Empty when only a total was given."""
    kept: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    terms: tuple[Term, ...] = ()
    edge: Edge | None = None
    total: int
    declared: bool = False
    """The table gave the total, which won over the sum."""
    by: Literal["table", "companion"] = "table"
    tier: Tier | None = None
    """None for dice that have no tiers, such as damage."""
    label: str = ""
    """The game's word for the tier."""
    high_is_bad: bool = False
    tags: tuple[str, ...] = ()
    outcome: str = ""


class Answered(BaseEvent):
    kind: Literal["answered"] = "answered"
    move: str
    who: str
    question: str
    picks: tuple[str, ...] = ()
    """The labels of the options picked."""
    answer: str = ""


class Paused(BaseEvent):
    """A move is waiting for an answer or for dice."""

    kind: Literal["paused"] = "paused"
    progress: Progress


class MoveShifted(BaseEvent):
    """A move was set aside, resumed, or rewound to its last roll, which no longer stands."""

    kind: Literal["move_shifted"] = "move_shifted"
    how: Literal["aside", "resumed", "rewound"]


class MoveFinished(BaseEvent):
    kind: Literal["move_finished"] = "move_finished"
    move: str
    cancelled: bool = False


class ReactionDue(BaseEvent):
    kind: Literal["reaction_due"] = "reaction_due"
    reaction: DueReaction


class ReactionMade(BaseEvent):
    kind: Literal["reaction_made"] = "reaction_made"
    due: int | None = None
    reaction: str = ""


class CharacterSaved(BaseEvent):
    kind: Literal["character_saved"] = "character_saved"
    character: Character


class SheetChanged(BaseEvent):
    """None stands for absent; a move that is held or a box that is marked is 1."""

    kind: Literal["sheet_changed"] = "sheet_changed"
    who: str
    part: Literal["stats", "tracks", "holds", "counts", "details", "moves", "harm", "class_name"]
    key: str
    before: int | str | None = None
    after: int | str | None = None
    until: str | None = None


class TagAdded(BaseEvent):
    kind: Literal["tag_added"] = "tag_added"
    target: str
    tag: str
    until: str | None = None


class TagRemoved(BaseEvent):
    kind: Literal["tag_removed"] = "tag_removed"
    target: str
    tag: str


class MarkAdded(BaseEvent):
    kind: Literal["mark_added"] = "mark_added"
    who: str
    mark: Mark


class MarkRemoved(BaseEvent):
    kind: Literal["mark_removed"] = "mark_removed"
    who: str
    mark: Mark


class NoteSaved(BaseEvent):
    kind: Literal["note_saved"] = "note_saved"
    note: Note
    new: bool = True


class HourglassSaved(BaseEvent):
    kind: Literal["hourglass_saved"] = "hourglass_saved"
    hourglass: Hourglass
    before: int | None = None
    """Its position until now; None when it is new."""


class EntitySaved(BaseEvent):
    kind: Literal["entity_saved"] = "entity_saved"
    entity: Entity


class AgentSaved(BaseEvent):
    kind: Literal["agent_saved"] = "agent_saved"
    agent: Agent


class Removed(BaseEvent):
    kind: Literal["removed"] = "removed"
    what: Literal["character", "entity", "agent", "hourglass", "note", "reaction"]
    name: str
    """A name, or the id of a note or a due Reaction."""


class Renamed(BaseEvent):
    kind: Literal["renamed"] = "renamed"
    what: Literal["entity", "agent", "hourglass"]
    name: str
    to: str


class SceneStarted(BaseEvent):
    kind: Literal["scene_started"] = "scene_started"
    title: str = ""


class SessionStarted(BaseEvent):
    kind: Literal["session_started"] = "session_started"
    session: int


class SessionEnded(BaseEvent):
    kind: Literal["session_ended"] = "session_ended"
    session: int


class Configured(BaseEvent):
    kind: Literal["configured"] = "configured"
    suggestions_only: bool


Event = Annotated[
    MoveStarted
    | Said
    | Rolled
    | Answered
    | Paused
    | MoveShifted
    | MoveFinished
    | ReactionDue
    | ReactionMade
    | CharacterSaved
    | SheetChanged
    | TagAdded
    | TagRemoved
    | MarkAdded
    | MarkRemoved
    | NoteSaved
    | HourglassSaved
    | EntitySaved
    | AgentSaved
    | Removed
    | Renamed
    | SceneStarted
    | SessionStarted
    | SessionEnded
    | Configured,
    Field(discriminator="kind"),
]


def fold(state: State, events: Iterable[Event]) -> State:
    """The state after the events. No pack is consulted, so history reads the same after one is edited."""
    from companion.engine.folding import Folding  # It imports the classes above.

    folding = Folding(state)
    for event in events:
        folding.apply(event)
    return folding.state()


def without_lines(events: Iterable[Event], line_ids: Collection[int]) -> list[Event]:
    """The same events with every copy of those lines blanked. A blanked note is gone from the folded state."""
    return [_without_lines(event, line_ids) for event in events]


def _without_lines(event: Event, line_ids: Collection[int]) -> Event:
    if isinstance(event, MoveStarted) and event.line in line_ids:
        return event.but(words="")
    if isinstance(event, NoteSaved) and event.note.line in line_ids:
        return event.but(text="", note=event.note.but(text="", about=()))
    return event


def standing(events: Iterable[Event]) -> list[Event]:
    """The events that still hold: none of a cancelled move, and none that followed from a roll since changed."""
    kept: dict[int, Event] = {}
    by_move: dict[int | None, list[int]] = {}
    last_roll: dict[int | None, int] = {}
    for at, event in enumerate(events):
        kept[at] = event
        own = by_move.setdefault(event.during, [])
        own.append(at)
        if isinstance(event, Rolled):
            last_roll[event.during] = at
        cancelled = isinstance(event, MoveFinished) and event.cancelled
        if cancelled or (isinstance(event, MoveShifted) and event.how == "rewound"):
            while own and (cancelled or own[-1] >= last_roll.get(event.during, at)):
                del kept[own.pop()]
    return list(kept.values())

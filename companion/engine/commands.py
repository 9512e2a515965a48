"""Everything that can be asked of the engine: by the page, a typed line, a spoken phrase or an LLM's tool call."""

from typing import Annotated, Literal

from pydantic import Field

from companion.engine.state import Agent, Edge, Entity, Name, NoteStatus, Text
from companion.values import Value


class TagUse(Value):
    """A tag that bears on a roll."""

    tag: Name
    edge: Edge


class StartMove(Value):
    """Someone's declared action triggers a move."""

    do: Literal["move"] = "move"
    move: Name
    actor: Name | None = None
    """The PC who acts."""
    target: Name | None = None
    """Whom or what they act on."""
    tags: tuple[TagUse, ...] = ()
    words: Text = ""
    """What the player said, for the notes that some moves file."""
    line: int | None = None


class Roll(Value):
    """The dice for the move under way. With neither faces nor a total, the companion rolls."""

    do: Literal["roll"] = "roll"
    dice: tuple[int, ...] = ()
    total: int | None = None
    """Includes the stat, and wins over the engine's sum."""


class Answer(Value):
    """The reply to the question that the move under way is asking."""

    do: Literal["answer"] = "answer"
    picks: tuple[str, ...] = ()
    text: Text = ""
    number: int | None = None


class CancelMove(Value):
    """Back out of the move under way."""

    do: Literal["cancel"] = "cancel"


class React(Value):
    """The World makes a Reaction, which settles the one named or else the oldest that is due."""

    do: Literal["react"] = "react"
    reaction: Text = ""
    due: int | None = None
    hourglass: Name | None = None
    """Spend the Reaction on moving this Hourglass on."""


class AddTag(Value):
    """Someone or something gains a tag."""

    do: Literal["tag"] = "tag"
    target: Name
    tag: Name


class RemoveTag(Value):
    do: Literal["untag"] = "untag"
    target: Name
    tag: Name


class AddNote(Value):
    """The World takes a note to come back to."""

    do: Literal["note"] = "note"
    text: Text
    about: tuple[Name, ...] = ()
    """Whom it is about, besides those that the text names."""
    confirmed: bool = True
    line: int | None = None


class EditNote(Value):
    """Any edit confirms the note."""

    do: Literal["edit_note"] = "edit_note"
    id: int
    text: Text | None = None
    about: tuple[Name, ...] | None = None
    status: NoteStatus | None = None


class SaveHourglass(Value):
    """Create an Hourglass, or rewrite the one of that name and keep its position."""

    do: Literal["hourglass"] = "hourglass"
    name: Name
    agent: Name | None = None
    steps: tuple[Text, ...] = ()


class AdvanceHourglass(Value):
    """An Hourglass moves on one position, or to the position given."""

    do: Literal["advance"] = "advance"
    hourglass: Name
    to: int | None = None


class SaveEntity(Value):
    do: Literal["entity"] = "entity"
    entity: Entity


class SaveAgent(Value):
    do: Literal["agent"] = "agent"
    agent: Agent


class AddAlias(Value):
    """A PC or entity goes by another name too."""

    do: Literal["alias"] = "alias"
    name: Name
    alias: Name


class Remove(Value):
    do: Literal["remove"] = "remove"
    what: Literal["character", "entity", "agent", "hourglass", "note"]
    name: Name
    """A name, or a note's id."""


class NewScene(Value):
    do: Literal["scene"] = "scene"
    title: Text = ""


class StartSession(Value):
    do: Literal["start_session"] = "start_session"


class EndSession(Value):
    do: Literal["end_session"] = "end_session"


Command = Annotated[
    StartMove
    | Roll
    | Answer
    | CancelMove
    | React
    | AddTag
    | RemoveTag
    | AddNote
    | EditNote
    | SaveHourglass
    | AdvanceHourglass
    | SaveEntity
    | SaveAgent
    | AddAlias
    | Remove
    | NewScene
    | StartSession
    | EndSession,
    Field(discriminator="do"),
]

"""Everything that can be asked of the engine: by the page, a typed line, a spoken phrase or an LLM's tool call."""

from typing import Annotated, Literal

from pydantic import Field

from companion.engine.state import Agent, Character, Edge, Entity, Name, NoteStatus, Text
from companion.values import Value

Number = Annotated[int, Field(ge=-999, le=999)]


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
    use: Name | None = None
    """One of the move's later uses, such as spending its hold, in place of the move itself."""
    anyway: bool = False
    """Even though the PC does not have the move."""


class StartRoll(Value):
    """A roll with no move."""

    do: Literal["plain_roll"] = "plain_roll"
    actor: Name | None = None
    stat: Name | None = None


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
    """Options by key, label or position from 1. Before a roll: all the switches that are to be on."""
    text: Text = ""
    number: int | None = None


class CancelMove(Value):
    """Back out of the move under way, taking back all that it did."""

    do: Literal["cancel"] = "cancel"
    id: int | None = None


class FinishMove(Value):
    """Close the move under way. What it did stands, and its remaining questions take their defaults."""

    do: Literal["finish"] = "finish"
    id: int | None = None


class ResumeMove(Value):
    """Go back to a move that was left hanging: the one given, or the latest."""

    do: Literal["resume"] = "resume"
    id: int | None = None


class Modify(Value):
    """A one-off modifier for the roll that is waiting or, with none waiting, for the roll just made."""

    do: Literal["modify"] = "modify"
    amount: Number
    reason: Text = ""
    id: int | None = None
    """Of a roll already made, when that one is meant."""


class ChangeRoll(Value):
    """Settle the roll just made afresh, with other faces or another total. With neither, the companion rerolls."""

    do: Literal["change_roll"] = "change_roll"
    dice: tuple[int, ...] = ()
    total: int | None = None
    id: int | None = None
    """Of the roll that is meant, when it may not be the latest."""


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


class SaveRecord(Value):
    """Create something in the World's prep, or edit it. A name that another of its kind has is refused."""

    was: Name | None = None
    """The present name of the one to edit. Saving it under another renames it."""


class SaveHourglass(SaveRecord):
    """An edit keeps the position, and the Agent and steps unless they are given."""

    do: Literal["hourglass"] = "hourglass"
    name: Name
    agent: Text | None = None
    """Blank for none."""
    steps: tuple[Text, ...] = ()


class AdvanceHourglass(Value):
    """An Hourglass moves on one position, or to the position given."""

    do: Literal["advance"] = "advance"
    hourglass: Name
    to: int | None = None


class SaveEntity(SaveRecord):
    """An edit changes only the fields given."""

    do: Literal["entity"] = "entity"
    entity: Entity


class SaveAgent(SaveRecord):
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


class SaveCharacter(Value):
    """Add a PC, or change the fields given of the one with that name. A class brings its starting moves."""

    do: Literal["character"] = "character"
    character: Character


class CreateCharacter(Value):
    """Guided creation. For a PC who exists already, it asks only what their sheet lacks."""

    do: Literal["create"] = "create"
    name: Name
    player: Name | None = None


class SetNumber(Value):
    """Edit a stat, a track, or the hold of a move."""

    do: Literal["set"] = "set"
    name: Name
    what: Name
    value: Number
    relative: bool = False
    """Add the value rather than set it."""


class SetDetail(Value):
    """Write a line of a PC's sheet; blank erases it."""

    do: Literal["detail"] = "detail"
    name: Name
    what: Name
    text: Text = ""


class AddMark(Value):
    do: Literal["mark"] = "mark"
    name: Name
    edge: Edge | None = None
    bonus: Number = 0
    condition: Text | None = None
    ongoing: bool = False
    until: Text | None = None


class RemoveMark(Value):
    do: Literal["unmark"] = "unmark"
    name: Name
    id: int | None = None
    """None clears them all."""


class InflictHarm(Value):
    """Take someone through the game's harm procedure."""

    do: Literal["harm"] = "harm"
    target: Name
    level: Name | None = None
    """A level of harm, or in games that count damage a number."""


class GiveHealing(Value):
    """Take someone through the game's healing procedure."""

    do: Literal["heal"] = "heal"
    target: Name


class SetHarm(Value):
    """Mark or clear one harm box, and nothing else."""

    do: Literal["box"] = "box"
    name: Name
    box: Name
    marked: bool = True


class LearnMove(Value):
    """A PC gains a move and makes its one-time choices, or loses it."""

    do: Literal["learn"] = "learn"
    name: Name
    move: Name
    forget: bool = False
    anyway: bool = False
    """Even without the move that it requires."""


class Configure(Value):
    do: Literal["configure"] = "configure"
    suggestions_only: bool


class NewScene(Value):
    do: Literal["scene"] = "scene"
    title: Text = ""


class StartSession(Value):
    do: Literal["start_session"] = "start_session"


class EndSession(Value):
    do: Literal["end_session"] = "end_session"


Command = Annotated[
    StartMove
    | StartRoll
    | Roll
    | Answer
    | CancelMove
    | FinishMove
    | ResumeMove
    | Modify
    | ChangeRoll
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
    | SaveCharacter
    | CreateCharacter
    | SetNumber
    | SetDetail
    | AddMark
    | RemoveMark
    | InflictHarm
    | GiveHealing
    | SetHarm
    | LearnMove
    | Configure
    | NewScene
    | StartSession
    | EndSession,
    Field(discriminator="do"),
]

"""The closed set of steps that every move is written in. A step's first key says what kind it is."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Discriminator, Tag

from companion.packs.terms import Amount, Edge, Key, Manner, NumberName, Small, Some, Test, Wording, fixed
from companion.values import Described


class BaseStep(Described):
    when: Test | None = None
    unless: Test | None = None
    who: str = "actor"
    """actor, target, holder, party, others, everyone, a stored name, or wording such as "{actor}'s crew"."""


class Question(BaseStep):
    by: str = "actor"
    """Who answers: `gm`, `table`, or anyone that `who` can name."""
    store: Key = "answer"
    """The name under which later steps find the answer. A pick stored as `target` becomes the move's target."""
    blank: Wording = ""
    """What stands for no answer."""
    keep: str | None = None
    """Writes the answer on the sheet under this heading."""
    secret: bool = False


class Say(BaseStep):
    """Tells the table something."""

    say: Wording
    secret: bool = False


class Ask(Question):
    """Asks for words, or with `most` for a number. It can always be left blank."""

    ask: Wording
    most: Amount | None = None
    least: Small = 0
    start: Amount = fixed(0)
    """The number offered."""


class Choose(Question):
    """Offers one of the move's lists (another's as "Move/list"), or plain labels."""

    choose: str | tuple[Wording, ...]
    text: Wording = ""
    picks: Amount = fixed(1)
    least: Amount | None = None
    """Fewer picks than `picks` will do."""
    avoid: bool = False
    """The options that happen are those not picked."""
    other: bool = False
    """An answer that is not on the list is welcome."""
    tags: str | None = None
    """Whom the picks become tags on. A label's tag is the part before any colon."""


class Pick(Question):
    """Asks for someone or something from the campaign."""

    pick: Literal[
        "pc", "other pc", "anyone", "patient", "stat", "class", "class move", "any move", "learned move", "tag",
        "hourglass",
    ]  # fmt: skip
    text: Wording
    offer: str | None = None
    """Who it is unless someone says otherwise."""
    besides: Some[str] = ()
    """Leaves out these people or earlier answers."""
    room: Small = 0
    """Only stats that can change by this much."""
    prefix: str = ""
    """Only tags that start so; the answer is the rest of the tag."""
    optional: bool = False
    several: bool = False
    """Any number of people, or none."""


class RollHere(BaseStep):
    """Makes the move's roll here rather than after its steps."""

    roll: Literal[True]


class Dice(BaseStep):
    """Rolls other dice, such as damage, and adds them to a count."""

    dice: Wording
    sides: Amount = fixed(6)
    store: Key
    times: Small = 1


class Count(BaseStep):
    """Adds to a number of the move's own, or sets it."""

    count: str
    amount: Amount = fixed(1)
    to: Amount | None = None
    least: Small | None = None
    most: Small | None = None
    shared: bool = False
    """Kept for `who` throughout the procedure, across the moves that it calls."""
    until: str | None = None
    """Kept on the sheet until then: scene, session, forever, or what an `expire` step names."""


class Gain(BaseStep):
    """Changes a track, a stat or this move's `hold`, within its bounds."""

    gain: NumberName
    amount: Amount = fixed(1)
    to: Amount | None = None
    spill: Key | None = None
    """The count that receives what goes over the cap."""
    until: str | None = None


class Pay(BaseStep):
    """A cost without which the move goes no further."""

    pay: NumberName
    amount: Amount = fixed(1)


class GiveTag(BaseStep):
    tag: Some[Wording]
    remove: bool = False
    """A final * then stands for any ending."""
    until: str | None = None
    kind: Literal["npc", "place", "thing"] = "npc"
    """What `who` is, should they be new to the campaign."""


class GiveMark(BaseStep):
    """Something for a later roll: an edge, a number, or a `token` that a switch tests for."""

    mark: Edge | Literal["token"] | Small
    condition: Wording | None = None
    moves: Some[str] = ()
    also: Some[str] = ()
    """Moves that it counts in although other marks do not."""
    against: str | None = None
    ongoing: bool = False
    until: str | None = None


class Write(BaseStep):
    """Writes a line on the sheet; blank erases it."""

    write: str
    text: Wording = ""


class TakeNote(BaseStep):
    """The game master takes a note. With `quote`, it holds what the player said, and asks this when nothing was."""

    note: Wording
    quote: Wording | None = None


class Turn(BaseStep):
    """Touches the Hourglass named, creating it if need be."""

    hourglass: Wording
    events: Wording = ""
    """Written into its next blank positions; semicolons part them."""
    advance: Amount = fixed(0)
    reveal: Literal["all", "next"] | None = None


class Enlist(BaseStep):
    """Makes sure of an Agent, with `cast` among its people."""

    agent: Wording
    cast: str | None = None


class Wound(Question):
    """Marks a harm box of this level or, when none fits, of a worse one."""

    wound: Key
    text: Wording = ""
    exact: bool = False
    """Only that level, and the answer may be that none fits."""
    box: Key | None = None


class Heal(Question):
    """Gives one unit of healing to a harm box."""

    heal: Literal[True]
    text: Wording = ""
    box: Key | None = None
    once: str | None = None
    """Each box takes only one such unit until then."""


class Grant(BaseStep):
    """A Reaction falls due."""

    react: Manner
    only: Some[str] = ()
    never: Some[str] = ()
    once: bool = False
    """Not if the procedure has already granted one."""


class Learn(BaseStep):
    """Gains a move and makes its one-time choices, takes a class, or loses a move."""

    learn: Wording
    remove: bool = False


class Call(BaseStep):
    """Makes another move or routine, then comes back."""

    call: str
    on: str | None = None
    """Its target, when not the same."""
    given: dict[Key, Amount] = {}
    """Counts that it starts with."""
    block: Key | None = None
    """Only this block of it."""


class Do(BaseStep):
    """Runs some steps or a named block, as each of `who` in turn."""

    do: str | tuple[Step, ...]
    times: Amount = fixed(1)
    turns: Wording | None = None
    """Asks this to learn who goes next."""


class Point(BaseStep):
    """Where other moves' hooks join in. Every move has `start` and `end`."""

    point: Key


class Stop(BaseStep):
    """Ends the move here."""

    stop: Literal[True]


class Expire(BaseStep):
    """Ends whatever lasted until this. `scene` starts a new scene."""

    expire: str


class Amend(BaseStep):
    """Turns on a switch of the roll just made, which is then settled afresh."""

    amend: Key


def _kind(step: Any) -> str | None:
    keys = step if isinstance(step, dict) else getattr(type(step), "model_fields", ())
    return next((key for key in keys if key in KINDS), None)


AnyStep = (
    Annotated[Say, Tag("say")]
    | Annotated[Ask, Tag("ask")]
    | Annotated[Choose, Tag("choose")]
    | Annotated[Pick, Tag("pick")]
    | Annotated[RollHere, Tag("roll")]
    | Annotated[Dice, Tag("dice")]
    | Annotated[Count, Tag("count")]
    | Annotated[Gain, Tag("gain")]
    | Annotated[Pay, Tag("pay")]
    | Annotated[GiveTag, Tag("tag")]
    | Annotated[GiveMark, Tag("mark")]
    | Annotated[Write, Tag("write")]
    | Annotated[TakeNote, Tag("note")]
    | Annotated[Turn, Tag("hourglass")]
    | Annotated[Enlist, Tag("agent")]
    | Annotated[Wound, Tag("wound")]
    | Annotated[Heal, Tag("heal")]
    | Annotated[Grant, Tag("react")]
    | Annotated[Learn, Tag("learn")]
    | Annotated[Call, Tag("call")]
    | Annotated[Do, Tag("do")]
    | Annotated[Point, Tag("point")]
    | Annotated[Stop, Tag("stop")]
    | Annotated[Expire, Tag("expire")]
    | Annotated[Amend, Tag("amend")]
)
KINDS: tuple[str, ...] = tuple(get_args(member)[1].tag for member in get_args(AnyStep))
NOT_A_STEP = f"A step is a table that starts with one of: {', '.join(KINDS)}"
Step = Annotated[AnyStep, Discriminator(_kind, custom_error_type="not_a_step", custom_error_message=NOT_A_STEP)]

"""A move: its card, its roll, and the steps that resolve it."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from companion.packs.steps import BaseStep, Do, RollHere, Step
from companion.packs.terms import Amount, Edge, Key, Manner, NumberName, Small, Some, Test, Tier, Wording
from companion.values import Described

OUTCOMES: dict[Tier, str] = {"10+": "strong", "7-9": "weak", "6-": "miss"}


class Option(Described):
    """An entry in a list. A bare string is its label."""

    SHORT_FORMS: ClassVar = ("string",)

    label: Wording
    when: Test | None = None
    """Whether it is offered at all."""
    cost: dict[NumberName, Small] = {}
    """By track, or `hold`."""
    default: bool | Test = False
    repeat: int = Field(default=1, ge=1, le=20)
    """How many times one answer may hold it."""
    group: Key | None = None
    """At most one of a group is picked."""
    excludes: Some[Key] = ()
    once: str | None = None
    """Spent once picked, until then: scene, session or forever."""
    steps: tuple[Step, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _short(cls, value: Any) -> Any:
        return {"label": value} if isinstance(value, str) else value


class Switch(Option):
    """Something that can bear on a roll. Its cost is paid and its steps are run when the dice land."""

    edge: Edge | None = None
    bonus: Amount = ()
    stat: NumberName | None = None
    """Rolled in place of the move's own; `nothing` for none."""
    lift: int = Field(default=0, ge=0, le=2)
    """Raises the result by so many tiers."""
    tier: Tier | None = None
    """The result, whatever the dice say."""
    tag: str | None = None
    """A word that the result carries."""
    instead: bool = False
    """Turning it on does without the roll."""
    fixed: bool = False
    """On whenever it is offered."""
    minor: bool = False
    """Seldom wanted, so it is folded away."""
    allies: bool = False
    """Offered once for each other PC, who pays for it."""
    after: tuple[Step, ...] = ()
    """Run once the outcome is resolved."""


class Use(Option):
    """Something that a move lets its holder do later, such as spending hold."""

    anyone: bool = False
    """Open to any PC for whom `when` holds."""


class Outcome(Described):
    """What a tier of the roll brings. A bare string is its text."""

    SHORT_FORMS: ClassVar = ("string",)

    text: Wording = ""
    reaction: Manner | None = None
    picks: Small = 0
    """Added to the count named `picks`."""
    steps: tuple[Step, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _short(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class RollRule(Described):
    stat: Some[NumberName] = ()
    """What is added: one stat, several to choose from (the first is offered), `any`, or `nothing`."""
    marks: bool = True
    """False where marks, tags and the game's usual switches do not apply."""
    shared: bool = False
    """One roll for the whole party."""
    high_is_bad: bool = False


class Hook(Described):
    """How a move changes another."""

    on: Some[str]
    """Moves or routines; `*` for all."""
    anyone: bool = False
    """Whoever makes that move, so long as some PC holds this one."""
    when: Test | None = None
    at: Key = "end"
    """The point where `steps` run."""
    steps: tuple[Step, ...] = ()
    switches: dict[Key, Switch] = {}
    lists: dict[Key, dict[Key, Option]] = {}
    """Options added to that move's lists, or put in the place of those with the same key."""
    without: Some[Key] = ()
    """Options taken off that move's lists."""


class Edition(Described):
    """An earlier text of a move, under which a campaign may have left it half done."""

    digest: int
    """As `companion export` shows it among that move's `digests`."""
    moved: dict[str, Annotated[str, Field(pattern=r"\.[0-9]{1,4}$")]] = {}
    """Where each step that it could wait at is now, if elsewhere: `"steps.0" = "steps.1"`."""


class Routine(Described):
    """A procedure. It runs `steps`, then the roll and its outcome, then `after`."""

    name: SkipJsonSchema[str] = ""
    """Taken from the table's heading."""
    digest: SkipJsonSchema[int] = 0
    steps: tuple[Step, ...] = ()
    roll: RollRule | None = None
    switches: dict[Key, Switch] = {}
    strong: Outcome | None = None
    """10+."""
    weak: Outcome | None = None
    """7-9."""
    miss: Outcome | None = None
    """6-. Left out, it is the game's usual miss."""
    after: tuple[Step, ...] = ()
    lists: dict[Key, dict[Key, Option]] = {}
    blocks: dict[Key, tuple[Step, ...]] = {}
    party: bool = False
    """Made by the whole party, so it needs no actor."""
    guided: bool = False
    """Other moves happen in the middle of it, and it carries on after them."""
    earlier: tuple[Edition, ...] = ()
    """The editions from which a half-done move can go on."""

    def outcome(self, tier: Tier) -> Outcome | None:
        found: Outcome | None = getattr(self, OUTCOMES[tier])
        return found

    def own_steps(self) -> Iterator[BaseStep]:
        """Every step that making the move can reach without leaving it."""
        options = [option for each in self.lists.values() for option in each.values()]
        for steps in (self.steps, self.after, *self.blocks.values(), *(option.steps for option in options)):
            yield from nested(steps)

    @cached_property
    def places_roll(self) -> bool:
        return any(isinstance(step, RollHere) for step in self.own_steps())


def nested(steps: tuple[BaseStep, ...]) -> Iterator[BaseStep]:
    for step in steps:
        yield step
        if isinstance(step, Do) and not isinstance(step.do, str):
            yield from nested(step.do)


class Move(Routine):
    class_name: str | None = Field(default=None, alias="class")
    """None for a move that everyone has."""
    starting: bool = False
    trigger: Wording = Field(min_length=1)
    """When it applies, as a clause: "When you ..."."""
    question: Wording = ""
    """For the card, with {actor} and perhaps {target}. Words in [brackets] are dropped when the target is unknown."""
    spoken: bool = True
    """Whether something said at the table can trigger it."""
    rides_on: Some[str] = ()
    """The moves that it modifies, on whose cards it is shown."""
    special_case_of: Some[str] = ()
    """More general moves, which it wins over."""
    last_resort: bool = False
    """Only when no other move fits."""
    aliases: Some[str] = ()
    examples: tuple[Wording, ...] = ()
    """Things a player might say that trigger it."""
    near_misses: tuple[Wording, ...] = ()
    """Things that sound like it and do not."""
    requires: Some[str] = ()
    """It can be learnt only with one of these moves."""
    grants: Some[str] = ()
    """Moves that come with it."""
    repeatable: bool = False
    setup: tuple[Step, ...] = ()
    """The choices made once, on gaining it."""
    uses: dict[Key, Use] = {}
    hooks: tuple[Hook, ...] = ()

    def asks(self, actor: str | None = None, target: str | None = None) -> str:
        """The card's question, worded for whatever is known."""
        question = self.question or f"Is {{actor}} making the move {self.name}?"
        question = re.sub(r"\[([^\]]*)\]", r"\1" if target else "", question)
        return fill(question, lambda blank: {"actor": actor, "target": target}.get(blank) or "someone")


def fill(wording: str, name_for: Callable[[str], str]) -> str:
    """Puts names in the place of {blanks}, in one pass, so that braces in a name stay as they are."""
    return re.sub(r"\{(\w+)\}", lambda blank: name_for(blank[1]), wording)

"""One game's rules."""

import zlib
from functools import cached_property
from typing import Any, Literal

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from companion import names
from companion.errors import CompanionError
from companion.packs.moves import Hook, Move, Outcome, RollRule, Routine, Switch
from companion.packs.terms import Key, Small, Some, Tier, Wording
from companion.values import Described

PLAIN_ROLL = "Plain roll"
CARD_KEYS = ("trigger", "question", "examples", "near_misses", "aliases")


class Stat(Described):
    label: str
    aliases: Some[str] = ()
    least: Small = -3
    most: Small = 3
    group: Key | None = None
    """A test of the stat rolled can name this instead."""


class Track(Described):
    """A number on the sheet."""

    label: str
    singular: str | None = None
    """What one of it is called, when the label is a plural."""
    aliases: Some[str] = ()
    start: Small = 0
    least: Small = 0
    most: Small | None = None
    capped_by: Key | None = None
    """Another track, which this one cannot pass once it is above 0."""
    starts_full: bool = False
    """A party file that gives only its cap gives this too."""
    levels: tuple[str, ...] = ()
    """A name for each value from 0."""
    experience: bool = False
    until: str | None = None
    """When it goes back to its start."""
    npc_flag: Key | None = None
    """NPCs have it too, as a count of the same name. Setting one's by hand sets this count to 1, to say it is known."""

    def shown(self, value: int) -> str:
        return self.levels[value] if 0 <= value < len(self.levels) else str(value)


class HarmLevel(Described):
    label: str
    units: int = Field(default=1, ge=0)
    """Of healing, to clear one box; 0 where healing is not what clears it."""
    until: str | None = None
    """When its boxes clear by themselves."""


class HarmBox(Described):
    label: Wording
    level: Key
    group: bool = False
    """For groups rather than individuals."""
    tag: str | None = None
    """A tag that it leaves for good."""


class Affliction(Described):
    """A tag that is healed like a harm box."""

    units: int = Field(ge=1)
    after: Some[Key] = ()
    """Those that must be healed first."""


class Harm(Described):
    levels: dict[Key, HarmLevel] = {}
    """From the mildest."""
    boxes: dict[Key, HarmBox] = {}
    afflictions: dict[Key, Affliction] = {}
    group_tags: tuple[str, ...] = ()
    """The tags that make an NPC a group."""


class CharacterClass(Described):
    description: Wording = ""


class AgentType(Described):
    description: Wording = ""
    impulses: dict[str, Wording] = {}
    """By subtype."""
    reactions: tuple[Wording, ...] = ()


class Rolling(Described):
    """What holds for every roll of a game."""

    digest: SkipJsonSchema[int] = 0
    labels: dict[Tier, str] = {"10+": "strong hit", "7-9": "weak hit", "6-": "miss"}
    cancel: Literal["one for one", "any"] = "one for one"
    """How advantages and disadvantages cancel."""
    tags: bool = False
    """Whether a tag can give an edge."""
    beyond: str | None = None
    """The word for a result lifted past 10+."""
    switches: dict[Key, Switch] = {}
    strong: Outcome = Field(default_factory=lambda: Outcome.model_construct(text="It works."))
    weak: Outcome = Field(default_factory=lambda: Outcome.model_construct(text="It works, at a cost."))
    miss: Outcome = Field(default_factory=Outcome.model_construct)
    """Its steps follow every miss; its text and Reaction serve moves that give none. Likewise `strong` and `weak`."""


def _stamped(table: Any, **more: str) -> Any:
    if not isinstance(table, dict):
        return table
    rules = {name: value for name, value in table.items() if name not in CARD_KEYS}
    return table | more | {"digest": zlib.crc32(repr(rules).encode())}


class Pack(Described):
    id: SkipJsonSchema[str] = ""
    """Taken from the folder's name."""
    title: str
    gm_title: str = "GM"
    reaction_title: str = "GM move"
    hourglass_title: str = "Clock"
    credit: Wording = ""
    named_move: Wording = "Ask what they do: the fiction triggers the move."
    """Shown when a player calls a move by its name."""
    closing_move: str | None = None
    """The move that ends a session."""
    out_of_play: tuple[str, ...] = ("dead",)
    """The tags of a PC who no longer takes part in what the party does."""
    ends_with_scene: tuple[str, ...] = ()
    """Other endings that a new scene brings about."""
    stats: dict[Key, Stat] = {}
    stat_groups: tuple[Key, ...] = ()
    open_stats: bool = False
    """Whether a sheet may have stats that the pack does not list."""
    open_classes: bool = False
    """Whether a PC may be of a class that the pack does not list."""
    scores: tuple[tuple[int, int], ...] = ()
    """For games with ability scores: the lowest score that gives each modifier."""
    tracks: dict[Key, Track] = {}
    details: dict[Key, str] = {}
    """The headings that every sheet has."""
    reaction_details: tuple[Key, ...] = ()
    """Those worth a look when a Reaction is due."""
    harm: Harm = Field(default_factory=Harm)
    rolling: Rolling = Field(default_factory=Rolling)
    reactions: tuple[Wording, ...] = ()
    agent_types: dict[str, AgentType] = {}
    classes: dict[str, CharacterClass] = {}
    move_table: dict[str, Move] = Field(default={}, alias="moves")
    routines: dict[str, Routine] = {}
    """Procedures that are not moves. `Creation`, `Harm` and `Healing` answer those commands; `Harm` is
    given the level or the damage as `inflicted`."""

    @model_validator(mode="before")
    @classmethod
    def _name_by_heading(cls, data: Any) -> Any:
        for section in ("moves", "routines"):
            if isinstance(data, dict) and isinstance(tables := data.get(section), dict):
                named = {name: _stamped(t, name=name) for name, t in tables.items()}
                data = data | {section: named}
        if isinstance(data, dict) and "rolling" in data:
            data = data | {"rolling": _stamped(data["rolling"])}
        return data

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self.move_table.values())

    @cached_property
    def _by_key(self) -> dict[str, Routine]:
        plain = Routine.model_construct(name=PLAIN_ROLL, roll=RollRule(stat=("nothing", "any")))
        aliased = {names.key(alias): move for move in self.moves for alias in move.aliases}
        return aliased | {names.key(each.name): each for each in (plain, *self.routines.values(), *self.moves)}

    @cached_property
    def _hooks(self) -> list[tuple[Move, int, Hook, set[str]]]:
        found = ((move, index, hook) for move in self.moves for index, hook in enumerate(move.hooks))
        return [(move, index, hook, {names.key(name) for name in hook.on}) for move, index, hook in found]

    def hooks_on(self, name: str) -> list[tuple[Move, int, Hook]]:
        """Each with the move that it is written in and its place there."""
        return [(move, at, hook) for move, at, hook, keys in self._hooks if names.key(name) in keys or "*" in hook.on]

    def digest(self, name: str) -> int:
        """Changes when a move's rules do. The empty name stands for the rules of every roll."""
        rules = self.find(name) if name else self.rolling
        return rules.digest if rules else -1

    def find(self, name: str) -> Routine | None:
        """The move or routine of that name, whatever its case or apostrophe."""
        return self._by_key.get(names.key(name))

    def routine(self, name: str) -> Routine:
        return self.find(name) or self.move(name)

    def move(self, name: str) -> Move:
        found = self.find(name)
        if not isinstance(found, Move):
            near = names.suggestion(name, self.move_table)
            raise CompanionError(f'{self.title} has no move called "{name}".{near}')
        return found

    def starting_moves(self, class_name: str) -> tuple[str, ...]:
        return tuple(move.name for move in self.moves if move.starting and move.class_name == class_name)

    def moves_of(self, held: tuple[str, ...]) -> tuple[Move, ...]:
        """The common moves and those held."""
        keys = {names.key(name) for name in held}
        return tuple(move for move in self.moves if move.class_name is None or names.key(move.name) in keys)

    def stat(self, key: str) -> Stat:
        return self.stats.get(key) or Stat(label=key.capitalize())

    def number(self, name: str) -> str | None:
        """The key of the stat or track that goes by this name."""
        numbers: dict[str, Stat | Track] = {**self.stats, **self.tracks}
        spellings = {names.key(s): key for key, n in numbers.items() for s in (*n.aliases, n.label, key)}
        return spellings.get(names.key(name))

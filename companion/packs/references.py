"""Finding the names in a pack that lead nowhere."""

from collections.abc import Iterable, Iterator
from typing import Any

from companion import names
from companion.packs import steps as s
from companion.packs.faults import Place
from companion.packs.moves import Hook, Move, Option, RollRule, Routine, Switch
from companion.packs.pack import HarmBox, Pack, Stat, Track
from companion.packs.terms import Part, Test
from companion.values import Value

SET_BY_THE_ENGINE = ("picks", "beyond", "tagged", "inflicted", "answer", "unanswered")
READ_FROM_SHEETS = ("class", "harm", "learned", "borrowed", "patients")
PEOPLE = ("actor", "target", "holder", "party", "others", "departed", "everyone", "nobody", "gm", "table")

Found = tuple[Place, Value, Routine | None]
Reference = tuple[str, Iterable[str | None], Iterable[str], str]
"""A key, the names that it gives, those that it could give, and what they are names of."""


def _walk(value: Any, place: Place, owner: Routine | None) -> Iterator[Found]:
    """Every part of the pack that a file gave, with the move that it is written in."""
    if isinstance(value, Value):
        owner = value if isinstance(value, Routine) else owner
        yield place, value, owner
        for name in value.model_fields_set:
            if isinstance(inner := getattr(value, name), Value | dict | tuple):
                yield from _walk(inner, (*place, "moves" if name == "move_table" else name), owner)
    elif isinstance(value, dict | tuple):
        for at, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if not isinstance(inner, str):
                yield from _walk(inner, (*place, at), owner)


class References:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.parts = list(_walk(pack, (), None))
        self.moves, self.routines = list(pack.move_table), [*pack.move_table, *pack.routines]
        self.numbers = {*pack.stats, *pack.tracks, "hold"}
        self.stats = {*pack.stats, "nothing"}
        self.stored = {part.store for _, part, _ in self.parts if isinstance(part, s.Question | s.Dice)}
        self.points = {"start", "end", *(part.point for _, part, _ in self.parts if isinstance(part, s.Point))}
        self.switches = {str(place[-1]) for place, part, _ in self.parts if isinstance(part, Switch)}
        self.counts = {
            *SET_BY_THE_ENGINE,
            *READ_FROM_SHEETS,
            *self.numbers,
            *self.stored,
            *pack.details,
            *pack.harm.boxes,
        }
        for place, part, _ in self.parts:
            self.counts |= {str(place[-1])} if isinstance(part, Option) else set(getattr(part, "given", ()))
            self.counts |= {getattr(part, name, None) or "" for name in ("count", "spill", "keep", "write")}

    def faults(self) -> Iterator[tuple[Place, str]]:
        for place, part, owner in self.parts:
            for key, given, known, what in (*self._of_rules(part), *self._of_steps(part, owner)):
                for name in given:
                    if name and "{" not in name and name not in known:
                        fix = f' To add it, write the line [classes."{name}"].' if what == "class" else ""
                        fix = names.suggestion(name, known) or fix
                        yield (*place, key), f'There is no {what} called "{name}".{fix}'
            if isinstance(part, s.RollHere) and not (owner and owner.roll):
                yield place, "This move has no `roll` table to say what is rolled."
            if isinstance(part, Routine) and not part.roll and (part.strong or part.weak or part.miss):
                yield place, 'It has outcomes but no roll. Add one, such as roll.stat = "nothing".'

    def _of_rules(self, part: Value) -> Iterator[Reference]:
        pack = self.pack
        match part:
            case Pack():
                yield "closing_move", [part.closing_move], self.moves, "move"
            case Track():
                yield "capped_by", [part.capped_by], pack.tracks, "track"
            case Stat():
                yield "group", [part.group], pack.stat_groups, "group of stats"
            case HarmBox():
                yield "level", [part.level], pack.harm.levels, "level of harm"
            case Move():
                yield "class", [part.class_name], pack.classes, "class"
                for key in ("rides_on", "special_case_of", "requires", "grants"):
                    yield key, getattr(part, key), self.moves, "move"
            case RollRule():
                yield "stat", part.stat, {*self.stats, "any"}, "stat"
            case Hook():
                yield "on", part.on, {*self.routines, "*"}, "move"
                yield "at", [part.at], self.points, "point"
            case Option():
                yield "cost", part.cost, self.numbers, "track"
                yield "stat", [getattr(part, "stat", None)], self.stats, "stat"
            case Part():
                yield "of", [part.of], self.counts, "count, stat or track"
            case Test():
                yield "value", [part.value], self.counts, "option, answer or count"
                yield "move", [*part.move, part.has, part.mark], self.moves, "move"
                yield "marked", [part.marked], pack.harm.boxes, "harm box"
                yield "stat", part.stat, {*self.stats, *pack.stat_groups}, "stat"

    def _of_steps(self, part: Value, owner: Routine | None) -> Iterator[Reference]:
        pack = self.pack
        for key in ("who", "by", "against", "cast", "offer") if isinstance(part, s.BaseStep | Test | Part) else ():
            yield key, [getattr(part, key, None)], {*PEOPLE, *self.stored}, "person or answer"
        match part:
            case s.Choose() if isinstance(part.choose, str):
                name, _, wanted = part.choose.rpartition("/")
                source = pack.find(name) if name else owner
                yield "choose", [wanted], source.lists if source else (), "list"
            case s.Do() if isinstance(part.do, str):
                yield "do", [part.do], owner.blocks if owner else (), "block"
            case s.Call():
                yield "call", [part.call], self.routines, "move or routine"
                yield "block", [part.block], called.blocks if (called := pack.find(part.call)) else (), "block"
            case s.Gain():
                yield "gain", [part.gain], self.numbers, "track or stat"
            case s.Pay():
                yield "pay", [part.pay], self.numbers, "track"
            case s.GiveMark():
                yield "moves", (*part.moves, *part.also), self.moves, "move"
            case s.Wound() | s.Heal():
                yield "wound", [getattr(part, "wound", None)], pack.harm.levels, "level of harm"
                yield "box", [part.box], pack.harm.boxes, "harm box"
            case s.Learn():
                yield "learn", [part.learn], {*self.moves, *pack.classes}, "move or class"
            case s.Amend():
                yield "amend", [part.amend], self.switches, "switch"

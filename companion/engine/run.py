"""One move while a command works on it: its place in the rules, and what the names in its steps stand for."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from companion.engine import characters, sheets
from companion.engine.editions import carried_over
from companion.engine.progress import Frame, Progress, Scope
from companion.engine.state import Character, Procedure
from companion.engine.writer import Writer, clipped
from companion.errors import CompanionError
from companion.names import key
from companion.packs.moves import Hook, Move, Routine, fill
from companion.packs.steps import BaseStep, Pick, RollHere
from companion.packs.terms import Amount, Part, Test

SEVERAL = "\n"
"""Parts the names of an answer that gives more than one."""
ROLL, WHO = "@roll", "@who"
BUILT_IN: dict[str, tuple[BaseStep, ...]] = {
    ROLL: (RollHere.model_construct(roll=True),),
    WHO: (Pick.model_construct(pick="pc", text="Who does it?"),),
}


@dataclass
class Reply:
    """An answer that has been checked against its question."""

    picks: dict[str, int] = field(default_factory=dict)
    text: str = ""
    number: int = 0
    dice: tuple[int, ...] = ()
    total: int | None = None
    assumed: bool = False
    """Nobody answered, and this is the default."""

    @property
    def pick(self) -> str:
        return next(iter(self.picks), self.text)


class Run:
    def __init__(self, w: Writer, procedure: Procedure, fresh: bool = False) -> None:
        self.w, self.pack, self.procedure = w, w.pack, procedure
        self.fresh = fresh
        """Started by this very command, so a refusal loses nothing."""
        progress = carried_over(procedure.progress, w.pack)
        self._digests = progress.digests
        self.frames, self.scopes = list(progress.frames), list(progress.scopes)
        self.shared, self.switched = dict(progress.shared), dict(progress.switched)
        self.modifiers = progress.modifiers
        self.at = self.frames[-1] if self.frames else Frame(source="", path="", actor=procedure.actor)
        """The frame of the step in hand."""
        self.amend: str | None = None
        w.during = procedure.id

    def progress(self) -> Progress:
        frames = tuple(frame for frame in self.frames if frame.index < len(self.steps(frame.source, frame.path)))
        in_use = self.scopes[: max((frame.scope for frame in frames), default=-1) + 1]
        return Progress(
            frames=frames,
            scopes=tuple(in_use),
            shared=self.shared,
            switched=self.switched,
            modifiers=self.modifiers,
            digests={frame.source: self.pack.digest(frame.source) for frame in frames}
            | {scope.move: self.pack.digest(scope.move) for scope in in_use},
        )

    def outdated(self) -> bool:
        """Whether the rules were edited under it, so that its place in them means nothing."""
        return any(self.pack.digest(source) != digest for source, digest in self._digests.items())

    # Where it is in the rules.

    @property
    def scope(self) -> Scope:
        return self.scopes[self.at.scope]

    @property
    def routine(self) -> Routine:
        return self.pack.routine(self.scope.move)

    def steps(self, source: str, path: str) -> tuple[BaseStep, ...]:
        if path in BUILT_IN:
            return BUILT_IN[path]
        found: Any = self.pack.routine(source) if source else self.pack.rolling
        for part in path.split("."):
            found = (
                found[int(part)] if part.isdigit() else found[part] if isinstance(found, dict) else getattr(found, part)
            )
        return tuple(found)

    def push(self, path: str, **changes: Any) -> None:
        """Puts a list of steps next in line."""
        frame = self.at.but(path=path, index=0, left=None, **changes)
        if self.steps(frame.source, path):
            self.frames.append(frame)

    def open_scope(self, move: str, values: dict[str, int], actor: str | None, target: str | None) -> None:
        """Makes a new scope the one in hand. The steps pushed next belong to it."""
        via = (*self.scope.via, self.scope.move) if self.scopes else ()
        del self.scopes[max((frame.scope for frame in self.frames), default=-1) + 1 :]
        self.scopes.append(Scope(move=move, via=via[-3:], values=values))
        self.at = Frame(source=move, path="", scope=len(self.scopes) - 1, actor=actor, target=target, holder=actor)

    def aim_at(self, name: str | None) -> None:
        target = sheet.name if (sheet := self.w.sheet(name)) else clipped(name or "") or None
        self.frames = [frame.but(target=target) if frame.scope == self.at.scope else frame for frame in self.frames]

    def hooks(self) -> Iterator[tuple[Hook, str, str, str | None]]:
        """The hooks on the move in hand, each with its move, its path and its holder."""
        for move, index, hook in self.pack.hooks_on(self.scope.move):
            people = [self.at.actor, *(self.people("party") if hook.anyone else ())]
            holder = next((name for name in people if self.has(name, move)), None)
            if (holder or move.name in self.scope.via) and self.holds(hook.when):
                yield hook, move.name, f"hooks.{index}", holder or self.at.actor

    def has(self, name: str | None, move: Move) -> bool:
        pc = self.w.sheet(name)
        return isinstance(pc, Character) and (move.class_name is None or characters.holds(pc, move.name))

    # What names stand for.

    def remember(self, values: dict[str, int] | None = None, texts: dict[str, str] | None = None) -> None:
        scope = self.scope
        merged = scope.values | (values or {})
        self.scopes[self.at.scope] = scope.but(
            values={name: value for name, value in merged.items() if value}, texts=scope.texts | (texts or {})
        )

    def people(self, who: str) -> list[str]:
        match who:
            case "party" | "others":
                pcs = self.w.state.characters.values()
                playing = (pc for pc in pcs if sheets.in_play(self.pack, pc))
                return [pc.name for pc in playing if who == "party" or pc.name != self.at.actor]
            case "departed":
                return [pc.name for pc in self.w.state.characters.values() if not sheets.in_play(self.pack, pc)]
            case "everyone":
                return [each.name for each in self.w.everyone()]
            case "actor" | "target" | "holder":
                name = getattr(self.at, who) or (self.at.actor if who == "holder" else None)
            case _:
                name = self.fill(who) if "{" in who else self.scope.texts.get(who)
        names = filter(key, (clipped(each) for each in (name or "").split(SEVERAL)))
        return [sheet.name if (sheet := self.w.sheet(each)) else each for each in names]

    def person(self, who: str) -> str | None:
        return next(iter(self.people(who)), None)

    def fill(self, wording: str) -> str:
        if "{" not in wording:
            return wording
        pc = self.w.sheet(self.at.actor)
        known = pc.details | {"class": pc.class_name or ""} if isinstance(pc, Character) else {}
        people = {"actor": self.at.actor or "someone", "target": self.at.target or "the target"}
        people |= {"holder": self.at.holder or people["actor"], "gm": self.pack.gm_title}
        return fill(wording, lambda name: (known | self.scope.texts | people).get(name) or self._numeral(name, known))

    def _numeral(self, name: str, details: dict[str, str]) -> str:
        worded = name in self.scope.texts or name in details or name in self.pack.details
        return "" if worded else str(self.value(name, self.at.actor, True))

    def number_named(self, name: str) -> str:
        """The key under which a sheet keeps this number."""
        if name == sheets.HOLD:
            return self.at.source
        if (found := self.pack.number(name)) is None:
            raise CompanionError(f'{self.at.source} names "{name}", which is not a stat or a track of the game.')
        return found

    def value(self, name: str, person: str | None, own: bool) -> int:
        if own and name in self.scope.values:
            return self.scope.values[name]
        if (slot := f"{person or ''}/{name}") in self.shared:
            return self.shared[slot]
        if name == "patients":
            return len(sheets.patients(self.w))
        if (sheet := self.w.sheet(person)) is None:
            return 0
        if name == "harm":
            return len(sheet.harm)
        if name in ("learned", "borrowed") and isinstance(sheet, Character):
            learned = map(self.pack.move, characters.moves_to_pick(self.pack, sheet, "learned move"))
            return sum(name == "learned" or move.class_name != sheet.class_name for move in learned)
        if isinstance(sheet, Character) and (
            name == sheets.HOLD or name in self.pack.stats or name in self.pack.tracks
        ):
            return sheets.number(self.pack, sheet, self.number_named(name))
        if isinstance(sheet, Character) and (name in sheet.details or name == "class"):
            return int(bool(sheet.details.get(name, sheet.class_name)))
        return sheet.counts.get(name) or sheet.counts.get(f"{self.at.source}/{name}", 0)

    def amount(self, amount: Amount) -> int:
        return sum(self._part(part) for part in amount)

    def _part(self, part: Part) -> int:
        named = self.value(part.of, self.person(part.who), part.who == "actor") if part.of else 0
        return (part.number + named) // part.per * part.times

    def holds(self, test: Test | None) -> bool:
        """A test of several people holds when it holds for them all."""
        if test is None:
            return True
        people: list[str | None] = [*self.people(test.who)]
        stat = self.scope.stat or "nothing"
        return (
            all(self._holds_for(test, person) for person in people or [None])
            and (not test.tier or self.scope.tier in test.tier)
            and (not test.stat or stat in test.stat or self.pack.stat(stat).group in test.stat)
            and (not test.move or key(self.scope.move) in map(key, test.move))
            and all(map(self.holds, test.all))
            and (not test.any or any(map(self.holds, test.any)))
            and not any(map(self.holds, test.none))
        )

    def _holds_for(self, test: Test, person: str | None) -> bool:
        sheet = self.w.sheet(person)
        # With the sheets off, a PC is taken to have enough and never to have run out.
        unkept = self.w.state.suggestions_only and (test.value == sheets.HOLD or test.value in self.pack.tracks)
        value = self.value(test.value, person, test.who == "actor") if test.value else test.least
        return (
            (test.least > 0 if unkept else test.least <= value <= test.most)
            and (not test.same_as or person == self.person(test.same_as))
            and (test.pc is None or test.pc == isinstance(sheet, Character))
            and (not test.has or self.has(person, self.pack.move(test.has)))
            and (not test.tag or any(sheet and sheets.tags_like(sheet, self.fill(tag)) for tag in test.tag))
            and (not test.marked or bool(sheet and test.marked in sheet.harm))
            and (not test.mark or bool(sheet and any(mark.source == test.mark for mark in sheet.marks)))
        )

"""Lists of options: which are on offer, what they cost, and what picking one does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from companion.engine import sheets
from companion.engine.questions import Choice
from companion.engine.run import Run
from companion.engine.state import ENDINGS, Character
from companion.errors import CompanionError
from companion.packs.moves import Move, Option, Use


@dataclass(frozen=True)
class Offered[Kind: Option]:
    key: str
    option: Kind
    source: str
    path: str
    """Where the option is written; empty for one that the engine made up."""
    payer: str | None
    holder: str | None = None
    minor: bool = False


Picks = Sequence[tuple[Offered[Option], int]]


@contextmanager
def within(run: Run, offered: Offered[Option]) -> Iterator[None]:
    """Names in an option mean what they do in the move that it is written in."""
    outer = run.at
    if offered.source != outer.source or offered.holder:
        run.at = outer.but(source=offered.source, holder=offered.holder or outer.holder)
    try:
        yield
    finally:
        run.at = outer


def on_offer(run: Run, offered: Offered[Option]) -> bool:
    if offered.option.when is None:
        return True
    with within(run, offered):
        return run.holds(offered.option.when)


def open_to(run: Run, move: Move, use: Offered[Use]) -> bool:
    holder = use.option.anyone or run.has(run.at.actor, move) or run.value(sheets.HOLD, run.at.actor, False) > 0
    return holder and on_offer(run, use)


def by_default(run: Run, offered: Offered[Option]) -> bool:
    if isinstance(offered.option.default, bool):
        return offered.option.default
    with within(run, offered):
        return run.holds(offered.option.default)


def list_named(run: Run, name: str, payer: str | None) -> list[Offered[Option]]:
    """A list of the move whose steps these are, with what hooks add to it, or another move's as "Move/list"."""
    owner, _, name = name.rpartition("/")
    routine = run.pack.routine(owner or run.at.source)
    found = {
        key: Offered(key, option, routine.name, f"lists.{name}.{key}", payer)
        for key, option in routine.lists.get(name, {}).items()
    }
    if routine.name == run.scope.move:
        for hook, source, path, holder in run.hooks():
            for key, option in hook.lists.get(name, {}).items():
                found[key] = Offered(key, option, source, f"{path}.lists.{name}.{key}", payer, holder)
            found = {key: each for key, each in found.items() if key not in hook.without}
    return list(found.values())


def costs(offered: Offered[Option]) -> dict[str, int]:
    return {offered.source if name == sheets.HOLD else name: amount for name, amount in offered.option.cost.items()}


def shortfall(run: Run, picks: Picks) -> str:
    """Why these cannot all be paid for; empty when they can."""
    owed: Counter[tuple[str | None, str]] = Counter()
    for offered, times in picks:
        for name, amount in costs(offered).items():
            owed[offered.payer, name] += amount * times
    return next(filter(None, (lacking(run, payer, name, amount) for (payer, name), amount in owed.items())), "")


def lacking(run: Run, payer: str | None, name: str, amount: int) -> str:
    pc = run.w.sheet(payer)
    if not isinstance(pc, Character) or not sheets.kept(run.w, name):
        return ""
    has, (least, most) = sheets.number(run.pack, pc, name), sheets.bounds(run.pack, pc, name)
    if least <= has - amount <= most:
        return ""
    if amount > 0:
        return (
            f"That takes {sheets.counted(run.pack, name, amount)}; {pc.name} has {sheets.shown(run.pack, name, has)}."
        )
    return f"{pc.name} has no room for {sheets.label(run.pack, name)}."


def spent(run: Run, offered: Offered[Option]) -> str:
    sheet, once = run.w.sheet(offered.payer), offered.option.once
    if not once or not sheet or f"{offered.source}/{offered.key}" not in sheet.counts:
        return ""
    return "Already taken." if once == "forever" else f"Used, until {ENDINGS.get(once, once)}."


def label_of(run: Run, offered: Offered[Option]) -> str:
    if not offered.path or "{" not in offered.option.label:
        return offered.option.label
    with within(run, offered):
        return run.fill(offered.option.label)


def as_choice(run: Run, offered: Offered[Option], picked: int) -> Choice:
    option = offered.option
    why_not = spent(run, offered) or (shortfall(run, [(offered, 1)]) if option.cost else "")
    return Choice(
        key=offered.key,
        label=label_of(run, offered),
        cost=", ".join(sheets.counted(run.pack, name, n) for name, n in costs(offered).items() if n > 0),
        enabled=not why_not,
        why_not=why_not,
        picked=0 if why_not else picked,
        most=option.repeat,
        group=option.group,
        minor=offered.minor,
    )


def check_together(run: Run, picks: Picks) -> None:
    for at, (one, _) in enumerate(picks):
        for other, _ in picks[:at]:
            grouped = one.option.group and one.option.group == other.option.group
            if grouped or one.key in other.option.excludes or other.key in one.option.excludes:
                first, second = (label_of(run, each) for each in (other, one))
                raise CompanionError(f'"{first}" and "{second}" cannot both be picked.')
    if why_not := shortfall(run, picks):
        raise CompanionError(why_not)


def pay_for(run: Run, offered: Offered[Option], times: int) -> None:
    if (sheet := run.w.sheet(offered.payer)) is None:
        return
    if isinstance(sheet, Character):
        for name, amount in costs(offered).items():
            sheets.gain(run.w, sheet.name, name, -amount * times, paid=True)
    if offered.option.once:
        sheets.put(run.w, sheet.name, "counts", f"{offered.source}/{offered.key}", 1, until=offered.option.once)


def queue(run: Run, picks: Picks, steps: str = "steps") -> None:
    """Puts the options' steps next in line, in the order of the list."""
    for offered, times in reversed(picks):
        for _ in range(times if offered.path else 0):
            run.push(f"{offered.path}.{steps}", source=offered.source, holder=offered.holder or run.at.holder)

"""Everything that can bear on a roll, as switches: stats, the move's own choices, hooks, marks and tags."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from companion.engine import options
from companion.engine.options import Offered
from companion.engine.run import Run
from companion.engine.state import Character, Mark
from companion.errors import CompanionError
from companion.names import key
from companion.packs.moves import RollRule, Switch
from companion.packs.terms import fixed

NOTHING = "nothing"
MAX_PASSES = 4
MAX_ALIKE = 3

Setting = list[tuple[Offered[Switch], int]]
"""The switches on offer, each with how many times it is on."""


def rule_of(run: Run) -> RollRule:
    if run.routine.roll is None:
        raise CompanionError(f"{run.scope.move} has a roll step but no `roll` table.")
    return run.routine.roll


def tag_key(tag: str, edge: str) -> str:
    return f"tag:{edge}:{tag}"


def _made_up(run: Run, name: str, minor: bool = False, **fields: Any) -> Offered[Switch]:
    return Offered(name, Switch.model_construct(**fields), run.scope.move, "", run.at.actor, minor=minor)


def own_stats(run: Run) -> dict[str, int]:
    actor = run.w.sheet(run.at.actor)
    return dict.fromkeys(run.pack.stats, 0) | (actor.stats if isinstance(actor, Character) else {})


def _stats(run: Run, rule: RollRule) -> list[str]:
    return list(dict.fromkeys(each for stat in rule.stat for each in (own_stats(run) if stat == "any" else [stat])))


def _written(
    run: Run, table: dict[str, Switch], source: str, path: str, holder: str | None
) -> Iterator[Offered[Switch]]:
    for name, switch in table.items():
        where = f"{path}switches.{name}"
        if switch.allies:
            for ally in run.people("others"):
                yield Offered(f"{name}:{ally}", switch, source, where, ally, ally, switch.minor)
        else:
            yield Offered(name, switch, source, where, run.at.actor, holder, switch.minor)


def _mark(run: Run, mark: Mark) -> Offered[Switch]:
    """A mark is certain to apply, or is the table's call: then it starts on if its move and target are these."""
    target = run.at.target
    aimed = bool(mark.against and target and key(mark.against) == key(target))
    likely = aimed or bool(mark.moves and not (mark.against and target))
    label = f"{mark.label} ({mark.source})" if mark.source and mark.source != mark.label else mark.label
    return _made_up(
        run,
        f"mark:{mark.id}",
        label=label,
        edge=mark.edge,
        bonus=fixed(mark.bonus),
        fixed=not (mark.condition or mark.against),
        default=likely,
    )


def _few_of_each(marks: tuple[Mark, ...]) -> Iterator[Mark]:
    """Unspent conditional marks pile up over a campaign, and a roll has use for only a few that read alike."""
    seen: Counter[tuple[object, ...]] = Counter()
    for mark in marks:
        alike = (mark.condition, mark.source, mark.edge, mark.against, mark.moves)
        seen[alike] += 1
        if not mark.condition or seen[alike] <= MAX_ALIKE:
            yield mark


def _tags(run: Run) -> Iterator[Offered[Switch]]:
    people = [sheet for name in (run.at.actor, run.at.target) if (sheet := run.w.sheet(name))]
    given = [name.split(":", 2)[2] for name in run.switched if name.startswith("tag:")]
    for tag in dict.fromkeys([*given, *(tag for sheet in people for tag in sheet.tags)]):
        for edge, verb in (("advantage", "Leverages"), ("disadvantage", "Defies")):
            name = tag_key(tag, edge)
            yield _made_up(run, name, name not in run.switched, label=f"{verb} [{tag}]", edge=edge, group=f"tag:{tag}")


def _candidates(run: Run) -> Iterator[Offered[Switch]]:
    rule, stats = rule_of(run), _stats(run, rule_of(run))
    for stat in stats if len(stats) > 1 else ():
        label = "No stat" if stat == NOTHING else f"{run.pack.stat(stat).label} {own_stats(run).get(stat, 0):+}"
        yield _made_up(run, f"stat:{stat}", label=label, stat=stat, group="stat", default=stat == stats[0])
    yield from _written(run, run.routine.switches, run.scope.move, "", None)
    for hook, source, path, holder in run.hooks():
        if rule.marks or "*" not in hook.on:
            yield from _written(run, hook.switches, source, f"{path}.", holder)
    actor = run.w.sheet(run.at.actor)
    for mark in _few_of_each(actor.marks if actor else ()):
        if key(run.scope.move) in map(key, mark.moves + mark.also) or (rule.marks and not mark.moves):
            yield _mark(run, mark)
    if rule.marks:
        yield from _written(run, run.pack.rolling.switches, "", "", None)
        yield from _tags(run) if run.pack.rolling.tags else ()


def _one_pass(run: Run, candidates: list[Offered[Switch]]) -> Setting:
    offered = [each for each in candidates if options.on_offer(run, each)]
    on = {s.key: 1 if s.option.fixed else run.switched.get(s.key, int(options.by_default(run, s))) for s in offered}
    groups: dict[str, list[Offered[Switch]]] = {}
    for each in offered:
        if each.option.group:
            groups.setdefault(each.option.group, []).append(each)
    for members in groups.values():
        # What was set by hand wins, then the last default, being the most particular; a plain default is the fallback.
        lit = [each for each in members if on[each.key]] or [each for each in members if each.option.default is True]
        winner = max(reversed(lit), key=lambda each: bool(run.switched.get(each.key)), default=None)
        on |= {each.key: max(1, on[each.key]) if each is winner else 0 for each in members}
    setting: Setting = []
    for each in offered:
        wanted = on[each.key] and (each.option.cost or each.option.once)
        barred = wanted and (options.spent(run, each) or options.shortfall(run, [*setting, (each, on[each.key])]))
        setting.append((each, 0 if barred else on[each.key]))
    return setting


def settle(run: Run) -> Setting:
    """Sets the scope's stat and a count for each switch. Switches may depend on each other, hence the passes."""
    candidates, base = list(_candidates(run)), next(iter(_stats(run, rule_of(run))), NOTHING)
    setting: Setting = []
    for _ in range(MAX_PASSES):
        stat = next((each.option.stat for each, times in reversed(setting) if times and each.option.stat), base)
        run.remember({each.key: 0 for each in candidates} | {each.key: times for each, times in setting})
        run.scopes[run.at.scope] = run.scope.but(stat=None if stat == NOTHING else stat)
        before, setting = setting, _one_pass(run, candidates)
        if [(each.key, times) for each, times in before] == [(each.key, times) for each, times in setting]:
            break
    return setting


def preview(run: Run) -> Setting:
    scope = run.scope
    setting = settle(run)
    run.scopes[run.at.scope] = scope
    return setting


def throw(run: Run, wanted: dict[str, int]) -> None:
    """Sets by hand the switches that differ from what is wanted; the others go on following their defaults."""
    now = [(each, times) for each, times in preview(run) if not each.option.fixed]
    raised = [(each, wanted[each.key]) for each, times in now if wanted.get(each.key, 0) > times]
    options.check_together(run, raised)
    groups = {each.option.group for each, _ in raised} - {None}
    run.switched |= {each.key: wanted.get(each.key, 0) for each, times in now if wanted.get(each.key, 0) != times}
    run.switched |= {each.key: 0 for each, _ in now if each.option.group in groups}
    run.switched |= {each.key: times for each, times in raised}
    if why_not := options.shortfall(run, [(each, run.switched.get(each.key, times)) for each, times in now]):
        raise CompanionError(why_not)

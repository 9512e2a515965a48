"""The roll: its sum, its dice, and what follows from its tier."""

from companion.engine import options, records, sheets, switches
from companion.engine.events import Rolled
from companion.engine.progress import Term
from companion.engine.questions import Prompt, RollPreview
from companion.engine.run import Reply, Run
from companion.engine.state import Edge
from companion.engine.switches import Setting
from companion.engine.writer import Writer
from companion.errors import CompanionError
from companion.packs.moves import OUTCOMES, Outcome
from companion.packs.steps import Dice, RollHere
from companion.packs.terms import Tier

TIERS: tuple[Tier, ...] = ("6-", "7-9", "10+")
LEAST_TOTAL, MOST_TOTAL = -20, 40


class NoSuchFace(CompanionError):
    def __init__(self, sides: int, face: int) -> None:
        self.fault = f"A d{sides} has no face {face}."
        super().__init__(f'{self.fault} To give the sum, say "total {face}".')


def _outcome(run: Run, tier: Tier) -> Outcome:
    usual: Outcome = getattr(run.pack.rolling, OUTCOMES[tier])
    return run.routine.outcome(tier) or usual.but(steps=())


def _preview(run: Run, setting: Setting) -> RollPreview:
    stat, stats = run.scope.stat, switches.own_stats(run)
    terms = [Term(label=run.pack.stat(stat).label, amount=stats.get(stat, 0))] if stat else []
    edges = []
    for each, times in (pair for pair in setting if pair[1]):
        with options.within(run, each):
            bonus = run.amount(each.option.bonus) * times
        label = options.label_of(run, each).partition(": ")[0]
        terms += [Term(label=label, amount=bonus)] if bonus else []
        if each.option.edge:
            edges.append(Term(label=label, amount=times if each.option.edge == "advantage" else -times))
    terms += run.modifiers
    amounts = [term.amount for term in edges]
    net = sum({1 if n > 0 else -1 for n in amounts}) if run.pack.rolling.cancel == "any" else sum(amounts)
    edge: Edge | None = "advantage" if net > 0 else "disadvantage" if net < 0 else None
    return RollPreview(
        dice=3 if edge else 2,
        terms=tuple(terms),
        modifier=sum(term.amount for term in terms),
        edge=edge,
        edges=tuple(edges),
        outcomes={tier: run.fill(_outcome(run, tier).text) for tier in reversed(TIERS)},
    )


def pose_roll(run: Run, step: RollHere) -> Prompt:
    scope = run.scope
    setting = switches.settle(run)
    roll, stat = _preview(run, setting), run.scope.stat
    choices = tuple(options.as_choice(run, each, times) for each, times in setting if not each.option.fixed)
    run.scopes[run.at.scope] = scope
    text = f"Roll+{run.pack.stat(stat).label}" if stat else "Roll"
    text += f" with {roll.edge.capitalize()}." if roll.edge else "."
    return Prompt(kind="roll", text=text, options=choices, most=sum(choice.most for choice in choices), roll=roll)


def _faces(w: Writer, reply: Reply, roll: RollPreview) -> tuple[int, ...]:
    if reply.total is not None and not LEAST_TOTAL <= reply.total <= MOST_TOTAL:
        raise CompanionError(f"{reply.total} cannot be the total of this roll.")
    if not reply.dice and reply.total is None and w.roll_die:
        return tuple(w.roll_die(roll.sides) for _ in range(roll.dice))
    if wrong := [face for face in reply.dice if not 1 <= face <= roll.sides]:
        raise NoSuchFace(roll.sides, wrong[0])
    if (reply.dice or reply.total is None) and len(reply.dice) not in (roll.dice, min(2, roll.dice)):
        why = ", as there is no Advantage or Disadvantage" if len(reply.dice) == 3 and roll.dice == 2 else ""
        raise CompanionError(f"This roll takes {roll.dice} {'dice' if roll.dice > 1 else 'die'}{why}.")
    return reply.dice


def _rolled(run: Run, reply: Reply, roll: RollPreview) -> Rolled:
    faces = _faces(run.w, reply, roll)
    kept, dropped = list(faces), []
    if len(faces) == 3:
        dropped = [min(faces) if roll.edge == "advantage" else max(faces)]
        kept.remove(dropped[0])
    total = sum(kept) + roll.modifier if reply.total is None else reply.total
    sums = " + ".join(map(str, kept)) + "".join(f", {term.label} {term.amount:+}" for term in roll.terms)
    sums += "".join(f", dropping a {face}" for face in dropped)
    return Rolled(
        id=run.w.state.next_id,
        move=run.scope.move,
        actor=run.at.actor,
        faces=faces,
        kept=tuple(kept),
        dropped=tuple(dropped),
        terms=roll.terms,
        edge=roll.edge,
        total=total,
        declared=reply.total is not None,
        by="table" if reply.dice or reply.total is not None else "companion",
        text=f"{total}" + (f" ({sums})" if reply.total is None else ""),
    )


def take_roll(run: Run, step: RollHere, reply: Reply) -> None:
    rule, game = switches.rule_of(run), run.pack.rolling
    setting = switches.settle(run)
    if instead := [(each, times) for each, times in setting if times and each.option.instead]:
        options.queue(run, [pair for pair in setting if pair[1]], "after")
        return _do_without(run, instead)
    rolled = _rolled(run, reply, _preview(run, setting))
    on = [(each, times) for each, times in setting if times]
    rank = (rolled.total >= 7) + (rolled.total >= 10) + sum(each.option.lift for each, _ in on)
    tier = next((each.option.tier for each, _ in on if each.option.tier), TIERS[min(rank, 2)])
    tags = [each.option.tag for each, _ in on] + [game.beyond] * (rank > 2)
    carried = tuple(dict.fromkeys(tag for tag in tags if tag))
    outcome, label = _outcome(run, tier), "" if rule.high_is_bad else game.labels.get(tier, "")
    run.scopes[run.at.scope] = run.scope.but(tier=tier)
    run.remember({"picks": outcome.picks, "beyond": int(rank > 2), "tagged": len(carried)})
    roller = "The party" if rule.shared else run.at.actor or "Someone"
    result = ", ".join(filter(None, (tier, label, *carried)))
    text = f"{roller} rolled {rolled.text} for {run.scope.move}: {result}. {run.fill(outcome.text)}".strip()
    facts = {"tier": tier, "label": label, "tags": carried, "high_is_bad": rule.high_is_bad}
    run.w.emit(rolled.but(**facts, outcome=run.fill(outcome.text), text=text))
    run.switched, run.modifiers = {}, ()
    _spend(run, on)
    if outcome.reaction:
        records.grant_reaction(run.w, actor=run.at.actor, move=run.scope.move, manner=outcome.reaction)
    options.queue(run, on, "after")
    if run.routine.outcome(tier):
        run.push(f"{OUTCOMES[tier]}.steps", source=run.scope.move)
    options.queue(run, on)
    for name in reversed(run.people("party")) if rule.shared else [run.at.actor]:
        run.push(f"{OUTCOMES[tier]}.steps", source="", actor=name)
    return None


def _do_without(run: Run, instead: Setting) -> None:
    run.switched, run.modifiers = {}, ()
    for each, times in instead:
        run.w.say(f"{options.label_of(run, each)}.")
        options.pay_for(run, each, times)
    options.queue(run, instead)


def _spend(run: Run, on: Setting) -> None:
    used, actor = {each.key for each, _ in on}, run.w.sheet(run.at.actor)
    for mark in actor.marks if actor else ():
        if actor and f"mark:{mark.id}" in used and not mark.ongoing:
            sheets.remove_mark(run.w, actor.name, mark, spent=True)
    for each, times in on:
        options.pay_for(run, each, times)


def _other_dice(run: Run, step: Dice) -> RollPreview:
    return RollPreview(
        dice=1,
        sides=max(2, run.amount(step.sides)),
        terms=run.modifiers,
        modifier=sum(term.amount for term in run.modifiers),
    )


def pose_dice(run: Run, step: Dice) -> Prompt:
    roll = _other_dice(run, step)
    return Prompt(kind="roll", text=f"Roll a d{roll.sides} for {run.fill(step.dice)}.", roll=roll)


def take_dice(run: Run, step: Dice, reply: Reply) -> None:
    rolled = _rolled(run, reply, _other_dice(run, step))
    run.w.emit(rolled.but(text=f"{run.at.actor or 'Someone'} rolled {rolled.total} for {run.fill(step.dice)}."))
    run.modifiers = ()
    run.remember({step.store: run.scope.values.get(step.store, 0) + rolled.total * step.times})

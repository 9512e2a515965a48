"""The steps that change the campaign and ask nothing."""

from companion.engine import options, records, sheets
from companion.engine.questions import Prompt
from companion.engine.run import Reply, Run
from companion.engine.state import HOURGLASS_POSITIONS, Character, Hourglass
from companion.engine.writer import clipped
from companion.errors import CompanionError
from companion.names import key
from companion.packs import steps as s


def say(run: Run, step: s.Say) -> None:
    text = run.fill(step.say)
    run.w.say(text.replace("someone", "Someone", 1) if text.startswith("someone") else text, step.secret)


def count(run: Run, step: s.Count) -> None:
    people: list[str | None] = [*run.people(step.who)] if step.shared or step.until else []
    for person in people or [None]:
        own = not (step.shared or step.until)
        old = run.scope.values.get(step.count, 0) if own else run.value(step.count, person, False)
        new = old + run.amount(step.amount) if step.to is None else run.amount(step.to)
        new = max(-sheets.UNBOUNDED if step.least is None else step.least, new)
        new = min(sheets.UNBOUNDED if step.most is None else step.most, new)
        if own:
            run.remember({step.count: new})
        elif step.shared:
            run.shared[f"{person or ''}/{step.count}"] = new
        elif person and (new or run.w.sheet(person)):
            sheets.put(run.w, sheets.ensure(run.w, person).name, "counts", step.count, new or None, until=step.until)


def _pcs(run: Run, who: str) -> list[Character]:
    return [pc for name in run.people(who) if isinstance(pc := run.w.sheet(name), Character)]


def gain(run: Run, step: s.Gain) -> None:
    for pc in _pcs(run, step.who) if run.fill(step.gain) else ():
        name = run.number_named(run.fill(step.gain))
        amount = run.amount(step.amount) if step.to is None else run.amount(step.to) - sheets.number(run.pack, pc, name)
        over = sheets.gain(run.w, pc.name, name, amount, step.until, spills=bool(step.spill))
        if step.spill:
            run.remember({step.spill: run.scope.values.get(step.spill, 0) + over})


def pay(run: Run, step: s.Pay) -> None:
    name, amount = run.number_named(step.pay), run.amount(step.amount)
    for pc in _pcs(run, step.who):
        why_not = options.lacking(run, pc.name, name, amount)
        if why_not and run.fresh:
            raise CompanionError(why_not)
        if why_not:
            run.w.say(why_not)
            return stop(run, step)
        sheets.gain(run.w, pc.name, name, -amount, paid=True)
    return None


def stop(run: Run, step: s.BaseStep) -> None:
    run.frames = [frame for frame in run.frames if frame.scope != run.at.scope]


def tag(run: Run, step: s.GiveTag) -> None:
    people, tags = run.people(step.who), [clipped(run.fill(wording)) for wording in step.tag]
    if step.remove:
        for sheet in filter(None, map(run.w.sheet, people)):
            for each in (own for pattern in tags for own in sheets.tags_like(sheet, pattern)):
                sheets.remove_tag(run.w, sheet.name, each)
        return
    if not people and step.who == "target":
        run.w.say(f"Tagged, on nobody by name: {', '.join(f'[{each}]' for each in tags)}.")
    for who in people:
        for each in filter(key, tags):
            sheets.add_tag(run.w, who, each, step.until, step.kind)


def mark(run: Run, step: s.GiveMark) -> None:
    against = run.person(step.against) if step.against else None
    for who in run.people(step.who):
        sheets.add_mark(
            run.w,
            who,
            edge=step.mark if step.mark in ("advantage", "disadvantage") else None,
            bonus=step.mark if isinstance(step.mark, int) else 0,
            source=run.at.source or run.scope.move,
            condition=run.fill(step.condition)
            if step.condition
            else "against them"
            if step.against and not against
            else None,
            moves=step.moves,
            also=step.also,
            against=against,
            ongoing=step.ongoing,
            until=run.fill(step.until) if step.until else None,
        )


def write(run: Run, step: s.Write) -> None:
    for pc in _pcs(run, step.who):
        if key(heading := run.fill(step.write)):
            sheets.put(run.w, pc.name, "details", heading, records.as_text(run.fill(step.text)) or None)


def pose_note(run: Run, step: s.TakeNote) -> Prompt | None:
    asks = step.quote and not run.procedure.words
    return Prompt(kind="text", text=run.fill(step.quote or ""), accepts_text=True) if asks else None


def note(run: Run, step: s.TakeNote, reply: Reply) -> None:
    heard = run.procedure.words if step.quote else ""
    text = run.fill(step.note) + (f" “{heard or reply.text}”" if heard or reply.text else "")
    about = [name for name in (run.at.actor, run.at.target) if name and run.w.sheet(name)]
    records.take_note(run.w, text, about, move=run.at.source, line=run.procedure.line if heard else None)


def hourglass(run: Run, step: s.Turn) -> None:
    if not key(name := clipped(run.fill(step.hourglass))):
        return
    old = run.w.state.hourglasses.get(key(name)) or Hourglass(name=name)
    events = [event.strip() for event in run.fill(step.events).split(";") if event.strip()]
    steps = list(old.steps)
    blanks = [at for at in range(old.position, HOURGLASS_POSITIONS) if not steps[at]]
    for at, event in zip(blanks, events, strict=False):
        steps[at] = event
    if len(events) > len(blanks):
        steps[-1] = records.as_text("; ".join([steps[-1], *events[len(blanks) :]]))
    position = max(0, min(HOURGLASS_POSITIONS, old.position + run.amount(step.advance)))
    records.save_hourglass(run.w, old.but(steps=tuple(steps), position=position))
    if step.reveal:
        shown = steps if step.reveal == "all" else [event for event in steps[position:] if event][:1]
        what = f'the {run.pack.hourglass_title} "{old.name}"' if step.reveal == "all" else "what is to come"
        events_shown = "; ".join(filter(None, shown))
        run.w.say(f"The {run.pack.gm_title} revealed {what}" + (f": {events_shown}." if events_shown else "."))


def agent(run: Run, step: s.Enlist) -> None:
    cast = [sheets.ensure(run.w, name).name for name in run.people(step.cast)] if step.cast else []
    records.ensure_agent(run.w, clipped(run.fill(step.agent)), cast)


def react(run: Run, step: s.Grant) -> None:
    procedure = next(each for each in run.w.state.procedures if each.id == run.procedure.id)
    if step.once and any(change.part == "reaction" for change in procedure.changes):
        return
    allowed = step.only or (tuple(each for each in run.pack.reactions if each not in step.never) if step.never else ())
    records.grant_reaction(run.w, actor=run.at.actor, move=run.scope.move, manner=step.react, allowed=allowed)


def expire(run: Run, step: s.Expire) -> None:
    if step.expire == "scene":
        records.new_scene(run.w, run.scope.move)
        return
    for sheet in filter(None, map(run.w.sheet, run.people(step.who))):
        sheets.expire(run.w, sheet, run.fill(step.expire))


def amend(run: Run, step: s.Amend) -> None:
    run.amend = step.amend

"""Marking and healing harm boxes."""

from companion.engine import sheets
from companion.engine.questions import Choice, Prompt
from companion.engine.run import Reply, Run
from companion.engine.state import Entity, Sheet
from companion.engine.writer import Writer
from companion.packs.pack import HarmBox, Pack
from companion.packs.steps import Heal, Wound


def boxes_for(pack: Pack, sheet: Sheet | None) -> dict[str, HarmBox]:
    """A PC is never a group, whatever their tags."""
    npc = isinstance(sheet, Entity)
    group = any(npc and sheet and sheets.tag_on(sheet, tag) for tag in pack.harm.group_tags)
    return {name: box for name, box in pack.harm.boxes.items() if box.group == group}


def described(pack: Pack, name: str) -> str:
    box = pack.harm.boxes.get(name)
    return f"{pack.harm.levels[box.level].label}: {box.label}" if box else name


def set_box(w: Writer, who: str, name: str, marked: bool) -> None:
    who, box = sheets.ensure(w, who).name, w.pack.harm.boxes.get(name)
    text = f"{who} {'marked' if marked else 'cleared'} {described(w.pack, name)}."
    until = w.pack.harm.levels[box.level].until if box else None
    sheets.put(w, who, "harm", name, 1 if marked else None, text, until)
    sheets.put(w, who, "counts", f"healed/{name}", None)
    if marked and box and box.tag:
        sheets.add_tag(w, who, box.tag)


def pose_wound(run: Run, step: Wound) -> Prompt:
    victim, levels = run.person(step.who), list(run.pack.harm.levels)
    sheet = run.w.sheet(victim)
    fitting = [step.wound] if step.exact else levels[levels.index(step.wound) :]
    boxes = {name: box for name, box in boxes_for(run.pack, sheet).items() if step.box in (None, name) and victim}
    free = [
        n for level in fitting for n, box in boxes.items() if box.level == level and not (sheet and n in sheet.harm)
    ]
    choices = tuple(
        Choice(
            key=name,
            label=described(run.pack, name),
            picked=int(name == free[0]),
            minor=boxes[name].level != boxes[free[0]].level,
        )
        for name in free
    )
    text = run.fill(step.text) or f"What does {victim} mark?"
    return Prompt(
        kind="choose", text=text, options=choices, least=int(bool(free) and not step.exact), most=int(bool(free))
    )


def take_wound(run: Run, step: Wound, reply: Reply) -> None:
    """The step's count is left at 0 when no box could be marked."""
    victim = run.person(step.who)
    run.remember({step.store: int(bool(reply.pick) or not victim)} | dict.fromkeys(reply.picks, 1))
    if victim and reply.pick:
        set_box(run.w, victim, reply.pick, True)


def pose_heal(run: Run, step: Heal) -> Prompt:
    sheet = run.w.sheet(run.person(step.who))
    choices: list[Choice] = []
    for name, units in sheets.treatable(run.pack, sheet).items() if sheet else ():
        if sheet and step.box in (None, name) and not (step.once and f"treated/{name}" in sheet.counts):
            so_far = f" ({sheet.counts.get(f'healed/{name}', 0)} of {units} healed)" if units > 1 else ""
            choices.append(Choice(key=name, label=described(run.pack, name) + so_far, picked=int(not choices)))
    text = run.fill(step.text) or "Which is treated?"
    return Prompt(kind="choose", text=text, options=tuple(choices), least=int(bool(choices)), most=int(bool(choices)))


def take_heal(run: Run, step: Heal, reply: Reply) -> None:
    w, name, sheet = run.w, reply.pick, run.w.sheet(run.person(step.who))
    run.remember({step.store: int(bool(name))})
    if not sheet or not name:
        return
    units, healed = sheets.treatable(run.pack, sheet)[name], sheet.counts.get(f"healed/{name}", 0) + 1
    if step.once:
        sheets.put(w, sheet.name, "counts", f"treated/{name}", 1, until=step.once)
    if healed < units:
        text = f"{sheet.name} healed {healed} of {units} on {described(run.pack, name)}."
        sheets.put(w, sheet.name, "counts", f"healed/{name}", healed, text)
    elif name in run.pack.harm.boxes:
        set_box(w, sheet.name, name, False)
    else:
        sheets.remove_tag(w, sheet.name, name)

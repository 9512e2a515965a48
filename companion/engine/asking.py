"""The steps that put a question to someone. Each has a function that poses it and one that takes the reply."""

from companion.engine import characters, options, records, sheets
from companion.engine.options import Offered
from companion.engine.questions import Choice, Prompt
from companion.engine.run import SEVERAL, Reply, Run
from companion.engine.state import Character
from companion.engine.writer import clipped, proper
from companion.names import key
from companion.packs.moves import Option
from companion.packs.steps import Ask, Choose, Pick, Question

MAX_SUGGESTED_PEOPLE = 12


def _store(run: Run, step: Question, value: int, text: str) -> None:
    text = text or run.fill(step.blank)
    run.remember({step.store: value}, {step.store: text})
    if step.keep and text and isinstance(pc := run.w.sheet(run.at.actor), Character):
        sheets.put(run.w, pc.name, "details", run.fill(step.keep), records.as_text(text))


def pose_ask(run: Run, step: Ask) -> Prompt:
    if step.most is None:
        return Prompt(kind="text", text=run.fill(step.ask), accepts_text=True)
    most = max(step.least, run.amount(step.most))
    number = max(step.least, min(most, run.amount(step.start)))
    return Prompt(kind="number", text=run.fill(step.ask), least=step.least, most=most, number=number)


def take_ask(run: Run, step: Ask, reply: Reply) -> None:
    run.remember({"unanswered": int(reply.assumed)})
    if step.most is None:
        _store(run, step, int(bool(reply.text)), reply.text)
    else:
        _store(run, step, reply.number, str(reply.number))


def _listed(run: Run, step: Choose) -> list[Offered[Option]]:
    if isinstance(step.choose, str):
        return options.list_named(run, step.choose, run.at.actor)
    plain = {key(label): Option.model_construct(label=run.fill(label)) for label in step.choose}
    return [Offered(name, option, run.at.source, "", run.at.actor) for name, option in plain.items()]


def pose_choose(run: Run, step: Choose) -> Prompt:
    offered = [each for each in _listed(run, step) if options.on_offer(run, each)]
    choices = tuple(options.as_choice(run, each, int(options.by_default(run, each))) for each in offered)
    most = max(0, min(run.amount(step.picks), sum(choice.most for choice in choices if choice.enabled)))
    compatible = sum({choice.group or choice.key: choice.most for choice in choices if choice.enabled}.values())
    least = min(most, compatible, most if step.least is None else max(0, run.amount(step.least)))
    text = run.fill(step.text) or (f"Pick {most}." if least == most else f"Pick up to {most}.")
    return Prompt(kind="choose", text=text, options=choices, least=least, most=most, accepts_text=step.other)


def take_choose(run: Run, step: Choose, reply: Reply) -> None:
    listed = _listed(run, step)
    picks = [(each, reply.picks[each.key]) for each in listed if each.key in reply.picks]
    options.check_together(run, picks)
    if step.avoid:
        picks = [(each, 1) for each in listed if each.key not in reply.picks and options.on_offer(run, each)]
    labels = [options.label_of(run, each) for each, _ in picks] + [reply.text] * bool(reply.text)
    if isinstance(step.choose, str):
        run.remember({each.key: 0 for each in listed} | {each.key: times for each, times in picks})
    _store(run, step, sum(times for _, times in picks) + bool(reply.text), ", ".join(labels))
    for each, times in picks:
        options.pay_for(run, each, times)
    for who in run.people(step.tags) if step.tags else ():
        for label in labels:
            if key(tag := clipped(label.partition(":")[0])):
                sheets.add_tag(run.w, who, tag)
    options.queue(run, picks)


def _candidates(run: Run, step: Pick) -> list[str]:
    w, pack, pc = run.w, run.pack, run.w.sheet(run.at.actor)
    match step.pick:
        case "pc" | "other pc":
            return run.people("party" if step.pick == "pc" else "others")
        case "anyone":
            recent = [each.name for each in w.state.entities.values() if not each.secret][-MAX_SUGGESTED_PEOPLE:]
            return list(dict.fromkeys([*run.people("target"), *run.people("actor"), *w.party(), *recent]))
        case "patient":
            return sheets.patients(w)
        case "class":
            taken = {w.pc(name).class_name for name in run.people("party")}
            return [name for name in pack.classes if name not in taken]
        case "hourglass":
            return [each.name for each in w.state.hourglasses.values()]
        case "tag":
            return [tag.removeprefix(step.prefix) for tag in pc.tags if tag.startswith(step.prefix)] if pc else []
        case "stat" if isinstance(pc, Character):
            room = {name: s.least <= pc.stats.get(name, 0) + step.room <= s.most for name, s in pack.stats.items()}
            return [pack.stats[name].label for name, fits in room.items() if fits]
        case _ if isinstance(pc, Character):
            return characters.moves_to_pick(pack, pc, step.pick)
    return []


def pose_pick(run: Run, step: Pick) -> Prompt:
    left_out = {name for who in step.besides for name in run.people(who)}
    usual = run.person(step.offer) if step.offer else None
    names = [name for name in _candidates(run, step) if name not in left_out]
    choices = tuple(Choice(key=name, label=name, picked=int(name == usual)) for name in names)
    open_ended = step.pick in ("anyone", "patient", "hourglass") or (step.pick == "pc" and not run.w.party())
    least = int(bool(choices) and not step.optional and not step.several)
    text, most = run.fill(step.text), len(choices) + open_ended if step.several else int(bool(choices) or open_ended)
    return Prompt(kind="choose", text=text, options=choices, least=least, most=most, accepts_text=open_ended)


def take_pick(run: Run, step: Pick, reply: Reply) -> None:
    written = reply.text.split(",") if step.several else [reply.text]
    names = list(dict.fromkeys(proper(name) for name in (*reply.picks, *written) if key(name)))
    _store(run, step, len(names), SEVERAL.join(names))
    if step.store == "target":
        run.aim_at(next(iter(names), None))

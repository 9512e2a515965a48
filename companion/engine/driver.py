"""Runs a move's steps until one of them needs a person."""

from collections.abc import Callable
from typing import Any

from companion.engine import asking, effects, flow, harm, replies, rolling
from companion.engine.events import Answered, MoveFinished, Paused
from companion.engine.questions import Prompt
from companion.engine.run import Reply, Run
from companion.engine.state import Character
from companion.errors import CompanionError
from companion.packs import steps as s

MAX_STEPS_PER_COMMAND = 2000
TARGET_ASKED = "target_asked"
TARGET = s.Pick.model_construct(pick="anyone", text="On whom?", optional=True, besides=("actor",), by="gm")

EFFECTS: dict[type[s.BaseStep], Callable[[Run, Any], None]] = {
    s.Say: effects.say,
    s.Count: effects.count,
    s.Gain: effects.gain,
    s.Pay: effects.pay,
    s.GiveTag: effects.tag,
    s.GiveMark: effects.mark,
    s.Write: effects.write,
    s.Turn: effects.hourglass,
    s.Enlist: effects.agent,
    s.Grant: effects.react,
    s.Expire: effects.expire,
    s.Amend: effects.amend,
    s.Stop: effects.stop,
    s.Learn: flow.learn,
    s.Call: flow.call,
    s.Point: flow.point,
}
QUESTIONS: dict[type[s.BaseStep], tuple[Callable[[Run, Any], Prompt | None], Callable[[Run, Any, Reply], None]]] = {
    s.Ask: (asking.pose_ask, asking.take_ask),
    s.Choose: (asking.pose_choose, asking.take_choose),
    s.Pick: (asking.pose_pick, asking.take_pick),
    s.Wound: (harm.pose_wound, harm.take_wound),
    s.Heal: (harm.pose_heal, harm.take_heal),
    s.RollHere: (rolling.pose_roll, rolling.take_roll),
    s.Dice: (rolling.pose_dice, rolling.take_dice),
    s.TakeNote: (effects.pose_note, effects.note),
    s.Do: (flow.pose_turns, flow.do),
}


def _step(run: Run) -> s.BaseStep:
    """The step in hand. One that needs a target that nobody has named asks for it first."""
    run.at = run.frames[-1]
    step = run.steps(run.at.source, run.at.path)[run.at.index]
    needs_target = step.who == "target" and isinstance(step, s.GiveTag | s.GiveMark | s.Gain | s.Wound)
    return TARGET if needs_target and not run.at.target and TARGET_ASKED not in run.scope.values else step


def question(run: Run) -> Prompt | None:
    step = _step(run)
    prompt = QUESTIONS[type(step)][0](run, step) if type(step) in QUESTIONS else None
    if prompt is None:
        return None
    asked = prompt.asked or _asked(run, step)
    where = {"move": run.scope.move, "actor": run.at.actor, "target": run.at.target}
    return prompt.but(id=run.procedure.id, asked=asked, secret=getattr(step, "secret", False), **where)


def _asked(run: Run, step: s.BaseStep) -> str:
    by = getattr(step, "by", "actor")
    shared = isinstance(step, s.RollHere) and run.routine.roll and run.routine.roll.shared
    if by == "table" or shared or (by == "actor" and run.routine.party and not run.at.actor):
        return "Everyone"
    sheet = None if by == "gm" else run.w.sheet(run.person(step.who if by == "actor" else by))
    return sheet.name if isinstance(sheet, Character) else run.pack.gm_title


def answer(run: Run, prompt: Prompt | None, reply: Reply, given: bool) -> None:
    """Settles the step in hand. An answer that a person gave goes into the record."""
    step = _step(run)
    if prompt and prompt.kind == "roll":
        save(run)
    elif prompt and given:
        _record(run, step, prompt, reply)
    if step is TARGET:
        run.remember({TARGET_ASKED: 1})
        run.aim_at(reply.pick)
        return
    run.frames[-1] = run.at.but(index=run.at.index + 1, left=None)
    if type(step) in QUESTIONS:
        QUESTIONS[type(step)][1](run, step, reply)
    else:
        EFFECTS[type(step)](run, step)


def _record(run: Run, step: s.BaseStep, prompt: Prompt, reply: Reply) -> None:
    picks = tuple(choice.label for choice in prompt.options for _ in range(reply.picks.get(choice.key, 0)))
    words = str(reply.number) if prompt.kind == "number" else reply.text
    if not (said := "; ".join(filter(None, (*picks, words)))):
        return
    who = f"The {prompt.asked}" if prompt.asked == run.pack.gm_title else prompt.asked
    who = run.at.target or who if getattr(step, "by", "") == "target" else who
    text = f"{who} chose: {said}" if picks else f"{who} answered “{prompt.text}”: {said}"
    # A harm box tells of itself when it is marked, and what is said for a note is as private as the note.
    text = "" if isinstance(step, s.Wound | s.Heal) else text + "." * (text[-1] not in ".?!")
    secret = prompt.secret or isinstance(step, s.TakeNote) or run.w.names_a_secret(prompt.text, said)
    facts = {"move": prompt.move, "who": prompt.asked, "question": prompt.text, "picks": picks, "answer": words}
    run.w.emit(Answered.model_validate(facts | {"secret": secret, "text": text}))


def advance(run: Run, skip: Callable[[Prompt], bool] = lambda prompt: False) -> Prompt | None:
    """Goes on to the next question, or to the end. Those that `skip` allows take their defaults."""
    for _ in range(MAX_STEPS_PER_COMMAND):
        while run.frames and run.frames[-1].index >= len(run.steps(run.frames[-1].source, run.frames[-1].path)):
            run.frames.pop()
        if not run.frames:
            return None
        run.at = run.frames[-1]
        step = run.steps(run.at.source, run.at.path)[run.at.index]
        if run.at.left is None and (not run.holds(step.when) or (step.unless and run.holds(step.unless))):
            run.frames[-1] = run.at.but(index=run.at.index + 1)
            continue
        prompt = question(run)
        reply = replies.forced(prompt) if prompt else Reply()
        if prompt and reply is None and (prompt.kind == "roll" or not skip(prompt)):
            return prompt
        answer(run, prompt, reply or (replies.default(prompt) if prompt else Reply()), given=False)
    raise CompanionError(f"{run.procedure.move} goes round in a circle. Check the blocks and moves that it calls.")


def save(run: Run) -> None:
    stored = next(each for each in run.w.state.procedures if each.id == run.procedure.id)
    if (progress := run.progress()) != stored.progress:
        run.w.emit(Paused(progress=progress))


def carry_on(run: Run) -> None:
    """Goes as far as it can, then records where it stopped."""
    if advance(run):
        save(run)
    else:
        run.w.emit(MoveFinished(move=run.procedure.move))


def wind_up(run: Run) -> None:
    """Goes to the end on defaults. A move that would need dice goes no further."""
    while advance(run, skip=lambda prompt: True):
        effects.stop(run, _step(run))

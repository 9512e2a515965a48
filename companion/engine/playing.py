"""The commands that start a move, answer it, and leave it."""

from collections.abc import Iterable
from contextlib import suppress

from companion import names
from companion.engine import characters, driver, editing, flow, options, overrules, replies, switches
from companion.engine import commands as c
from companion.engine.events import MoveFinished, MoveShifted, MoveStarted
from companion.engine.options import Offered
from companion.engine.questions import Prompt
from companion.engine.run import WHO, Reply, Run
from companion.engine.state import Character, Procedure
from companion.engine.takeback import take_back
from companion.engine.writer import Writer, proper
from companion.errors import CompanionError
from companion.packs.moves import Move, Routine, Use
from companion.packs.pack import PLAIN_ROLL

MAX_UNFINISHED = 8


def begin(
    w: Writer, routine: Routine, actor: str | None, target: str | None = None, rolls: bool = False, **heard: object
) -> Run:
    """Makes room for a move and records its start. Its steps have yet to be lined up."""
    _make_room(w, actor, rolls)
    w.during, on = w.state.next_id, f" on {target}" if target else ""
    text = f"{actor or ('The party' if routine.party else 'Someone')} made the move {routine.name}{on}."
    known = {"id": w.during, "move": routine.name, "actor": actor, "target": target}
    w.emit(MoveStarted.model_validate(known | {"text": text if isinstance(routine, Move) else ""} | heard))
    run = Run(w, w.state.procedures[-1], fresh=True)
    run.open_scope(routine.name, {}, actor, target)
    return run


def _make_room(w: Writer, actor: str | None, rolls: bool) -> None:
    """A move that has yet to roll waits for this one, unless this one replaces it. One that has rolled is set aside."""
    old = w.state.under_way
    if rolls:
        set_aside(w, [each for each in w.state.procedures if each is not old])
    rules = old and w.pack.find(old.move)
    if old and rules and not guided(w, old):
        w.during = old.id
        if old.rolled:
            set_aside(w, [old])
        elif not old.changes and ((old.actor == actor and rolls and rules.roll) or _asks_who(old)):
            w.emit(MoveFinished(move=old.move, cancelled=True))
    if len(w.state.procedures) >= MAX_UNFINISHED:
        close(w, min(w.state.procedures, key=lambda each: not each.aside))


def set_aside(w: Writer, procedures: Iterable[Procedure]) -> None:
    """A roll that the table has moved on from must not come back and catch someone else's dice."""
    for procedure in procedures:
        if not procedure.aside and not guided(w, procedure):
            w.during = procedure.id
            w.emit(MoveShifted(how="aside"))
    w.during = None


def guided(w: Writer, procedure: Procedure) -> bool:
    return any(routine.guided for scope in procedure.progress.scopes if (routine := w.pack.find(scope.move)))


def _asks_who(procedure: Procedure) -> bool:
    return any(frame.path == WHO for frame in procedure.progress.frames)


def _actor(w: Writer, routine: Routine, name: str | None) -> str | None:
    if name:
        return w.pc(name).name
    pcs = w.state.characters.values()
    holders = [pc.name for pc in pcs if characters.holds(pc, routine.name)]
    able = holders or [pc.name for pc in pcs if _may_make(pc, routine)]
    return able[0] if len(able) == 1 and not routine.party else None


def _may_make(pc: Character, routine: Routine) -> bool:
    common = not isinstance(routine, Move) or routine.class_name is None
    return common or characters.holds(pc, routine.name) or not (pc.class_name or pc.moves)


def start_move(w: Writer, command: c.StartMove) -> None:
    _start(w, w.pack.move(command.move), command, {})


def start_roll(w: Writer, command: c.StartRoll) -> None:
    stat = command.stat and (w.pack.number(command.stat) or names.key(command.stat))
    if command.stat and all(stat not in pc.stats for pc in w.state.characters.values()) and stat not in w.pack.stats:
        raise CompanionError(f'There is no stat called "{command.stat}".{names.suggestion(command.stat, w.pack.stats)}')
    move = c.StartMove(move=PLAIN_ROLL, actor=command.actor)
    _start(w, w.pack.routine(PLAIN_ROLL), move, {f"stat:{stat}": 1} if stat else {})


def _start(w: Writer, routine: Routine, command: c.StartMove, switched: dict[str, int]) -> None:
    actor = _actor(w, routine, command.actor)
    allowed = command.anyway or command.use or w.state.suggestions_only
    if actor and not allowed and not _may_make(w.pc(actor), routine):
        raise CompanionError(
            f'{actor} does not have the move {routine.name}. To add it: "learn {actor} {routine.name}".'
        )
    target = sheet.name if (sheet := w.sheet(command.target)) else command.target
    use = _use(routine, command.use)
    text = {"text": f"{actor} used {routine.name}: {use[1].label}."} if use and actor else {}
    run = begin(
        w, routine, actor, target, bool(routine.roll and not use), words=command.words, line=command.line, **text
    )
    run.switched = switched | {switches.tag_key(each.tag, each.edge): 1 for each in command.tags}
    if not actor and not routine.party:
        run.remember(texts={"use": command.use or ""})
        run.push(WHO)
    elif use:
        _spend(run, Offered(use[0], use[1], routine.name, f"uses.{use[0]}", actor))
    else:
        flow.enter(run, routine)
    _carry_on(run)


def _use(routine: Routine, name: str | None) -> tuple[str, Use] | None:
    if name is None:
        return None
    uses = routine.uses if isinstance(routine, Move) else {}
    found = names.find(name, uses, f"use of {routine.name}")
    return found, uses[found]


def _spend(run: Run, use: Offered[Use]) -> None:
    choice = options.as_choice(run, use, 1)
    if not options.open_to(run, run.pack.move(use.source), use) or not choice.enabled:
        raise CompanionError(f'{run.at.actor} cannot use "{choice.label}" now. {choice.why_not}'.strip())
    options.pay_for(run, use, 1)
    options.queue(run, [(use, 1)])


def _carry_on(run: Run) -> None:
    driver.carry_on(run)
    if run.amend:
        overrules.amend(run.w, run.amend, run.procedure.actor)


def waiting(w: Writer) -> tuple[Run, Prompt]:
    if (procedure := w.state.under_way) is None:
        hanging = [each.move for each in w.state.procedures]
        hint = f' {names.listed(hanging)} can be taken up again with "resume".' if hanging else ""
        raise CompanionError(f"No move is under way.{hint}")
    run = Run(w, procedure)
    if run.outdated():
        text = f"The rules of {procedure.move} were edited while it was under way. Close it and make it again."
        return run, Prompt(kind="choose", text=text, id=procedure.id, move=procedure.move, asked=w.pack.gm_title)
    stale = Prompt(kind="choose", text="Carry on.", id=procedure.id, move=procedure.move, asked=w.pack.gm_title)
    return run, driver.question(run) or stale


def answer(w: Writer, command: c.Answer) -> None:
    run, prompt = waiting(w)
    if run.outdated():
        return close(w, run.procedure)
    reply = replies.checked(prompt, command)
    if _asks_who(run.procedure):
        return _restart(run, reply.pick)
    if prompt.kind != "roll":
        driver.answer(run, prompt, reply, given=True)
    elif prompt.options:
        switches.throw(run, reply.picks)
        if any(times and each.option.instead for each, times in switches.preview(run)):
            driver.answer(run, prompt, Reply(), given=True)
    return _carry_on(run)


def _restart(run: Run, actor: str) -> None:
    w, old = run.w, run.procedure
    if not actor:
        raise CompanionError("Say who does it.")
    w.emit(MoveFinished(move=old.move, cancelled=True))
    w.during = None
    if not w.state.characters:
        editing.save_character(w, c.SaveCharacter(character=Character(name=proper(actor))))
    use = run.scope.texts.get("use") or None
    again = c.StartMove(move=old.move, actor=actor, target=old.target, words=old.words, line=old.line, use=use)
    _start(w, w.pack.routine(old.move), again.but(anyway=True), run.switched)


def roll(w: Writer, command: c.Roll) -> None:
    run, asked = waiting(w)
    if run.outdated() or _asks_who(run.procedure):
        raise CompanionError(asked.text if run.outdated() else f"Say who makes {asked.move} first.")
    prompt = driver.advance(run, skip=lambda each: _gives_way(run, each))
    if prompt is None or prompt.kind != "roll":
        raise CompanionError(f"{asked.move} is not waiting for dice, but for an answer: {asked.text}")
    driver.answer(run, prompt, Reply(dice=command.dice, total=command.total), given=True)
    _carry_on(run)


def _gives_way(run: Run, prompt: Prompt) -> bool:
    """To dice. A pick with no default that follows a roll is part of a result that someone is owed."""
    before_roll = not run.procedure.rolled or (run.routine.roll and not run.scope.tier)
    return bool(before_roll) or sum(choice.picked for choice in prompt.options) >= prompt.least


def _procedure(w: Writer, wanted: int | None) -> Procedure:
    found = w.state.unfinished(wanted)
    if wanted is not None and not found:
        raise CompanionError("That move is no longer under way.")
    procedure = found or waiting(w)[0].procedure
    w.during = procedure.id
    return procedure


def cancel(w: Writer, command: c.CancelMove) -> None:
    procedure = _procedure(w, command.id)
    take_back(w, procedure.changes)
    w.emit(MoveFinished(move=procedure.move, cancelled=True, text=f"{procedure.move} was taken back."))


def finish(w: Writer, command: c.FinishMove) -> None:
    procedure = _procedure(w, command.id)
    close(w, procedure, f"{procedure.move} was closed.")


def close(w: Writer, procedure: Procedure, text: str = "") -> None:
    """A guided procedure is cut short. Any other move is run to its end on defaults."""
    run = Run(w, procedure)
    if not run.outdated() and not guided(w, procedure):
        # A faulty homebrew move must not keep a session from ending.
        with suppress(CompanionError):
            driver.wind_up(run)
    flow.put_off_setups(run)
    w.emit(MoveFinished(move=procedure.move, text=text))
    w.during = None


def resume(w: Writer, command: c.ResumeMove) -> None:
    hanging = [each for each in w.state.procedures if each.aside]
    if command.id is None and not hanging:
        raise CompanionError("No move has been left hanging.")
    _procedure(w, hanging[-1].id if command.id is None else command.id)
    w.emit(MoveShifted(how="resumed"))

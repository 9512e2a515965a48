"""The game master's last word on dice: changing a roll that is waiting or was just made."""

from companion.engine import commands as c
from companion.engine import driver, switches
from companion.engine.events import MoveShifted
from companion.engine.progress import Checkpoint, Term
from companion.engine.run import Reply, Run
from companion.engine.takeback import take_back
from companion.engine.writer import Writer
from companion.errors import CompanionError


def _waiting_roll(w: Writer) -> Run | None:
    """The move under way, brought to its roll if it has yet to make one."""
    procedure = w.state.under_way
    if procedure is None or (run := Run(w, procedure)).outdated():
        return None
    prompt = driver.question(run)
    routine = w.pack.routine(run.scope.move)
    return run if (prompt and prompt.kind == "roll") or (routine.roll and not run.scope.tier) else None


def _rewound(w: Writer, roll_id: int | None = None) -> tuple[Run, Checkpoint]:
    """Takes back that roll, or else the latest, and all that followed from it."""
    procedure = w.state.maker_of(roll_id)
    if procedure is None or (rolled := procedure.rolled) is None:
        raise CompanionError("That roll can no longer be changed." if roll_id else "There is no roll to change.")
    if Run(w, procedure.but(progress=rolled.progress)).outdated():
        raise CompanionError(f"The rules of {procedure.move} were edited since that roll. Make the move again.")
    take_back(w, procedure.changes[rolled.changes :])
    w.emit(MoveShifted(how="rewound"))
    return Run(w, w.state.procedures[-1]), rolled


def _land(run: Run, faces: tuple[int, ...], total: int | None) -> None:
    driver.answer(run, driver.question(run), Reply(dice=faces, total=total), given=True)
    driver.carry_on(run)


def _modifier(run: Run) -> int:
    prompt = driver.question(run)
    return prompt.roll.modifier if prompt and prompt.roll else 0


def _land_again(run: Run, rolled: Checkpoint, modifier_then: int) -> None:
    total = None if rolled.declared_total is None else rolled.declared_total + _modifier(run) - modifier_then
    _land(run, rolled.faces, total)


def change_roll(w: Writer, command: c.ChangeRoll) -> None:
    _land(_rewound(w, command.id)[0], command.dice, command.total)


def modify(w: Writer, command: c.Modify) -> None:
    term = Term(label=command.reason or "Modifier", amount=command.amount)
    if command.id is None and (run := _waiting_roll(w)):
        run.modifiers += (term,)
        return driver.save(run)
    run, rolled = _rewound(w, command.id)
    before = _modifier(run)
    run.modifiers += (term,)
    return _land_again(run, rolled, before)


def amend(w: Writer, switch: str, by: str | None) -> None:
    """Turns on a switch, for the PC who will pay for it, on the roll that is waiting or else the one just made."""
    waiting = _waiting_roll(w)
    run, rolled = (waiting, None) if waiting else _rewound(w)
    before, setting = _modifier(run), switches.preview(run)
    free = [each for each, times in setting if each.key.partition(":")[0] == switch and each.payer == by and not times]
    if not free:
        raise CompanionError(f"{by} cannot do that for {run.at.actor}'s roll for {run.scope.move}, or already has.")
    switches.throw(run, {each.key: times for each, times in setting} | {free[0].key: 1})
    return _land_again(run, rolled, before) if rolled else driver.save(run)

"""The steps that decide which steps come next."""

from companion.engine import characters, sheets
from companion.engine.questions import Choice, Prompt
from companion.engine.run import ROLL, Reply, Run
from companion.engine.state import Character
from companion.packs import steps as s
from companion.packs.moves import Routine

MAX_TIMES = 50


def enter(run: Run, routine: Routine) -> None:
    """Lines up a whole move in the scope in hand. The stack runs from the last line here to the first."""
    _hooks_at(run, "end")
    run.push("after")
    if routine.roll and not routine.places_roll:
        run.push(ROLL)
    run.push("steps")
    _hooks_at(run, "start")


def _hooks_at(run: Run, point: str) -> None:
    for hook, source, path, holder in reversed(list(run.hooks())):
        if hook.at == point:
            run.push(f"{path}.steps", source=source, holder=holder)


def point(run: Run, step: s.Point) -> None:
    _hooks_at(run, step.point)


def _facing(run: Run, person: str | None, who: str) -> str | None:
    """When the target acts, it is on the actor."""
    return run.at.actor if who == "target" or (person and person == run.at.target) else run.at.target


def call(run: Run, step: s.Call) -> None:
    routine, actor = run.pack.routine(step.call), run.person(step.who)
    target = run.person(step.on) if step.on else _facing(run, actor, step.who)
    given = {name: run.amount(amount) for name, amount in step.given.items()}
    run.open_scope(routine.name, given, actor, target)
    if step.block:
        run.push(f"blocks.{step.block}")
    else:
        enter(run, routine)


def _waiting(run: Run, step: s.Do) -> list[str]:
    return run.people(step.who) if run.at.left is None else [name for name in run.at.left if run.w.sheet(name)]


def pose_turns(run: Run, step: s.Do) -> Prompt | None:
    waiting = _waiting(run, step)
    if step.turns is None or (run.at.left is None and run.at.actor in waiting):
        return None
    choices = tuple(Choice(key=name, label=name, picked=int(name == waiting[0])) for name in waiting)
    one = int(bool(choices))
    return Prompt(kind="choose", text=run.fill(step.turns), options=choices, least=one, most=one, asked="Everyone")


def do(run: Run, step: s.Do, reply: Reply) -> None:
    path = f"blocks.{step.do}" if isinstance(step.do, str) else f"{run.at.path}.{run.at.index}.do"
    people: list[str | None] = [run.at.actor] if step.who == "actor" else [*_waiting(run, step)]
    if step.turns and people:
        first = reply.pick or run.at.actor
        if left := tuple(name for name in people if name and name != first):
            run.frames[-1] = run.at.but(left=left)
        people = [first]
    for person in reversed(people):
        for _ in range(min(MAX_TIMES, run.amount(step.times))):
            run.push(
                path, actor=person, target=_facing(run, person, step.who) if step.who != "actor" else run.at.target
            )


def learn(run: Run, step: s.Learn) -> None:
    pc, name = run.w.sheet(run.person(step.who)), run.fill(step.learn)
    if not isinstance(pc, Character) or not name:
        return
    if step.remove:
        characters.forget(run.w, pc.name, name)
    elif name in run.pack.classes:
        sheets.put(run.w, pc.name, "class_name", "class", name)
        characters.learn(run.w, pc.name, run.pack.starting_moves(name))
        set_up(run, pc.name, run.w.pc(pc.name).moves, again=False)
    elif run.pack.find(name):
        characters.learn(run.w, pc.name, (name,))
        set_up(run, pc.name, characters.with_grants(run.pack, (name,)), again=run.pack.move(name).repeatable)


def set_up(run: Run, who: str, moves: tuple[str, ...], again: bool) -> None:
    """Lines up the one-time choices of these moves."""
    for move in reversed(run.pack.moves_of(moves)):
        if move.name in moves and move.setup and (again or f"{move.name}/setup" not in run.w.pc(who).counts):
            sheets.put(run.w, who, "counts", f"{move.name}/setup", 1)
            at = run.at
            run.open_scope(move.name, {}, who, None)
            run.push("setup")
            run.at = at


def put_off_setups(run: Run) -> None:
    """Those that were lined up and never begun are asked for the next time."""
    for frame in run.frames:
        if frame.path == "setup" and not frame.index and frame.actor:
            sheets.put(run.w, frame.actor, "counts", f"{frame.source}/setup", None)

"""One roll on its own, with nothing asked and nothing kept."""

from companion.engine import driver, playing
from companion.engine.events import ReactionDue, Rolled, SheetChanged
from companion.engine.rolling import NoSuchFace
from companion.engine.run import ROLL, Reply
from companion.engine.state import State
from companion.engine.writer import Writer
from companion.errors import CompanionError
from companion.packs.moves import Move
from companion.packs.pack import Pack
from companion.packs.steps import Call
from companion.packs.terms import Tier
from companion.values import Value


class QuickRoll(Value):
    move: str
    total: int
    tier: Tier
    reaction: bool
    """Whether one is due whatever anyone picks."""
    xp: int
    """Gained by the roller."""
    text: str
    """The sum and the outcome, in a sentence or two."""


def _call_that_rolls(pack: Pack, move: Move) -> Call:
    """For a move with no roll of its own: where it makes, by default, a move that has one."""
    usual = [option.steps for options in move.lists.values() for option in options.values() if option.default is True]
    for step in (step for steps in (move.steps, *usual) for step in steps):
        if isinstance(step, Call) and not step.block and pack.routine(step.call).roll:
            return step
    raise CompanionError(f"{move.name} has no roll.")


def just_roll(pack: Pack, state: State, move: str, actor: str, dice: tuple[int, ...] | list[int]) -> QuickRoll:
    """Skips the steps before and after the roll. Switches and the outcome's questions keep their defaults."""
    w, made = Writer(pack, state.but(procedures=(), suggestions_only=False)), pack.move(move)
    pc = w.pc(actor)
    run = playing.begin(w, made, pc.name)
    if not made.roll:
        call = _call_that_rolls(pack, made)
        run.open_scope(call.call, {name: run.amount(amount) for name, amount in call.given.items()}, pc.name, None)
    run.push(ROLL)
    try:
        driver.answer(run, driver.question(run), Reply(dice=tuple(dice)), given=False)
    except NoSuchFace as error:
        raise CompanionError(f"{error.fault} Give the face of each die, such as 4,5.") from error
    driver.wind_up(run)
    rolled = next(event for event in w.events if isinstance(event, Rolled))
    earned = {name for name, track in pack.tracks.items() if track.experience}
    changes = [e for e in w.events if isinstance(e, SheetChanged) and e.who == pc.name and e.key in earned]
    return QuickRoll(
        move=made.name,
        total=rolled.total,
        tier=rolled.tier or "6-",
        reaction=any(isinstance(event, ReactionDue) for event in w.events),
        xp=sum(max(0, int(change.after or 0) - int(change.before or 0)) for change in changes),
        text=rolled.text,
    )

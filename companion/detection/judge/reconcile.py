"""What an opinion does to the cards."""

from collections.abc import Sequence
from typing import Literal

from companion.detection.judge.opinion import Opinion, Trust
from companion.detection.proposals import Proposal
from companion.engine.commands import StartMove
from companion.values import Value

SAME_ACTION_LINES = 2

Action = Literal["keep", "confirm", "correct", "add", "withdraw"]


class Verdict(Value):
    action: Action
    card: Proposal | None
    """The move card that the line should have now."""
    bookkeeping: tuple[Proposal, ...] = ()
    """Tags, notes and Hourglass advances that nothing had proposed yet."""


def reconcile(card: Proposal | None, opinion: Opinion, trust: Trust, others: Sequence[Proposal] = ()) -> Verdict:
    """`card` is the matcher's for the opinion's line, and `others` are the proposals of any kind around it."""
    action, shown = _move(card, opinion, trust, others)
    nearby = [each.command.do for each in others if abs(each.line - opinion.line) <= 1]
    new = [each for each in opinion.bookkeeping if trust != "none" and each.command.do not in nearby]
    return Verdict(action=action, card=shown, bookkeeping=tuple(new))


def _move(
    card: Proposal | None, opinion: Opinion, trust: Trust, others: Sequence[Proposal]
) -> tuple[Action, Proposal | None]:
    if opinion.move is None:
        # A move asked for by name has no action to judge yet.
        withdraws = card and opinion.no_move and trust == "overrules" and not card.by_name
        return ("withdraw", None) if withdraws else ("keep", card)
    new = _start(opinion.move)
    if card is None:
        around = [each.command for each in others if 0 < abs(opinion.line - each.line) <= SAME_ACTION_LINES]
        repeats = any(isinstance(old, StartMove) and _same_action(old, new) for old in around)
        return ("keep", None) if trust == "none" or repeats else ("add", opinion.move)
    old = _start(card)
    if old.move == new.move:
        return "confirm", _filled_in(card, opinion.move, trust)
    if trust != "overrules" or card.by_name:
        return "keep", card
    others_first = (old.move, *(name for name in opinion.move.alternatives if name != old.move))
    return "correct", opinion.move.but(alternatives=others_first[: max(len(card.alternatives), 1)])


def _filled_in(card: Proposal, second: Proposal, trust: Trust) -> Proposal:
    if trust == "none":
        return card
    first, then = (_start(second), _start(card)) if trust == "overrules" else (_start(card), _start(second))
    actor = first.actor or then.actor
    command = _start(card).but(actor=actor, target=first.target or then.target, tags=first.tags or then.tags)
    return card.but(command=command, riders=card.riders if actor == _start(card).actor else second.riders)


def _same_action(old: StartMove, new: StartMove) -> bool:
    return old.move == new.move and (old.actor == new.actor or None in (old.actor, new.actor))


def _start(card: Proposal) -> StartMove:
    assert isinstance(card.command, StartMove)
    return card.command

"""Cards, worded as questions."""

from typing import Any

from companion.engine import commands as c
from companion.engine.mentions import BLANK
from companion.engine.state import Procedure, State
from companion.names import key
from companion.packs.pack import Pack
from companion.table.cards import Card

PUBLIC = (c.StartMove, c.Roll, c.ChangeRoll, c.CancelMove)


def card_view(card: Card, pack: Pack, state: State) -> dict[str, Any]:
    command = card.proposal.command
    kind, question = _wording(command, card.proposal.unsure, pack, state)
    return {
        **card.model_dump(include={"id", "session", "words", "at", "status", "confirmed", "verdict"}),
        **card.proposal.model_dump(
            include={"line", "command", "source", "alternatives", "riders", "by_name", "unsure"}
        ),
        "kind": kind,
        "question": question,
        "asks_who": isinstance(command, c.AddTag | c.RemoveTag) and command.target == BLANK,
        "secret": not isinstance(command, PUBLIC),
    }


def _wording(command: c.Command, unsure: bool, pack: Pack, state: State) -> tuple[str, str]:
    match command:
        case c.StartMove():
            known = (move.asks(command.actor, command.target) for move in pack.moves if move.name == command.move)
            return command.move, next(known, f"{command.move}?")
        case c.Roll() | c.ChangeRoll():
            return "Dice", _dice(command, unsure, state)
        case c.CancelMove():
            return "Taken back", f"Back out of {_whose(state.unfinished(command.id))}?"
        case c.AddTag() | c.RemoveTag():
            return "Tag", _tag(command)
        case c.AddNote():
            return "Note", f"Keep this note? {command.text}"
        case c.AdvanceHourglass():
            return pack.hourglass_title, _advance(command, state)
        case c.SaveHourglass():
            return pack.hourglass_title, f"Start “{command.name}”?"
        case c.SaveEntity():
            return "New name", f"Add {command.entity.name} to the cast?"
        case c.NewScene():
            return "Scene", "Is this a new scene?"
    return "Heard", f"{command.do.replace('_', ' ').capitalize()}?"


def _tag(command: c.AddTag | c.RemoveTag) -> str:
    who, tag, gained = command.target, command.tag, isinstance(command, c.AddTag)
    if who == BLANK:
        return f"Who {'gets' if gained else 'loses'} the tag {tag}?"
    return f"Tag {who} as {tag}?" if gained else f"Is {who} no longer {tag}?"


def _dice(command: c.Roll | c.ChangeRoll, unsure: bool, state: State) -> str:
    said = " and ".join(map(str, command.dice)) or f"a total of {command.total}"
    if isinstance(command, c.ChangeRoll):
        return f"Change the roll for {_whose(state.maker_of(command.id))} to {said}?"
    return f"Is the stat already in that {command.total}?" if unsure else f"Was that {said}?"


def _whose(move: Procedure | None) -> str:
    return "the move" if move is None else f"{move.actor}'s {move.move}" if move.actor else move.move


def _advance(command: c.AdvanceHourglass, state: State) -> str:
    hourglass = state.hourglasses.get(key(command.hourglass))
    if hourglass is None:
        return f"Advance “{command.hourglass}”?"
    to = hourglass.position + 1 if command.to is None else command.to
    event = hourglass.steps[to - 1] if 0 < to <= len(hourglass.steps) else ""
    return f"Advance “{hourglass.name}” to {to}{f': {event}' if event else ''}?"

"""The move being resolved, and the sheets that it acts on."""

from typing import Any

from companion.engine.events import Answered, MoveFinished, MoveShifted, MoveStarted, Rolled, SceneStarted, standing
from companion.engine.questions import Choice, Prompt
from companion.engine.state import Character, Entity, Mark, Procedure, State
from companion.ledger.journal import Entry

ENTRIES_READ = 20


def current_move(state: State) -> Procedure | None:
    return state.under_way or state.last_move


def just_settled(state: State, entries: list[Entry]) -> Procedure | None:
    """A move that was rolled and finished while another waited, until that one is taken a step further."""
    move, steps = state.last_move, MoveStarted | Rolled | Answered | MoveShifted | MoveFinished
    taken = [event for entry in entries for event in entry.events if isinstance(event, steps)]
    return move if state.under_way and move and move.rolled and taken and taken[-1].during == move.id else None


def rolls_of(move: Procedure, entries: list[Entry], asking: Prompt | None) -> list[Rolled]:
    """Its latest roll with a tier in this scene, and the dice that followed. None while another such is due."""
    if asking and asking.roll and asking.roll.outcomes:
        return []
    events = standing(event for entry in entries for event in entry.events if event.during == move.id)
    scene = max((at for at, event in enumerate(events) if isinstance(event, SceneStarted)), default=0)
    rolls = [event for event in events[scene:] if isinstance(event, Rolled)]
    return rolls[max((at for at, roll in enumerate(rolls) if roll.tier), default=0) :]


def without_repeats(asking: Prompt | None) -> Prompt | None:
    """Of a roll's switches that read alike, those that are on and one more."""
    if asking is None or asking.kind != "roll":
        return asking
    spare: dict[str, Choice] = {}
    kept = (each for each in asking.options if each.picked or spare.setdefault(each.label, each) is each)
    return asking.but(options=tuple(kept))


def sheet_view(sheet: Character | Entity) -> dict[str, Any]:
    """Marks that read alike are one, with a count, as unspent ones pile up over a campaign."""
    alike: dict[str, list[Mark]] = {}
    for mark in sheet.marks:
        alike.setdefault(mark.label, []).append(mark)
    marks = [
        {"id": same[0].id, "edge": same[0].edge, "label": f"{len(same)} × {label}" if len(same) > 1 else label}
        for label, same in alike.items()
    ]
    return {**sheet.model_dump(exclude={"marks", "counts", "expiry"}), "marks": marks}

"""The move being resolved, and the sheets that it acts on."""

from typing import Any

from companion.engine.events import Rolled, standing
from companion.engine.state import Character, Entity, Procedure, State
from companion.ledger.journal import Entry

ENTRIES_READ = 20


def current_move(state: State) -> Procedure | None:
    return state.under_way or state.last_move


def roll_of(move: Procedure, entries: list[Entry]) -> Rolled | None:
    events = standing(event for entry in entries for event in entry.events if event.during == move.id)
    return next((event for event in reversed(events) if isinstance(event, Rolled)), None)


def sheet_view(sheet: Character | Entity) -> dict[str, Any]:
    marks = [{"id": mark.id, "edge": mark.edge, "label": mark.label} for mark in sheet.marks]
    return {**sheet.model_dump(exclude={"marks", "counts", "expiry"}), "marks": marks}

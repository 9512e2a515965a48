"""Saying where in a pack's files something is wrong."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from companion import names
from companion.files import as_sentence, at_key, known_keys
from companion.packs.moves import OUTCOMES
from companion.packs.pack import Pack
from companion.packs.steps import KINDS

MAX_FAULTS = 20
BOOK_WORDS = {"stat": "roll.stat", "hit": "strong"} | {str(tier): name for tier, name in OUTCOMES.items()}
"""What people copy from a book as a move's key, and the key that is meant."""

Table = dict[str, Any]
Place = tuple[str | int, ...]


def _reach(table: Any, place: Place) -> int:
    """How far down the place a table goes."""
    for depth, part in enumerate(place):
        keys = table if isinstance(table, dict) else range(len(table)) if isinstance(table, list) else ()
        if part not in keys:
            return depth
        table = table[part]
    return len(place)


def located(tables: dict[Path, Table], place: Place, message: str) -> str:
    """Blames the last file that has most to do with the place, since later files override earlier ones."""
    file = max(reversed(tables), key=lambda file: _reach(tables[file], place)) if place else next(iter(tables))
    return f"{file}: {at_key(place, message)}"


def as_written(merged: Table, loc: Place) -> Place:
    """A place in the model without what the files lack, such as a union's branch or the list around a lone item."""
    place: Place = ()
    for part in loc:
        if _reach(merged, (*place, part)) > len(place):
            place += (part,)
    return place


def _without_kinds(loc: Place) -> Place:
    """Pydantic puts a step's kind after its index."""
    return tuple(part for at, part in enumerate(loc) if not (part in KINDS and at and isinstance(loc[at - 1], int)))


def _sample(name: str, model: str | None) -> str:
    """A line that gives a table its first key."""
    schema = Pack.model_json_schema()["$defs"].get(model, {})
    first = next(iter(schema.get("required") or schema.get("properties") or ["NAME"]))
    return at_key((name, first), "").removesuffix(": ") + " = VALUE"


def explained(tables: dict[Path, Table], merged: Table, error: ValidationError) -> list[str]:
    faults: dict[Place, str] = {}
    for fault in error.errors():
        place, last = as_written(merged, _without_kinds(fault["loc"])), str(fault["loc"][-1]) if fault["loc"] else ""
        message = as_sentence(fault["msg"])
        if fault["type"] == "extra_forbidden":
            meant = BOOK_WORDS.get(last) if len(place) == 3 and place[0] == "moves" else None
            near = f' Did you mean "{meant}"?' if meant else names.suggestion(last, known_keys(Pack) - {last})
            message = "This key does not belong here." + near
        elif fault["type"] == "missing":
            message = f'The key "{last}" is missing.'
            if last == "trigger":
                known = (name for name in merged["moves"] if name != place[1])
                message += f" A new move needs one.{names.suggestion(str(place[1]), known)}"
        elif fault["type"] == "not_a_step" and isinstance(fault["input"], dict) and fault["input"]:
            message += names.suggestion(next(iter(fault["input"])), KINDS)
        elif fault["type"] in ("model_type", "dict_type") and place and isinstance(place[-1], str):
            message = f"This must be a table, as in {_sample(place[-1], fault.get('ctx', {}).get('class_name'))}."
        elif fault["type"] == "string_pattern_mismatch":
            message = "Use small letters, digits and _ only, starting with a letter."
        faults.setdefault(place, message)
    # A union reports its other branches at a shallower place, and the deepest fault is the real one.
    deepest = [place for place in faults if not any(other[: len(place)] == place != other for other in faults)]
    return [located(tables, place, faults[place]) for place in deepest[:MAX_FAULTS]]

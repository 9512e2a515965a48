"""A game's words and sheet, which the page asks for once."""

from typing import Any

from companion.errors import CompanionError
from companion.packs.loader import load_pack
from companion.packs.moves import OUTCOMES, Move
from companion.packs.pack import Pack


def game_view(name: str) -> dict[str, Any]:
    """A game with faulty files is listed too, and starting it names the faults."""
    try:
        return load_pack(name).model_dump(include={"id", "title", "classes", "open_classes"})
    except CompanionError:
        return {"id": name, "title": f"{name} (its files have faults)", "classes": {}, "open_classes": False}


def sheet_layout(pack: Pack) -> dict[str, Any]:
    layout = pack.model_dump(include={"gm_title", "stats", "tracks", "details", "harm"})
    return layout | {"own_stat": pack.stat("").model_dump(include={"least", "most"})}


def rules_view(pack: Pack) -> dict[str, Any]:
    words = {"id", "title", "reaction_title", "hourglass_title", "named_move", "closing_move", "credit"}
    return {
        **sheet_layout(pack),
        **pack.model_dump(include=words | {"reactions", "reaction_details", "agent_types", "classes", "open_classes"}),
        "tiers": pack.rolling.labels,
        "tags_give_edge": pack.rolling.tags,
        "routines": list(pack.routines),
        "moves": [_move(move) for move in pack.moves],
    }


def _move(move: Move) -> dict[str, Any]:
    return {
        **move.model_dump(include={"name", "class_name", "trigger", "aliases", "party"}),
        "question": move.asks("{actor}", "{target}"),
        "question_alone": move.asks("{actor}"),
        "rolls": move.roll is not None,
        "outcomes": {tier: outcome.text for tier in OUTCOMES if (outcome := move.outcome(tier)) and outcome.text},
    }

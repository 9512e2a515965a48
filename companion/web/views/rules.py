"""A game's words and sheet, which the page asks for once."""

from typing import Any

from companion.packs.moves import OUTCOMES, Move
from companion.packs.pack import Pack


def sheet_layout(pack: Pack) -> dict[str, Any]:
    return pack.model_dump(include={"gm_title", "stats", "tracks", "details", "harm"})


def rules_view(pack: Pack) -> dict[str, Any]:
    words = {"id", "title", "reaction_title", "hourglass_title", "named_move", "closing_move", "credit"}
    return {
        **sheet_layout(pack),
        **pack.model_dump(include=words | {"reactions", "reaction_details", "agent_types", "classes"}),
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

"""Carrying a line's label from one game to the others, by the rules in mapping.toml."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rows import Label

from companion.names import key
from companion.packs.pack import Pack

MAPPING = tomllib.loads(Path(__file__).with_name("mapping.toml").read_text(encoding="utf-8"))
WORDS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in MAPPING["words"].items()}


def everywhere(text: str, label: Label, home: str, packs: Sequence[Pack]) -> dict[str, Label]:
    """The label, by pack. What is no move in one game is taken to be none in the others."""
    labels = {pack.id: label if pack.id == home else _carried(text, label, home, pack) for pack in packs}
    return {pack: each for pack, each in labels.items() if each}


def _carried(text: str, label: Label, home: str, pack: Pack) -> Label | None:
    rules = {key(move): each for move, each in MAPPING.get(home, {}).get(pack.id, {}).items()}

    def counterparts(moves: Sequence[str]) -> list[tuple[str | None, list[str]]]:
        fitting = [
            next(rule for rule in rules[move] if "words" not in rule or WORDS[rule["words"]].search(text))
            for move in moves
            if move in rules
        ]
        return [(rule.get("move"), rule.get("also", [])) for rule in fitting]

    def keys(moves: Sequence[str]) -> tuple[str, ...]:
        names = [name for move, also in counterparts(moves) for name in (move, *also) if name]
        return tuple(sorted({key(pack.move(name).name) for name in names}))

    own = [label.move] if label.move else label.also
    if any(move not in rules for move in own):
        return None
    clear = counterparts(own)[0][0] if label.move else None
    move = key(pack.move(clear).name) if clear else None
    also = tuple(each for each in keys([*own, *label.also]) if each != move)
    return replace(label, move=move, also=also, nearby=keys(label.nearby), general=())

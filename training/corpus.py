"""Gathering the rows: real talk, model-written sessions, and the packs' own examples."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import recipe
from relabel import everywhere
from rows import Corpus, Game, Label, Row

from companion.detection.window import CONTEXT_LINES
from companion.names import key
from companion.packs.examples import load_examples
from companion.packs.loader import DEFAULT_PACK, load_pack
from companion.packs.pack import Pack

DATA = Path(__file__).with_name("data")
NEARBY_LINES = 2
MAY_DECLARE = re.compile(
    r"\b(can I|could I|(I|we)('m|'re| am) (going to|gonna|\w+ing)|I'll|I will|I('d| would) like to|I want to|"
    r"(I|we) (?!(am|was|were|have|had|do|did|don't|didn't|think|thought|know|mean|can|can't|love|like|feel|got)\b)\w+)",
    re.IGNORECASE,
)
# What the game master calls for next tells what a line was, on far more lines than are labelled.
CALLS = {
    name: re.compile(rf"({skills}) (check|roll)|roll (for |an? |your )?({skills})", re.IGNORECASE)
    for name, skills in {
        "notices": "perception|investigation",
        "reads": "insight",
        "persuades": "persuasion|deception",
        "intimidates": "intimidation",
        "recalls": "history|arcana|nature|religion|intelligence",
        "dares": "stealth|athletics|acrobatics|sleight of hand|strength|dexterity",
        "attacks": "attack|to hit|damage",
    }.items()
}

Turn = dict[str, Any]


def split(folder: Path) -> tuple[list[Path], list[Path]]:
    """The episodes to fit on, and those held out."""
    files = sorted(folder.glob("*.jsonl"))
    held_out = files[1 :: recipe.HELD_OUT_EVERY]
    return [file for file in files if file not in held_out], held_out


def real_talk(episodes: Sequence[Path], packs: Sequence[Pack]) -> Corpus:
    rows = [row for file in episodes for row in _session(file, "real", DEFAULT_PACK, packs)]
    return Corpus({pack.id: Game(_game(pack).common) for pack in packs}, rows)


def everything(episodes: Sequence[Path], packs: Sequence[Pack]) -> Corpus:
    rows = real_talk(episodes, packs).rows
    for pack in packs:
        for file in sorted(DATA.glob(f"{pack.id}*.jsonl")):
            rows += _session(file, "written", pack.id, packs)
        rows += _examples(pack, packs)
    for file in sorted(DATA.glob("*.txt")):
        quiet = {pack.id: Label() for pack in packs}
        texts = [text for text in file.read_text(encoding="utf-8").splitlines() if text.strip() and text[0] != "#"]
        rows += [Row(text, "written", quiet) for text in texts]
    return Corpus({pack.id: _game(pack) for pack in packs}, rows)


def _game(pack: Pack) -> Game:
    spoken = [move for move in pack.moves if move.spoken]
    return Game(
        common=tuple(key(move.name) for move in spoken if move.class_name is None),
        special=tuple(key(move.name) for move in spoken if move.class_name),
    )


def _general(pack: Pack, name: str) -> tuple[str, ...]:
    move = pack.move(name)
    general = [pack.move(each) for each in move.special_case_of] if move.class_name else []
    return tuple(key(each.name) for each in general if each.class_name is None)


def _examples(pack: Pack, packs: Sequence[Pack]) -> Iterator[Row]:
    for name, each in load_examples(pack).items():
        move = pack.move(name)
        # A rider has no card of its own, so its examples are examples of the move that it rides on.
        if not move.spoken and len(move.rides_on) == 1:
            move = pack.move(move.rides_on[0])
        if move.spoken:
            label = Label(key(move.name), general=_general(pack, move.name), class_move_worth=0.01)
            for text in each.examples:
                labels = everywhere(text, label, pack.id, packs)
                yield Row(text, "written", labels, cues={"declares": True, "may_trigger": True})
            for text in each.near_misses:
                yield Row(text, "written", {pack.id: Label()}, cues={"declares": False, "may_trigger": False})


def _session(file: Path, source: Literal["real", "written"], home: str, packs: Sequence[Pack]) -> Iterator[Row]:
    pack = load_pack(home)
    turns = [json.loads(row) for row in file.read_text(encoding="utf-8").splitlines()]
    accepted = [_accepted(turn, pack) for turn in turns]
    for at, turn in enumerate(turns):
        move = accepted[at][0] if turn.get("move") and accepted[at] else None
        around = {each for moves in accepted[max(0, at - NEARBY_LINES) : at + NEARBY_LINES + 1] for each in moves}
        by_gm = turn["speaker"] == "World"
        unsure = not by_gm and bool(accepted[at] or MAY_DECLARE.search(turn["text"]))
        label = Label(
            move=move,
            also=tuple(each for each in accepted[at] if each != move),
            general=_general(pack, move) if move else (),
            nearby=tuple(sorted(around - set(accepted[at]))),
            class_move_worth=0 if by_gm else 0.05 if unsure and source == "real" else 0.003,
        )
        cues = {"world": by_gm, "may_trigger": bool(accepted[at])}
        cues |= _what_follows(turns[at + 1 : at + 3], by_gm) if source == "real" else {}
        if move or not unsure:
            cues["declares"] = bool(move)
        before = tuple(each["text"] for each in turns[max(0, at - CONTEXT_LINES) : at])
        yield Row(turn["text"], source, everywhere(turn["text"], label, home, packs), before, cues)


def _accepted(turn: Turn, pack: Pack) -> list[str]:
    moves = [pack.move(name) for name in (turn.get("move"), *turn.get("also", ())) if name]
    return [key(move.name) for move in moves if move.spoken]


def _what_follows(following: list[Turn], by_gm: bool) -> dict[str, bool]:
    reply = "" if by_gm else " ".join(turn["text"][-200:] for turn in following if turn["speaker"] == "World")
    answered = any(turn["speaker"] == "World" for turn in following[:1])
    return {"answered": answered} | {name: bool(call.search(reply)) for name, call in CALLS.items()}

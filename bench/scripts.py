"""Moves and bookkeeping in the model-written sessions in bench/sessions, through `companion detect`.

Each row has its labels beside its text. Nothing is fitted on them.
"""

import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from bench.playing import COMPANION
from companion.detection.judge.scoring import Score, read_labelled, score
from companion.names import key

KINDS = ("dice", "withdraw", "tag", "note", "hourglass")


def detected(rows: list[dict], party: Path) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        talk = Path(folder, "talk.jsonl")
        talk.write_text("".join(json.dumps({"text": row["text"]}) + "\n" for row in rows), encoding="utf-8")
        printed = subprocess.check_output([*COMPANION, "detect", talk, "--party", party, "--json"])
    return [json.loads(row) for row in printed.splitlines()]


def is_right(label: dict, heard: dict) -> bool:
    match heard["kind"]:
        case "dice" if "total" in label:
            return label["total"] == heard.get("total")
        case "dice":
            return "dice" in label and sorted(label["dice"]) == sorted(heard.get("dice") or ())
        case "tag":
            return "tag" in label and key(label["tag"]["tag"]) == key(heard["tag"])
        case "hourglass":
            return label.get("hourglass") == heard["hourglass"]
    return heard["kind"] in label


def main() -> None:
    moves, said, found, false = Score(), Counter(), Counter(), Counter()
    for path in sorted(Path(__file__).with_name("sessions").glob("*.jsonl")):
        rows = [json.loads(row) for row in path.read_text(encoding="utf-8").splitlines()]
        heard = detected(rows, path.with_suffix(".toml"))
        moves += score(read_labelled(path), {each["line"]: each["move"] for each in heard if each["kind"] == "move"})
        said.update("dice" if label == "total" else label for row in rows for label in row)
        books = [(each, is_right(rows[each["line"] - 1], each)) for each in heard if each["kind"] in KINDS]
        found.update(kind for kind, _ in {(each["kind"], each["line"]) for each, right in books if right})
        false.update(each["kind"] for each, right in books if not right)
    figures = moves.figures()
    print(f"moves: {moves.found} of {moves.moves}, with {figures['false_cards_per_hour']} false cards an hour")
    for kind in KINDS:
        print(f"{kind}: {found[kind]} of {said[kind]}, with {false[kind]} false")


if __name__ == "__main__":
    main()

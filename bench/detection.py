"""Moves found and false cards at each sensitivity, what the LLM would be sent, and the cost of a line."""

import json
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

from bench.talk import cards, episodes, move_of, play, remember_readings
from companion.detection.detector import Detector
from companion.detection.judge.scoring import SLACK_LINES, WORDS_AN_HOUR, Labelled, Score, score
from companion.detection.proposals import Detection
from companion.detection.settings import LEVELS, DetectionSettings
from companion.engine.state import Character, State
from companion.packs.loader import DEFAULT_PACK, load_pack

BOOK_PACK = "dungeon-world"


def sensitivities(talk: Sequence[Sequence[Labelled]]) -> None:
    print("sensitivity  moves found  false cards/h  cards/h  LLM lines/h  moves in them")
    for level in LEVELS:
        detector = Detector(load_pack(DEFAULT_PACK), DetectionSettings(sensitivity=level))
        total, shown, sent, held = Score(), 0, 0, 0
        for rows in talk:
            heard = list(play(detector, [row.text for row in rows], State(rules=DEFAULT_PACK)))
            total += score(rows, cards(heard))
            shown += len(cards(heard))
            sent += sum(bool(each.shortlist) for each in heard)
            held += sum(_shortlisted(row, heard[max(at - SLACK_LINES, 0) : at + 1]) for at, row in enumerate(rows))
        hours = total.words / WORDS_AN_HOUR
        print(
            f"{level:11}  {total.found / total.moves:11.1%}  {total.false_cards / hours:13.1f}  {shown / hours:7.0f}"
            f"  {sent / hours:11.0f}  {held / total.moves:13.1%}"
        )


def _shortlisted(row: Labelled, heard: Sequence[Detection]) -> bool:
    return bool(row.move) and any(row.allows(move) for each in heard for move in each.shortlist)


def book(path: Path) -> None:
    pack = load_pack(BOOK_PACK)
    detector, state = Detector(pack, DetectionSettings()), State(rules=BOOK_PACK)
    examples = [json.loads(row) for row in path.read_text(encoding="utf-8").splitlines()]
    known = [each for each in examples if each["move"] and pack.find(each["move"])]
    in_time = at_all = others = 0
    for each in known:
        heard = [move_of(one) for one in play(detector, [turn["text"] for turn in each["turns"]], state)]
        move, at = pack.move(each["move"]).name, each["trigger_turn"]
        in_time += move in heard[max(at - SLACK_LINES, 0) : at + 1]
        at_all += move in heard
        others += sum(one not in (None, move) for one in heard)
    print(
        f"Dungeon World's worked examples: {len(known)} of {len(examples)} are of moves in the pack; "
        f"{in_time} found by the trigger, {at_all} at all; {others} cards for other moves"
    )


def cost(rows: Sequence[Labelled]) -> None:
    pack, started = load_pack(DEFAULT_PACK), time.process_time()
    detector = Detector(pack, DetectionSettings())
    loading_s = time.process_time() - started
    everything = Character(name="Wren", moves=tuple(move.name for move in pack.moves))
    times_ms, started = [], time.process_time()
    for _ in play(detector, [row.text for row in rows], State(rules=pack.id, characters={"wren": everything})):
        times_ms.append((time.process_time() - started) * 1000)
        started = time.process_time()
    median, slow = statistics.median(times_ms), statistics.quantiles(times_ms, n=100)[-1]
    print(f"CPU time: {median:.1f} ms a line at the median, {slow:.1f} at the 99th centile, {loading_s:.2f} s to start")


def main() -> None:
    folder, talk = episodes(__doc__)
    cost(talk[0])
    remember_readings()
    sensitivities(talk)
    book(folder / "dungeon-world-book.jsonl")


if __name__ == "__main__":
    main()

"""Labelled talk played through the detector, for the detection benchmarks."""

import argparse
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from companion.detection.detector import Detector
from companion.detection.judge.scoring import Labelled, read_labelled
from companion.detection.network import shipped_network
from companion.detection.proposals import Detection
from companion.engine.commands import StartMove
from companion.engine.state import State
from companion.models.sentences import SentenceEncoder
from companion.talk import Line


def episodes(description: str | None) -> tuple[Path, list[list[Labelled]]]:
    """The folder of talk and the episodes that the command line asks for."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--shared", type=Path, required=True, help="the folder that holds talk/")
    parser.add_argument("--check", action="store_true", help="use talk/check, not the episodes held out of training")
    args = parser.parse_args()
    talk, held_out = args.shared / "talk", shipped_network().contents.held_out
    files = talk.glob("check/*.jsonl") if args.check else (f for f in talk.glob("train/*") if f.stem in held_out)
    return talk, [read_labelled(file) for file in sorted(files)]


def play(detector: Detector, texts: Sequence[str], state: State) -> Iterator[Detection]:
    detector.forget()
    for number, text in enumerate(texts, 1):
        yield detector.hear(Line(id=number, text=text), state)


def move_of(detection: Detection) -> str | None:
    return next((each.command.move for each in detection.proposals if isinstance(each.command, StartMove)), None)


def cards(detections: Sequence[Detection]) -> dict[int, str]:
    return {number: move for number, each in enumerate(detections, 1) if (move := move_of(each))}


def remember_readings() -> None:
    """Several passes over the same talk then cost little more than one."""
    network, readings = shipped_network(), {}
    read = network.read

    def remembered(text, before=()):
        asked = (text, *before[-2:])
        if asked not in readings:
            readings[asked] = read(text, before)
        return readings[asked]

    network.read = remembered
    SentenceEncoder._tokens = staticmethod(cache(SentenceEncoder()._tokens))

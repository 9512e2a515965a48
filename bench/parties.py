"""Whether the right one of common and class moves goes on the card, with random parties of five classes."""

import random
import tomllib
from collections import Counter
from pathlib import Path

from bench.talk import move_of, play, remember_readings
from companion.detection.detector import Detector
from companion.detection.settings import DetectionSettings
from companion.engine.state import Character, State
from companion.packs.loader import DEFAULT_PACK, load_pack

PARTIES = 30
HELD = 0.7


def main() -> None:
    pack, chance = load_pack(DEFAULT_PACK), random.Random(0)
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    lines = [(pack.move(name), text) for name, texts in written.items() for text in texts]
    classes = sorted({move.class_name for move in pack.moves if move.class_name})
    remember_readings()
    detector, said, right = Detector(pack, DetectionSettings()), Counter(), Counter()
    for _ in range(PARTIES):
        party = chance.sample(classes, 5)
        held = tuple(move.name for move in pack.moves if move.class_name in party and chance.random() < HELD)
        state = State(rules=pack.id, characters={"wren": Character(name="Wren", moves=held)})
        for move, text in lines:
            if move.class_name is None or move.name in held:
                kind = "class" if move.class_name else "common"
                said[kind] += 1
                right[kind] += move_of(next(play(detector, [text], state))) == move.name
    for kind, count in said.items():
        print(f"{kind} moves: {right[kind] / count:.0%} right")


if __name__ == "__main__":
    main()

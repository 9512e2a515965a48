"""Homebrew moves, each known only by its trigger and five examples: how many are found, and at what cost."""

import tempfile
import tomllib
from pathlib import Path

import tomlkit

from bench.talk import cards, episodes, move_of, play
from companion.detection.detector import Detector
from companion.detection.judge.scoring import WORDS_AN_HOUR
from companion.detection.settings import DetectionSettings
from companion.engine.state import State
from companion.packs.loader import DEFAULT_PACK, load_folders, pack_folders

EPISODES = 4


def main() -> None:
    _, talk = episodes(__doc__)
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    moves = {name: {"trigger": each["trigger"], "examples": each["examples"]} for name, each in written.items()}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "homebrew.toml").write_text(tomlkit.dumps({"moves": moves}), encoding="utf-8")
        pack = load_folders([*pack_folders(DEFAULT_PACK), Path(folder)])
    detector, state = Detector(pack, DetectionSettings()), State(rules=pack.id)

    lines = [(name, text) for name, each in written.items() for text in each["heard"]]
    found = sum(move_of(next(play(detector, [text], state))) == name for name, text in lines)
    texts = [row.text for rows in talk[:EPISODES] for row in rows]
    shown = sum(move in moves for move in cards(list(play(detector, texts, state))).values())
    hours = sum(len(text.split()) for text in texts) / WORDS_AN_HOUR
    print(f"{len(moves)} homebrew moves: {found} of {len(lines)} declarations found")
    print(f"On {hours:.0f} hours of real talk: {shown / hours / len(moves):.2f} cards an hour for each move")


if __name__ == "__main__":
    main()

"""Time each command, from the shell, on campaigns of 1, 10 and 100 four-hour sessions.

python -m bench.commands [--home DIR]     (DIR keeps the campaigns between runs)
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from bench.campaigns import long_campaign
from bench.playing import COMPANION, playing
from companion import paths
from companion.ledger import shelf

SIZES = (1, 10, 100)
RUNS = 5


def seconds(*words: object) -> float:
    started = time.perf_counter()
    subprocess.run([*COMPANION, *map(str, words)], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def median(*words: object) -> str:
    return f"{statistics.median(seconds(*words) for _ in range(RUNS)):.2f}"


def seconds_to_listen(name: str) -> float:
    started = time.perf_counter()
    with playing(name) as play:
        play.next("ready")
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path)
    home = parser.parse_args().home
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COMPANION_HOME"] = str(home or scratch)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy is compiled once, not at every start.
        names = [f"{size} sessions" for size in SIZES]
        for name, size in zip(names, SIZES, strict=True):
            if not shelf.lookup(name):
                long_campaign(name, size)
        party = paths.bundled("examples") / "party.toml"
        print("--help", median("--help"), sep="\t")
        print("moves", median("moves"), sep="\t")
        print("roll", median("roll", "Sway", "--party", party, "--as", "Wren", "--dice", "4,5"), sep="\t")
        print("", *names, sep="\t")
        for command, *rest in [("do", "note Marla knows"), ("do", "undo"), ("recap",), ("export",), ("search", "debt")]:
            print(" ".join([command, *rest]), *(median(command, name, *rest) for name in names), sep="\t")
        ready = [statistics.median(seconds_to_listen(name) for _ in range(3)) for name in names]
        print("play, to ready", *(f"{each:.2f}" for each in ready), sep="\t")


if __name__ == "__main__":
    main()

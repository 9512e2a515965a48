"""Count the phrases of table talk, for choosing among Whisper's readings. See README.md beside this file."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from corpus import DATA
from word_rarity import lower_case_lead

from companion.hearing.phrases import MODEL, ORDER, START, Gram, code, grams, terms
from companion.packs.examples import examples_in
from companion.packs.loader import load_pack, pack_folders, pack_names

DISCOUNT = 0.8
WORDS_IN_ENGLISH = 60_000
WRITTEN_SHARE = 0.5
"""There is less written talk than real, but only it has two dice, tags and Hourglasses."""
FEWEST = 2


class Counts:
    """Interpolated Kneser-Ney."""

    def __init__(self, lines: Iterable[list[str]]) -> None:
        self.seen = Counter[Gram]()
        self._counts = Counter(gram for line in lines for gram in grams(line))
        for gram, count in self._counts.items():
            for start in range(len(gram)):
                self.seen[gram[start:]] += count
        for length in range(ORDER, 1, -1):
            self._counts.update([gram[1:] for gram in self._counts if len(gram) == length])
        self._totals, self._kinds = Counter[Gram](), Counter(gram[:-1] for gram in self._counts)
        for gram, count in self._counts.items():
            self._totals[gram[:-1]] += count

    def chance(self, gram: Gram) -> float:
        if not gram:
            return 1 / WORDS_IN_ENGLISH
        shorter, total = self.chance(gram[1:]), self._totals[gram[:-1]]
        own = max(self._counts[gram] - DISCOUNT, 0) + DISCOUNT * self._kinds[gram[:-1]] * shorter
        return own / total if total else shorter


def spoken(files: Iterable[Path]) -> list[str]:
    return [json.loads(row)["text"] for file in sorted(files) for row in file.read_text("utf-8").splitlines()]


def written() -> Iterator[str]:
    yield from spoken(DATA.glob("*.jsonl"))
    for file in sorted(DATA.rglob("*.txt")):
        yield from file.read_text("utf-8").splitlines()
    for name in pack_names():
        for each in examples_in(load_pack(name), pack_folders(name)).values():
            yield from (*each.examples, *each.near_misses)


def table(real: Counts, made: Counts) -> dict[Gram, tuple[float, float]]:
    """The two mixed, in back-off form: each frequent gram's chance, and the weight of all else that may follow it."""

    @cache
    def chance(gram: Gram) -> float:
        return (1 - WRITTEN_SHARE) * real.chance(gram) + WRITTEN_SHARE * made.chance(gram)

    kept = [gram for gram, count in (real.seen + made.seen).items() if count >= FEWEST]
    used, used_below = Counter[Gram](), Counter[Gram]()
    for gram in kept:
        used[gram[:-1]] += chance(gram)
        used_below[gram[:-1]] += chance(gram[1:])
    return {gram: (chance(gram), (1 - used[gram]) / (1 - used_below[gram])) for gram in [(), (START,), *kept]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder of episodes (*.jsonl)")
    parser.add_argument("--out", type=Path, default=MODEL)
    args = parser.parse_args()
    real, made = spoken(args.talk.glob("*.jsonl")), list(dict.fromkeys(written()))
    if not real:
        parser.error(f"{args.talk} holds no *.jsonl files")
    # "I" and "XP" have capitals too.
    names = {word for word, lead in lower_case_lead(real + made).items() if lead < 0 and len(word) > 2}
    rows = table(*(Counts(terms(line, names) for line in lines) for lines in (real, made)))
    by_code = dict(sorted((code(gram), row) for gram, row in rows.items()))
    chances, backoffs = np.log(list(by_code.values())).astype(np.float16).T
    np.savez_compressed(args.out, codes=np.array(list(by_code), np.uint32), chances=chances, backoffs=backoffs)


if __name__ == "__main__":
    main()

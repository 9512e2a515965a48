"""Count how rare each ordinary word is in table talk, for companion/memory/word_rarity.txt.

    python -m training.word_rarity --shared DIR

A row of the table is a rarity in bits (one line in 2**bits holds the word), then the words that have it.
Names are left out: a word counts when it is often written in lower case, and at several different sessions.
"""

import argparse
import json
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

from companion.memory.vocabulary import RARITY_TABLE, UNKNOWN_BITS
from companion.names import words

MIN_SESSIONS = 2
CAPITALS_PER_LOWER_CASE = 8
"""Titles such as "king" are mostly written with a capital, and are ordinary words all the same."""
MID_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z]+")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    lines = 0
    holding: Counter[str] = Counter()
    sessions: Counter[str] = Counter()
    lower_case_lead: Counter[str] = Counter()
    for path in sorted((parser.parse_args().shared / "talk" / "train").glob("*.jsonl")):
        texts = [json.loads(row)["text"] for row in path.read_text(encoding="utf-8").splitlines()]
        lines += len(texts)
        said = Counter(word for text in texts for word in set(words(text)))
        holding.update(said)
        sessions.update(set(said))
        for word in MID_SENTENCE.findall("\n".join(texts)):
            lower_case_lead[word.lower()] += CAPITALS_PER_LOWER_CASE if word.islower() else -1
    rows = defaultdict(list)
    for word, count in sorted(holding.items()):
        if word.isalpha() and sessions[word] >= MIN_SESSIONS and (lower_case_lead[word] >= 0 or len(word) == 1):
            rows[min(round(math.log2(lines / count)), UNKNOWN_BITS)].append(word)
    RARITY_TABLE.write_text("".join(f"{bits} {' '.join(rows[bits])}\n" for bits in sorted(rows)), encoding="utf-8")


if __name__ == "__main__":
    main()

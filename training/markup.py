"""The lines that the spotter is fitted on, with brackets around the words that it should mark."""

import json
import random
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corpus import DATA
from damage import Damage

from companion.detection.spoken.notes import CUE
from companion.detection.spoken.speech import plain, sentences
from companion.detection.spoken.spotter import Mark
from companion.detection.spoken.withdrawals import IN_CONTEXT, OUTRIGHT

BRACKETED: dict[str, Mark] = {"tags": "tag", "notes": "note", "advances": "advance", "withdrawals": "withdrawal"}
"""What square brackets mark, by the first word of a file's name. Curly ones mark a tag's bearer."""
STAND_INS = str.maketrans("[]", "⟦⟧")
"""`plain` drops square brackets."""
SPAN = re.compile(r"⟦([^⟦⟧{}]+)⟧|\{([^⟦⟧{}]+)\}")
MAY_KEEP_BOOKS = re.compile(r"\b(?:tag|not(?:e|ing)|clock|hourglass|tick|advanc|writ|jot|card|sheet)", re.IGNORECASE)
NAMELESS = re.compile(r"\b(?:it|that|this|one|clock|hourglass|glass|countdown)\b", re.IGNORECASE)
SWAPPED, AMID_TALK = 0.6, 0.3
CHATTER_WORDS = range(4, 25)


class Example(NamedTuple):
    text: str
    spans: tuple[tuple[Mark, int, int], ...] = ()


def written() -> list[tuple[str, Mark]]:
    files = sorted((DATA / "bookkeeping").glob("*.txt"))
    return [(row, BRACKETED[file.stem.split("-")[0]]) for file in files for row in file.read_text("utf-8").splitlines()]


def ordinary(episodes: Sequence[Path]) -> list[str]:
    """Real and model-written talk. Bookkeeping is not labelled there, so lines that may hold any are left out."""

    def texts(files: Sequence[Path]) -> list[str]:
        return [plain(json.loads(row)["text"]) for file in files for row in file.read_text("utf-8").splitlines()]

    scenes = [text for text in texts(sorted(DATA.glob("*.jsonl"))) if not MAY_KEEP_BOOKS.search(text)]
    lines = dict.fromkeys([*texts(episodes), *scenes])
    return [text for text in lines if text and not any(each.search(text) for each in (CUE, OUTRIGHT, IN_CONTEXT))]


def example(row: str, mark: Mark) -> Example | None:
    """None when a bracket has no partner."""
    row, text, spans, at = plain(row.translate(STAND_INS)), "", [], 0
    for said in SPAN.finditer(row):
        text += row[at : said.start()]
        words, at = said[1] or said[2], said.end()
        spans.append((mark if said[1] else "bearer", len(text), len(text) + len(words)))
        text += words
    text += row[at:]
    return None if re.search("[⟦⟧{}]", text) else Example(text, tuple(spans))


def variants(rows: Sequence[tuple[str, Mark]], talk: Sequence[str], count: int, seed: int) -> Iterator[Example]:
    """Each row as written, then with other names and tags, amid other talk, and as a recogniser might give it."""
    chance = random.Random(seed)
    damage = Damage([*talk, *(row for row, _ in rows)], chance)
    chatter = [each for text in talk for each in sentences(text) if len(each.split()) in CHATTER_WORDS]
    swaps = {mark: _swaps(mark, rows, chance) for mark in ("tag", "advance")}
    for row, mark in rows:
        yield from filter(None, [example(row, mark)])
        for _ in range(count):
            text = swaps[mark](row) if mark in swaps and chance.random() < SWAPPED else row
            before, after = (chance.choice(chatter) * (chance.random() < AMID_TALK) for _ in range(2))
            varied = example(damage.apply(f"{before} {text} {after}", ())[0], mark)
            if varied and len(varied.spans) == row.count("[") + row.count("{"):
                yield varied


def _swaps(mark: str, rows: Sequence[tuple[str, Mark]], chance: random.Random) -> Callable[[str], str]:
    """Puts one tag, or Hourglass, for another. So it does in lookalikes, or the word alone would give a row away."""
    known = [said for row, each in rows if each == mark for said in re.findall(r"\[(.+?)\]", row)]
    known = [each for each in known if not NAMELESS.search(each)]
    any_known = "|".join(map(re.escape, sorted({*known}, key=lambda each: (-len(each), each))))
    pattern = re.compile(rf"(?<=\[)(?:{any_known})(?=\])|\b(?=\w{{6}})(?:{any_known})\b(?![^\[{{]*[\]}}])")
    return lambda row: pattern.sub(lambda _: chance.choice(known), row)

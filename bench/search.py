"""How fast search is on a campaign of 100 four-hour sessions, and how often it finds what was asked for.

    python -m bench.search --shared DIR

Ten sessions of real talk, with the lines of recurrences.toml planted in them, are indexed and searched for each planted
line by its paraphrase. They and their index are then repeated to the full size, for the timings.
"""

import argparse
import json
import statistics
import tempfile
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

from companion.engine import events as e
from companion.engine.state import Entity, Note
from companion.ledger.ledger import Ledger
from companion.ledger.transcript import Passage
from companion.memory.meanings import load_meanings
from companion.memory.search import Search
from companion.talk import Utterance

LINES_PER_SESSION = 3000
DISTINCT_SESSIONS = 10
NOTES = 2000
TOP = 5
QUESTIONS = [
    "what did we promise Zenial?",
    "who has the key to the vault",
    "dragon",
    "the",
    "when did we last see the old man with the cart and the two horses near the city gate",
    "how much gold do we owe",
    "Zenial",
    "where is the temple",
]


def recurrences() -> dict[str, list[list[str]]]:
    return tomllib.loads(Path(__file__).with_name("recurrences.toml").read_text(encoding="utf-8"))


def talk(path: Path) -> list[str]:
    return [json.loads(row)["text"] for row in path.read_text(encoding="utf-8").splitlines()]


def add_sessions(ledger: Ledger, texts: list[str]) -> None:
    with ledger.store.writing():
        for at, text in enumerate(texts):
            if at % LINES_PER_SESSION == 0:
                session = ledger.journal.state.session + 1
                ledger.journal.append([e.SessionStarted(session=session)])
                ledger.add_session(session)
            ledger.lines.add(Utterance(text=text), session)


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--sessions", type=int, default=100)
    options = parser.parse_args()
    everything = [text for path in sorted((options.shared / "talk" / "train").glob("*.jsonl")) for text in talk(path)]
    texts, pairs = everything[: DISTINCT_SESSIONS * LINES_PER_SESSION], recurrences()["steps"]
    for at, (_, line) in enumerate(pairs):
        texts[at * len(texts) // len(pairs) + 7] = line
    load_meanings()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "campaign.db")
        ledger = Ledger.create(path, "Benchmark", "fantasy-world")
        add_sessions(ledger, texts)
        search = Search(ledger)

        def found() -> str:
            return f"{sum(line in [hit.text for hit in search.find(asked, TOP)] for asked, line in pairs)}/{len(pairs)}"

        print(f"planted line in the top {TOP}, before indexing  {found()}")
        indexing_s = milliseconds(search.index, len(texts)) / 1000 / DISTINCT_SESSIONS
        print(f"indexing a session, s                      {indexing_s:.1f}")
        print(f"planted line in the top {TOP}, indexed          {found()}")

        passages = ledger.lines.passages()
        for _ in range(options.sessions // DISTINCT_SESSIONS - 1):
            shift = ledger.lines.last_id()
            add_sessions(ledger, texts)
            ledger.lines.add_passages(Passage(first + shift, last + shift, vector) for first, last, vector in passages)
        notes = [text for text in everything[len(texts) :] if 60 < len(text) < 200][:NOTES]
        ledger.journal.append([e.EntitySaved(entity=Entity(name="Zenial"))])
        ledger.journal.append([e.NoteSaved(note=Note(id=at, text=text, session=1)) for at, text in enumerate(notes, 1)])
        size = f"{ledger.lines.last_id():,} lines, {len(notes):,} notes, {len(ledger.lines.passages()):,} passages"

        search = Search(ledger)
        print(f"{size}\nfirst search, which loads the index, ms    {milliseconds(search.find, 'a silver ring'):.0f}")
        while search.index(200):
            pass
        times = [milliseconds(search.find, query) for query in [*QUESTIONS, *(asked for asked, _ in pairs)]]
        print(f"later searches, median and worst, ms       {statistics.median(times):.0f}  {max(times):.0f}")
        ledger.close()
        print(f"campaign file, MB                          {path.stat().st_size / 1e6:.0f}")


if __name__ == "__main__":
    main()

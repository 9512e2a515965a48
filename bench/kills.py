"""Kill the live loop at random moments, and see that the campaign holds all that was shown.

python -m bench.kills [--kills 100]
"""

import argparse
import os
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bench.playing import playing
from companion import paths
from companion.table.campaign import Campaign
from companion.table.cards import Deck
from companion.table.parties import example_party

NAME = "kills"
# The talk comes with no pause between lines, so that a kill is likely to land in the middle of a write.
HURRIED = "import companion.table.listening as l; l.WORDS_PER_S = 1e9; import companion.__main__"


def kill_and_check(kills: int, folder: Path) -> int:
    """Returns how many rows were shown in all. Fails on the first that is not in the campaign."""
    chance, shown, talk = random.Random(0), 0, folder / "talk.txt"
    talk.write_text((paths.bundled("examples") / "session.txt").read_text(encoding="utf-8") * 50, encoding="utf-8")
    Campaign.create(NAME, example_party()).close()
    last_line = 0
    for _ in range(kills):
        with playing(NAME, "--input", talk, command=[sys.executable, "-c", HURRIED]) as play:
            play.next("line")
            time.sleep(chance.uniform(0, 0.5))
        with closing(Campaign.open(NAME)) as campaign:
            ledger = campaign.ledger
            assert ledger.is_sound()
            assert campaign.state.session == 1, "play did not resume the session"
            stored = [line.text for line in ledger.lines.of_session(1) if line.id > last_line]
            said = [row["text"] for row in play.rows if row["kind"] == "line"]
            assert stored[: len(said)] == said
            cards = [card for card in Deck(ledger).latest(1) if card.proposal.line > last_line]
            assert len(cards) >= sum(row["kind"] not in ("ready", "line", "withdraw", "reminder") for row in play.rows)
            reminders = [card for card in ledger.cards.latest("reminder", 1) if card.line > last_line]
            assert len(reminders) >= sum(row["kind"] == "reminder" for row in play.rows)
            notes = [note.text for note in campaign.state.notes.values() if (note.line or 0) > last_line]
            assert {row["text"] for row in play.rows if row["kind"] == "note"} <= set(notes)
            last_line, shown = ledger.lines.last_id(), shown + len(play.rows) - 1
    return shown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_HOME"] = folder
        print(f"{kills} kills: all {kill_and_check(kills, Path(folder))} rows shown were in the campaign.")


if __name__ == "__main__":
    main()

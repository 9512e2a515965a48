"""How often bookkeeping by voice speaks up in real talk that holds no tags, notes or Hourglasses, and its cost.

    python -m bench.spoken --shared DIR

That table rolls twenty-sided dice aloud, so the dice heard there are not counted.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from companion.detection.judge.scoring import WORDS_AN_HOUR, read_labelled
from companion.detection.spoken.listener import SpokenBookkeeping
from companion.models.sentences import SentenceEncoder
from companion.table.campaign import Campaign
from companion.table.parties import example_party
from companion.talk import Line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    campaign, encoder = Campaign.scratch(example_party()), SentenceEncoder()
    heard: Counter[str] = Counter()
    lines = words = 0
    started = time.process_time()
    for path in sorted((parser.parse_args().shared / "talk" / "check").glob("*.jsonl")):
        listener = SpokenBookkeeping(campaign.pack, encoder)
        for row in read_labelled(path):
            lines, words = lines + 1, words + len(row.text.split())
            detection = listener.hear(Line(id=lines, text=row.text), campaign.state)
            heard.update([each.command.do for each in detection.proposals] + ["withdraw"] * bool(detection.withdraws))
            if row.move:
                listener.move_proposed()
    hours = words / WORDS_AN_HOUR
    print(f"{lines} lines, {hours:.0f} hours, {(time.process_time() - started) / lines * 1000:.2f} ms of CPU a line")
    for kind in ("withdraw", "tag", "untag", "note", "advance"):
        print(f"{kind:10}{heard[kind]:4}{heard[kind] / hours:7.2f} an hour")


if __name__ == "__main__":
    main()

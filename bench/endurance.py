"""Put four hours of lines through the live loop, and show its delay and memory hour by hour.

python -m bench.endurance
"""

import os
import statistics
import tempfile
import time
from contextlib import closing, suppress
from itertools import cycle, islice

import psutil

from bench.campaigns import LINES_A_SESSION, scenes
from companion.config import Config
from companion.engine.commands import FinishMove, Roll
from companion.errors import CompanionError
from companion.table.campaign import Campaign
from companion.table.host import Host
from companion.table.parties import example_party

HOURS = 4


def main() -> None:
    talk = cycle(scenes())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_HOME"] = folder
        Campaign.create("endurance", example_party()).close()
        print("hour\tmedian ms a line\t95th percentile\tMB")
        with closing(Host(Config(), "endurance")) as host:
            for hour in range(1, HOURS + 1):
                delays_ms = []
                for said in islice(talk, LINES_A_SESSION // HOURS):
                    started = time.perf_counter()
                    host.hear(said)
                    delays_ms.append(1000 * (time.perf_counter() - started))
                    _accept_everything(host)
                slow, megabytes = statistics.quantiles(delays_ms, n=20)[-1], psutil.Process().memory_info().rss / 1e6
                print(f"{hour}\t{statistics.median(delays_ms):.1f}\t{slow:.1f}\t{megabytes:.0f}")


def _accept_everything(host: Host) -> None:
    for card in host.table.cards_up():
        with suppress(CompanionError):  # Not every card leads to a roll.
            host.decisions.accept(card.id)
            host.decisions.do(Roll())
            host.decisions.do(FinishMove())


if __name__ == "__main__":
    main()

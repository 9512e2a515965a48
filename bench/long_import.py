"""The memory that `companion import` holds through a recording of four hours."""

import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from bench import room
from companion.hearing.audio import RATE
from companion.table.campaign import Campaign
from companion.table.parties import party_for

HOURS = 4


def main() -> None:
    options = room.parser(__doc__)
    options.set_defaults(lines=10_000)
    args = options.parse_args()
    session = next(room.sessions(args))
    repeats = math.ceil(HOURS * 3600 * RATE / len(session.samples))
    with tempfile.TemporaryDirectory() as home, room.as_file(session.samples, repeats) as path:
        os.environ["COMPANION_HOME"] = home
        Path(home, "config.toml").write_text(f'[hearing]\nmodel = "{args.model}"\nthreads = {args.threads}\n')
        Campaign.create("long", party_for(session.party, None)).close()
        process, held_mb = psutil.Popen([sys.executable, "-m", "companion", "import", "long", path]), []
        while process.poll() is None:
            held_mb.append(process.memory_info().rss / 1e6)
            time.sleep(1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    peaks = ", ".join(f"{quarter.max():.0f}" for quarter in np.array_split(np.array(held_mb), HOURS))
    hours = repeats * len(session.samples) / RATE / 3600
    print(f"{args.model}: {hours:.1f} hours in {len(held_mb) / 60:.0f} minutes; peak MB in each quarter: {peaks}")


if __name__ == "__main__":
    main()

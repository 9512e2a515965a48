"""Run every benchmark, one at a time. It takes hours, and the machine should be doing nothing else."""

import argparse
import subprocess
import sys
from pathlib import Path

TALK = "--shared {shared}"
SOUND = "--shared {shared} --spoken {spoken}"
RUNS = (
    f"latency {SOUND} --lines 50",
    f"latency {SOUND} --lines 15 --music",
    f"latency {SOUND} --lines 50 --model openai/whisper-base",
    f"latency {SOUND} --lines 15 --model openai/whisper-base --music",
    f"words {SOUND} --lines 100",
    f"words {SOUND} --meetings",
    f"nothing {SOUND}",
    f"voices {SOUND} --lines 1000",
    f"recordings {SOUND} --lines 85",
    f"unbroken {SOUND}",
    f"long_import {SOUND} --model openai/whisper-tiny",
    f"detection {TALK} --check",
    f"feedback {TALK} --check",
    "scripts",
    "parties",
    f"homebrew {TALK}",
    f"spoken {TALK}",
    f"reminders {TALK}",
    f"search {TALK}",
    "resolve",
    "page",
    "commands",
    "endurance",
    "kills",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--shared", type=Path, required=True, help="the folder that holds talk/ and audio/")
    parser.add_argument("--spoken", type=Path, required=True, help="the folder of the scripts as room audio")
    folders = vars(parser.parse_args())
    failed = []
    for run in RUNS:
        name, *options = (word.format(**folders) for word in run.split())
        print(f"\n# {name}", *options, flush=True)
        if subprocess.run([sys.executable, "-m", f"bench.{name}", *options], check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

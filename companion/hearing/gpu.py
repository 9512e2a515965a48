"""Trying a CUDA GPU before play begins.

One that lacks cuDNN loads a model happily and then aborts the process at the first speech, so the trial is run in a
process of its own.
"""

import subprocess
import sys
from pathlib import Path

import ctranslate2

from companion.hearing.whisper import Whisper

TRIAL_S = 90


def has_gpu() -> bool:
    return bool(ctranslate2.get_cuda_device_count())


def gpu_fault(folder: Path) -> str | None:
    """Why the model will not run on the GPU; None when it does."""
    try:
        trial = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(folder)], capture_output=True, timeout=TRIAL_S, check=False
        )
    except subprocess.TimeoutExpired:
        return f"no answer in {TRIAL_S} s"
    if trial.returncode == 0:
        return None
    return (trial.stderr.decode(errors="replace").strip() or "it crashed").splitlines()[-1].rstrip(".")


if __name__ == "__main__":
    try:
        Whisper(Path(sys.argv[1]), "en", "cuda").warm_up()
    except Exception as error:  # Whatever it is, it is the reason to report.
        sys.exit(str(error.__cause__ or error))

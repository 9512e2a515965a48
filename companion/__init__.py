"""A companion for the game master of Fantasy World and its kin."""

import os

# Both libraries read these once, on import, so they are set before any module of ours can import them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# Or pydantic looks through every installed package for plugins, which would be shown all that it validates.
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
# NumPy's matrices here are small, and after each one its idle threads would spin on the cores that Whisper needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

"""The `[hearing]` section of the configuration."""

import re
from typing import Literal

from pydantic import Field, field_validator

from companion.values import Value


class HearingSettings(Value):
    model: str = Field("openai/whisper-small", min_length=1)
    """The Whisper model: openai/whisper-tiny, -base or -small, any faster-whisper name, or a converted folder."""
    smaller_models: tuple[str, ...] = ("openai/whisper-base", "openai/whisper-tiny")
    """What to move to, in order, when this machine cannot keep up with the talk. Empty to never move."""
    language: str = "en"
    """The language spoken, as a code such as "en" or "de". The matcher is English: other languages need an LLM."""
    microphone: str = ""
    """Part of a microphone's name. Empty for the system's default."""
    threads: int = Field(0, ge=0, le=256)
    """CPU threads for Whisper. 0 for one a core, up to four."""
    device: Literal["auto", "cpu", "cuda"] = "auto"
    """Where Whisper runs. "auto" takes a CUDA GPU that passes a trial, and otherwise the CPU."""

    @field_validator("language")
    @classmethod
    def _language_code(cls, language: str) -> str:
        """Anything but "en" sends every line to the LLM, so "English" must not pass for another language."""
        if code := re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)?", language.strip().lower()):
            return "en" if code[1] == "eng" else code[1]
        raise ValueError('Give the code of the language, such as "en" or "de"')

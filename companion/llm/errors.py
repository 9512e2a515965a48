"""How a request to an LLM fails."""

from typing import Literal

from companion.errors import CompanionError

Fault = Literal["slow", "dead", "babbling"]


class LlmError(CompanionError):
    """The server gave no usable answer. The message never holds the key."""

    def __init__(self, fault: Fault, message: str, retry_after_seconds: float = 0) -> None:
        super().__init__(message)
        self.fault: Fault = fault
        self.retry_after_seconds = retry_after_seconds


def too_slow(model: str, timeout_seconds: float) -> LlmError:
    waited = f"{model or 'The model'} gave no answer within {round(timeout_seconds, 1):g} s."
    return LlmError("slow", f"{waited} Try a smaller model or a higher timeout_seconds.")

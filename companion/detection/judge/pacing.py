"""When a server may next be asked. Times are in seconds on any one clock."""

from collections import deque

from companion.llm.errors import LlmError

LINES_AN_HOUR = 120
HOUR_SECONDS = 3600
LONGEST_PAUSE_SECONDS = 30
LONGEST_RETRY_AFTER_SECONDS = 300
TIMEOUTS_TO_GIVE_UP = 3
FAILURES_TO_GIVE_UP = 6


class Allowance:
    """At most so many lines in any hour."""

    def __init__(self) -> None:
        self._sent: deque[float] = deque(maxlen=LINES_AN_HOUR)

    def take(self, now: float) -> bool:
        if len(self._sent) == LINES_AN_HOUR and now - self._sent[0] < HOUR_SECONDS:
            return False
        self._sent.append(now)
        return True


class Setbacks:
    """The failures since the last good answer. The first is forgiven, and then the pause doubles."""

    def __init__(self) -> None:
        self.failures = self.timeouts = 0
        self.resume_at = 0.0

    def add(self, error: LlmError, now: float) -> None:
        self.failures += 1
        self.timeouts += error.fault == "slow"
        pause = 0 if self.failures == 1 else min(2 ** min(self.failures - 2, 10), LONGEST_PAUSE_SECONDS)
        self.resume_at = now + max(pause, min(error.retry_after_seconds, LONGEST_RETRY_AFTER_SECONDS))

    @property
    def keeps_failing(self) -> bool:
        return self.failures >= FAILURES_TO_GIVE_UP or self.timeouts >= TIMEOUTS_TO_GIVE_UP

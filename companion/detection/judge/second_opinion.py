"""The LLM beside the live loop: it is asked in the background, and nothing ever waits for it unless it chooses to."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from companion.detection.judge.grades import Grade
from companion.detection.judge.opinion import Opinion, Trust
from companion.detection.judge.pacing import Allowance, Setbacks
from companion.engine.state import State
from companion.errors import CompanionError
from companion.llm.errors import LlmError, too_slow
from companion.llm.settings import LlmSettings
from companion.packs.pack import Pack
from companion.talk import Line
from companion.values import Value

if TYPE_CHECKING:
    from companion.detection.judge.exam import Exam
    from companion.detection.judge.judge import Judge

QUEUED_LINES = 3
STALE_SECONDS = 10
LOADING_PATIENCE = 4
"""How many time-outs a server gets to load its model in. Ollama abandons the load when the caller hangs up."""

Health = Literal["off", "grading", "ok", "poor", "slow", "dead", "babbling"]
log = logging.getLogger(__name__)


class Status(Value):
    state: Health
    message: str


class Asked(NamedTuple):
    lines: tuple[Line, ...]
    state: State
    shortlist: tuple[str, ...]
    at: float


class SecondOpinion:
    """Both callbacks come from the worker thread, with no lock held.

    With `live` off, nothing goes by the clock: no line is dropped as stale, no hourly limit holds, and a server that
    keeps failing is given up on, where a live table would pause and try it again.
    """

    def __init__(
        self,
        pack: Pack,
        settings: LlmSettings,
        on_opinion: Callable[[Opinion], None],
        *,
        language: str = "en",
        live: bool = True,
        on_status: Callable[[Status], None] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.status = Status(state="off", message="No LLM is configured, so the matcher works alone.")
        self.grade: Grade | None = None
        self._pack, self._settings, self._live, self._clock = pack, settings, live, clock
        self._on_opinion, self._on_status = on_opinion, on_status
        # The matcher knows only English, so in another language there is nothing for the model to do worse than.
        self._hears_all = language.lower().split("-")[0] not in ("en", "english")
        self._name = settings.model or "The model"
        self._changed = threading.Condition()
        self._queue: deque[Asked] = deque(maxlen=QUEUED_LINES)
        self._in_flight: Asked | None = None
        self._allowance, self._setbacks = Allowance(), Setbacks()
        self._busy = self._running = settings.enabled
        if settings.enabled:
            self.status = (
                self._working() if self._hears_all else Status(state="grading", message=f"Trying {self._name}.")
            )
            threading.Thread(target=self._run, name="second-opinion", daemon=True).start()

    @property
    def trust(self) -> Trust:
        return "overrules" if self._hears_all else self.grade.trust if self.grade else "none"

    def submit(self, lines: Sequence[Line], state: State, shortlist: Sequence[str]) -> None:
        """Offer the last of the lines. Never blocks."""
        with self._changed:
            if self._running and (shortlist or self._hears_all):
                self._queue.append(
                    Asked(tuple(lines), state, () if self._hears_all else tuple(shortlist), self._clock())
                )
                self._changed.notify_all()

    def wait(self) -> None:
        """Until the model is graded and every line has had its opinion, or the server has been given up on."""
        with self._changed:
            self._changed.wait_for(lambda: not self._running or not (self._busy or self._queue))

    def forget(self) -> None:
        """Send none of the lines submitted so far, and discard the answer that is on its way."""
        with self._changed:
            self._queue.clear()
            self._in_flight = None
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._running = False
            self.forget()

    def _run(self) -> None:
        try:
            # Here, so that the second which openai takes to import holds nobody up.
            from companion.detection.judge.exam import Exam
            from companion.detection.judge.judge import Judge
            from companion.llm.client import Llm

            llm = Llm(self._settings)
            if not self._hears_all:
                self._sit(Exam(llm))
            if self.trust != "none":
                self._serve(Judge(self._pack, llm))
        except CompanionError as error:  # A prompt of the user's own that cannot be read.
            self._report(Status(state="dead", message=str(error)))
        except Exception:
            log.exception("The LLM's worker stopped.")
            self._report(Status(state="dead", message="The LLM was set aside after an unexpected error."))
        finally:
            self.close()

    def _sit(self, exam: Exam) -> None:
        while exam.grade is None and self._await_turn(needs_line=False):
            try:
                self._answered(exam.ask(self._patience()))
                self._report(Status(state="grading", message=f"Grading {self._name}: {exam.progress} test lines."))
            except LlmError as error:
                self._failed(error)
        self.grade = exam.grade
        if self.grade:
            self._report(self._working())

    def _serve(self, judge: Judge) -> None:
        while self._await_turn(needs_line=True):
            try:
                if asked := self._take():
                    self._ask(judge, asked)
            except LlmError as error:
                self._failed(error)
            except Exception:  # One line's trouble, such as a full disk, must not cost the rest of the session.
                log.exception("An opinion from the LLM was lost.")

    def _ask(self, judge: Judge, asked: Asked) -> None:
        opinion = judge.ask(asked.lines, asked.state, asked.shortlist, self._patience())
        self._answered(opinion.seconds)
        self._report(self._working())
        if self._in_flight is asked:
            self._on_opinion(opinion)

    def _await_turn(self, needs_line: bool) -> bool:
        """Blocks until there is something to ask and the server may be asked. False once closed."""
        with self._changed:
            self._busy, self._in_flight = not needs_line, None
            self._changed.notify_all()
            while self._running:
                pause = self._setbacks.resume_at - self._clock() if self._live else 0
                if pause <= 0 and (self._queue or not needs_line):
                    self._busy = True
                    return True
                self._changed.wait(min(pause, 1) if pause > 0 else None)
            return False

    def _take(self) -> Asked | None:
        with self._changed:
            asked = self._queue.popleft() if self._queue else None
            if asked and self._live:
                now = self._clock()
                if now - asked.at > STALE_SECONDS or not (self._hears_all or self._allowance.take(now)):
                    return None
            self._in_flight = asked
            return asked

    def _patience(self) -> float:
        """Two time-outs in a row may mean that the model was unloaded during a break, so the third request waits."""
        patient = self._live and self._setbacks.failures == self._setbacks.timeouts == 2
        return self._settings.timeout_seconds * (LOADING_PATIENCE if patient else 1)

    def _answered(self, seconds: float) -> None:
        if seconds > self._settings.timeout_seconds:
            raise too_slow(self._settings.model, self._settings.timeout_seconds)
        self._setbacks = Setbacks()

    def _failed(self, error: LlmError) -> None:
        self._setbacks.add(error, self._clock())
        giving_up = not self._live and self._setbacks.keeps_failing
        outcome = "It will not be asked again." if giving_up else "The matcher carries on alone."
        self._report(Status(state=error.fault, message=f"{error} {outcome}"))
        if giving_up:
            self.close()

    def _working(self) -> Status:
        if self.grade is None:
            return Status(state="ok", message=f"{self._name} judges every line, since the matcher knows only English.")
        state: Health = "poor" if self.grade.trust == "none" else "ok"
        return Status(state=state, message=f"{self._name}: {self.grade.summary}")

    def _report(self, status: Status) -> None:
        changed, self.status = status != self.status, status
        if changed and self._running and self._on_status:
            self._on_status(status)

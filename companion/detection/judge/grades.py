"""How a model did on the exam, kept so that it sits it once."""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from companion import paths
from companion.detection.judge.opinion import Trust
from companion.llm import prompts
from companion.llm.settings import LlmSettings
from companion.values import Value

PASS_SHARE = 0.85
MOST_FALSE_CARDS = 3
GRADED_WITH = ("judge.md", "judge_talk.md", "judge_tools.toml", "exam.toml")


class Grade(Value):
    lines: int
    """How many were asked. The exam stops once it cannot be passed."""
    right: int
    false_cards: int
    """Answers that named a move where there was none, or the wrong one."""
    matcher_right: int | None = None
    """The matcher's score on the same lines, taken when the model reaches the pass mark."""
    served_by: str = ""
    """The server's own name for the model, which shows when another has been loaded under the same settings."""

    @property
    def reaches_pass_mark(self) -> bool:
        return self.right >= PASS_SHARE * self.lines and self.false_cards <= MOST_FALSE_CARDS

    @property
    def trust(self) -> Trust:
        """A model that misses moves but never invents one can only help by adding cards."""
        beats_matcher = self.matcher_right is not None and (self.right > self.matcher_right or self.right == self.lines)
        if self.reaches_pass_mark and beats_matcher:
            return "overrules"
        return "none" if self.false_cards else "adds"

    @property
    def summary(self) -> str:
        matcher = "" if self.matcher_right is None else f" (the matcher: {self.matcher_right})"
        outcome = {
            "overrules": "It may add, correct and withdraw cards.",
            "adds": "It may add cards, but not overrule the matcher.",
            "none": "That is no better than the matcher, so it is not asked about moves. Try a larger model.",
        }
        score = f"It got {self.right} of {self.lines} test lines right{matcher}, with {self.false_cards} false cards."
        return f"{score} {outcome[self.trust]}"


def cached_grade(settings: LlmSettings) -> Grade | None:
    """Contacts no server."""
    try:
        return Grade.model_validate_json(_file(settings).read_bytes())
    except OSError, ValidationError:
        return None


def keep_grade(settings: LlmSettings, grade: Grade) -> None:
    file = _file(settings)
    with suppress(OSError):  # On a full or read-only disk the model is simply graded again next time.
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(grade.model_dump_json(), encoding="utf-8")


def _file(settings: LlmSettings) -> Path:
    """Other wording may suit a model better or worse, so the prompts are part of the name."""
    wording = b"".join(prompts.path(name).read_bytes() for name in GRADED_WITH)
    digest = hashlib.sha256(f"{settings.base_url}\n{settings.model}\n".encode() + wording).hexdigest()
    return paths.home() / "grades" / f"{digest[:24]}.json"

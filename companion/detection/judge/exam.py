"""Grading a model on our own lines, one request at a time."""

from collections import Counter, deque

from companion.detection.judge.grades import MOST_FALSE_CARDS, Grade, cached_grade, keep_grade
from companion.detection.judge.judge import Judge
from companion.detection.proposals import Proposal
from companion.engine.commands import StartMove
from companion.engine.state import Character, Entity, State
from companion.files import read_toml, validate
from companion.llm import prompts
from companion.llm.client import Llm
from companion.llm.errors import LlmError
from companion.names import key
from companion.packs.loader import load_pack
from companion.talk import Line
from companion.values import Value

UNANSWERED_SHARE = 0.1


class Question(Value):
    lines: tuple[str, ...]
    right: tuple[str, ...] = ()

    @property
    def talk(self) -> list[Line]:
        return [Line(id=number, text=text) for number, text in enumerate(self.lines, 1)]

    def answered_by(self, move: str | None) -> bool:
        return move in self.right if move else not self.right


class Paper(Value):
    rules: str
    pcs: tuple[str, ...]
    npcs: tuple[str, ...]
    moves: tuple[str, ...]
    questions: tuple[Question, ...]

    @property
    def state(self) -> State:
        pcs, npcs = (
            {key(name): Character(name=name) for name in self.pcs},
            {key(name): Entity(name=name) for name in self.npcs},
        )
        return State(rules=self.rules, session=1, characters=pcs, entities=npcs)


def load_paper() -> Paper:
    path = prompts.path("exam.toml")
    return validate(Paper, read_toml(path), path)


class Exam:
    """Call `ask` until there is a `grade`.

    A request that fails says nothing of the model's judgement, so its question is put again later. The first answer
    also loads the model and tells which it is, so it is asked for even when a grade is cached.
    """

    def __init__(self, llm: Llm) -> None:
        self.grade: Grade | None = None
        self._settings, self._paper = llm.settings, load_paper()
        self._pack = load_pack(self._paper.rules)
        self._judge = Judge(self._pack, llm)
        self._left = deque(self._paper.questions)
        self._failures: Counter[Question] = Counter()
        self._answered = self._right = self._false_cards = 0
        self._served_by = ""

    @property
    def progress(self) -> str:
        return f"{self._answered} of {len(self._paper.questions)}"

    def ask(self, timeout_seconds: float | None = None) -> float:
        """Puts one question, and gives the seconds that the answer took. Raises LlmError."""
        question = self._left.popleft()
        try:
            opinion = self._judge.ask(question.talk, self._paper.state, self._paper.moves, timeout_seconds)
        except LlmError:
            self._left.append(question)
            self._failures[question] += 1
            self._finish_if_done()
            raise
        move = _move_of(opinion.move)
        self._answered += 1
        self._right += question.answered_by(move)
        self._false_cards += bool(move) and not question.answered_by(move)
        self._served_by = opinion.served_by
        cached = cached_grade(self._settings) if self._answered == 1 else None
        if cached and cached.served_by == opinion.served_by:
            self.grade = cached
        else:
            self._finish_if_done()
        return opinion.seconds

    def _finish_if_done(self) -> None:
        total = len(self._paper.questions)
        hopeless = self._false_cards > MOST_FALSE_CARDS
        # A few lines that trip the model every time are marked wrong, or the exam would never end.
        stuck = len(self._left) <= UNANSWERED_SHARE * total and all(self._failures[each] > 1 for each in self._left)
        if not (hopeless or stuck):
            return
        lines = self._answered if hopeless else total
        grade = Grade(lines=lines, right=self._right, false_cards=self._false_cards, served_by=self._served_by)
        self.grade = grade.but(matcher_right=self._matcher_right()) if grade.reaches_pass_mark else grade
        keep_grade(self._settings, self.grade)

    def _matcher_right(self) -> int:
        from companion.detection.detector import Detector
        from companion.detection.settings import DetectionSettings

        detector, state, right = Detector(self._pack, DetectionSettings()), self._paper.state, 0
        for question in self._paper.questions:
            detector.forget()
            *_, detection = [detector.hear(line, state) for line in question.talk]
            right += question.answered_by(next(filter(None, map(_move_of, detection.proposals)), None))
        return right


def _move_of(proposal: Proposal | None) -> str | None:
    return proposal.command.move if proposal and isinstance(proposal.command, StartMove) else None

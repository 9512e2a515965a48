"""How well a set of cards fits labelled talk."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pydantic import ConfigDict, ValidationError

from companion.detection.judge.opinion import Opinion
from companion.errors import CompanionError
from companion.files import MEGABYTE, faults, read_text
from companion.names import key
from companion.values import Value

MAX_BYTES = 50 * MEGABYTE
WORDS_AN_HOUR = 9000
"""The pace of table talk, since a transcript has no clock."""
SLACK_LINES = 2


class Labelled(Value):
    model_config = ConfigDict(extra="ignore")

    text: str
    move: str | None = None
    """The move that the line clearly triggers."""
    also: tuple[str, ...] = ()
    """Other moves for which a card would not be wrong."""

    def allows(self, move: str) -> bool:
        return key(move) in {key(each) for each in (self.move, *self.also) if each}


class Score(Value):
    """Scores of several files add up with `+`."""

    moves: int = 0
    found: int = 0
    false_cards: int = 0
    words: int = 0
    delays_seconds: tuple[float, ...] = ()
    """One for each answer from the LLM."""
    tokens: int = 0

    def __add__(self, other: Score) -> Score:
        return Score(**{field: value + getattr(other, field) for field, value in self})

    def figures(self) -> dict[str, float | None]:
        """None where there is nothing to measure."""
        hours, answers = self.words / WORDS_AN_HOUR, len(self.delays_seconds)
        return {
            "moves": self.moves,
            "recall": round(self.found / self.moves, 3) if self.moves else None,
            "false_cards_per_hour": round(self.false_cards / hours, 1) if hours else None,
            "llm_lines_per_hour": round(answers / hours, 1) if hours else None,
            "median_delay_seconds": round(statistics.median(self.delays_seconds), 2) if answers else None,
            "tokens_per_request": round(self.tokens / answers) if self.tokens else None,
            "tokens": self.tokens,
        }


def read_labelled(path: Path) -> list[Labelled]:
    rows = []
    for number, text in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        try:
            rows += [Labelled.model_validate_json(text)] if text.strip() else []
        except ValidationError as error:
            form = 'Each line should look like {"text": "...", "move": "..."}.'
            raise CompanionError(f"{path}, line {number}: {faults(Labelled, error)[0]} {form}") from error
    return rows


def score(rows: Sequence[Labelled], cards: Mapping[int, str], opinions: Iterable[Opinion] = ()) -> Score:
    """`cards` gives the move on each line's card, counting lines from 1.

    A move is found by a card on its own line or just before it, since afterwards the table has moved on. A card is
    false when no line near it allows its move.
    """
    found = [
        any(row.allows(cards[line]) for line in range(number - SLACK_LINES, number + 1) if line in cards)
        for number, row in enumerate(rows, 1)
        if row.move
    ]
    allowed = [
        any(row.allows(move) for row in rows[max(line - 1 - SLACK_LINES, 0) : line + SLACK_LINES])
        for line, move in cards.items()
    ]
    answers = list(opinions)
    return Score(
        moves=len(found),
        found=sum(found),
        false_cards=allowed.count(False),
        words=sum(len(row.text.split()) for row in rows),
        delays_seconds=tuple(each.seconds for each in answers),
        tokens=sum(each.tokens for each in answers),
    )

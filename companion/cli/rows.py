"""The live loop's happenings as lines of output, for people or as JSON."""

import threading

import click

from companion.cli.options import print_json, warn
from companion.detection.judge.second_opinion import Status
from companion.engine.commands import AddNote, AddTag, AdvanceHourglass, Command, Roll, StartMove
from companion.memory.reminders import Reminder
from companion.table.cards import Card
from companion.table.table import Happening, Notice, Withdrawal
from companion.talk import Line

Row = dict[str, object]
LINES_REMEMBERED = 1000


class Printer:
    """Numbers lines from 1 in the order heard, so that a transcript's line is its row."""

    def __init__(self, as_json: bool, *, transcript: bool = True) -> None:
        self._as_json, self._transcript = as_json, transcript
        self._numbers: dict[int, int] = {}
        self._heard = 0
        self._llm_state = ""
        self._lock = threading.Lock()

    def __call__(self, happening: Happening) -> None:
        with self._lock:
            match happening:
                case Notice():
                    warn(happening.text)
                case Status():
                    if happening.state != self._llm_state and happening.state != "off":
                        warn(happening.message)
                    self._llm_state = happening.state
                case Line():
                    self._number(happening.id)
                    self._print(happening.id, _line(happening))
                case Card():
                    self._print(happening.proposal.line, _card(happening))
                case Withdrawal():
                    self._print(happening.line, {"kind": "withdraw"})
                case Reminder():
                    self._print(happening.line, {"kind": "reminder", "about": happening.about, "text": happening.text})

    def _number(self, line_id: int) -> None:
        self._heard += 1
        self._numbers[line_id] = self._heard
        if len(self._numbers) > LINES_REMEMBERED:
            del self._numbers[next(iter(self._numbers))]

    def _print(self, line_id: int | None, row: Row) -> None:
        number = self._numbers.get(line_id or 0, self._heard)
        if self._as_json:
            print_json({"kind": row["kind"], "line": number} | row)
        elif row["kind"] != "line":
            click.echo(f"{'':7}{click.style(str(row['kind']), bold=True)} {_plain(row)}")
        elif self._transcript:
            click.echo(f"{number:5}  " + ": ".join(str(row[part]) for part in ("speaker", "text") if part in row))


def _line(line: Line) -> Row:
    times = {} if line.start is None or line.end is None else {"start": round(line.start, 2), "end": round(line.end, 2)}
    return {"kind": "line", "text": line.text} | times | ({"speaker": line.speaker} if line.speaker else {})


def _card(card: Card) -> Row:
    command: Command = card.proposal.command
    match command:
        case StartMove():
            people = {"actor": command.actor, "target": command.target}
            return {"kind": "move", "move": command.move, "alternatives": card.proposal.alternatives, **people}
        case Roll():
            return {"kind": "dice", "dice": command.dice} if command.dice else {"kind": "dice", "total": command.total}
        case AddTag():
            return {"kind": "tag", "target": command.target, "tag": command.tag}
        case AddNote():
            return {"kind": "note", "text": command.text}
        case AdvanceHourglass():
            return {"kind": "hourglass"} | command.model_dump(include={"hourglass", "to"}, exclude_none=True)
    return {"kind": "proposal", "command": command.model_dump(mode="json", exclude_defaults=True) | {"do": command.do}}


def _plain(row: Row) -> str:
    shown = {name: ", ".join(map(str, v)) if isinstance(v, tuple) else v for name, v in row.items() if v}
    del shown["kind"]
    return "; ".join(str(value) if at == 0 else f"{name}: {value}" for at, (name, value) in enumerate(shown.items()))

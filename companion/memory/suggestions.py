"""Cards that take memory to propose: a recurring name as a new NPC, an Hourglass whose event has come to pass."""

from companion.engine.commands import AdvanceHourglass, Command, SaveEntity
from companion.ledger import queries
from companion.ledger.ledger import Ledger
from companion.memory.meanings import load_meanings
from companion.memory.newcomers import newcomers
from companion.memory.portents import portents
from companion.memory.vocabulary import is_ordinary
from companion.names import words
from companion.talk import Line

LINES_BETWEEN_NEWCOMERS = 40
LINES_TO_TELL_AN_ADVANCE = 3
"""The World advances an Hourglass, draws breath, and says what has come to pass. That is one advance."""


class Suggestions:
    """Each is made once a session at most, and never again once dismissed. The caller stores them as proposals."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._meanings = load_meanings()

    def after_line(self, line: Line) -> list[Command]:
        state, found = self._ledger.journal.state, list[Command]()
        for advance in portents(line, state, self._meanings):
            if self._is_new_position(advance, line):
                found.append(advance)
            break
        for entity in newcomers(line, self._ledger, state):
            if self._is_new_name(entity.name, line):
                return [*found, SaveEntity(entity=entity)]
        return found

    def _is_new_position(self, advance: AdvanceHourglass, line: Line) -> bool:
        earlier = queries.proposed(self._ledger.store, "advance", line.session)
        return not any(
            each.get("to") == advance.to or (each.get("to") is None and line.id - at <= LINES_TO_TELL_AN_ADVANCE)
            for at, each in earlier
            if each["hourglass"] == advance.hourglass
        )

    def _is_new_name(self, name: str, line: Line) -> bool:
        earlier = queries.proposed(self._ledger.store, "entity", line.session)
        offered = {word for _, each in earlier for word in words(each["entity"]["name"]) if not is_ordinary(word)}
        return offered.isdisjoint(words(name)) and all(line.id - at >= LINES_BETWEEN_NEWCOMERS for at, _ in earlier)

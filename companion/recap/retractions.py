"""Actions that were declared and taken back, and so never happened."""

import re
from collections.abc import Iterator
from itertools import takewhile

from companion.engine import events as e
from companion.recap.record import Record
from companion.talk import Line

TAKEN_BACK_WITHIN_LINES = 8
# The ledger says that an action was taken back, but not always in which line.
SECOND_THOUGHTS = re.compile(
    r"\b(?:actually|wait|hang on|hold on|never ?mind|scratch|scrap|strike that|belay|cancel|undo|rewind|forget"
    r"|tak\w+ (?:\w+ )?back|second thoughts?|chang\w+ my mind|kidding|joking|(?:I|we) (?:don|won|didn)['’]?t"
    r"|(?:I['’]m|let['’]s|maybe|better) not)\b",
    re.I,
)


def retracted(record: Record) -> set[int]:
    """The lines that declare a move which was backed out of or withdrawn, and those that take it back."""
    deeds = [deed for scene in record.scenes for deed in scene.deeds]
    cards = record.cards_of("move")
    started = {event.line for event in record.all_events if isinstance(event, e.MoveStarted)}
    withdrawn = {card.line for card in cards if card.status == "withdrawn"}
    withdrawn -= {line for line, _ in record.heard_of("move")}
    gone = (started | withdrawn) - {deed.line for deed in deeds if deed.events}
    cancelling = {card.line for card in record.cards_of("cancel")}
    found: set[int] = set()
    for at, line in enumerate(record.lines):
        if line.id in gone:
            declared = " ".join(card.command.get("words", "") for card in cards if card.line == line.id)
            after = record.lines[at + 1 : at + 1 + TAKEN_BACK_WITHIN_LINES]
            rethought = [each.id for each in after if each.id in cancelling]
            rethought = rethought or [each.id for each in after if SECOND_THOUGHTS.search(each.text)]
            found |= {line.id, *_same_breath(record.lines[:at], declared), *rethought[:1]}
    # "No wait, I bribe him instead" is an action of its own.
    return found - {deed.line for deed in deeds if deed.line not in gone}


def _same_breath(before: list[Line], declared: str) -> Iterator[int]:
    return (line.id for line in takewhile(lambda line: line.text in declared, reversed(before)))

"""Which cards are meant when something is taken back aloud."""

from collections.abc import Sequence

from companion.detection.proposals import Withdrawn
from companion.table.cards import Card

KINDS: dict[str, Withdrawn] = {"move": "move", "tag": "tag", "untag": "tag", "note": "note", "advance": "advance"}


def meant_by(kind: Withdrawn, cards: Sequence[Card]) -> list[Card]:
    """The cards of the last line that raised any of that kind."""
    commands = [do for do, each in KINDS.items() if kind in (each, "last")]
    cards = [card for card in cards if card.proposal.command.do in commands]
    return [card for card in cards if card.proposal.line == cards[-1].proposal.line]

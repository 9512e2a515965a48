"""Which cards are meant when something is taken back aloud."""

from collections.abc import Sequence

from companion.detection.people import speaking
from companion.detection.proposals import Withdrawn
from companion.engine.state import State
from companion.table.cards import Card
from companion.talk import Line

KINDS: dict[str, Withdrawn] = {"move": "move", "tag": "tag", "untag": "tag", "note": "note", "advance": "advance"}


def meant_by(line: Line, kind: Withdrawn, cards: Sequence[Card], before: Sequence[Line], state: State) -> list[Card]:
    """The cards of the last line that raised any of that kind, but for what another player is known to have said."""
    voice = speaking(line, state)
    own = {each.id for each in before if voice is None or speaking(each, state) in (voice, None)}
    commands = [do for do, each in KINDS.items() if kind in (each, "last")]
    cards = [card for card in cards if card.proposal.command.do in commands and card.proposal.line in own]
    return [card for card in cards if card.proposal.line == cards[-1].proposal.line]

"""Which cards are meant when something is taken back aloud."""

from collections.abc import Sequence

from companion.detection.people import speaking
from companion.engine.state import State
from companion.table.cards import Card
from companion.talk import Line


def meant_by(line: Line, cards: Sequence[Card], before: Sequence[Line], state: State) -> list[Card]:
    """The cards of the last line that raised any, passing over what another player is known to have said."""
    voice = speaking(line, state)
    own = {each.id for each in before if voice is None or speaking(each, state) in (voice, None)}
    cards = [card for card in cards if card.is_move and card.proposal.line in own]
    return [card for card in cards if card.proposal.line == cards[-1].proposal.line]

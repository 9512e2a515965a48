"""Proposals as the World sees them."""

from typing import Literal

from companion.detection.proposals import Proposal
from companion.engine.commands import CancelMove, ChangeRoll, SaveEntity, StartMove
from companion.engine.mentions import who_is
from companion.engine.state import State
from companion.errors import CompanionError
from companion.ledger.cards import StoredCard
from companion.ledger.ledger import Ledger
from companion.talk import Line
from companion.values import Value

FRESH_S = 60


class Card(Value):
    id: int = 0
    session: int = 0
    proposal: Proposal
    words: str
    """The line that gave rise to it."""
    at: float
    """When it was put up, or last recalled."""
    status: Literal["open", "review", "withdrawn", "replaced"] = "open"
    """What became of it without the World: "review" is for cards from an import, which never go up in play."""
    confirmed: bool = False
    """The LLM agrees."""
    note: int | None = None
    """The unconfirmed note that was filed for it."""
    verdict: str | None = None
    """The World's: "dismissed", "accepted", or for a move the name of the one they made."""

    @property
    def is_move(self) -> bool:
        return isinstance(self.proposal.command, StartMove)

    @property
    def waiting(self) -> bool:
        return self.verdict is None and self.status in ("open", "review")

    def is_up(self, now: float) -> bool:
        """A card that the table has moved on from fades into the history."""
        return self.verdict is None and self.status == "open" and now - self.at < FRESH_S

    def is_moot(self, state: State) -> bool:
        """What it would act on is gone or has gone too far, or whom it would add is there already."""
        command = self.proposal.command
        if isinstance(command, ChangeRoll):
            return state.maker_of(command.id) is None
        if isinstance(command, CancelMove):
            move = state.unfinished(command.id)
            return move is None or move.rolled is not None
        return isinstance(command, SaveEntity) and who_is(command.entity.name, state) is not None


class Deck:
    """A campaign's cards. Each is stored before it is shown."""

    def __init__(self, ledger: Ledger) -> None:
        self._cards = ledger.cards

    def add(self, card: Card, line: Line) -> Card:
        return card.but(id=self._cards.add("proposal", line.session, line.id, _body(card)), session=line.session)

    def save(self, card: Card) -> Card:
        self._cards.rewrite(card.id, _body(card))
        return card

    def get(self, card_id: int) -> Card:
        if stored := self._cards.get("proposal", card_id):
            return _card(stored)
        raise CompanionError("That card is no longer in the record.")

    def latest(self, session: int, count: int = -1) -> list[Card]:
        """Oldest first; all of the session's when no count is given."""
        return [_card(stored) for stored in self._cards.latest("proposal", session, count)]

    def for_review(self, count: int) -> list[Card]:
        """The latest cards from imports that the World has not dealt with, oldest first."""
        return [_card(stored) for stored in self._cards.undecided("review", count)]


def _body(card: Card) -> str:
    return card.model_dump_json(exclude={"id", "session", "verdict"})


def _card(stored: StoredCard) -> Card:
    return Card.model_validate_json(stored.body).but(id=stored.id, session=stored.session, verdict=stored.verdict)

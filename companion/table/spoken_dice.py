"""Which roll the dice that are said aloud belong to."""

from collections.abc import Sequence

from companion.detection.people import speaking
from companion.detection.proposals import Proposal
from companion.engine.commands import ChangeRoll, Roll, StartMove
from companion.engine.events import MoveStarted, Rolled, SceneStarted
from companion.engine.prompts import prompt
from companion.engine.state import Procedure
from companion.errors import CompanionError
from companion.ledger.journal import Entry
from companion.table.campaign import Campaign
from companion.table.cards import Card
from companion.talk import Line

ENTRIES_READ = 20
LINES_TO_FIND_A_MOVE = 2
"""Dice may come this long before a move that the World starts by hand, as nothing tells when it was declared."""
LINES_TO_CORRECT = 6
LINES_TO_ROLL = 8


def on_offer(cards: Sequence[Card], campaign: Campaign) -> list[Card]:
    """Of the latest cards, the unused dice that may be for the roll that is waiting."""
    dice = [card for card in cards if card.waiting and isinstance(card.proposal.command, Roll)]
    state, ledger = campaign.state, campaign.ledger
    asking, move = prompt(campaign.pack, state) if dice else None, state.under_way
    if not (move and asking and asking.kind == "roll"):
        return []
    entries = ledger.journal.latest(ENTRIES_READ)
    (first, called), (own_first, _) = (_lines_for(move, entries, cards, roller) for roller in (None, asking.actor))
    lines = ledger.lines.with_ids([move.line or 0, *(card.proposal.line for card in dice)])
    voices = {line.id: pc.name for line in lines if (pc := speaking(line, state))}
    # A voice can be mistaken, so it only rules out dice that nobody had asked for.
    rollers = (None, asking.actor, voices.get(move.line or 0))
    return [
        card
        for card in dice
        if (said := card.proposal.line) >= (own_first if voices.get(said) == asking.actor else first)
        and (said > called or not asking.actor or voices.get(said) in rollers)
    ]


def said_for(declared: int, cards: Sequence[Card], campaign: Campaign) -> Card | None:
    """The dice for the move declared on that line, if they came soon after it and before the next move."""
    dice = on_offer(cards, campaign)
    for card in cards:
        after = card.proposal.line - declared
        if card.is_move and after > 0:
            break
        if card in dice and after <= LINES_TO_ROLL:
            return card
    return None


def for_another_move(dice: Card, up: Sequence[Card], campaign: Campaign) -> bool:
    """Whether they come from a player who was not asked to roll, and who has a move of their own still to roll."""
    state, asking = campaign.state, prompt(campaign.pack, campaign.state)
    voice = speaking(campaign.ledger.lines.get(dice.proposal.line), state)
    if not (voice and asking and asking.actor) or voice.name == asking.actor:
        return False
    due = {(said.actor, said.move) for card in up if isinstance(said := card.proposal.command, StartMove)}
    due |= {(move.actor, move.move) for move in state.procedures if not move.rolled and not move.aside}
    return any(move.roll and (voice.name, move.name) in due for move in campaign.pack.moves)


def correction(
    proposal: Proposal, line: Line, own: Sequence[Card], campaign: Campaign
) -> tuple[Card | None, ChangeRoll | None]:
    """The waiting card that corrected dice replace, and the change if they are for a roll that has been made.

    `own` are the latest cards that may be the speaker's.
    """
    entries = campaign.ledger.journal.latest(ENTRIES_READ)
    made = next((each for each in reversed(entries) if any(isinstance(event, Rolled) for event in each.events)), None)
    since = [
        card
        for card in own
        if card.proposal.line > (_line_of(made, own) if made else 0)
        and (card.is_move or isinstance(card.proposal.command, Roll | ChangeRoll))
        and card.status in ("open", "review")
        and card.verdict != "dismissed"
    ]
    if since and since[-1].is_move:
        return None, None
    last = since[-1] if since and since[-1].waiting else None
    if made is None or line.id - made.line > LINES_TO_CORRECT or any(card.is_move for card in since):
        return last, None
    said = proposal.command
    return last, _change(said, line, entries[entries.index(made) :], campaign) if isinstance(said, Roll) else None


def _change(said: Roll, line: Line, entries: Sequence[Entry], campaign: Campaign) -> ChangeRoll | None:
    """`entries` start with that of the roll just made."""
    state, events = campaign.state, [event for entry in entries for event in entry.events]
    rolled = next(event for event in reversed(events) if isinstance(event, Rolled))
    voice, asking = speaking(line, state), prompt(campaign.pack, state)
    if voice and rolled.actor not in (None, voice.name):
        return None
    if any(isinstance(event, MoveStarted) and (not voice or event.actor in (None, voice.name)) for event in events):
        return None
    if asking and asking.roll and asking.roll.dice == 1 and 0 < (said.total or 0) <= asking.roll.sides:
        return None  # The die that is due, such as damage.
    if said.total == rolled.total or (said.dice and sorted(said.dice) == sorted(rolled.faces)):
        return None
    change = ChangeRoll(dice=said.dice, total=said.total, id=rolled.id)
    try:
        campaign.try_out(change)
    except CompanionError:
        return None
    return change


def _lines_for(move: Procedure, entries: Sequence[Entry], cards: Sequence[Card], voice: str | None) -> tuple[int, int]:
    """The first line whose dice can be for the move, and the last that was said before the World took it up.

    Dice in a known `voice` are not left over from the rolls of other players' moves.
    """
    first, called = move.line or 0, 0
    for entry in reversed(entries):
        rolls = [event for event in entry.events if isinstance(event, Rolled)]
        own = [roll for roll in rolls if not voice or roll.actor in (None, voice) or roll.during == move.id]
        if own or any(isinstance(event, SceneStarted) for event in entry.events):
            return max(first, _line_of(entry, cards) + 1), called
        if any(isinstance(event, MoveStarted) and event.id == move.id for event in entry.events):
            first, called = move.line or entry.line + 1 - LINES_TO_FIND_A_MOVE, entry.line
            if move.line:
                break
    return first, called


def _line_of(entry: Entry, cards: Sequence[Card]) -> int:
    """Where it belongs in the talk, which may have gone on before the World accepted its card."""
    return next((card.proposal.line for card in cards if card.id == entry.card), entry.line)

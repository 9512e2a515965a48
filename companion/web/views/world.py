"""All that the World's screen shows during play. Its size does not grow with the campaign's history."""

from typing import Any

from companion.engine.mentions import named_in
from companion.engine.prompts import Prompt, offers, prompt
from companion.engine.state import State
from companion.ledger.journal import Entry
from companion.names import key
from companion.table import parties
from companion.table.host import Host
from companion.talk import Line
from companion.web.views import players, status
from companion.web.views.cards import card_view
from companion.web.views.moves import ENTRIES_READ, current_move, rolls_of, sheet_view, without_repeats
from companion.web.views.secrecy import secret_names

LINES_IN_SCENE = 40
MOST_IN_SCENE = 4
MOST_HOURGLASSES = 6
ENTRIES_SHOWN = 5
CARDS_SHOWN = 8
REACTIONS_SHOWN = 5


def view(host: Host) -> dict[str, Any]:
    table = host.table
    with table.lock:
        ledger, pack, state = table.ledger, table.campaign.pack, table.campaign.state
        entries, lines = ledger.journal.latest(ENTRIES_READ), ledger.lines.latest(state.session, LINES_IN_SCENE)
        up, undoable, asking = table.cards_up(), ledger.journal.undoable(), prompt(pack, state)
        passed = [card for card in table.deck.latest(state.session, CARDS_SHOWN) if card not in up]
        return {
            **state.model_dump(include={"rules", "session", "session_ended", "scene", "suggestions_only"}),
            "campaign": ledger.name,
            "first_visit": host.first_visit,
            "example_lines": parties.EXAMPLE_LINES if ledger.name == parties.EXAMPLE_NAME else (),
            "revision": entries[-1].id if entries else 0,
            "party": [sheet_view(pc) for pc in state.characters.values()],
            "in_scene": _in_scene(lines, state),
            "hourglasses": _hourglasses(state),
            "cards": [card_view(card, pack, state) for card in up],
            "passed": [
                card_view(card, pack, state)
                for card in passed
                if card.verdict in (None, "dismissed")
                and card.status != "replaced"
                and not card.is_moot(state)
                and card.proposal.command.do != "roll"
            ],
            "prompt": without_repeats(asking),
            "move": _move(state, entries, asking),
            "settled": players.settled(state, entries),
            "set_aside": [each.model_dump(include={"id", "move", "actor"}) for each in state.procedures if each.aside],
            "offers": [offer for pc in state.characters.values() for offer in offers(pack, state, pc.name)],
            "reactions": state.reactions[-REACTIONS_SHOWN:],
            "reminders": table.reminders.showing(),
            "history": [entry_view(entry) for entry in entries if _worth_listing(entry)][-ENTRIES_SHOWN:],
            "undo": undoable and entry_view(undoable),
            "last_line": ledger.lines.last_id(),
            "unconfirmed": sum(not note.confirmed for note in state.notes.values()),
            "secret_names": secret_names(state),
            "llm": status.llm(host),
            "notices": list(host.notices),
            "importing": host.uploads.progress,
            "voices": {"known": host.seats.known, "enrolling": host.seats.enrolling},
        }


def entry_view(entry: Entry) -> dict[str, Any]:
    public = " ".join(event.text for event in entry.events if event.text and not event.secret)
    move = next((event.during for event in entry.events if event.during), None)
    return {"id": entry.id, "at": entry.at, "text": entry.summary, "public": public or entry.label, "move": move}


def _worth_listing(entry: Entry) -> bool:
    """Not the campaign's setting up, nor a bare verdict on a card or reminder."""
    return bool(entry.session and entry.summary and (entry.events or not entry.card))


def _move(state: State, entries: list[Entry], asking: Prompt | None) -> dict[str, Any] | None:
    """The move under way, or else the last one while it is still news."""
    move = current_move(state)
    if move is None:
        return None
    own = [entry for entry in entries if any(event.during == move.id for event in entry.events)]
    since = [event.kind for entry in entries if own and entry.id > own[-1].id for event in entry.events]
    if move is not state.under_way and (not own or "scene_started" in since or "session_ended" in since):
        return None
    return {
        **move.model_dump(include={"id", "move", "actor", "target", "story"}),
        "rolls": rolls_of(move, own, asking),
        "at": own[-1].at if own else 0,
    }


def _in_scene(lines: list[Line], state: State) -> list[dict[str, Any]]:
    """Those last spoken of or acted on, by name, so that they keep their places."""
    move = current_move(state)
    named = [move.target] if move and move.target else []
    named += named_in(" . ".join(line.text for line in reversed(lines)), state)
    keys = [name for name in dict.fromkeys(map(key, named)) if name in state.entities][:MOST_IN_SCENE]
    return [sheet_view(state.entities[name]) for name in sorted(keys)]


def _hourglasses(state: State) -> list[Any]:
    """Those last touched, in the order of their making. A finished one stays until the session ends."""
    live = [
        each for each in state.hourglasses.values() if each.position < len(each.steps) or each.session == state.session
    ]
    latest = sorted(live, key=lambda each: -each.session)[:MOST_HOURGLASSES]
    return [each for each in live if each in latest]

"""What the players may see. Every field is named here, so nothing added elsewhere can reach them."""

from typing import Any

from companion.engine.prompts import prompt
from companion.engine.questions import Prompt
from companion.engine.state import Character, Procedure, State
from companion.ledger.journal import Entry
from companion.ledger.ledger import Ledger
from companion.packs.pack import Pack
from companion.recap import markdown, recaps
from companion.table.host import Host
from companion.web.views.moves import ENTRIES_READ, current_move, just_settled, rolls_of, sheet_view
from companion.web.views.rules import sheet_layout
from companion.web.views.secrecy import is_unmet, secret_names, veiled

SHEET = ("name", "player", "class_name", "stats", "tracks", "harm", "tags", "marks", "holds", "moves", "details")
SUM = {"faces", "kept", "dropped", "terms", "edge", "total", "declared"}
ROLL = SUM | {"tier", "label", "tags", "high_is_bad", "outcome", "text"}


def view(host: Host) -> dict[str, Any]:
    table = host.table
    with table.lock:
        pack, state = table.campaign.pack, table.campaign.state
        entries = table.ledger.journal.latest(ENTRIES_READ)
    held = {name for pc in state.characters.values() for name in pc.moves}
    move = _move(pack, state, entries, table.ledger)
    party = [_sheet(pc) for pc in state.characters.values()]
    in_play = {"party": party, "move": move, "settled": settled(state, entries)}
    return {
        **veiled(in_play, secret_names(state)),
        "campaign": table.ledger.name,
        "recap_of": _last_finished(state),
        "suggestions_only": state.suggestions_only,
        "layout": sheet_layout(pack),
        "triggers": {move.name: move.trigger for move in pack.moves if move.name in held},
    }


def meter(host: Host) -> dict[str, Any]:
    """Those who are being recorded may know it. A microphone that is missing or muted hears nobody."""
    status = host.listening.status
    deaf = status.warning is not None and not status.level
    return {"listening": status.listening and not deaf and not host.listening.paused}


def last_recap(host: Host) -> str:
    """The players' recap of the last finished session, as HTML."""
    campaign = host.campaign
    finished = [each.number for each in campaign.ledger.sessions() if each.number <= _last_finished(campaign.state)]
    return markdown.to_html(recaps.recap(campaign.ledger, campaign.pack, finished[-1], "players")) if finished else ""


def settled(state: State, entries: list[Entry]) -> dict[str, Any] | None:
    """The result that the move under way would otherwise cover."""
    move = just_settled(state, entries)
    return _told(move, entries, None) if move else None


def _last_finished(state: State) -> int:
    return state.session if state.session_ended else max(state.session - 1, 0)


def _sheet(pc: Character) -> dict[str, Any]:
    whole = sheet_view(pc)
    return {part: whole[part] for part in SHEET}


def _move(pack: Pack, state: State, entries: list[Entry], ledger: Ledger) -> dict[str, Any] | None:
    move = current_move(state)
    if move is None:
        return None
    asking = prompt(pack, state)
    theirs = asking and not asking.secret and asking.asked != pack.gm_title
    return {**_told(move, entries, asking), "prompt": _prompt(asking, state, ledger) if asking and theirs else None}


def _told(move: Procedure, entries: list[Entry], asking: Prompt | None) -> dict[str, Any]:
    return {
        **move.model_dump(include={"move", "actor", "target"}),
        "story": [beat.model_dump(include={"kind", "text"}) for beat in move.story if not beat.secret],
        "rolls": [roll.model_dump(include=ROLL) for roll in rolls_of(move, entries, asking) if not roll.secret],
    }


def _prompt(asking: Prompt, state: State, ledger: Ledger) -> dict[str, Any]:
    listed = () if asking.kind == "roll" else asking.options
    options = [each for each in listed if each.label == asking.target or not is_unmet(each.label, state, ledger)]
    return {
        **asking.model_dump(include={"kind", "move", "text", "asked"}),
        "options": [option.model_dump(include={"label", "cost", "enabled"}) for option in options],
        "roll": asking.roll and asking.roll.model_dump(include={"dice", "sides", "modifier", "edge"}),
    }

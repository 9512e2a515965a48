"""What the World's page fetches when it is wanted. Each is called by its name, as the actions are."""

from typing import Any

from companion.detection.settings import LEVELS
from companion.engine import typed
from companion.engine.commands import AddNote, Roll
from companion.engine.state import Note, NoteStatus, Text
from companion.hearing.check import TableCheck
from companion.llm.settings import LlmSettings, presets
from companion.memory import hanging
from companion.names import key, words
from companion.packs.loader import pack_names
from companion.recap import markdown, recaps
from companion.table import spoken_dice
from companion.table.host import Host
from companion.table.vocabulary import names_to_read_aloud
from companion.talk import Line
from companion.web.actions import Id
from companion.web.views.cards import card_view
from companion.web.views.moves import sheet_view
from companion.web.views.rules import game_view, rules_view

LINES_BEFORE_A_HIT = 6
MOST_REVIEWED = 300
MOST_HITS = 20


def rules(host: Host) -> dict[str, Any]:
    grammar = typed.grammar_of(host.campaign.pack)
    verbs = sorted({each.usage.split()[0] for each in (*grammar, *typed.GRAMMAR)})
    return {**rules_view(host.campaign.pack), "grammar": grammar, "verbs": verbs}


def games(_: Host) -> list[dict[str, Any]]:
    return [game_view(name) for name in pack_names()]


def campaigns(host: Host) -> object:
    return host.campaigns()


def prep(host: Host) -> dict[str, Any]:
    state = host.campaign.state
    return {
        "entities": [sheet_view(state.entities[name]) for name in sorted(state.entities)],
        "agents": list(state.agents.values()),
        "hourglasses": list(state.hourglasses.values()),
    }


def notes(host: Host, status: NoteStatus = "open", about: str | None = None) -> list[Note]:
    """The newest first."""
    found = (note for note in reversed(host.campaign.state.notes.values()) if note.status == status)
    return [note for note in found if about is None or key(about) in map(key, note.about)]


def review(host: Host) -> list[dict[str, Any]]:
    """Notes are reviewed as notes, and dice can only be accepted for the roll that is waiting."""
    campaign, deck, state = host.campaign, host.table.deck, host.campaign.state
    declared = campaign.ledger.lines.with_ids([(state.under_way and state.under_way.line) or 0])
    said = (spoken_dice.said_for(line.id, deck.latest(line.session), campaign) for line in declared)
    dice = [card for card in said if card and card.status == "review"]
    live = (card for card in deck.for_review(-1) if not card.is_moot(state))
    others = [card for card in live if not isinstance(card.proposal.command, AddNote | Roll)]
    return [card_view(card, campaign.pack, state) for card in [*dice, *others[-MOST_REVIEWED:]]]


def closing_move_due(host: Host) -> str | None:
    campaign = host.campaign
    return hanging.closing_move_due(campaign.ledger.journal.of_session(campaign.state.session), campaign.pack)


def search(host: Host, query: Text) -> object:
    return host.search.find(query, MOST_HITS)


def lines(host: Host, count: Id, around: Id | None = None, session: Id | None = None) -> list[Line]:
    """From just before one line, or from the start of a session, or else the latest."""
    transcript = host.campaign.ledger.lines
    if around is not None:
        return transcript.between(around - LINES_BEFORE_A_HIT, min(around + count, transcript.last_id()))
    if session is not None:
        return transcript.of_session(session)[:count]
    return transcript.latest(host.campaign.state.session, count)


def sessions(host: Host) -> object:
    return host.campaign.ledger.sessions()[::-1]


def recap(host: Host, session: Id, kind: recaps.Kind, obsidian: bool = False) -> dict[str, str]:
    campaign = host.campaign
    text = recaps.recap(campaign.ledger, campaign.pack, session, kind, obsidian)
    return {"markdown": text, "html": markdown.to_html(text)}


def settings(host: Host) -> dict[str, Any]:
    return {"config": host.config, "levels": LEVELS, "presets": presets(), "microphones": host.listening.microphones()}


def talk_would_go_to(_: Host, base_url: str, model: str) -> dict[str, str | None] | None:
    """The other computer, if any, that talk would be sent to; None for a half-typed address. Nothing is contacted."""
    try:
        llm = LlmSettings(base_url=base_url, model=model)
    except ValueError:
        return None
    return {"host": llm.host if llm.leaves_machine else None} if llm.enabled else None


def table_check(host: Host, after_line: Id) -> dict[str, Any]:
    """The sentence to read aloud, and what is made of the talk since that line."""
    check, transcript = TableCheck(names_to_read_aloud(host.campaign)), host.campaign.ledger.lines
    heard = [line for line in transcript.between(after_line + 1, transcript.last_id()) if line.start is not None]
    # A pause for breath ends a line, and the names after it are not yet missed.
    finished = any(words(check.sentence)[-1] in words(line.text) for line in heard)
    return {"sentence": check.sentence, "finished": finished, "findings": check.judge(heard, host.listening.status)}


QUERIES = (
    rules,
    games,
    campaigns,
    prep,
    notes,
    review,
    closing_move_due,
    search,
    lines,
    sessions,
    recap,
    settings,
    talk_would_go_to,
    table_check,
)

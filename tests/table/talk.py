"""Talking to a table on the example campaign."""

from companion.engine.events import standing
from companion.talk import Utterance
from companion.web.views.cards import card_view

THREAT = "I grab Garrick by the collar and tell him to open the gate or I break his arm."
SEARCH = "I search the cellar for a hidden door."


def say(host, *texts, speaker="Aldric"):
    for text in texts:
        host.hear(Utterance(text=text, speaker=speaker))
    return host.table.cards_up()


def questions(host):
    return [card_view(card, host.campaign.pack, host.campaign.state)["question"] for card in host.table.cards_up()]


def rolls(host):
    entries = host.campaign.ledger.journal.of_session(host.campaign.state.session)
    events = standing(event for entry in entries for event in entry.events)
    return [(event.move, event.total) for event in events if event.kind == "rolled"]

"""A campaign of each released format, as a file and as an export, must open whole. Never regenerate one."""

import json
import shutil
from pathlib import Path

import pytest

from companion.ledger import export
from companion.memory.reminders import Reminders
from companion.table.campaign import Campaign
from companion.table.cards import Deck

FIXTURES = Path(__file__).parent.parent / "fixtures"


def holds(now, then):
    """Later releases may add keys, but lose nothing."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then, strict=True))
    return now == then


@pytest.mark.parametrize("fixture", sorted([*FIXTURES.glob("*.db"), *FIXTURES.glob("*.json")]), ids=lambda f: f.name)
@pytest.mark.parametrize("older_sqlite", sorted({True, export.ROUNDS_REALS}))
def test_a_released_campaign_opens_whole_and_plays_on(companion, fixture, tmp_path, monkeypatch, older_sqlite):
    monkeypatch.setattr(export, "ROUNDS_REALS", older_sqlite)
    then = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    name = then["name"]
    companion("restore", name, shutil.copy(fixture, tmp_path))

    now = json.loads(companion("export", name, "--json"))
    assert [part for part in ("state", "lines", "entries", "cards", "recaps") if not holds(now[part], then[part])] == []
    campaign = Campaign.open(name)
    assert campaign.ledger.journal.state_after(1).session_ended
    assert Deck(campaign.ledger).latest(1)
    reminders = Reminders(campaign.pack, campaign.ledger)
    assert all(reminders.get(card.id).text for card in campaign.ledger.cards.latest("reminder", 1))
    assert "The monks come back next week." in companion("recap", name, "--session", 1)
    assert "for Threaten" in companion("do", name, "roll 4 5")

"""Choosing among the campaigns in the data folder."""

from contextlib import closing, suppress

from companion.engine.party import Party
from companion.errors import CompanionError
from companion.ledger import shelf
from companion.ledger.ledger import Ledger
from companion.table.campaign import Campaign
from companion.values import Value

FIRST_CAMPAIGN = "First table"
"""Where talk goes until a newcomer has chosen a campaign, so that none is lost."""


class CampaignSummary(Value):
    name: str
    rules: str
    sessions: int
    last_at: float | None


def summaries() -> list[CampaignSummary]:
    """The last played first. One that will not open is left out; opening it by name says why."""
    found = []
    for file in shelf.campaigns():
        with suppress(CompanionError), closing(Ledger.open(file)) as ledger:
            sessions = ledger.sessions()
            last_at = sessions[-1].last_at if sessions else None
            found.append(
                CampaignSummary(
                    name=ledger.name, rules=ledger.setting("rules"), sessions=len(sessions), last_at=last_at
                )
            )
    return found


def to_play(name: str | None) -> str:
    """The campaign that `play` means, made if need be. A near miss is taken for a slip, not for a new campaign."""
    if name is None:
        name = next((file.parent.name for file in shelf.campaigns()), FIRST_CAMPAIGN)
    if shelf.lookup(name) is None:
        if near := shelf.near(name):
            raise CompanionError(f'There is no campaign called "{name}".{near} If not, `companion new` makes it.')
        Campaign.create(name, Party()).close()
    return name

"""The live loop's cards against labelled talk."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.config import Config
from companion.detection.judge.opinion import Opinion
from companion.detection.judge.scoring import Score, read_labelled, score
from companion.engine.commands import StartMove
from companion.engine.party import Party
from companion.table.campaign import Campaign
from companion.table.table import Happening, Table
from companion.talk import Utterance


def evaluate(file: Path, party: Party, config: Config, warn: Callable[[str], None]) -> Score:
    """Each line is scored by its card as it stands once the LLM has answered. Speakers are hidden, as in play."""
    rows, opinions, cards = read_labelled(file), [], {}

    def keep(happening: Happening) -> None:
        if isinstance(happening, Opinion):
            opinions.append(happening)

    table = Table(Campaign.scratch(party), config, keep, "detect")
    with closing(table.second_opinion):
        for number, row in enumerate(rows, 1):
            line = table.hear(Utterance(text=row.text))
            for card in table.cards_up():
                if card.proposal.line == line.id and isinstance(card.proposal.command, StartMove):
                    cards[number] = card.proposal.command.move
        if table.second_opinion.status.state not in ("off", "ok"):
            warn(table.second_opinion.status.message)
    return score(rows, cards, opinions)

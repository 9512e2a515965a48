"""Trying every part that play depends on."""

from collections.abc import Callable, Iterator
from contextlib import closing

from companion.config import Config
from companion.detection.detector import Detector
from companion.detection.judge.second_opinion import SecondOpinion
from companion.errors import CompanionError
from companion.hearing.check import Finding, check_hearing
from companion.models.sentences import SentenceEncoder
from companion.table import parties
from companion.table.campaign import Campaign
from companion.table.vocabulary import names_to_read_aloud
from companion.talk import Line


def checkup(config: Config, name: str | None, say: Callable[[str], None], listen_s: float) -> Iterator[Finding]:
    with closing(Campaign.open(name) if name else Campaign.scratch(parties.example_party())) as campaign:
        yield _matcher(config, campaign)
        yield from check_hearing(config.hearing, names_to_read_aloud(campaign), say, listen_s)
        with closing(SecondOpinion(campaign.pack, config.llm, lambda opinion: None, live=False)) as llm:
            llm.wait()
            yield Finding(what="LLM", ok=llm.status.state in ("off", "ok", "poor"), message=llm.status.message)


def _matcher(config: Config, campaign: Campaign) -> Finding:
    line = Line(id=1, text=parties.EXAMPLE_LINES[0])
    try:
        Detector(campaign.pack, config.detection).hear(line, campaign.state)
        SentenceEncoder().embed([line.text])
    except CompanionError as error:
        return Finding(what="matcher", ok=False, message=str(error))
    return Finding(what="matcher", ok=True, message="The matcher and the search model both run.")

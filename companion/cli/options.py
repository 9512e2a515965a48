"""Arguments and output that several commands share."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from companion.config import Config
    from companion.engine.party import Party
    from companion.table.campaign import Campaign

PASSAGES_AT_ONCE = 200
FILE = click.Path(path_type=Path)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
party_file = click.option("--party", type=FILE, metavar="FILE", help="A party file (TOML).")
pack_name = click.option("--rules", metavar="PACK", help="The game to play.  [default: fantasy-world]")


class CampaignName(click.ParamType[str]):
    """A file in its place is a slip, which `new` and `play` would make into a campaign."""

    name = "campaign"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if Path(value).suffix and Path(value).is_file():
            from companion.ledger import shelf

            if len(value) > shelf.MAX_NAME_LENGTH or shelf.lookup(value) is None:
                self.fail(f"{value} is a file. The campaign's name comes first.", param, ctx)
        return value


CAMPAIGN = CampaignName()


def config() -> Config:
    from companion.config import load_config

    return load_config(click.get_current_context().obj)


def party(file: Path | None, rules: str | None) -> Party:
    from companion.table.parties import party_for

    return party_for(file, rules)


@contextmanager
def opened(name: str) -> Iterator[Campaign]:
    from companion.table.campaign import Campaign

    with closing(Campaign.open(name)) as campaign:
        yield campaign


def print_json(row: dict[str, object]) -> None:
    click.echo(json.dumps(row))


def warn(text: str) -> None:
    click.echo(text, err=True)


def index_all(campaign: Campaign) -> None:
    """Make every line searchable by meaning."""
    from companion.memory.search import Search

    search = Search(campaign.ledger)
    while search.index(PASSAGES_AT_ONCE):
        pass

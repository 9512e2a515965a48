from contextlib import closing

import pytest

from companion.config import Config
from companion.table.campaign import Campaign
from companion.table.host import Host
from companion.table.parties import example_party


@pytest.fixture
def host():
    Campaign.create("valley", example_party()).close()
    with closing(Host(Config(), "valley")) as opened:
        yield opened

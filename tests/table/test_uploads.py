import threading
from contextlib import closing

import pytest

from companion.config import Config
from companion.errors import CompanionError
from companion.table.campaign import Campaign
from companion.table.host import Host
from companion.table.parties import example_party

LINES = 5000


def test_stopping_during_an_import_keeps_its_lines_and_not_the_file(tmp_path):
    Campaign.create("valley", example_party()).close()
    first, second, under_way = tmp_path / "first.txt", tmp_path / "second.txt", threading.Event()
    for file in (first, second):
        file.write_text("We walk on through the rain.\n" * LINES)
    with closing(Host(Config(), "valley")) as host:
        host.subscribe(lambda: host.uploads.progress and under_way.set())
        host.uploads.start(first)
        with pytest.raises(CompanionError, match="being imported"):
            host.uploads.start(second)
        assert under_way.wait(60)
    assert not first.exists() and not second.exists()
    with closing(Campaign.open("valley")) as campaign:
        assert 0 < len(campaign.ledger.lines.of_session(1)) < LINES

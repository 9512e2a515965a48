from contextlib import closing

import pytest

from companion.config import Config
from companion.table.host import Host
from companion.web.server import Server
from tests.browser import browser, open_page  # noqa: F401


@pytest.fixture
def new_host():
    """As on a first visit. Talk is typed, so no speech model is loaded."""
    with closing(Host(Config())) as host:
        yield host


@pytest.fixture
def host(new_host):
    new_host.open_example()
    return new_host


@pytest.fixture
def server(new_host):
    with closing(Server(new_host, 0, lan=False)) as running:
        running.start()
        yield running


@pytest.fixture
def page(host, server, open_page):  # noqa: F811
    """The World's page on the example campaign."""
    page = open_page(server.url)
    page.get_by_role("region", name="Party").wait_for()
    return page

import pytest

from tests.llm.mock_server import MockServer, capable


@pytest.fixture
def server():
    with MockServer(capable()) as running:
        yield running

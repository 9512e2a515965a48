import pytest

from tests.memory.game import Game


@pytest.fixture
def game():
    return Game()

import pytest

from companion.errors import CompanionError
from companion.memory import meanings
from tests.memory.game import Game


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def no_encoder(monkeypatch):
    def refuse():
        raise CompanionError("Could not download the model.")

    monkeypatch.setattr(meanings, "SentenceEncoder", refuse)
    meanings.load_meanings.cache_clear()
    yield
    meanings.load_meanings.cache_clear()

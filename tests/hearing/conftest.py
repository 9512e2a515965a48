import pytest

from companion.hearing.convert import model_folder
from companion.hearing.ears import Ears
from companion.hearing.names import Names
from companion.hearing.settings import HearingSettings
from companion.hearing.whisper import Whisper


@pytest.fixture(scope="session")
def settings():
    return HearingSettings(model="openai/whisper-base", threads=1, device="cpu", smaller_models=())


@pytest.fixture(scope="session")
def whisper(settings):
    return Whisper(model_folder(settings.model), "en", threads=1)


@pytest.fixture(scope="session")
def names():
    return [Names(name=name) for name in ("Thessaly", "Brannock", "Ysolde", "Mother Vey")]


@pytest.fixture
def notices():
    return []


@pytest.fixture
def ears(settings, names, notices, whisper, monkeypatch):
    """With the real Whisper, loaded once for all tests."""
    monkeypatch.setattr("companion.hearing.pace.Whisper", lambda *_: whisper)
    return Ears(settings, lambda: names, notices.append)

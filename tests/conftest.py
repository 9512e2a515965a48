import pytest
from click.testing import CliRunner

from companion import paths
from companion.cli.main import main


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real data folder."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def party_file():
    return paths.bundled("examples") / "party.toml"


@pytest.fixture
def session_file():
    return paths.bundled("examples") / "session.txt"


@pytest.fixture
def companion():
    """Runs a command, checks how it ended, and gives what it printed: its error, when `fails`."""

    def run(*arguments, fails=False):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.stderr if fails else result.stdout

    return run

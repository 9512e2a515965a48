"""Party files, and the bundled example."""

from pathlib import Path

from companion import paths
from companion.engine.party import Party
from companion.files import read_toml, validate

EXAMPLE_NAME = "The Drowned Valley"
EXAMPLE_LINES = (
    "I grab Garrick by the collar and tell him to open the gate or I break his arm.",
    "I search the toll house for anything hidden.",
    "I try to convince Marla to lend us her boat.",
)


def read_party(path: Path) -> Party:
    return validate(Party, read_toml(path), path)


def example_party() -> Party:
    return read_party(paths.bundled("examples") / "party.toml")

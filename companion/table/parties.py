"""Party files, and the bundled example."""

from pathlib import Path
from typing import NamedTuple

from companion import paths
from companion.engine.events import Event, fold
from companion.engine.party import Party, setup_commands
from companion.engine.resolver import resolve
from companion.engine.state import State
from companion.errors import CompanionError
from companion.files import read_toml, validate
from companion.names import key
from companion.packs.loader import load_pack
from companion.table.dice import roll_die

EXAMPLE_NAME = "The Drowned Valley"
EXAMPLE_LINES = (
    "I grab Garrick by the collar and tell him to open the gate or I break his arm.",
    "I search the toll house for anything hidden.",
    "I try to convince Marla to lend us her boat.",
)


def party_for(file: Path | None, rules: str | None) -> Party:
    """The file's party, or an empty one. `rules` names the game where the file does not."""
    keys = read_toml(file) if file else {}
    if file and not keys:
        raise CompanionError(f"{file} is empty. A party file lists [[characters]], each with a name.")
    if rules and key(str(keys.setdefault("rules", rules))) != key(rules):
        raise CompanionError(f"{file} is a party for {keys['rules']}, not for {rules}. Leave out --rules.")
    party = validate(Party, keys, file)
    return party.but(rules=load_pack(party.rules).id)


def example_party() -> Party:
    return party_for(paths.bundled("examples") / "party.toml", None)


class Opening(NamedTuple):
    events: list[Event]
    state: State


def opening(party: Party) -> Opening:
    """How a campaign with this party begins."""
    pack = load_pack(party.rules)
    events, state = [], State(rules=pack.id)
    for command in setup_commands(pack, party):
        made = resolve(pack, state, command, roll_die)
        events += made
        state = fold(state, made)
    return Opening(events, state)

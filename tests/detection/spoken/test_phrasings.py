import re
from pathlib import Path

import pytest

from companion.engine.state import Character, Entity, Hourglass, State
from companion.names import key
from companion.packs.pack import Pack, Stat
from companion.talk import Line
from tests.detection.spoken.listening import listener_for


def keyed(*things):
    return {key(thing.name): thing for thing in things}


STATE = State(
    rules="fantasy-world",
    characters=keyed(Character(name="Wren", player="Priya"), Character(name="Aldric"), Character(name="Tamsin")),
    entities=keyed(
        Entity(name="Garrick", tags=("jumpy", "underpaid")),
        Entity(name="Marla", tags=("grieving", "stubborn")),
        Entity(name="Baron Holt"),
        Entity(name="Nan Tuck"),
        Entity(name="Captain Voss"),
    ),
    hourglasses=keyed(
        Hourglass(
            name="The dam gives way",
            agent="The River",
            steps=("The millrace runs brown", "Cracks in the spillway", "", "The low fields flood", "", ""),
        ),
        Hourglass(
            name="The Baron's hunt",
            agent="Baron Holt",
            steps=("Riders ask questions", "A reward is posted", "", "", "Marla is arrested", ""),
        ),
        Hourglass(name="The winter plague", agent="The Rat Cult"),
    ),
)
CASES = [
    row.split(" => ")
    for path in sorted(Path(__file__).with_name("phrasings").glob("*.txt"))
    for row in path.read_text(encoding="utf-8").splitlines()
    if not row.startswith("#")
]


@pytest.fixture(scope="module")
def pack():
    return Pack(
        title="Test", stats={name.lower(): Stat(label=name) for name in ("Daring", "Intense", "Knowing", "Vigilant")}
    )


def described(proposal):
    command = proposal.command
    match command.do:
        case "roll" if command.dice:
            return f"dice {' '.join(map(str, command.dice))}"
        case "roll":
            return f"total {command.total}{'?' * proposal.unsure}"
        case "tag" | "untag":
            return f"{command.do} {command.target}: {command.tag}"
        case "note":
            return f"note {command.text}"
    return f"advance {command.hourglass}" + (f" to {command.to}" if command.to else "")


def heard(pack, talk):
    listener = listener_for(pack)
    parts, end = re.split(r" ([|~]) ", talk), 0.0
    for number, (parting, text) in enumerate(zip(["|", *parts[1::2]], parts[::2], strict=True), 1):
        start = end + (0.4 if parting == "~" else 3)
        end = start + 1
        times = {"start": start, "end": end} if " ~ " in talk else {}
        detection = listener.hear(Line(id=number, text=text.removeprefix("* "), **times), STATE)
        if text.startswith("* "):
            listener.move_proposed()
    withdrawn = ["withdraw"] if detection.withdraws else []
    return "; ".join(withdrawn + [described(each) for each in detection.proposals]) or "-"


@pytest.mark.parametrize(("talk", "expected"), CASES)
def test_phrasing(pack, talk, expected):
    assert heard(pack, talk) == expected

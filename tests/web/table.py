"""Setting a table up for a test of the page."""

from companion.detection.proposals import Proposal
from companion.engine import commands as c
from companion.engine.state import Agent, Entity
from companion.talk import Utterance

SECRETS = ["Vexmoor", "Nightjar", "undead", "poisoned", "eclipse", "Cultists", "millrace", "twelve silver", "underpaid"]
"""A word from each kind of secret: those of `plant_secrets`, and those that the example campaign comes with."""


def put_up(host, command, words="Something is said.", **proposal):
    """A card, whatever the matcher would have made of the words."""
    with host.table.lock:
        if host.campaign.needs_new_session():
            host.campaign.start_session()
        line = host.campaign.ledger.lines.add(Utterance(text=words), host.campaign.state.session)
        return host.table.propose(Proposal(line=line.id, command=command, **proposal), line)


def do(host, *commands):
    for command in commands:
        host.decisions.do(command)
    host.changed()


def plant_secrets(host):
    """Leaves a roll waiting, on a target whose very name is secret."""
    do(
        host,
        c.SaveEntity(entity=Entity(name="Lady Vexmoor", aliases=("the Nightjar",), tags=("undead",), secret=True)),
        c.SaveAgent(agent=Agent(name="The Cultists")),
        c.SaveHourglass(name="The eclipse", agent="The Cultists"),
        c.AdvanceHourglass(hourglass="The eclipse"),
        c.AddNote(text="Garrick poisoned the well."),
        c.AddTag(target="Wren", tag="watched by the Nightjar"),
    )
    host.hear(Utterance(text="Note to self, Garrick poisoned the well for Lady Vexmoor.", speaker="World"))
    do(host, c.StartMove(move="Threaten", actor="Aldric", target="Lady Vexmoor"))


def leaked(text):
    return [secret for secret in SECRETS if secret.lower() in text.lower()]

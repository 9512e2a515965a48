"""A campaign with its reminders, driven as the live loop drives them, but with no detection."""

import json

from companion.engine.commands import Roll, StartMove
from companion.engine.party import Party
from companion.memory.reminders import Reminders
from companion.memory.suggestions import Suggestions
from companion.recap.recaps import recap
from companion.table.campaign import Campaign
from companion.talk import Utterance

PARTY = {
    "characters": [
        {
            "name": "Ysolde",
            "class": "Knight",
            "stats": {"daring": 1, "intense": 2},
            "details": {"issue": "Duty comes before love", "doubt": "Am I worthy?"},
        },
        {"name": "Pell", "player": "Sam", "class": "Scoundrel", "stats": {"daring": 1, "intense": 1, "vigilant": 2}},
        {"name": "Brannock", "class": "Veteran"},
    ],
    "npcs": [
        {"name": "Mother Orla", "notes": ["Runs the ferry and hates the garrison."]},
        {"name": "Dunstan", "tags": ["jumpy"], "notes": ["Orla's nephew. Pell took his horse."]},
        {"name": "Ketta"},
        {"name": "Lord Vesper", "secret": True},
    ],
    "agents": [{"name": "The Garrison", "type": "Brutes", "cast": ["Dunstan"], "fate": ["Will the sergeants mutiny?"]}],
    "hourglasses": [
        {
            "name": "The long siege",
            "agent": "The Garrison",
            "steps": ["Scouts circle the walls", "", "The granary is set on fire", "The river freezes over"],
        }
    ],
}


class Game:
    def __init__(self, name=None, **changes):
        party = Party.model_validate(PARTY | changes)
        self.campaign = Campaign.create(name, party) if name else Campaign.scratch(party)
        self.campaign.start_session()
        self.ledger, self.pack = self.campaign.ledger, self.campaign.pack
        self.reminders = Reminders(self.pack, self.ledger)

    @property
    def state(self):
        return self.campaign.state

    def store(self, text, speaker=None, **times):
        return self.ledger.lines.add(Utterance(text=text, speaker=speaker, **times), self.state.session)

    def say(self, text, speaker=None):
        return self.reminders.after_line(self.store(text, speaker))

    def chat(self, lines, text="Right, okay."):
        return [reminder for _ in range(lines) for reminder in self.say(text)]

    def do(self, command):
        return self.reminders.after_entry(self.campaign.do(command))

    def roll(self, move, actor, dice, target=None, line=None):
        words = {"words": line.text, "line": line.id} if line else {}
        return self.do(StartMove(move=move, actor=actor, target=target, **words)) + self.do(Roll(dice=dice))

    def settle(self, reminder, verdict):
        self.ledger.journal.append((), card=reminder.id, verdict=verdict)

    def propose(self, command, line, status="open"):
        body = {"proposal": {"line": line.id, "command": command.model_dump(mode="json")}, "status": status}
        return self.ledger.cards.add("proposal", line.session, line.id, json.dumps(body))

    def suggest(self, text, speaker=None):
        line = self.store(text, speaker)
        commands = Suggestions(self.ledger).after_line(line)
        self.cards = [self.propose(command, line) for command in commands]
        return commands

    def recap(self, kind="world", session=None, **options):
        return recap(self.ledger, self.pack, session or self.state.session, kind, **options)

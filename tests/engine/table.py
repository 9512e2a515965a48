"""A table to play at in tests: a campaign in memory, with short ways to act and to look."""

import random

from companion.engine import commands as c
from companion.engine.events import Rolled, fold
from companion.engine.party import Party, setup_commands
from companion.engine.prompts import offers, prompt
from companion.engine.resolver import resolve
from companion.engine.state import State
from companion.names import key
from companion.packs.loader import load_pack


class Table:
    def __init__(self, *characters, rules="fantasy-world", **party):
        self.pack = load_pack(rules)
        self.state = State(rules=rules)
        self.events = []
        self.random = random.Random(1)
        party = Party.model_validate({"rules": rules, "characters": characters, **party})
        for command in [*setup_commands(self.pack, party), c.StartSession()]:
            self.do(command)

    def do(self, command):
        events = resolve(self.pack, self.state, command, lambda sides: self.random.randint(1, sides))
        self.events += events
        self.state = fold(self.state, events)
        return self

    def move(self, move, actor=None, target=None, **more):
        return self.do(c.StartMove(move=move, actor=actor, target=target, **more))

    def use(self, move, use, actor, target=None):
        return self.move(move, actor, target, use=use)

    def roll(self, *dice, total=None):
        return self.do(c.Roll(dice=dice, total=total))

    def pick(self, *picks):
        return self.do(c.Answer(picks=picks))

    def switch(self, *keys):
        """Turns these on, and leaves the others as they are."""
        on = [
            choice.key
            for choice in self.prompt.options
            for _ in range(choice.picked)
            if choice.key not in keys or choice.most > 1
        ]
        return self.pick(*on, *keys)

    def say(self, text=""):
        return self.do(c.Answer(text=text))

    def finish(self):
        return self.do(c.FinishMove())

    def set(self, name, **numbers):
        for what, value in numbers.items():
            self.do(c.SetNumber(name=name, what=what, value=value))
        return self

    def __getitem__(self, name):
        return self.state.characters.get(key(name)) or self.state.entities[key(name)]

    @property
    def prompt(self):
        return prompt(self.pack, self.state)

    @property
    def keys(self):
        """Of the options that can be picked."""
        return [choice.key for choice in self.prompt.options if choice.enabled]

    def uses(self, name):
        return [offer.command.use for offer in offers(self.pack, self.state, name)]

    @property
    def rolled(self):
        return next(event for event in reversed(self.events) if isinstance(event, Rolled))

    @property
    def story(self):
        return " ".join(event.text for event in self.events if event.text)

    @property
    def notes(self):
        return list(self.state.notes.values())

    def edges(self, name):
        return [mark.edge for mark in self[name].marks]


def pc(name, class_name=None, *moves, **more):
    """Daring +2, Intense +1, Knowing 0 and Vigilant -1, unless told otherwise."""
    stats = {"daring": 2, "intense": 1, "knowing": 0, "vigilant": -1}
    return {"name": name, "class": class_name, "moves": moves, "stats": stats} | more


def assert_within_bounds(pack, state):
    for character in state.characters.values():
        for name, value in character.stats.items():
            assert pack.stat(name).least <= value <= pack.stat(name).most, (name, value)
        for name, value in character.tracks.items():
            track = pack.tracks[name]
            cap = character.tracks.get(track.capped_by) or track.most or 999
            assert track.least <= value <= cap, (name, value)
        assert all(value > 0 for value in character.holds.values())
        assert len(set(character.harm)) == len(character.harm)

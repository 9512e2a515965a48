"""How long the engine takes over one command, in a new campaign and in one of 100 sessions."""

import contextlib
import random
import statistics
import time

from companion.engine import commands as c
from companion.engine.events import Event, fold
from companion.engine.party import Party, setup_commands
from companion.engine.prompts import prompt
from companion.engine.resolver import resolve
from companion.engine.state import State
from companion.errors import CompanionError
from companion.packs.loader import load_pack
from companion.packs.pack import Pack

TARGET_MS = 5


class Campaign:
    def __init__(self, pack: Pack, npcs: int, notes: int) -> None:
        self.pack, self.state, self.random = pack, State(rules=pack.id), random.Random(1)
        self.events: list[Event] = []
        self.times_ms: list[float] = []
        pcs = [
            {
                "name": name,
                "class": name,
                "moves": [move.name for move in pack.moves if move.class_name == name],
                "xp": 6,
            }
            for name in pack.classes
        ]
        people = [{"name": f"Stranger {at}", "tags": ["wary"], "secret": at % 20 == 0} for at in range(npcs)]
        for command in setup_commands(pack, Party.model_validate({"characters": pcs, "npcs": people})):
            self.do(command)
        for at in range(notes):
            self.do(c.AddNote(text=f"Stranger {at % npcs} owes the Knight a favour."))

    def do(self, command: c.Command) -> None:
        start = time.perf_counter()
        events = resolve(self.pack, self.state, command, lambda sides: self.random.randint(1, sides))
        self.times_ms.append((time.perf_counter() - start) * 1000)
        self.events += events
        self.state = fold(self.state, events)

    def play_every_move(self) -> None:
        """Each from its card to its end, on the companion's dice and the first answers that will do."""
        start = self.state
        for move in self.pack.moves:
            self.state = start
            with contextlib.suppress(CompanionError):
                self.do(c.StartMove(move=move.name, actor=move.class_name or "Knight", target="Stranger 1"))
                while asked := prompt(self.pack, self.state):
                    keys = [choice.key for choice in asked.options if choice.enabled]
                    self.do(c.Roll() if asked.kind == "roll" else c.Answer(picks=tuple(keys[: asked.least])))


def main() -> None:
    pack = load_pack("fantasy-world")
    print(f"{'campaign':28} commands  median ms  99% ms  under {TARGET_MS} ms  fold µs/event")
    for npcs, notes in ((8, 10), (300, 2000)):
        campaign = Campaign(pack, npcs, notes)
        campaign.play_every_move()
        campaign.times_ms.clear()
        for _ in range(3):
            campaign.play_every_move()
        times, start = campaign.times_ms, time.perf_counter()
        fold(State(rules=pack.id), campaign.events)
        fold_us = (time.perf_counter() - start) * 1e6 / len(campaign.events)
        under = sum(each < TARGET_MS for each in times) / len(times)
        name, slowest = f"10 PCs, {npcs} NPCs, {notes} notes", statistics.quantiles(times, n=100)[-1]
        print(f"{name:30}{len(times):>7}{statistics.median(times):>11.2f}{slowest:>8.2f}{under:>12.1%}{fold_us:>15.1f}")


if __name__ == "__main__":
    main()

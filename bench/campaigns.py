"""Long campaigns for benchmarks, played from the model-written scenes."""

import random
from contextlib import closing, suppress
from pathlib import Path

from companion.engine.commands import (
    AddNote,
    AddTag,
    AdvanceHourglass,
    EndSession,
    FinishMove,
    NewScene,
    React,
    Roll,
    StartMove,
)
from companion.errors import CompanionError
from companion.hearing.transcripts import read_transcript
from companion.table.campaign import Campaign
from companion.table.parties import example_party
from companion.talk import Utterance

LINES_A_SESSION = 3000
LINES_A_MOVE = 50
MOVES_A_SCENE = 3
MOVES = ["Sway", "Take a Risk", "Look Around", "Read Someone", "Recall Lore", "Threaten"]
SYLLABLES = ["ka", "mor", "li", "dren", "so", "val", "tu", "ric", "an", "bel"]
NPCS = [(a + b + c).title() for a in SYLLABLES for b in SYLLABLES for c in ("", "eth", "ian")]


def scenes() -> list[Utterance]:
    files = sorted((Path(__file__).parent.parent / "training" / "data").glob("fantasy-world-*.jsonl"))
    return [Utterance(text=said.text) for file in files for said in read_transcript(file)]


def long_campaign(name: str, sessions: int) -> None:
    """Four-hour sessions of 3,000 lines, 60 moves, 20 scenes and 20 notes, among up to 300 NPCs. The last is open."""
    chance, talk = random.Random(0), scenes()
    with closing(Campaign.create(name, example_party())) as campaign:
        store = campaign.ledger.store
        path, store.path = store.path, None  # No backups or recap files while it is being made.
        for session in range(1, sessions + 1):
            campaign.start_session()
            with store.writing():
                for row in range(LINES_A_SESSION):
                    campaign.ledger.lines.add(chance.choice(talk), session)
                    if row % LINES_A_MOVE == 0:
                        _play(campaign, chance, NPCS[: 3 * session + 10], row // LINES_A_MOVE % MOVES_A_SCENE == 0)
            if session < sessions:
                campaign.do_unasked(EndSession())
        store.path = path


def _play(campaign: Campaign, chance: random.Random, npcs: list[str], new_scene: bool) -> None:
    actor, npc = chance.choice(list(campaign.state.characters.values())).name, chance.choice(npcs)
    dice = (chance.randint(1, 6), chance.randint(1, 6))
    commands = [StartMove(move=chance.choice(MOVES), actor=actor), Roll(dice=dice), FinishMove(), React()]
    if new_scene:
        commands += [
            NewScene(),
            AddTag(target=npc, tag=chance.choice(["wary", "grateful", "wounded", "in debt"])),
            AddNote(text=f"{npc} remembers what {actor} did, and wants {chance.randint(2, 99)} silver for it."),
            AdvanceHourglass(hourglass="The dam gives way", to=chance.randint(1, 5)),
        ]
    for command in commands:
        with suppress(CompanionError):  # The move had nothing left to finish, or the tag was there already.
            campaign.do(command)

"""How often reminders and suggestions are right, how often they are noise, and what they cost a line.

    python -m bench.reminders --shared DIR

The thresholds were set on the odd pairs of recurrences.toml and on every 14th episode of talk/train. This takes the
even pairs, and the episodes halfway between those.
"""

import argparse
import json
import statistics
from collections import Counter
from itertools import product
from pathlib import Path

from bench.search import milliseconds, recurrences, talk
from companion.config import Config
from companion.detection.proposals import Proposal
from companion.engine import events as e
from companion.engine.commands import AdvanceHourglass, SaveEntity
from companion.engine.party import Party
from companion.engine.state import Entity, Note
from companion.files import read_toml
from companion.memory.reminders import Reminder, Reminders
from companion.memory.suggestions import Suggestions
from companion.names import key
from companion.recap.recaps import recap
from companion.table.campaign import Campaign
from companion.table.cards import Card, Deck
from companion.table.table import Happening, Table
from companion.talk import Utterance

WORDS_PER_HOUR = 9000
DOOM = {"name": "Doom", "steps": ["A bounty is posted", "The temple is closed", "The dragon attacks the city"]}
NOTES, SESSION_LINES = 2000, 3000


def play(party: Party, texts: list[str]) -> list[Happening]:
    happened: list[Happening] = []
    table = Table(Campaign.scratch(party), Config(), happened.append, "detect")
    for text in texts:
        table.hear(Utterance(text=text))
    return happened


def scripted(folder: Path) -> None:
    for path in sorted(folder.glob("*.jsonl")):
        party = Party.model_validate(read_toml(path.with_suffix(".toml")))
        rows = [json.loads(row) for row in path.read_text(encoding="utf-8").splitlines()]
        noted = {npc.name for npc in party.npcs if npc.notes}
        mentions = [(name, at) for at, row in enumerate(rows, 1) for name in row.get("mentions", []) if name in noted]
        first = dict(reversed(mentions))
        raised = [each for each in play(party, talk(path)) if isinstance(each, Reminder)]
        found = sum(any(each.about == name and each.line == at for each in raised) for name, at in first.items())
        kinds = dict(Counter(each.kind for each in raised))
        print(f"{path.stem}: first mentions brought back {found}/{len(first)}; in {len(rows)} lines, {kinds}")


def recurring(episodes: list[Path]) -> None:
    notes, steps = (recurrences()[kind][1::2] for kind in ("notes", "steps"))
    characters = [
        {"name": name, "notes": [note for note, _ in notes if note.startswith(name)]}
        for name in ("Ysolde", "Brannock", "Pell")
    ]
    characters[0]["notes"] += [note for note, _ in notes if not any(note in each["notes"] for each in characters)]
    hourglasses = [{"name": f"Doom {at}", "steps": [step for step, _ in steps[at : at + 6]]} for at in (0, 6)]
    party = Party.model_validate({"characters": characters, "hourglasses": hourglasses})

    def raised(texts: list[str]) -> Counter[str]:
        """With no detector, whose spoken notes and Hourglass moves would muddle the count."""
        campaign, found = Campaign.scratch(party), Counter[str]()
        campaign.start_session()
        ledger = campaign.ledger
        reminders, suggestions = Reminders(campaign.pack, ledger), Suggestions(ledger)
        for text in texts:
            line = ledger.lines.add(Utterance(text=text), 1)
            found.update(each.text for each in reminders.after_line(line) if each.kind == "echo")
            for command in suggestions.after_line(line):
                Deck(ledger).add(Card(proposal=Proposal(line=line.id, command=command), words=text, at=0), line)
                if isinstance(command, AdvanceHourglass) and command.to:
                    found[campaign.state.hourglasses[key(command.hourglass)].steps[command.to - 1]] += 1
                found["new names"] += isinstance(command, SaveEntity)
        return found

    unasked = sum((raised(talk(path)) for path in episodes), Counter())
    hours = sum(len(text.split()) for path in episodes for text in talk(path)) / WORDS_PER_HOUR
    for what, pairs in (("notes recurring in other words", notes), ("Hourglass events", steps)):
        found = sum(written in raised([line]) for written, line in pairs)
        an_hour = sum(unasked[written] for written, _ in pairs) / hours
        print(f"{what}: found {found}/{len(pairs)}; {an_hour:.1f} an hour in {hours:.0f} hours of unrelated talk")
    print(f"names offered: {unasked['new names'] / hours:.1f} an hour, with nobody at that table known")


def speed(texts: list[str]) -> None:
    campaign = Campaign.scratch(Party.model_validate({"hourglasses": [DOOM]}))
    campaign.start_session()
    syllables = product("BDFGHKLMRT", ("al", "en", "ir", "os", "um"), ("ka", "dor", "wen", "rix", "ath", "ul"))
    names = ["".join(each) for each in syllables]
    long = [text for text in texts[SESSION_LINES:] if 60 < len(text) < 200][:NOTES]
    notes = [Note(id=at + 1, text=text, about=(names[at % len(names)],), session=1) for at, text in enumerate(long)]
    ledger = campaign.ledger
    ledger.journal.append(
        [*(e.EntitySaved(entity=Entity(name=n)) for n in names), *(e.NoteSaved(note=n) for n in notes)]
    )
    campaign.start_session()
    reminders, suggestions = Reminders(campaign.pack, ledger), Suggestions(ledger)
    times: dict[str, list[float]] = {"reminders after a line": [], "suggestions after a line": [], "showing": []}
    for at, text in enumerate(texts[:SESSION_LINES]):
        line = ledger.lines.add(Utterance(text=text if at % 10 else f"{names[at % 170]}. {text}"), 2)
        times["reminders after a line"].append(milliseconds(reminders.after_line, line))
        times["suggestions after a line"].append(milliseconds(suggestions.after_line, line))
        times["showing"].append(milliseconds(reminders.showing))
    print(f"with {len(names)} NPCs and {len(notes)} notes, ms (median, 99th percentile):")
    for what, taken in times.items():
        print(f"  {what:30} {statistics.median(taken):5.1f} {statistics.quantiles(taken, n=100)[-1]:6.1f}")
    for kind in ("world", "players", "previously", "prep"):
        print(
            f"  {f'{kind} recap, {SESSION_LINES} lines':30} {milliseconds(recap, ledger, campaign.pack, 2, kind):5.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, required=True)
    folder = parser.parse_args().shared / "talk"
    episodes = sorted((folder / "train").glob("*.jsonl"))
    scripted(folder / "scripted")
    recurring(episodes[7::14])
    speed([text for path in episodes[:20] for text in talk(path)])


if __name__ == "__main__":
    main()

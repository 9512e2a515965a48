"""A table for the judge to look at."""

from companion.detection.proposals import Proposal
from companion.engine.commands import StartMove
from companion.packs.loader import load_pack
from companion.talk import Line
from tests.engine.table import Table, pc

SHORTLIST = ("Threaten", "Sway", "Brawl")


def table():
    return Table(
        pc("Wren", "Scoundrel", "Hogwash", player="Priya"),
        pc("Aldric", "Knight"),
        npcs=[{"name": "Sergeant Hask", "tags": ["cowardly"]}],
        hourglasses=[{"name": "The grey fleet"}],
    )


def crowded_table():
    """Far more of everything than a request has room for."""
    pack = load_pack("fantasy-world")
    tags = [f"bears the mark of the {number}th tide" for number in range(12)]
    party = [pc(f"{name} of the Western Marches", name, tags=tags) for name in pack.classes]
    glasses = [{"name": f"The slow and dreadful doom of district {number}"} for number in range(30)]
    return Table(*party, npcs=[{"name": "Hask", "tags": tags}], hourglasses=glasses)


def talk(*texts, first=1):
    return [Line(id=number, text=text) for number, text in enumerate(texts, first)]


def card(move="Threaten", line=1, source="matcher", **command):
    return Proposal(line=line, command=StartMove(move=move, line=line, **command), source=source)

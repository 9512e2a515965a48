import json
import re
from collections import Counter
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.packs.check import check_pack, json_schema
from companion.packs.loader import load_pack, pack_names
from companion.packs.steps import KINDS

DOCS = Path(__file__).parents[2] / "docs"


def test_the_five_games_are_there():
    others = ["descent-into-midnight", "dungeon-world", "powered-by-the-paradox", "stonetop"]
    assert pack_names() == ["fantasy-world", *others]


@pytest.mark.parametrize("name", pack_names())
def test_a_bundled_pack_is_sound_credited_and_documented(name):
    pack = load_pack(name)
    assert check_pack(name) == []
    assert pack.credit
    assert (DOCS / "rules" / f"{name}.md").exists()
    for move in pack.moves:
        assert move.question or not move.spoken, move.name
        assert len(move.trigger) <= 120, move.name
        assert not re.search(r"[{}\[\]]", move.asks() + move.asks("Ada", "Bo")), move.name


def test_fantasy_world_has_thirteen_common_moves_and_eleven_for_each_of_ten_classes():
    pack = load_pack("fantasy-world")
    assert len(pack.classes) == 10
    expected = (
        {(None, False): 13} | {(name, True): 2 for name in pack.classes} | {(name, False): 9 for name in pack.classes}
    )
    assert Counter((move.class_name, move.starting) for move in pack.moves) == expected
    assert len(pack.reactions) == 11
    assert [len(kind.impulses) for kind in pack.agent_types.values()] == [6] * 5


def test_a_move_is_found_however_it_is_spelt():
    pack = load_pack("Fantasy World")
    assert pack.move("GOD’S HERALD").name == "God's Herald"
    assert pack.move("Kightly Oaths").name == "Knightly Oaths"
    with pytest.raises(CompanionError, match='Did you mean "Threaten"'):
        pack.move("Threten")


def test_a_card_is_worded_for_whoever_is_known():
    pack = load_pack("fantasy-world")
    assert pack.move("Threaten").asks("Fenn", "Hask") == "Is Fenn threatening Hask?"
    assert pack.move("Threaten").asks() == "Is someone threatening someone?"
    assert pack.move("Brawl").asks("{target} [sic]") == "Is {target} [sic] brawling?"


def test_the_published_schema_is_current():
    """To publish it again: companion rules schema > docs/pack.schema.json"""
    assert json.loads((DOCS / "pack.schema.json").read_text(encoding="utf-8")) == json_schema()


def test_every_kind_of_step_is_documented():
    manual = (DOCS / "packs.md").read_text(encoding="utf-8")
    assert [kind for kind in KINDS if f"| `{kind}` |" not in manual] == []

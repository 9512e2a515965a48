import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from companion import paths
from companion.engine import commands as c
from companion.engine.events import fold
from companion.engine.state import State
from companion.errors import CompanionError
from companion.packs.check import check_pack, json_schema
from companion.packs.examples import load_examples
from companion.packs.loader import load_pack, pack_names, rule_files
from tests.engine.table import Table, pc

MANUAL = (Path(__file__).parents[2] / "docs" / "packs.md").read_text(encoding="utf-8")
SAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def brew(text, name="mine.toml", rules="fantasy-world", encoding="utf-8"):
    file = paths.home() / "rules" / rules / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding=encoding)
    return file


def test_the_manuals_samples_work_together():
    for at, sample in enumerate(SAMPLES):
        brew(sample, f"{at}.toml")
    table = Table(pc("Ada", "Duelist", xp=1)).move("Riposte", "Ada", "Hask").roll(4, 4).pick("disarm", "shame")
    assert table["Hask"].tags == ("disarmed",)
    assert load_examples(table.pack)["Riposte"].examples
    assert table.move("Brawl").switch("flourish").prompt.roll.modifier == 3


def test_pasted_wording_keeps_the_mechanics():
    brew('[moves."take a risk"]\nweak = "Exact words."\nlists.price.shaken = "Exact option."', encoding="utf-16")
    table = Table(pc("Ada")).move("Take a Risk").roll(3, 3)
    assert (table.rolled.outcome, table.prompt.options[0].label) == ("Exact words.", "Exact option.")
    assert (table.pick("shaken").edges("Ada"), len(table.pack.moves)) == (["disadvantage"], 123)


def test_wording_can_grow_mechanics():
    brew('[moves."Recall Lore".strong]\nsteps = [{ gain = "xp" }]')
    table = Table(pc("Ada")).move("Recall Lore").roll(6, 6)
    assert (table["Ada"].tracks["xp"], "explains" in table.rolled.outcome) == (1, True)


def test_a_new_folder_is_a_new_game():
    brew(
        'title = "Mine"\nstats.cool.label = "Cool"\n[moves.Act]\ntrigger = "When you act"\nroll.stat = "COOL"',
        rules="mine",
    )
    assert "mine" in pack_names()
    assert Table({"name": "Ada", "cool": 2}, rules="mine").move("Act").roll(4, 4).rolled.tier == "10+"


def test_the_manuals_new_game_plays():
    brew(re.search(r"^    title = .*?(?=^##)", MANUAL, re.DOTALL | re.MULTILINE)[0], rules="capes")
    table = Table({"name": "Ada", "class": "Bull", "danger": 1}, rules="capes").move("Engage").roll(2, 2)
    assert (table.rolled.total, table["Ada"].tracks["xp"], len(table.state.reactions)) == (5, 1, 1)


def test_history_reads_the_same_after_an_edit_and_a_half_done_move_can_be_closed():
    table = Table(pc("Ada")).move("Brawl").roll(1, 1)
    before = table.state
    brew('[moves.Brawl]\nroll.stat = "knowing"\nafter = []')
    table.pack = load_pack("fantasy-world")
    assert fold(State(rules="fantasy-world"), table.events) == before
    assert "were edited" in table.prompt.text
    with pytest.raises(CompanionError, match="were edited"):
        table.do(c.ChangeRoll(dice=(6, 6)))
    assert (table.pick().prompt, table["Ada"].tracks["xp"]) == (None, 1)


def test_a_pc_outlives_a_move_that_was_deleted():
    file = brew(
        '[moves.Hex]\nclass = "Priest"\ntrigger = "Hex"\nroll.stat = "knowing"\nweak.steps = [{ gain = "hold" }]'
    )
    table = Table(pc("Ada", "Priest", "Hex")).move("Hex").roll(4, 4).move("Hex")
    file.unlink()
    table.pack = load_pack("fantasy-world")
    assert table.move("Sway").roll(1, 1).do(c.EndSession()).state.procedures == ()
    assert "Hex" not in table.do(c.LearnMove(name="Ada", move="Hex", forget=True))["Ada"].moves


def test_a_move_that_never_ends_is_stopped():
    brew('[moves.Loop]\ntrigger = "When"\nsteps = [{ call = "Loop" }]')
    with pytest.raises(CompanionError, match="goes round in a circle"):
        Table(pc("Ada")).move("Loop")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[moves.Sway]\ntriger = "x"', 'moves.Sway.triger: This key does not belong here. Did you mean "trigger"?'),
        (
            '[moves.Swai]\nweak = "x"',
            'moves.Swai: The key "trigger" is missing. A new move needs one. Did you mean "Sway"?',
        ),
        (
            '[moves.Sway]\nroll.stat = "Intence"',
            'moves.Sway.roll.stat: There is no stat called "intence". Did you mean "intense"?',
        ),
        ('[moves."Take a Risk"]\nafter = [{ gian = "xp" }]', 'moves."Take a Risk".after[1]: A step is a table'),
        (
            '[moves.Sway]\nafter = [{ gain = "xp", amont = 2 }]',
            'moves.Sway.after[1].amont: This key does not belong here. Did you mean "amount"?',
        ),
        (
            '[moves.Sway]\nafter = [{ do = [{ gain = "exp" }] }]',
            'moves.Sway.after[1].do[1].gain: There is no track or stat called "exp"',
        ),
        (
            '[moves.Sway]\nafter = [{ do = [{ react = "shut" }] }]',
            "moves.Sway.after[1].do[1].react: Input should be 'open', 'closed' or 'either'",
        ),
        ('[moves.Sway]\nafter = [{ choose = "prize" }]', 'no list called "prize". Did you mean "price"?'),
        ('[moves.Sway]\nafter = [{ say = "x", when = "carot" }]', 'Did you mean "carrot"?'),
        ('[moves.Sway]\nafter = [{ tag = "x", who = "targit" }]', 'Did you mean "target"?'),
        ('[moves.Sway]\nclass = "Bard"', 'moves.Sway.class: There is no class called "Bard"'),
        ('[moves.Sway]\nclass = "Bard"', 'write the line [classes."Bard"].'),
        ('[moves.Sway.lists.price]\n"Pay Up" = "x"', "small letters"),
        ('[moves.X]\ntrigger = "x"\nstrong = "x"', "outcomes but no roll"),
        ("moves = 3", "moves: This must be a table, as in moves.NAME = VALUE."),
        ('[moves.X]\ntrigger = "x"\nroll = "daring"', "moves.X.roll: This must be a table, as in roll.stat = VALUE."),
        ('[stats]\ncool = "Cool"', "stats.cool: This must be a table, as in cool.label = VALUE."),
        ('[moves.Sway]\n"7-9" = "x"', 'Did you mean "weak"?'),
        ('[moves.Sway]\nstat = "daring"', 'Did you mean "roll.stat"?'),
        ("[moves.Sway\n", "is not valid TOML"),
    ],
)
def test_a_fault_names_its_file_its_key_and_the_likely_fix(text, fault):
    file = brew(text)
    for found in (check_pack("fantasy-world"), check_pack(file.parent)):
        assert found[0].startswith(str(file))
        assert fault in found[0]
    with pytest.raises(CompanionError, match=re.escape(fault)):
        load_pack("fantasy-world")


def test_the_schema_accepts_every_bundled_file_and_catches_a_slip():
    validator = jsonschema.Draft202012Validator(json_schema())
    texts = [
        file.read_text(encoding="utf-8") for name in pack_names() for file in rule_files(paths.bundled("rules") / name)
    ]
    for text in (*texts, *SAMPLES):
        validator.validate(tomllib.loads(text))
    assert not validator.is_valid({"moves": {"Sway": {"after": [{"gian": "xp"}]}}})


@pytest.mark.parametrize("folder", ["fantasy-world", "Fantasy World"])
@pytest.mark.parametrize("name", ["mine.toml", "MINE.TOML", "mine.toml.txt"])
def test_files_and_folders_are_found_as_people_name_them(folder, name):
    file = brew('[moves.Sway]\ntrigger = "Mine"', name, folder)
    brew('[Sway]\nexamples = ["Pretty please"]', f"Examples/{name}", folder)
    pack = load_pack("fantasy-world")
    assert (pack.id, pack.move("Sway").trigger, len(pack_names())) == ("fantasy-world", "Mine", 5)
    assert "Pretty please" in load_examples(pack)["Sway"].examples
    assert check_pack(file.parent) == []


def test_a_missing_title_is_blamed_on_the_packs_own_file():
    file = brew('gm_title = "MC"', "Pack.toml", "mine")
    brew('[moves.Act]\ntrigger = "When you act"', "Acts.toml", "mine")
    assert check_pack("mine") == [f'{file}: The key "title" is missing.']

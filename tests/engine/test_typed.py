import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine import commands as c
from companion.engine.resolver import resolve
from companion.engine.state import Entity
from companion.engine.typed import GRAMMAR, parse
from companion.engine.verbs.grammar import READERS
from companion.errors import CompanionError
from tests.engine.table import Table, pc


def harbour():
    return Table(
        pc("Fenn", "Scoundrel", "Mark of Power", player="Julian"),
        pc("Odo", "Priest"),
        npcs=[{"name": "Hask"}, {"name": "Mother Quill"}, {"name": "Baron Holt"}],
        hourglasses=[{"name": "The grey fleet"}, {"name": "The road to war"}, {"name": "The grey plague"}],
    )


def typed(table, text):
    return table.do(parse(text, table.pack, table.state))


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("note Hask owes Fenn: 3 crowns", c.AddNote(text="Hask owes Fenn: 3 crowns")),
        ("Note: he lied", c.AddNote(text="he lied")),
        ("tag hask frightened", c.AddTag(target="Hask", tag="frightened")),
        ("tag Mother Quill well connected", c.AddTag(target="Mother Quill", tag="well connected")),
        ("tag quill as greedy", c.AddTag(target="Mother Quill", tag="greedy")),
        ("tag Hask [1-fatigue]", c.AddTag(target="Hask", tag="1-fatigue")),
        ("tag Baron Vex very cross", c.AddTag(target="Baron Vex", tag="very cross")),
        ("tag the guard asleep", c.AddTag(target="the guard", tag="asleep")),
        ("tag one-eyed old sailor: drunk again", c.AddTag(target="one-eyed old sailor", tag="drunk again")),
        ("untag Hask frightened", c.RemoveTag(target="Hask", tag="frightened")),
        ("npc Old Tom: a ferryman", c.SaveEntity(entity=Entity(name="Old Tom", description="a ferryman"))),
        ("hourglass Flood: rain; ; breach", c.SaveHourglass(name="Flood", steps=("rain", "", "breach"))),
        ("hourglass Death by drowning", c.SaveHourglass(name="Death by drowning")),
        ("hourglass Revenge by Hask", c.SaveHourglass(name="Revenge", agent="Hask")),
        ("advance fleet", c.AdvanceHourglass(hourglass="fleet")),
        ("advance road to war", c.AdvanceHourglass(hourglass="road to war")),
        ("advance road to war to four", c.AdvanceHourglass(hourglass="road to war", to=4)),
        ("scene", c.NewScene()),
        ("end session", c.EndSession()),
        ("End of Session", c.StartMove(move="End of Session")),
        ("mark of power", c.StartMove(move="Mark of Power")),
        ("move threaten as Fenn on Mother Quill", c.StartMove(move="Threaten", actor="Fenn", target="Mother Quill")),
        ("Threaten Hask", c.StartMove(move="Threaten", target="Hask")),
        ("god’s herald Odo anyway", c.StartMove(move="God's Herald", actor="Odo", anyway=True)),
        ("On My Mark as Odo", c.StartMove(move="On My Mark", actor="Odo")),
        ("roll", c.Roll()),
        ("roll 4,5", c.Roll(dice=(4, 5))),
        ("4 5", c.Roll(dice=(4, 5))),
        ("4 + 5", c.Roll(dice=(4, 5))),
        ("total 9", c.Roll(total=9)),
        ("9", c.Roll(total=9)),
        ("roll +daring as Fenn", c.StartRoll(actor="Fenn", stat="daring")),
        ("+1 high ground", c.Modify(amount=1, reason="high ground")),
        ("reroll 6 6", c.ChangeRoll(dice=(6, 6))),
        ("pick 1 3", c.Answer(picks=("1", "3"))),
        ("answer I ran", c.Answer(text="I ran")),
        ("cancel", c.CancelMove()),
        ("react advance fleet", c.React(hourglass="fleet")),
        ("set Fenn xp 3", c.SetNumber(name="Fenn", what="xp", value=3)),
        ("set Julian xp -1", c.SetNumber(name="Fenn", what="xp", value=-1, relative=True)),
        ("set Fenn daring -1", c.SetNumber(name="Fenn", what="daring", value=-1)),
        ("set Fenn max hp 2", c.SetNumber(name="Fenn", what="max hp", value=2)),
        ("set Fenn supplies run out", c.SetNumber(name="Fenn", what="supplies", value=0)),
        ("set Fenn issue: I trust no one", c.SetDetail(name="Fenn", what="issue", text="I trust no one")),
        ("mark Fenn adv", c.AddMark(name="Fenn", edge="advantage")),
        (
            "mark Fenn disadvantage ongoing when climbing until Long Rest",
            c.AddMark(name="Fenn", edge="disadvantage", ongoing=True, condition="when climbing", until="Long Rest"),
        ),
        ("harm Fenn serious", c.InflictHarm(target="Fenn", level="serious")),
        ("learn Odo Smash", c.LearnMove(name="Odo", move="Smash")),
        ("remove the grey fleet", c.Remove(what="hourglass", name="The grey fleet")),
    ],
)
def test_a_typed_line_becomes_its_command(text, command):
    table = harbour()
    assert parse(text, table.pack, table.state).model_dump() == command.model_dump()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tag Hask", "tag NAME TAG"),
        ("advnce fleet", 'Did you mean "advance"'),
        ("move Threten as Fenn", 'Did you mean "Threaten"'),
        ("advance grey", "The grey fleet or The grey plague"),
        ("advance fleet to 7", "from 0 to 6"),
        ("set Fenn xp 11", "from 0 to 10"),
        ("4 5", "No move is under way"),
        ("", "not a command"),
    ],
)
def test_a_refusal_names_the_fix(text, message):
    with pytest.raises(CompanionError, match=message):
        typed(harbour(), text)


def test_bare_numbers_answer_whatever_is_being_asked():
    table = harbour()
    for text in ("Threaten as Fenn on Hask", "5 5", "1"):
        typed(table, text)
    assert "Give in" in table.story
    assert table.prompt is None


def test_an_options_name_is_its_answer_even_when_it_is_a_moves_too():
    table = harbour().set("Odo", growth=5).move("End of Session", "Odo").pick().pick().pick().pick("any_move")
    assert "Smash" in typed(table, "smash")["Odo"].moves


def test_picking_before_a_roll_flips_one_switch_and_leaves_the_rest():
    table = typed(typed(harbour().set("Fenn", xp=4), "Legwork as Fenn"), "pick buy")
    assert table.prompt.roll.edge is None
    assert typed(table, "pick careless").prompt.roll.edge == "advantage"
    assert typed(table, "6 1 6")["Fenn"].tracks["xp"] == 2


def test_every_verb_is_documented():
    assert {entry.usage.split()[0] for entry in GRAMMAR} == set(READERS)


WORDS = [
    *READERS,
    "Fenn",
    "Hask",
    "Quill",
    "as",
    "on",
    "to",
    "by",
    "xp",
    "Brawl",
    "fleet",
    "4",
    "+1",
    "-99",
    ":",
    ";",
    "[",
    '"',
]
PLAYING = harbour().move("Brawl", "Fenn")


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.sampled_from([*READERS, ""]), st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=6))
def test_any_line_is_obeyed_or_refused_in_words(verb, words):
    with contextlib.suppress(CompanionError):
        command = parse(" ".join([verb, *words]), PLAYING.pack, PLAYING.state)
        assert isinstance(resolve(PLAYING.pack, PLAYING.state, command, lambda sides: 1), list)


@pytest.mark.parametrize("text", ["4 5", "9", "+1 high ground"])
def test_a_slash_can_come_before_dice_and_modifiers(text):
    table = harbour().move("Sway", "Fenn")
    assert parse(f"/{text}", table.pack, table.state) == parse(text, table.pack, table.state)

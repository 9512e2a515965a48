import re

import pytest

from companion.engine import commands as c
from companion.engine.quick import just_roll
from companion.engine.typed import grammar_of
from companion.errors import CompanionError
from tests.engine.table import Table


@pytest.fixture
def dungeon():
    scores = {"STR": 16, "Dexterity": 13, "con": 9, "int": 8, "wis": 18, "cha": 3}
    ranger = {"name": "Ada", "class": "ranger", "stats": scores, "max_hp": 20, "armor": 1, "damage": 8, "level": 3}
    return Table(ranger, {"name": "Bo", "class": "Fighter"}, rules="dungeon-world", npcs=[{"name": "Orc"}])


def test_scores_become_modifiers(dungeon):
    assert list(dungeon["Ada"].stats.values()) == [2, 1, 0, -1, 3, -3]


def test_hack_and_slash_rolls_damage_and_takes_off_armor(dungeon):
    dungeon.move("Hack and Slash", "Ada", "Orc").roll(4, 4).pick("press")
    assert dungeon.prompt.roll.sides == 8
    dungeon.roll(7).roll(3).do(c.Answer(number=2)).do(c.Answer(number=5))
    assert "Orc took 8 damage" in dungeon.story
    assert (dungeon["Ada"].tracks["hp"], dungeon.prompt) == (16, None)


def test_a_called_shot_lowers_armor_that_is_remembered(dungeon):
    dungeon.move("Called Shot", "Ada", "Orc").roll(6, 6).pick("heavy", "sunder").roll(1).roll(4).do(c.Answer(number=2))
    assert "Orc took 4 damage" in dungeon.story
    dungeon.move("Volley", "Ada", "Orc").roll(3, 3).pick("several").roll(8)
    assert ("Orc took 7 damage" in dungeon.story, dungeon["Ada"].tracks["ammo"], dungeon.prompt) == (True, 2, None)


def test_defy_danger_adds_the_stat_of_the_approach_and_a_miss_marks_xp(dungeon):
    dungeon.move("Defy Danger", "Ada").switch("stat:cha").roll(4, 5)
    assert (dungeon.rolled.total, dungeon["Ada"].tracks["xp"], len(dungeon.state.reactions)) == (6, 1, 1)


def test_defend_holds_and_spends(dungeon):
    dungeon.move("Defend", "Ada", "Bo").roll(5, 5).use("Defend", "open", "Ada", "Orc").use("Defend", "halve", "Ada")
    assert dungeon.pick("Ada").do(c.InflictHarm(target="Ada", level="8"))["Ada"].tracks["hp"] == 17
    assert dungeon["Ada"].holds == {"Defend": 1}
    assert dungeon.move("Parley", "Bo", "Ada").prompt.roll.modifier == 0
    assert dungeon.move("Hack and Slash", "Bo", "Orc").prompt.roll.modifier == 1


def test_a_pc_with_no_hp_on_the_sheet_is_asked_for_them_once_and_told_when_they_run_out(dungeon):
    dungeon.do(c.InflictHarm(target="Bo", level="4")).do(c.Answer(number=10))
    assert (dungeon["Bo"].tracks["hp"], "Last Breath" in dungeon.story) == (6, False)
    dungeon.do(c.InflictHarm(target="Bo", level="7")).do(c.InflictHarm(target="Bo", level="1"))
    assert (dungeon["Bo"].tracks["hp"], dungeon.story.count("Bo is at 0 HP"), dungeon.prompt) == (0, 1, None)


def test_a_damage_die_has_sides_and_an_unnamed_enemy_has_armor(dungeon):
    with pytest.raises(CompanionError, match="from 2 to 20"):
        dungeon.move("Volley", "Bo").roll(6, 6).do(c.Answer(number=0))
    assert dungeon.do(c.Answer(number=4)).roll(3).prompt.text == "How much armor has the enemy?"
    assert "Someone took 2 damage" in dungeon.do(c.Answer(number=1)).story


def test_choices_that_a_creation_never_reached_are_asked_the_next_time(dungeon):
    dungeon.do(c.CreateCharacter(name="Ada")).say("Fang").finish().do(c.CreateCharacter(name="Ada"))
    assert dungeon.pick("Forest").pick("Beast")["Ada"].details["Prey"] == "Beast"


def test_a_class_written_as_a_line_of_the_sheet_is_the_class(dungeon):
    bo = dungeon.do(c.SetDetail(name="Bo", what="Class", text="ranger"))["Bo"]
    assert (bo.class_name, bo.details, "Called Shot" in bo.moves) == ("Ranger", {}, True)


def test_the_help_is_in_the_games_own_words(dungeon):
    usages = {each.usage.split()[0]: f"{each.usage} {each.meaning}" for each in grammar_of(dungeon.pack)}
    assert "Set a Clock" in usages["clock"]
    assert not re.search("(?i)hourglass|reaction", " ".join(usages.values()))


@pytest.fixture
def deep():
    ada = {"name": "Ada", "stats": {"hope": 2, "altruism": 1, "calm": 0}}
    return Table(ada, {"name": "Bo"}, {"name": "Cy"}, rules="descent-into-midnight")


def test_a_condition_costs_two_and_a_miss_marks_harmony(deep):
    deep.do(c.SetHarm(name="Ada", box="Despairing")).move("Reach Out", "Ada").roll(3, 3)
    assert (deep.rolled.total, deep["Ada"].tracks["harmony"]) == (6, 1)
    assert deep.move("Defend Another", "Ada").roll(3, 3).rolled.total == 7


def test_teammates_spend_maneuver_after_the_roll_one_each(deep):
    deep.move("Act as a Team", "Ada").switch("united", "prepared").roll(4, 4).pick("Bo")
    deep.move("Redirect the Current", "Ada").roll(2, 3).use("Act as a Team", "here_to_help", "Bo")
    with pytest.raises(CompanionError, match="already has"):
        deep.use("Act as a Team", "here_to_help", "Bo")
    deep.use("Act as a Team", "here_to_help", "Cy")
    assert (deep.rolled.total, deep["Ada"].tracks["harmony"], deep.prompt.asked) == (7, 0, "Guide")
    assert [deep[name].tracks["maneuver"] for name in ("Ada", "Bo", "Cy")] == [1, 1, 0]
    assert deep.do(c.EndSession())["Bo"].tracks["maneuver"] == 0


def test_descending_forces_a_ten_after_or_before_the_roll(deep):
    deep.move("Reach Out", "Ada").roll(1, 1).move("Descend Into Midnight", "Ada").pick("this")
    ada = deep["Ada"]
    assert (deep.rolled.tier, ada.harm, ada.tracks["corruption"], ada.tracks["harmony"]) == (
        "10+",
        ("despairing",),
        1,
        0,
    )
    deep.move("Descend Into Midnight", "Ada").pick("next").move("Reach Out", "Ada").roll(1, 1)
    assert (deep.prompt.move, deep.prompt.roll.modifier) == ("Resist Corruption", 2)


def test_the_dead_are_no_part_of_the_team(deep):
    deep.do(c.AddTag(target="Cy", tag="dead")).move("Act as a Team", "Ada").roll(4, 4)
    assert [deep[name].tracks["maneuver"] for name in ("Ada", "Bo", "Cy")] == [1, 1, 0]


def test_high_is_bad_for_corruption(deep):
    deep.set("Ada", corruption=3).move("Resist Corruption", "Ada").roll(3, 4)
    assert (deep.rolled.high_is_bad, deep["Ada"].tracks["corruption"]) == (True, 4)
    deep.move("Resist Corruption", "Ada").roll(1, 1)
    assert (deep["Ada"].tracks["corruption"], deep["Ada"].tracks["harmony"]) == (3, 1)


@pytest.fixture
def paradox():
    ada = {"name": "Ada", "stats": {"Hunt": 2, "Skirmish": 1}, "stress_bar": 3}
    return Table(ada, rules="powered-by-the-paradox").move("Make a Move")


@pytest.mark.parametrize(
    ("position", "edge", "tags"),
    [("desperate", None, ()), ("risky", "advantage", ()), ("controlled", "advantage", ("Potent",))],
)
def test_a_push_betters_the_position_for_two_stress(paradox, position, edge, tags):
    paradox.switch(position, "push").roll(4, 4)
    assert (paradox.rolled.edge, paradox.rolled.tags, paradox["Ada"].tracks["stress"]) == (edge, tags, 2)
    assert "push" not in paradox.move("Make a Move").keys


def test_tier_magnitude_and_malevolence_add_up(paradox):
    paradox.set("Ada", malevolence=7).switch("stat:hunt", "lower_tier", "lower_tier", "larger")
    assert paradox.prompt.roll.modifier == 2 - 2 + 1 - 2


@pytest.mark.parametrize(
    ("approach", "track"), [("nothing", "playbook_xp"), ("hunt", "insight_xp"), ("skirmish", "prowess_xp")]
)
def test_a_miss_marks_xp_by_approach(paradox, approach, track):
    paradox.switch(f"stat:{approach}").roll(1, 1)
    assert (paradox.pick("prowess") if paradox.prompt else paradox)["Ada"].tracks[track] == 1


def test_invoking_the_spirits_makes_a_ten_potent_which_fills_two_segments(paradox):
    paradox.switch("invoke", "toward_clock").roll(5, 5)
    assert paradox.prompt.asked == "Grandfather"
    paradox.pick("malice").say("The heist")
    assert (paradox.state.hourglasses["theheist"].position, paradox["Ada"].tracks["malevolence"]) == (2, 1)
    assert '"The heist" was set at 2.' in paradox.story


def test_the_clocks_to_pick_from_are_secret_as_is_the_one_picked(paradox):
    paradox.do(c.SaveHourglass(name="The plot")).switch("toward_clock").roll(5, 5)
    assert paradox.prompt.secret
    assert {event.secret for event in paradox.pick("The plot").events if "plot" in event.text} == {True}


def test_the_shadow_ritual_costs_completion_and_its_use_needs_no_roll(paradox):
    paradox.do(c.CancelMove()).move("Shadow").pick("ritual").pick().say("A knife")
    assert paradox["Ada"].tracks["completion"] == 1
    assert paradox.move("Shadow").pick("works").prompt is None


def test_in_stonetop_any_advantage_cancels_any_disadvantage_and_a_miss_is_a_hard_move():
    table = Table({"name": "Ada", "stats": {"str": 2}}, rules="stonetop")
    for edge in ("advantage", "advantage", "disadvantage"):
        table.do(c.AddMark(name="Ada", edge=edge))
    before = table["Ada"]
    assert table.move("Clash").prompt.roll.edge is None
    assert table.do(c.CancelMove())["Ada"] == before
    table.move("Clash").roll(2, 2)
    assert ("A hard move fell due" in table.story, table["Ada"].tracks["xp"]) == (True, 1)


@pytest.mark.parametrize(
    ("rules", "move", "stat", "xp", "reaction"),
    [
        ("dungeon-world", "Discern Realities", "wis", 1, True),
        ("dungeon-world", "Animal Companion", "wis", 1, True),
        ("stonetop", "Let Fly", "dex", 1, True),
        ("descent-into-midnight", "Scan the Environment", "community", 0, False),
    ],
)
def test_quick_rolls(rules, move, stat, xp, reaction):
    table = Table({"name": "Ada", "stats": {stat: 2}}, rules=rules)
    rolled = just_roll(table.pack, table.state, move, "Ada", (1, 2))
    assert (rolled.total, rolled.xp, rolled.reaction) == (5, xp, reaction)


def test_an_npcs_armor_is_not_assumed_and_can_be_corrected(dungeon):
    hit = c.InflictHarm(target="Orc", level="5")
    assert dungeon.do(hit).finish().do(hit).prompt.text == "How much armor has Orc?"
    dungeon.do(c.Answer(number=1)).set("Orc", armour=3).do(hit)
    assert ("Orc took 2 damage" in dungeon.story, dungeon.prompt) == (True, None)
    with pytest.raises(CompanionError, match="from 0 to"):
        dungeon.set("Orc", armor=-1)


def test_armor_that_was_set_beforehand_is_not_asked_for(dungeon):
    assert dungeon.set("Orc", armor=0).do(c.InflictHarm(target="Orc", level="5")).prompt is None


def test_a_pcs_hp_are_asked_for_until_they_are_given(dungeon):
    hit = c.InflictHarm(target="Bo", level="4")
    assert dungeon.do(hit).finish().do(hit).prompt.text == "What is Bo's maximum HP?"

"""Starting, leaving and backing out of moves, and the books that are kept around them."""

import pytest

from companion.engine import commands as c
from companion.engine.events import fold, standing, without_lines
from companion.engine.mentions import named_in
from companion.engine.state import Character, Entity, State
from companion.errors import CompanionError
from tests.engine.table import Table, pc


@pytest.fixture
def table():
    npcs = [{"name": "Hask"}, {"name": "Mother Quill"}, {"name": "The Grey Man", "secret": True}]
    return Table(pc("Ada", "Knight", "Moral Compass", "Jenkins!"), pc("Bo", "Priest"), npcs=npcs)


def test_a_move_with_no_actor_asks_who_and_keeps_what_was_heard(table):
    table.move("Sway", None, "Hask", words="Come on", line=3, tags=(c.TagUse(tag="drunk", edge="advantage"),))
    with pytest.raises(CompanionError, match="Say who"):
        table.roll(4, 4)
    table.pick("Bo")
    assert (table.prompt.actor, table.prompt.roll.edge, table.state.under_way.words) == ("Bo", "advantage", "Come on")
    assert [event.actor for event in standing(table.events) if event.kind == "move_started"] == ["Bo"]


def test_a_class_move_finds_its_one_holder_and_refuses_others(table):
    assert table.move("Authority").prompt.actor == "Ada"
    with pytest.raises(CompanionError, match="Bo does not have"):
        table.move("Authority", "Bo")
    assert table.move("Authority", "Bo", anyway=True).prompt.actor == "Bo"


def test_an_empty_campaign_gains_its_first_pc_from_a_move():
    assert Table().move("Brawl").say("Ada").prompt.kind == "roll"


def test_an_abandoned_follow_up_loses_nothing(table):
    table.move("Look Around", "Ada").roll(1, 1).move("Recall Lore", "Bo").roll(6, 6)
    assert (table["Ada"].tracks["xp"], len(table.state.reactions), table.edges("Ada")) == (1, 1, ["advantage"])
    assert table.prompt is None
    assert table.do(c.ResumeMove()).prompt.text == "What do you ask?"


def test_moves_left_hanging_never_pile_up(table):
    for _ in range(20):
        table.move("Take a Risk", "Ada").roll(total=10)
    assert len(table.state.procedures) == 8
    assert table.do(c.EndSession()).state.procedures == ()


def test_a_roll_waits_while_someone_intervenes(table):
    table.move("Brawl", "Ada").move("Intervene", "Bo", "Ada").pick("help")
    assert (table.prompt.move, table.prompt.roll.edge, table["Bo"].tags) == ("Brawl", "advantage", ("exposed",))


def test_a_roll_that_was_never_made_waits_until_the_scene_changes(table):
    table.move("Brawl", "Ada").move("Recall Lore", "Bo").roll(6, 6)
    assert table.prompt.move == "Brawl"
    assert table.do(c.NewScene()).prompt is None


def test_a_second_thought_replaces_a_move_that_has_not_rolled(table):
    assert table.move("Threaten", "Ada").move("Sway", "Ada").roll(1, 1).state.procedures == ()


def test_dice_do_not_skip_a_pick_that_someone_is_owed(table):
    with pytest.raises(CompanionError, match="not waiting for dice"):
        table.move("Brawl", "Ada", "Bo").roll(4, 4).roll(4, 4)


def test_backing_out_takes_back_costs_people_and_notes(table):
    before = table.state
    table.move("Jenkins!").say("Grete").say("Locks").do(c.CancelMove())
    table.move("Moral Compass", words="Scum").do(c.CancelMove())
    assert table.state.but(next_id=0) == before.but(next_id=0)


def test_backing_out_leaves_what_others_changed_meanwhile(table):
    table.move("Look Around", "Ada").roll(1, 1).do(c.SetNumber(name="Ada", what="xp", value=3, relative=True))
    assert table.do(c.CancelMove())["Ada"].tracks["xp"] == 3


def test_a_half_done_procedure_survives_being_stored(table):
    table.move("Journey", "Bo").roll(1, 1)
    asked = table.prompt
    table.state = State.model_validate_json(table.state.model_dump_json())
    assert table.prompt == asked
    assert table.pick("spoiled").do(c.CancelMove())["Bo"].tracks["supplies"] == 2


def test_suggestions_only_keeps_no_numbers_and_blocks_nothing():
    table = Table(pc("Ada", "Maker", "Eureka!"), suggestions_only=True)
    tracks = table["Ada"].tracks
    table.move("Eureka!").move("Recall Lore").switch("buy_advantage").roll(1, 1, 1)
    assert (table["Ada"].tracks, "Ada gained 1 XP." in table.story) == (tracks, True)


def test_an_erased_line_is_quoted_nowhere(table):
    table.move("Moral Compass", "Ada", "Hask", words="my own shameful secret", line=9)
    table.do(c.AddNote(text="another shameful secret", line=9)).do(c.EditNote(id=table.notes[-1].id, status="dropped"))
    events = without_lines(table.events, {9})
    state = fold(State(rules="fantasy-world"), events)
    assert "shameful" not in "".join(each.model_dump_json() for each in (*events, state))
    assert (state.notes, state.under_way.move) == ({}, "Moral Compass")


def test_the_players_never_see_the_worlds_secrets(table):
    table.do(c.AddNote(text="Hask is the spy")).do(c.SaveHourglass(name="Betrayal", agent="Spies"))
    table.do(c.AddTag(target="the grey man", tag="watching")).move("Threaten", "Ada", "The Grey Man").roll(3, 3)
    assert table.prompt.secret
    table.pick("flee").pick("temp").pick("mess").move("Moral Compass").say("for my eyes")
    public = " ".join(event.text for event in table.events if not event.secret)
    assert not any(word in public for word in ("spy", "Betrayal", "Spies", "Grey", "watching", "my eyes"))


def test_a_note_is_about_whoever_it_names(table):
    table.do(c.AddNote(text="Quill sold Hask's boots, and a quill, to the old mother", about=("bo",)))
    assert table.notes[0].about == ("Bo", "Mother Quill", "Hask")
    table.do(c.EditNote(id=table.notes[0].id, text="Ada has them"))
    assert table.notes[0].about == ("Bo", "Ada")
    assert named_in("Mother, the quill", table.state) == []


def test_a_reaction_can_be_spent_on_an_hourglass(table):
    table.do(c.SaveHourglass(name="The flood", steps=("Rain",))).move("Sway", "Ada").roll(1, 1)
    table.do(c.React(hourglass="flood"))
    assert (table.state.reactions, table.state.hourglasses["theflood"].position) == ((), 1)
    with pytest.raises(CompanionError, match="already complete"):
        table.do(c.AdvanceHourglass(hourglass="flood", to=6)).do(c.AdvanceHourglass(hourglass="flood"))


def test_an_edit_keeps_the_fields_that_it_does_not_give(table):
    table.do(c.AddTag(target="Hask", tag="drunk"))
    table.do(c.SaveEntity(entity=Entity(name="Hask", description="A warden"), was="Hask"))
    table.set("Ada", xp=4).do(c.SaveCharacter(character=Character(name="ada", class_name="veteran")))
    assert (table["Hask"].tags, table["Ada"].tracks["xp"], table["Ada"].stats["daring"]) == (("drunk",), 4, 2)
    assert table["Ada"].moves == ("This Is My Weapon", "Not To Be Trifled With", "Moral Compass", "Jenkins!")


@pytest.mark.parametrize(
    ("character", "message"),
    [
        ({"class": "Knigt"}, 'Did you mean "Knight"'),
        ({"moves": ["Smsh"]}, 'Did you mean "Smash"'),
        ({"stats": {"darring": 1}}, 'Did you mean "daring"'),
        ({"stats": {"daring": 4}}, "from -1 to 3"),
        ({"clas": "Knight"}, 'Did you mean "class"'),
        ({"supplies": "lots"}, "no level of"),
    ],
)
def test_a_faulty_party_names_the_fix(character, message):
    with pytest.raises(CompanionError, match=message):
        Table({"name": "Ada"} | character)


def test_a_party_needs_only_names_and_takes_short_forms():
    table = Table({"name": "Ada"}, {"name": "Bo", "moves": "knight’s mount", "HP": 2, "Issue": "Debt", "daring": 1})
    assert table["Ada"].stats == dict.fromkeys(table.pack.stats, 0)
    bo = table["Bo"]
    assert (bo.moves, bo.details) == (("Knight's Mount", "Animal Companion"), {"issue": "Debt"})
    assert (bo.tracks["hp"], bo.tracks["max_hp"], bo.stats["daring"]) == (2, 2, 1)


def test_one_of_a_plural_track_is_singular():
    table = Table(pc("Ada", "Knight", tracks={"growth": 5, "supplies": 0, "hp": 0})).move("Long Rest")
    recover = next(each for each in table.prompt.options if each.key == "recover")
    assert (recover.cost, recover.why_not) == ("1 Supply", "That takes 1 Supply; Ada has Run Out.")
    table.finish().set("Ada", supplies=1).move("End of Session").pick().pick().pick().pick("hardier")
    assert "Ada's Supplies changed to Few." in table.story
    assert "Ada gained 1 Growth option (now 1)." in table.story


def test_xp_that_is_kept_for_the_trade_is_not_reported_lost():
    table = Table(pc("Ada", tracks={"xp": 10})).move("End of Session").pick().pick().pick("memorable")
    assert table.story.endswith("Ada kept 1 XP beyond the most, for now.")


def test_backing_out_of_creation_takes_back_a_new_pc_of_whom_nothing_was_made(table):
    before = table.state
    table.do(c.CreateCharacter(name="Odo", player="Sam")).pick("Veteran").pick("Daring").pick("Intense")
    state = table.pick("Knowing").say("Biter").do(c.CancelMove()).state
    assert (state.characters, state.entities) == (before.characters, before.entities)
    table.do(c.CreateCharacter(name="Odo")).do(c.AddTag(target="Odo", tag="wanted")).do(c.CancelMove())
    table.do(c.CreateCharacter(name="Bo")).do(c.CancelMove())
    assert list(table.state.characters) == ["ada", "bo", "odo"]

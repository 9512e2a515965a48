"""Writing, renaming and removing the cast, Agents and Hourglasses."""

import pytest

from companion.engine import commands as c
from companion.engine import typed
from companion.engine.mentions import named_in
from companion.engine.state import Agent, Entity
from companion.errors import CompanionError
from tests.engine.table import Table, pc


@pytest.fixture
def table():
    return Table(
        pc("Ada", "Veteran", details={"Weapon": "Bitre"}),
        pc("Bo", "Maker", "Mentat"),
        npcs=[
            {"name": "Hsak", "description": "A warden", "tags": ["drunk"], "notes": ["Hsak has the keys"]},
            {"name": "Bitre", "kind": "thing"},
        ],
        agents=[
            {"name": "The Flete", "description": "Pirates", "cast": ["hsak"]},
            {"name": "The Guild", "connections": ["the flete", "Hsak"]},
        ],
        hourglasses=[
            {"name": "The riad", "agent": "The Flete", "steps": ["Sails"], "position": 1},
            {"name": "Winter", "agent": "The Guild"},
        ],
    )


def rename(table, old, new):
    return table.do(c.SaveEntity(entity=Entity(name=new), was=old))


def type_in(table, text):
    return table.do(typed.parse(text, table.pack, table.state))


@pytest.mark.parametrize(
    "command",
    [
        c.SaveEntity(entity=Entity(name="hsak", description="")),
        c.SaveEntity(entity=Entity(name="Hsak"), was="Bitre"),
        c.SaveAgent(agent=Agent(name="the flete")),
        c.SaveAgent(agent=Agent(name="The Flete"), was="The Guild"),
        c.SaveHourglass(name="The Riad"),
        c.CreateCharacter(name="Hsak"),
        c.SaveHourglass(name="The riad", was="Winter"),
    ],
)
def test_a_taken_name_is_refused(table, command):
    with pytest.raises(CompanionError, match="in your prep already"):
        table.do(command)


def test_a_rename_needs_its_record_and_a_name_that_no_pc_has(table):
    with pytest.raises(CompanionError, match="no longer in your prep"):
        rename(table, "Gone", "Hask")
    with pytest.raises(CompanionError, match="is a PC already"):
        rename(table, "Hsak", "ada")


@pytest.mark.parametrize("text", ["npc hsak: a cook", "agent The Flete: monks", "hourglass The riad: Smoke"])
def test_typing_does_not_replace_what_is_written(table, text):
    with pytest.raises(CompanionError, match="in your prep already"):
        type_in(table, text)


def test_typing_fills_in_blanks(table):
    for text in ("thing bitre: an axe", "agent the guild: thieves", "hourglass winter: Frost"):
        type_in(table, text)
    type_in(table, "hourglass The riad by The Guild")
    winter, raid = table.state.hourglasses["winter"], table.state.hourglasses["theriad"]
    assert (table["Bitre"].name, table["Bitre"].description) == ("Bitre", "an axe")
    assert table.state.agents["theguild"].connections == ("the flete", "Hsak")
    assert (winter.agent, winter.steps[0], raid.agent, raid.steps[0]) == ("The Guild", "Frost", "The Guild", "Sails")


def test_a_party_file_cannot_name_an_agent_twice():
    with pytest.raises(CompanionError, match='names "Guild" twice'):
        Table(agents=[{"name": "Guild"}, {"name": "guild"}])


def test_a_renamed_entity_keeps_its_sheet_and_all_that_points_at_it(table):
    state = rename(rename(table, "Hsak", "Hask"), "Bitre", "Biter").state
    assert list(state.entities) == ["hask", "biter"]
    assert (table["Hask"].description, table["Hask"].tags) == ("A warden", ("drunk",))
    assert (table.notes[0].about, table.notes[0].text) == (("Hask",), "Hsak has the keys")
    assert (state.agents["theflete"].cast, state.agents["theguild"].connections) == (("Hask",), ("the flete", "Hask"))
    assert table["Ada"].details["Weapon"] == "Biter"
    assert named_in("Hsak has the keys", state) == ["Hask"]


def test_a_name_is_never_its_own_alias(table):
    assert rename(table, "Hsak", "HSAK")["Hsak"].aliases == ()
    assert rename(rename(table, "Hsak", "Hask"), "Hask", "Hsak")["Hsak"].aliases == ("Hask",)


def test_a_renamed_agent_and_hourglass_keep_their_places(table):
    table.do(c.SaveAgent(agent=table.state.agents["theflete"].but(name="The Fleet"), was="The Flete"))
    state = table.do(c.SaveHourglass(name="The raid", was="the riad")).state
    assert (list(state.agents), list(state.hourglasses)) == (["thefleet", "theguild"], ["theraid", "winter"])
    raid = state.hourglasses["theraid"]
    assert (raid.name, raid.agent, raid.position, raid.steps[0]) == ("The raid", "The Fleet", 1, "Sails")
    assert state.agents["theguild"].connections == ("The Fleet", "Hsak")


def test_an_agent_and_an_npc_of_one_name_are_renamed_apart(table):
    state = rename(type_in(table, "hourglass Revenge by Hsak"), "Hsak", "Hask").state
    assert (state.hourglasses["revenge"].agent, state.agents["theguild"].connections[1]) == ("Hsak", "Hsak")
    assert (table.notes[0].about, state.agents["theflete"].cast) == (("Hask",), ("Hask",))


def test_a_move_under_way_follows_a_rename_and_can_be_taken_back(table):
    table.do(c.InflictHarm(target="Hsak", level="serious")).pick("mess")
    rename(table, "Hsak", "Hask").do(c.SaveEntity(entity=Entity(name="Hask", aliases=()), was="Hask"))
    assert (table.state.under_way.actor, table.prompt.text) == ("Hask", "Which Serious effect fits Hask?")
    assert table.do(c.CancelMove())["Hask"].harm == ()


def test_changing_a_roll_does_not_bring_an_old_name_back(table):
    table.move("Mentat", "Bo").roll(6, 6)
    while table.prompt:
        table.pick("The riad") if "The riad" in table.keys else table.say("Smoke")
    table.do(c.SaveHourglass(name="The raid", was="The riad")).do(c.ChangeRoll(dice=(6, 5)))
    assert list(table.state.hourglasses) == ["theraid", "winter"]
    assert table.state.hourglasses["theraid"].steps[:2] == ("Sails", "")


def test_an_hourglass_loses_its_agent_when_that_is_cleared_or_removed(table):
    def agents():
        return [each.agent for each in table.state.hourglasses.values()]

    table.do(c.Remove(what="agent", name="the flete"))
    assert agents() == [None, "The Guild"]
    table.do(c.SaveHourglass(name="Winter", agent=" ", was="Winter"))
    assert agents() == [None, None]


def test_an_edit_says_what_undo_would_take_back_to_the_world_alone(table):
    table.do(c.SaveEntity(entity=Entity(name="Hsak", description="A cook"), was="Hsak"))
    assert (table.events[-1].text, table.events[-1].secret) == ("Hsak was updated.", True)

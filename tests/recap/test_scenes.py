import pytest

from companion.engine import commands as c
from companion.engine.prompts import prompt
from companion.engine.state import Entity
from companion.recap.record import Record


def rest(game, dice, **said):
    game.do(c.StartMove(move="Long Rest", **said))
    game.do(c.Roll(dice=dice))


def scenes(game):
    record = Record(game.ledger, game.pack, 1)
    return [
        (each.title, [line.id for line in each.lines], [deed.move for deed in each.deeds]) for each in record.scenes
    ]


def test_a_rest_is_no_attempt_and_is_in_the_scene_that_it_starts(game):
    game.store("The road is long.")
    rest(game, (1, 1))
    assert scenes(game) == [("", [1], []), ("Long Rest", [], ["Long Rest"])]
    assert "The party made the move Long Rest." in game.recap("players")


def test_a_rest_accepted_after_the_session_starts_its_scene_where_it_was_said(game):
    for text in ["The road is long.", "We make camp.", "An owl calls."]:
        game.store(text)
    game.do(c.EndSession())
    rest(game, (4, 4), line=2)
    assert scenes(game) == [("", [1], []), ("Long Rest", [2, 3], ["Long Rest"])]


@pytest.mark.parametrize(("dice", "dies"), [((1, 1), True), ((6, 6), False)])
def test_an_epilogue_goes_by_its_name_and_a_death_is_told(game, dice, dies):
    game.do(c.InflictHarm(target="Pell", level="deadly"))
    while (asked := prompt(game.pack, game.state)).move != "Epilogue":
        worst = [each.key for each in asked.options if each.key == "heart"]
        game.do(c.Answer(picks=worst or ("1",) * asked.least))
    game.do(c.Roll(dice=dice))
    assert "**Pell**, Epilogue: rolled" in game.recap()
    assert ("Pell is dead." in game.recap("players")) == dies


def test_a_death_is_told_only_of_a_pc_who_stays_dead(game):
    for name in ["Pell", "Ysolde", "Lord Vesper", "Ketta"]:
        game.do(c.AddTag(target=name, tag="dead"))
    game.do(c.RemoveTag(target="Ysolde", tag="dead"))
    assert game.recap("players").splitlines()[-1] == "Pell is dead."


def test_changes_to_a_sheet_are_netted_across_a_rename(game):
    for tag in ["soaked", "proud"]:
        game.do(c.AddTag(target="Ketta", tag=tag))
    game.do(c.SaveEntity(entity=Entity(name="Kestrel"), was="Ketta"))
    game.do(c.RemoveTag(target="Kestrel", tag="soaked"))
    assert ("**Kestrel:** tagged “proud”." in game.recap(), "soaked" in game.recap()) == (True, False)


def test_a_secret_stays_one_under_each_of_its_names(game):
    game.store("Far away, Vesper's agents are counting their silver by candlelight.", "World")
    game.store("The long siege creeps forward over the muddy valley.", "World")
    game.roll("Take a Risk", "Pell", (6, 6), "Lord Vesper")
    game.do(c.SaveEntity(entity=Entity(name="Duke Malachar"), was="Lord Vesper"))
    game.do(c.SaveHourglass(name="The bitter blockade", was="The long siege"))
    game.store("Malachar rides out from the burning gatehouse.", "World")
    game.store("The bitter blockade tightens around the harbour.", "World")
    game.do(c.StartSession())
    told = game.recap("players", 1) + game.recap("previously", 1)
    assert [word for word in ["Vesper", "Malachar", "siege", "blockade"] if word in told] == []

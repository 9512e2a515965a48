import pytest

from companion.engine import commands as c
from companion.engine.events import Rolled, standing
from companion.engine.quick import just_roll
from companion.errors import CompanionError
from tests.engine.table import Table, pc


@pytest.fixture
def table():
    return Table(pc("Fenn", "Scoundrel"), pc("Odo", "Priest"), npcs=[{"name": "Hask", "tags": ["drunk"]}])


def mark(table, edge, **more):
    return table.do(c.AddMark(name="Fenn", edge=edge, **more))


@pytest.mark.parametrize(
    ("dice", "tier", "xp", "due"),
    [((2, 3), "6-", 1, 1), ((3, 3), "7-9", 0, 0), ((4, 4), "7-9", 0, 0), ((4, 5), "10+", 0, 0)],
)
def test_a_card_is_one_roll_from_its_result(table, dice, tier, xp, due):
    table.move("Threaten", "Fenn", "Hask")
    assert table.prompt.kind == "roll"
    table.roll(*dice)
    assert (table.rolled.total, table.rolled.tier) == (sum(dice) + 1, tier)
    assert (table["Fenn"].tracks["xp"], len(table.state.reactions)) == (xp, due)


def test_three_advantages_against_one_disadvantage_are_one_advantage_and_all_clear(table):
    for edge in ("advantage", "advantage", "disadvantage", "advantage"):
        mark(table, edge)
    table.move("Recall Lore", "Fenn")
    assert (table.prompt.roll.edge, table.prompt.roll.dice) == ("advantage", 3)
    table.roll(2, 6, 3)
    assert (table.rolled.kept, table.rolled.dropped, table.rolled.total) == ((6, 3), (2,), 9)
    assert table["Fenn"].marks == ()


def test_disadvantage_keeps_the_worst_two_or_takes_the_two_kept(table):
    assert mark(table, "disadvantage").move("Recall Lore", "Fenn").roll(2, 6, 3).rolled.total == 5
    assert mark(table, "disadvantage").move("Recall Lore", "Fenn").roll(2, 3).rolled.total == 5


def test_a_conditional_mark_waits_for_a_roll_that_fits(table):
    table.move("Look Around", "Fenn").roll(6, 6).pick("way")
    table.move("Recall Lore", "Fenn").roll(6, 6)
    assert table.rolled.edge is None
    table.move("Shadow", "Fenn").switch(f"mark:{table['Fenn'].marks[0].id}").roll(1, 6, 6)
    assert (table.rolled.edge, table["Fenn"].marks) == ("advantage", ())


def test_an_ongoing_mark_counts_once_a_roll_until_its_end(table):
    table.move("Sway", "Odo", "Fenn").roll(6, 6).pick("refuse")
    assert table.move("Recall Lore", "Fenn").roll(6, 6, 6).rolled.edge == "disadvantage"
    assert mark(table, "advantage").move("Recall Lore", "Fenn").roll(6, 6).rolled.edge is None
    assert table.edges("Fenn") == ["disadvantage"]
    assert table.move("Long Rest").edges("Fenn") == []


def test_xp_buys_advantage_but_only_when_the_dice_land(table):
    mark(table.set("Fenn", xp=5), "disadvantage").move("Recall Lore", "Fenn").pick("buy_advantage", "buy_advantage")
    assert (table.prompt.roll.edge, table["Fenn"].tracks["xp"]) == ("advantage", 5)
    with pytest.raises(CompanionError, match="takes 6 XP; Fenn has 5"):
        table.switch("buy_advantage")
    assert table.roll(6, 6, 1)["Fenn"].tracks["xp"] == 1


def test_a_tag_bears_on_the_roll_and_can_be_switched_off(table):
    table.move("Sway", "Fenn", "Hask", tags=(c.TagUse(tag="drunk", edge="advantage"),))
    assert table.prompt.roll.edge == "advantage"
    assert table.pick().prompt.roll.edge is None


def test_xp_stops_at_ten(table):
    assert table.set("Fenn", xp=10).move("Shadow", "Fenn").roll(1, 1)["Fenn"].tracks["xp"] == 10


def test_a_total_wins_over_the_sum(table):
    assert table.move("Brawl", "Fenn").roll(1, 1, total=10).rolled.tier == "10+"


def test_the_companion_rolls_when_no_dice_are_given(table):
    rolled = mark(table, "advantage").move("Brawl", "Fenn").roll().rolled
    assert (rolled.by, len(rolled.faces), rolled.total) == ("companion", 3, sum(sorted(rolled.faces)[1:]) + 2)


@pytest.mark.parametrize(
    ("dice", "message"), [((7, 1), "no face 7"), ((1, 2, 3), "takes 2 dice"), ((4,), "takes 2 dice")]
)
def test_impossible_dice_are_refused(table, dice, message):
    with pytest.raises(CompanionError, match=message):
        table.move("Brawl", "Fenn").roll(*dice)


def test_changing_a_die_takes_back_all_that_the_first_result_did(table):
    mark(table, "advantage").move("Restock", "Fenn").roll(1, 1, 2).do(c.ChangeRoll(dice=(1, 6, 6)))
    assert (table["Fenn"].tracks["xp"], table["Fenn"].tracks["supplies"], table.state.reactions) == (0, 3, ())
    assert table["Fenn"].marks == ()
    assert [event.total for event in standing(table.events) if isinstance(event, Rolled)] == [12]
    assert "Snag" not in " ".join(beat.text for beat in table.state.last_move.story)


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("change", [c.ChangeRoll(dice=(6, 6)), c.Modify(amount=9)])
def test_an_earlier_roll_is_changed_by_its_id_and_a_later_one_stands(table, change, finished):
    earlier = table.move("Look Around", "Fenn").roll(2, 2).rolled
    table.move("Recall Lore", "Odo").roll(1, 1).do(c.ResumeMove())
    if finished:
        table.finish()
    table.do(change.but(id=earlier.id))
    rolls = [(event.actor, event.tier) for event in standing(table.events) if isinstance(event, Rolled)]
    assert rolls == [("Odo", "6-"), ("Fenn", "10+")]
    assert (table["Fenn"].tracks["xp"], table["Odo"].tracks["xp"]) == (0, 1)
    assert [due.actor for due in table.state.reactions] == ["Odo"]


def test_a_modifier_joins_the_waiting_roll_or_mends_the_last(table):
    table.move("Recall Lore", "Fenn").do(c.Modify(amount=1, reason="A library")).roll(2, 3)
    assert [(term.label, term.amount) for term in table.rolled.terms] == [("Knowing", 0), ("A library", 1)]
    table.do(c.Modify(amount=1))
    assert (table.rolled.total, table["Fenn"].tracks["xp"], table.state.reactions) == (7, 0, ())
    assert table.move("Shadow", "Fenn").roll(total=9).do(c.Modify(amount=1)).rolled.total == 10


def test_a_roll_with_no_move(table):
    assert table.do(c.StartRoll(actor="Fenn", stat="DARING")).roll(4, 4).rolled.total == 10
    assert table.do(c.StartRoll(actor="Fenn")).roll(4, 4).rolled.total == 8


# From the book: what each move adds, and whether a Snag brings a Reaction.
ROLLS = {
    "daring": "Take a Risk, Brawl, Captain's Duty, Aegis of Valor*, Assassin Strike, Dirty Fighter, Smash, Raptor Shot,"
    " Call to the Oak*",
    "intense": "Sway, Threaten, Won Cru, 1001 Tales, Together We'll Overcome, Authority*, Ever Onward, I Am the Law*,"
    " Esteemed Colleagues*, Familiar*, Anathema*, God's Herald, Lead the Flock, Hogwash, Arcane Art, Reputation,"
    " Not To Be Trifled With, Call to the Grove",
    "knowing": "Recall Lore, Journey*, Restock, Maps and Charts*, Hospitaler, Academician, Mentat, Tinkerer,"
    " Friends in Low Places, Underworld Network, Arcane Heirloom*, Call to the Beast, Call to the Primals*,"
    " Call to the Whispers, Junk Whisperer, Well Traveled",
    "vigilant": "Look Around, Read Someone, Earth's Veins, Legwork, Shadow, Sometimes You're the Mouse, Trail Hound,"
    " Tactician, Devious",
    "nothing": "Long Rest, Epilogue*, Arcana Unearthed",
}


@pytest.mark.parametrize(
    ("stat", "move"), [(stat, move) for stat, moves in ROLLS.items() for move in moves.split(", ")]
)
def test_a_quick_roll_matches_the_book(stat, move):
    stats = {"daring": 3, "intense": 2, "knowing": 1, "vigilant": -1}
    table, name = Table(pc("Fenn", "Scoundrel", stats=stats), pc("Odo")), move.rstrip("*")
    snag, weak, strong = (just_roll(table.pack, table.state, name, "fenn", dice) for dice in ((1, 2), (4, 4), (6, 6)))
    assert (snag.total, snag.tier, snag.xp, snag.reaction) == (3 + stats.get(stat, 0), "6-", 1, "*" not in move)
    assert (strong.tier, strong.xp, strong.reaction) == ("10+", 0, False)
    assert (weak.xp, weak.reaction) == (0, name == "Shadow")


def test_a_quick_roll_of_a_move_without_one_says_so(table):
    with pytest.raises(CompanionError, match="Moral Compass has no roll"):
        just_roll(table.pack, table.state, "moral compass", "Fenn", (4, 5))


def test_a_roll_offers_only_a_few_of_the_marks_that_have_piled_up(table):
    for _ in range(5):
        table.move("Look Around", "Fenn").roll(6, 6).pick("way")
    table.move("Recall Lore", "Fenn")
    assert sum(option.key.startswith("mark:") for option in table.prompt.options) == 3
    assert len(table["Fenn"].marks) == 5

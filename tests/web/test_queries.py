from companion.engine import commands as c
from companion.engine.state import Entity
from companion.web import queries
from tests.web.table import put_up


def imported(host, *commands):
    """Cards as an import leaves them."""
    cards = [put_up(host, command) for command in commands]
    return [host.table.deck.save(card.but(status="review")).id for card in cards]


def listed(host):
    return [card["id"] for card in queries.review(host)]


def test_dice_are_reviewed_only_for_the_roll_that_waits_for_them(host):
    risk = c.StartMove(move="Take a Risk", actor="Wren")
    chatter = [c.AddNote(text="Bring biscuits.")] * 10
    cards = imported(host, c.Roll(dice=(6, 6)), risk, c.Roll(total=9), risk, *chatter, c.Roll(dice=(1, 1)))
    unsure = host.table.deck.get(cards[2])
    host.table.deck.save(unsure.but(proposal=unsure.proposal.but(unsure=True)))
    first, dice, second = cards[1:4]
    assert listed(host) == [first, second]
    host.decisions.accept(first)
    assert listed(host) == [dice, second]
    host.decisions.accept(dice)
    host.decisions.accept(second)
    assert listed(host) == []


def test_an_imported_move_takes_the_dice_that_were_said_for_it(host):
    risk = c.StartMove(move="Take a Risk", actor="Wren")
    chatter = [c.AddNote(text="Bring biscuits.")] * 15
    first, _, second, *_ = imported(host, risk, c.Roll(dice=(4, 5)), risk, c.Roll(dice=(1, 2)), *chatter)
    for card, faces in ((first, (4, 5)), (second, (1, 2))):
        host.decisions.accept(card)
        assert host.campaign.state.maker_of(None).rolled.faces == faces


def test_cards_that_are_not_listed_crowd_none_out(host, monkeypatch):
    monkeypatch.setattr(queries, "MOST_REVIEWED", 2)
    tag, *_ = imported(host, c.AddTag(target="Garrick", tag="pale"), *[c.AddNote(text="Later."), c.Roll(total=7)] * 2)
    assert listed(host) == [tag]


def test_the_dice_of_the_next_move_are_not_offered_for_this_one(host):
    risk = c.StartMove(move="Take a Risk", actor="Wren")
    first, second, _ = imported(host, risk, risk, c.Roll(total=9))
    host.decisions.accept(first)
    assert listed(host) == [second]


def test_a_newcomer_is_not_offered_once_they_are_in_the_cast(host):
    ulla = c.SaveEntity(entity=Entity(name="Ulla"))
    waiting, up = imported(host, ulla), put_up(host, ulla)
    assert (listed(host), host.table.cards_up()) == (waiting, [up])
    host.decisions.type("npc Ulla Brandt")
    assert (listed(host), host.table.cards_up()) == ([], [])
    assert "not yet in the cast" not in queries.recap(host, 1, "world")["markdown"]

import pytest

from companion.engine.commands import AdvanceHourglass, StartSession
from tests.memory.game import Game

HOBB = ["You meet Hobb, the cook.", "Is Hobb alone?", "Hobb says that he saw nothing.", "I follow Hobb outside."]


def offered(game, lines):
    return [(each.entity.name, each.entity.kind) for text in lines for each in game.suggest(text)]


def test_a_recurring_name_is_offered_once(game):
    assert not offered(game, HOBB[:3])
    assert offered(game, HOBB[3:] + HOBB * 15) == [("Hobb", "npc")]


def test_a_dismissed_name_is_not_offered_in_a_later_session(game):
    offered(game, HOBB)
    game.ledger.journal.append((), card=game.cards[0], verdict="dismissed")
    game.do(StartSession())
    assert not offered(game, HOBB * 15)


def test_a_place_is_offered_as_a_place(game):
    lines = ["You reach Varnholm.", "Is there an inn in Varnholm?", "I grew up near Varnholm.", "Varnholm is quiet."]
    assert offered(game, lines) == [("Varnholm", "place")]


@pytest.mark.parametrize("name", ["Dunstan", "Dunston", "Orla", "Sam", "Garrison"])
def test_names_that_are_known_or_misheard_are_not_offered(game, name):
    assert not offered(game, [text.replace("Hobb", name) for text in HOBB])


def test_an_event_that_comes_to_pass_proposes_its_position_once(game):
    told = "When you get down to the bank, the river is frozen solid."
    assert game.suggest(told) == [AdvanceHourglass(hourglass="The long siege", to=4)]
    assert not game.suggest(told)
    assert game.state.hourglasses["thelongsiege"].position == 0


@pytest.mark.parametrize(
    "text",
    [
        "Is the granary on fire?",
        "If the river freezes over, they can walk across.",
        "They are going to set the granary on fire.",
        "The river has not frozen.",
        "You walk past the granary.",
        "The river is wide and brown.",
    ],
)
def test_talk_about_an_event_is_not_the_event(game, text):
    assert not game.suggest(text)


def test_neither_players_nor_positions_already_passed_count(game):
    assert not game.suggest("The granary is burning.", speaker="Pell")
    game.do(AdvanceHourglass(hourglass="The long siege", to=3))
    assert not game.suggest("The granary is burning.")


def test_telling_what_an_advance_brings_is_no_second_advance(game):
    game.propose(AdvanceHourglass(hourglass="The long siege"), game.store("The long siege moves on."))
    assert not game.suggest("The granary is burning.")
    game.chat(5)
    assert game.suggest("The granary is burning.")


def test_without_the_encoder_the_events_own_words_are_needed(no_encoder):
    assert Game().suggest("Overnight the river freezes over.")

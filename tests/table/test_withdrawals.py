import pytest

from companion.engine.commands import FinishMove, Roll, StartMove
from tests.table.talk import SEARCH, THREAT, questions, rolls, say


def test_taking_an_action_back_withdraws_its_card(host):
    assert say(host, THREAT) != []
    assert say(host, "No wait, I don't.") == []


def test_backing_out_names_its_move_and_takes_back_no_other(host):
    host.decisions.accept(say(host, THREAT)[0].id)
    (back_out,) = say(host, "No wait, I don't.")
    host.decisions.accept(say(host, SEARCH, speaker="Wren")[-1].id)
    host.decisions.do(Roll(dice=(4, 4)))
    assert questions(host) == ["Back out of Aldric's Threaten?"]
    host.decisions.accept(back_out.id)
    assert [each.move for each in host.campaign.state.procedures] == ["Look Around"]
    assert rolls(host) == [("Look Around", 10)]


@pytest.mark.parametrize("undone", [False, True])
def test_the_offer_to_back_out_goes_with_its_move(host, undone):
    host.decisions.accept(say(host, THREAT)[0].id)
    say(host, "No wait, I don't.")
    _ = host.decisions.undo() if undone else host.decisions.do(FinishMove())
    host.decisions.do(StartMove(move="Look Around", actor="Wren"))
    assert [each for each in questions(host) if "Back out" in each] == []


def test_taking_back_a_dismissed_action_does_not_touch_the_roll_that_is_waiting(host):
    host.decisions.do(StartMove(move="Look Around", actor="Wren"))
    host.decisions.dismiss(say(host, THREAT)[0].id)
    assert say(host, "No wait, I don't.") == []


def test_a_player_takes_back_their_own_action(host):
    say(host, THREAT)
    say(host, SEARCH, speaker="Wren")
    assert [card.words for card in say(host, "No wait, I don't.")] == [SEARCH]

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


def test_the_offer_to_back_out_goes_when_they_roll_after_all(host):
    host.decisions.accept(say(host, THREAT)[0].id)
    assert say(host, "No wait, I don't.") != []
    host.decisions.do(Roll(dice=(5, 5)))
    assert host.campaign.state.under_way.move == "Threaten"
    assert questions(host) == []


def test_taking_back_a_dismissed_action_does_not_touch_the_roll_that_is_waiting(host):
    host.decisions.do(StartMove(move="Look Around", actor="Wren"))
    host.decisions.dismiss(say(host, THREAT)[0].id)
    assert say(host, "No wait, I don't.") == []


def test_a_player_takes_back_their_own_action(host):
    say(host, THREAT)
    say(host, SEARCH, speaker="Wren")
    assert [card.words for card in say(host, "No wait, I don't.")] == [SEARCH]


TAG, ADVANCE = "Marla gets the tag terrified.", "The dam goes to step four."
NOTE = "Note to self, the ferryman was paid off."


def kinds(cards):
    return [card.proposal.command.do for card in cards]


@pytest.mark.parametrize("kept", [TAG, ADVANCE, NOTE])
@pytest.mark.parametrize("words", ["No wait, scratch that.", "Never mind.", "Sorry, I take that back."])
def test_the_last_card_is_withdrawn_whatever_its_kind(host, kept, words):
    assert len(say(host, THREAT, kept, speaker=None)) == 2
    assert kinds(say(host, words, speaker=None)) == ["move"]


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("Actually, scratch that note.", ["move", "tag", "advance"]),
        ("Forget the note.", ["move", "tag", "advance"]),
        ("Scratch that tag.", ["move", "note", "advance"]),
        ("Ignore that last tag.", ["move", "note", "advance"]),
        ("Cancel that advance.", ["move", "note", "tag"]),
        ("No wait, I don't.", ["note", "tag", "advance"]),
        ("Don't forget that note.", ["move", "note", "tag", "advance"]),
    ],
)
def test_the_words_can_say_which_card_is_meant(host, words, left):
    assert kinds(say(host, THREAT, NOTE, TAG, ADVANCE, words, speaker=None)) == left


def test_scratching_a_card_already_accepted_leaves_the_one_before_it(host):
    host.decisions.accept(say(host, THREAT, TAG, speaker=None)[-1].id)
    assert kinds(say(host, "Scratch that.", speaker=None)) == ["move"]


@pytest.mark.parametrize("parting", [" ", "|"])
def test_what_is_scratched_can_be_said_afresh(host, parting):
    (card,) = say(host, ADVANCE, *f"Scratch that.{parting}The dam goes to step three.".split("|"), speaker="World")
    assert card.proposal.command.to == 3


def test_a_withdrawn_note_is_dropped_and_not_lost(host):
    (card,) = say(host, NOTE, speaker="World")
    say(host, "Scratch that.", speaker="World")
    assert host.campaign.state.notes[card.note].status == "dropped"
    host.decisions.accept(host.decisions.recall(card.id).id)
    assert host.campaign.state.notes[card.note].status == "open"

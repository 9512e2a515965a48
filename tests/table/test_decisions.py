import time

import pytest

from companion.engine.commands import StartMove
from companion.errors import CompanionError
from companion.talk import Utterance
from tests.llm.mock_server import MockServer, capable, move, no_move
from tests.table.talk import THREAT, say


def test_a_swap_makes_the_other_move(host):
    (card,) = say(host, THREAT)
    host.decisions.accept(card.id, StartMove(move="sway", actor="Wren"))
    assert (host.campaign.state.under_way.move, host.campaign.state.under_way.words) == ("Sway", THREAT)


@pytest.mark.parametrize("verdict", ["accept", "dismiss"])
def test_undo_puts_a_card_back(host, verdict):
    (card,) = say(host, THREAT)
    before = host.campaign.state
    getattr(host.decisions, verdict)(card.id)
    assert host.table.cards_up() == []
    with pytest.raises(CompanionError, match="already"):
        host.decisions.accept(card.id)
    host.decisions.undo()
    assert [each.id for each in host.table.cards_up()] == [card.id]
    assert host.campaign.state == before


def test_a_card_fades_and_can_be_recalled(host, monkeypatch):
    (card,) = say(host, THREAT)
    later = time.time() + 120
    monkeypatch.setattr(time, "time", lambda: later)
    assert host.table.cards_up() == []
    host.decisions.recall(card.id)
    assert [each.words for each in host.table.cards_up()] == [THREAT]


@pytest.mark.parametrize(("verdict", "confirmed"), [("accept", [True]), ("dismiss", [])])
def test_a_spoken_note_is_filed_unconfirmed_until_the_world_decides(host, verdict, confirmed):
    def caught():
        return [note.confirmed for note in host.campaign.state.notes.values() if "ferryman" in note.text]

    host.decisions.type("tag Marla hopeful")
    (card,) = say(host, "Note to self, the ferryman was paid off.")
    assert host.campaign.ledger.lines.get(card.proposal.line).secret
    assert "hopeful" in host.decisions.undo().summary
    assert caught() == [False]
    getattr(host.decisions, verdict)(card.id)
    assert caught() == confirmed


def test_teaching_a_name_mends_past_lines_until_undone(host):
    say(host, "Good evening, car rig.", "Is Car Rig still there?")
    lines = host.campaign.ledger.lines
    host.decisions.teach_name("car rig", "garrick")
    assert [line.text for line in lines.of_session(1)] == ["Good evening, Garrick.", "Is Garrick still there?"]
    host.decisions.undo()
    assert lines.of_session(1)[1].text == "Is Car Rig still there?"
    assert host.campaign.state.entities["garrick"].aliases == ()


def consult(host, answer):
    with MockServer(capable({f"Aldric: {THREAT}": answer})) as server:
        host.configure("llm", {"base_url": server.url, "model": "mock"})
        host.table.second_opinion.wait()
        say(host, THREAT)
        host.table.second_opinion.wait()
    return host.table.deck.latest(1)


def test_the_llm_confirms_a_card(host):
    assert [card.confirmed for card in consult(host, move("Threaten", actor="Aldric", target="Garrick"))] == [True]


def test_the_llm_withdraws_a_card(host):
    assert [card.status for card in consult(host, no_move())] == ["withdrawn"]


def test_a_late_correction_does_not_change_the_card_being_accepted(host):
    read, corrected = consult(host, move("Sway", actor="Aldric"))
    assert [card.id for card in host.table.cards_up()] == [corrected.id]
    host.decisions.accept(read.id)
    assert host.campaign.state.under_way.move == "Threaten"
    assert host.table.cards_up() == []


def test_one_turn_leaves_one_card_up(host):
    host.hear(Utterance(text="I sneak up behind the guard.", start=1, end=3))
    assert host.table.cards_up()
    host.hear(Utterance(text="Then I put my knife to his throat and tell him to talk or bleed.", start=3.4, end=8))
    assert [card.proposal.command.move for card in host.table.cards_up()] == ["Threaten"]


def test_taking_off_a_tag_that_was_only_proposed_leaves_nothing_to_decide(host):
    host.hear(Utterance(text="Give Garrick the tag soaked."))
    assert len(host.table.cards_up()) == 1
    host.hear(Utterance(text="Garrick loses the soaked tag."))
    assert host.table.cards_up() == []


@pytest.mark.parametrize("first", [THREAT, THREAT.replace("Garrick", "the guard")])
def test_the_same_move_on_someone_else_gets_a_card_after_a_dismissal(host, first):
    host.decisions.dismiss(say(host, first)[0].id)
    (card,) = say(host, "I put my knife to Marla's throat and tell her to hand over the key or bleed.")
    assert (card.proposal.command.move, card.proposal.command.target) == ("Threaten", "Marla")


@pytest.mark.parametrize("dismissed", [False, True])
@pytest.mark.parametrize(
    "more", ["I tell Garrick to open it now or I break his legs too.", "I tell him to open up or I'll kill Marla."]
)
def test_more_words_about_one_action_get_no_second_card(host, dismissed, more):
    (card,) = say(host, THREAT)
    if dismissed:
        host.decisions.dismiss(card.id)
    assert [each.id for each in say(host, more)] == [card.id] * (not dismissed)

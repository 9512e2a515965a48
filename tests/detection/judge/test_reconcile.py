import pytest

from companion.detection.judge.opinion import Opinion
from companion.detection.judge.reconcile import reconcile
from companion.detection.proposals import Proposal
from companion.engine.commands import AddTag
from tests.detection.judge.scene import card

NO_MOVE = Opinion(line=1, no_move=True)


def finds(move, **command):
    return Opinion(line=1, move=card(move, source="llm", **command))


@pytest.mark.parametrize(
    ("matched", "opinion", "by_trust"),
    [
        (card(), finds("Threaten"), ("confirm", "confirm", "confirm")),
        (card(), finds("Sway"), ("keep", "keep", "correct")),
        (card(), NO_MOVE, ("keep", "keep", "withdraw")),
        (card(), Opinion(line=1), ("keep", "keep", "keep")),
        (card().but(by_name=True), NO_MOVE, ("keep", "keep", "keep")),
        (None, finds("Sway"), ("keep", "add", "add")),
        (None, NO_MOVE, ("keep", "keep", "keep")),
    ],
)
def test_what_each_trust_allows(matched, opinion, by_trust):
    verdicts = [reconcile(matched, opinion, trust) for trust in ("none", "adds", "overrules")]
    assert tuple(each.action for each in verdicts) == by_trust
    assert all(each.card == matched for each in verdicts if each.action == "keep")


def test_a_correction_can_be_swapped_back():
    corrected = reconcile(card(), finds("Sway"), "overrules").card
    assert (corrected.command.move, corrected.alternatives[0]) == ("Sway", "Threaten")


@pytest.mark.parametrize(
    ("trust", "who"), [("none", ("Wren", None)), ("adds", ("Wren", "Hask")), ("overrules", ("Aldric", "Hask"))]
)
def test_confirming_fills_in_who_acts_on_whom(trust, who):
    command = reconcile(card(actor="Wren"), finds("Threaten", actor="Aldric", target="Hask"), trust).card.command
    assert (command.actor, command.target) == who


def test_one_action_gets_one_card():
    earlier = card("Sway", line=0, actor="Wren")
    assert reconcile(None, finds("Sway"), "overrules", [earlier]).action == "keep"
    assert reconcile(None, finds("Sway", actor="Aldric"), "overrules", [earlier]).action == "add"


def test_bookkeeping_needs_trust_and_is_not_proposed_twice():
    tag = Proposal(line=1, command=AddTag(target="Hask", tag="shaken"), source="llm")
    opinion = Opinion(line=1, bookkeeping=(tag,))
    assert reconcile(None, opinion, "adds").bookkeeping == (tag,)
    assert not reconcile(None, opinion, "none").bookkeeping
    assert not reconcile(None, opinion, "overrules", [tag.but(source="phrase")]).bookkeeping

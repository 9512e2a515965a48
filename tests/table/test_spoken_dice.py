import pytest

from companion.engine.commands import FinishMove, NewScene, Roll, StartMove
from companion.engine.party import Party
from companion.errors import CompanionError
from tests.table.talk import SEARCH, THREAT, questions, rolls, say

BY_HAND = StartMove(move="Threaten", actor="Aldric")


def test_dice_said_aloud_answer_an_accepted_move(host):
    (card,) = say(host, THREAT)
    host.decisions.accept(card.id)
    assert say(host, "Four and a five.") == []
    assert rolls(host) == [("Threaten", 11)]


def test_dice_said_before_the_card_is_accepted_are_used(host):
    (card,) = say(host, THREAT, "Four and a five.")
    assert rolls(host) == []
    host.decisions.accept(card.id)
    assert rolls(host) == [("Threaten", 11)]


def test_two_moves_that_wait_each_get_their_own_dice(host):
    say(host, THREAT, "Four and a five.")
    for card in say(host, SEARCH, "Six and a two.", speaker="Wren"):
        host.decisions.accept(card.id)
    assert rolls(host) == [("Threaten", 11), ("Look Around", 10)]


def test_dice_said_before_the_declaration_are_not_offered(host):
    host.decisions.accept(say(host, "Six and a two.", THREAT)[0].id)
    assert questions(host) == []


def test_another_players_dice_are_passed_over(host):
    (card,) = say(host, THREAT)
    say(host, "I got a six and a two.", speaker="Wren")
    host.decisions.accept(card.id)
    assert (rolls(host), questions(host)) == ([], [])


@pytest.mark.parametrize("accepted", [False, True])
def test_of_two_players_who_act_at_once_either_can_call_their_dice_first(host, accepted):
    (search,) = say(host, SEARCH, speaker="Wren")
    if accepted:
        host.decisions.accept(search.id)
    host.decisions.accept(say(host, THREAT)[-1].id)
    dice = say(host, "Six and a two.", speaker="Wren")[-1]
    assert rolls(host) == []
    say(host, "One and a two.")
    assert rolls(host) == [("Threaten", 5)]
    if not accepted:
        host.decisions.accept(search.id)
    assert questions(host) == ["Was that 6 and 2?"]
    host.decisions.accept(dice.id)
    assert rolls(host) == [("Threaten", 5), ("Look Around", 10)]


def test_a_voice_alone_does_not_keep_dice_from_the_roll_that_was_called(host):
    host.decisions.accept(say(host, THREAT)[0].id)
    say(host, "Four and a five.", speaker="Wren")
    assert rolls(host) == [("Threaten", 11)]


def test_dice_just_said_are_offered_for_a_move_that_the_world_had_to_find(host):
    say(host, "Six and a two.")
    host.decisions.do(BY_HAND)
    assert questions(host) == ["Was that 6 and 2?"]


@pytest.mark.parametrize("since", ["talk", "scene", "voice"])
def test_older_dice_are_not(host, since):
    say(host, "Six and a two.", speaker="Wren" if since == "voice" else None)
    if since == "talk":
        say(host, "Pass the crisps.", "Thank you.")
    if since == "scene":
        host.decisions.do(NewScene())
    host.decisions.do(BY_HAND)
    assert questions(host) == []


def test_a_total_that_the_world_settled_by_hand_is_not_offered_for_the_next_roll(host):
    host.decisions.accept(say(host, THREAT)[0].id)
    host.decisions.do(StartMove(move="Look Around", actor="Wren"))
    assert len(say(host, "I rolled a five.", speaker=None)) == 1
    host.decisions.do(Roll(dice=(1, 1)))
    host.decisions.do(FinishMove())
    assert host.table.awaits_dice()
    assert questions(host) == []


CORRECTIONS = [
    "No, sorry, wrong dice, it's a six and a two.",
    "Oh sorry, that's a six and a two, it was cocked.",
    "I mean six and two.",
    "Six and two, not five and four.",
    "No, six and a two.",
    "Make that a six and a two.",
    "It's actually a six and a two.",
    "Six and two, my mistake.",
    "Scratch that, six and a two.",
    "Hang on, I misread it.|Six and two.",
    "Sorry, that's a ten.",
]


@pytest.mark.parametrize("words", CORRECTIONS)
def test_dice_corrected_before_the_card_is_accepted_replace_the_first(host, words):
    (card,) = say(host, THREAT, "Five and a four.", *words.split("|"))
    host.decisions.accept(card.id)
    assert rolls(host) == [("Threaten", 10)]


@pytest.mark.parametrize("words", CORRECTIONS)
def test_dice_corrected_after_the_roll_offer_to_change_it(host, words):
    host.decisions.accept(say(host, THREAT)[0].id)
    (card,) = say(host, "Five and a four.", *words.split("|"))
    assert rolls(host) == [("Threaten", 11)]
    host.decisions.accept(card.id)
    assert rolls(host) == [("Threaten", 10)]


def test_a_roll_that_was_typed_can_be_corrected_twice_and_until_its_move_is_past(host):
    say(host, "Hello.")
    host.decisions.do(BY_HAND)
    host.decisions.do(Roll(dice=(5, 4)))
    say(host, "Sorry, it's a six and a two.", "No wait, six and a three.", speaker=None)
    assert questions(host) == ["Change the roll for Aldric's Threaten to 6 and 3?"]
    (card,) = host.table.cards_up()
    host.decisions.do(StartMove(move="Look Around", actor="Wren"))
    host.decisions.do(Roll(dice=(4, 4)))
    assert questions(host) == ["Change the roll for Aldric's Threaten to 6 and 3?"]
    for move in host.campaign.state.procedures:
        host.decisions.do(FinishMove(id=move.id))
    assert questions(host) == []
    with pytest.raises(CompanionError, match="no longer"):
        host.decisions.accept(card.id)


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize(
    ("speaker", "words"),
    [
        ("Wren", "Sorry, it's a six and a two."),
        (None, "Sorry, mine's a six and a two."),
        (None, "Oh no, I got a two and a one."),
        (None, "Six and a two."),
        (None, "Can he spend XP to make it a twelve?"),
        (None, "Oh no, that's a nine."),
        (None, "Actually, that's a six for damage."),
    ],
)
def test_other_dice_are_no_correction(host, accepted, speaker, words):
    (card,) = say(host, THREAT, "Five and a four.")
    if accepted:
        host.decisions.accept(card.id)
    say(host, words, speaker=speaker)
    if not accepted:
        host.decisions.accept(card.id)
    assert (rolls(host), questions(host)) == ([("Threaten", 11)], [])


def test_a_correction_does_not_answer_the_next_players_roll(host):
    host.decisions.accept(say(host, THREAT, "Five and a four.")[0].id)
    host.decisions.accept(say(host, SEARCH, speaker="Wren")[0].id)
    say(host, "Sorry, that was a six and a two.")
    assert questions(host) == ["Change the roll for Aldric's Threaten to 6 and 2?"]
    say(host, "Sorry, four and a three.", speaker="Wren")
    assert rolls(host) == [("Threaten", 11), ("Look Around", 9)]


def test_while_damage_is_due_two_faces_correct_the_move_and_a_number_is_the_damage(host):
    host.create("dungeon", Party(rules="dungeon-world", characters=[{"name": "Aldric", "damage_die": 10}]))
    say(host, "Hello.")
    host.decisions.do(StartMove(move="Hack and Slash", actor="Aldric", target="Grizzle"))
    (card,) = say(host, "Four and a three.", "Sorry, it's a four and a five.")
    host.decisions.accept(card.id)
    say(host, "Oh sorry, that's a four.")
    assert rolls(host) == [("Hack and Slash", 9), ("Damage", 4)]

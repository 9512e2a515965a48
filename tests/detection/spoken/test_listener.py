import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.commands import AddTag, AdvanceHourglass, RemoveTag, Roll
from companion.errors import CompanionError
from companion.talk import Line
from tests.detection.spoken.listening import listener_for
from tests.engine.table import Table, pc


def party():
    npcs = [{"name": "Mother Quill", "tags": ["greedy"]}, {"name": "Zoë (the younger)"}]
    return Table(pc("Wren"), npcs=npcs, hourglasses=[{"name": "The grey fleet"}, {"name": "The"}])


def commands(table, *texts, listener=None):
    listener = listener or listener_for(table.pack)
    heard = [listener.hear(Line(id=number, text=text), table.state) for number, text in enumerate(texts, 1)]
    return [proposal.command for proposal in heard[-1].proposals]


def test_a_waiting_roll_makes_a_number_a_roll_and_tells_the_stat_from_a_die():
    table = party()
    assert not commands(table, "Three.")
    table.move("Brawl", "Wren", "Quill")
    assert commands(table, "Three.") == [Roll(total=3)]
    assert commands(table, "Four and three and two.") == [Roll(dice=(4, 3))]
    assert commands(table, "Nine.", "Is the stat in that?", "Nine in total.") == [Roll(total=9)]


def test_the_engine_accepts_what_is_proposed():
    table = party()
    for text in ("Quill gets the tag furious.", "Quill is no longer greedy.", "Tick the gray fleet twice."):
        (command,) = commands(table, text)
        table.do(command)
    assert table["Mother Quill"].tags == ("furious",)
    assert table.state.hourglasses["thegreyfleet"].position == 2


def test_you_is_whoever_made_the_move_unless_another_was_just_named():
    table = Table(pc("Wren"), pc("Aldric"), npcs=[{"name": "Quill"}])
    table.move("Brawl", "Wren", "Quill")
    fight = ["Aldric is outside.", "I swing at her.", "Go on.", "That went badly."]
    assert commands(table, *fight, "You get the tag winded.") == [AddTag(target="Wren", tag="winded")]
    named = commands(table, *fight, "The blow lands on Aldric.", "You get the tag winded.")
    assert named == [AddTag(target="Aldric", tag="winded")]


def test_a_tag_for_nobody_in_particular_must_be_filled_in_and_can_then_be_removed():
    table = party()
    listener = listener_for(table.pack)
    (blank,) = commands(table, "You get the tag dizzy.", listener=listener)
    with pytest.raises(CompanionError):
        table.do(blank)
    table.do(blank.but(target="Wren"))
    assert commands(table, "You can take dizzy off.", listener=listener) == [RemoveTag(target="Wren", tag="dizzy")]


def test_tagging_somebodys_guard_does_not_take_their_name_from_them():
    table = party()
    for text in ("Quill's guard gets the tag wounded.", "Quill gets the tag angry.", "Quill's guard is now scared."):
        table.do(*commands(table, text))
    table.do(AddTag(target="Quill", tag="alone"))
    assert table["Quill's guard"].tags == ("wounded", "scared")
    assert table["Mother Quill"].tags == ("greedy", "angry", "alone")


def test_a_word_of_a_description_is_not_a_name():
    table = party()
    table.do(*commands(table, "The barge captain gets the tag drunk."))
    assert commands(table, "The barge gets the tag leaky.") == [AddTag(target="barge", tag="leaky")]
    assert commands(table, "The Barge Captain gets the tag sick.") == [AddTag(target="barge captain", tag="sick")]


def test_a_word_a_letter_away_from_one_in_an_event_does_not_say_which_hourglass():
    table = Table(pc("Wren"), hourglasses=[{"name": "War", "steps": ["The herald writes"]}, {"name": "Famine"}])
    assert commands(table, "I'm advancing the herald clock.") == [AdvanceHourglass(hourglass="War")]
    assert commands(table, "I'm advancing the white clock.") == []


@pytest.mark.parametrize("new_voice", [False, True])
def test_a_note_is_dictated_only_by_whoever_announced_it(new_voice):
    table = party()
    listener = listener_for(table.pack)
    listener.hear(Line(id=1, text="Note to self."), table.state)
    heard = listener.hear(Line(id=2, text="The ferry leaves at dawn.", new_voice=new_voice), table.state)
    assert [each.command.text for each in heard.proposals] == ([] if new_voice else ["The ferry leaves at dawn."])


def test_a_struck_line_cannot_come_back_in_a_note():
    table = party()
    listener = listener_for(table.pack)
    commands(table, "My real name is a secret.", listener=listener)
    listener.forget()
    assert not commands(table, "I'm writing that down.", listener=listener)


def test_bookkeeping_at_the_end_of_a_very_long_line_is_heard():
    (note,) = commands(party(), "And so, well, it goes on. " * 20_000 + "Note to self, the gate is open.")
    assert note.text == "The gate is open."


TABLE = party()
WORDS = (
    "tag the gets Quill Zoë her as note to self advance fleet clock I'm no wait don't @0 @7 ( \\ , . ? İ ß 3 "
    + "x" * 300
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join), min_size=1, max_size=2))
def test_no_talk_breaks_the_listener(texts):
    assert all(command.do in ("roll", "tag", "untag", "note", "advance") for command in commands(TABLE, *texts))


@pytest.mark.parametrize(
    ("first", "second", "gap_seconds", "rolls"),
    [
        ("Three.", "Two, so seven.", 0.4, [Roll(dice=(3, 2))]),
        ("Six, two.", "And a five.", 0.4, [Roll(dice=(6, 2, 5))]),
        ("Six on the green one.", "Two on the black one.", 0.4, [Roll(dice=(6, 2))]),
        ("Two and a three.", "Five. That's a Snag.", 0.4, []),
        ("Five.", "Five. That's a Snag.", 0.4, [Roll(total=5)]),
        ("I'll take three.", "Two.", 5, []),
    ],
)
def test_faces_that_a_pause_has_parted_are_one_roll(first, second, gap_seconds, rolls):
    listener = listener_for(TABLE.pack)
    listener.hear(Line(id=1, text="Wren, what now?" if gap_seconds > 1 else "Roll it.", start=0, end=1), TABLE.state)
    listener.hear(Line(id=2, text=first, start=3, end=4), TABLE.state)
    heard = listener.hear(Line(id=3, text=second, start=4 + gap_seconds, end=12), TABLE.state)
    assert [each.command for each in heard.proposals] == rolls

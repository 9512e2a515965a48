import pytest

from companion.engine.commands import (
    AddMark,
    AddNote,
    AdvanceHourglass,
    EndSession,
    NewScene,
    React,
    Roll,
    SetNumber,
    StartMove,
    StartSession,
)
from companion.errors import CompanionError
from companion.memory.neglect import SPOTLIGHT_LINES


def of_kind(kind, reminders):
    return [each for each in reminders if each.kind == kind]


def test_tags_and_conditional_marks_are_shown_until_the_dice_land(game):
    game.do(AddMark(name="Pell", edge="advantage", condition="when acting on the answers"))
    [reminder] = game.do(StartMove(move="Take a Risk", actor="Pell", target="Dunstan"))
    assert reminder.text == "Dunstan is [jumpy]; Pell has Advantage when acting on the answers"
    assert game.reminders.showing() == [reminder]
    game.do(Roll(dice=(6, 6)))
    assert not game.reminders.showing()


def test_a_roll_with_nothing_to_weigh_raises_nothing(game):
    assert not game.do(StartMove(move="Take a Risk", actor="Pell"))


def test_a_due_reaction_comes_with_the_pcs_sore_points_and_what_is_in_reach(game):
    game.say("Dunstan blocks the door.")
    [due] = of_kind("reaction", game.roll("Take a Risk", "Ysolde", (1, 1)))
    for part in ["Issue: Duty comes before love", "Doubt: Am I worthy?", "The Garrison", "The long siege"]:
        assert part in due.text
    labels = [option.label for option in due.options]
    assert set(game.pack.reactions) < set(labels)
    assert any(label.startswith("The Garrison: ") for label in labels)
    assert labels[-1] == "Advance The long siege to 1/6: Scouts circle the walls"
    assert game.reminders.showing()[0] == due
    game.do(due.options[-1].command)
    assert game.state.hourglasses["thelongsiege"].position == 1
    assert not of_kind("reaction", game.reminders.showing())


def test_a_reaction_not_made_is_recalled_once(game):
    game.roll("Take a Risk", "Pell", (1, 1))
    [hanging] = game.chat(100)
    assert "not yet made for Pell's Take a Risk" in hanging.text
    assert not game.do(NewScene())


def test_a_reaction_that_was_made_is_not_recalled(game):
    game.roll("Take a Risk", "Pell", (1, 1))
    game.do(React())
    assert not game.chat(100) and not game.do(NewScene())


def test_a_new_scene_tells_what_expired_and_what_is_unspent(game):
    game.do(AddMark(name="Pell", edge="disadvantage", until="scene"))
    game.do(SetNumber(name="Ysolde", what="Read Someone", value=2))
    texts = [each.text for each in game.do(NewScene())]
    assert texts == ["Expired: Pell's Disadvantage", "Ysolde has 2 unspent from Read Someone"]
    assert not game.do(NewScene())


def test_wrapping_up_recalls_the_closing_move_once(game):
    assert not game.say("We'll stop there for the night and light a fire.")
    [reminder] = game.say("And that's where we'll stop for tonight.")
    assert reminder.command == StartMove(move="End of Session")
    assert not game.do(EndSession())


def test_ending_the_session_after_the_closing_move_recalls_nothing(game):
    game.do(StartMove(move="End of Session"))
    assert not game.do(EndSession())


def test_what_has_lain_untouched_comes_up_at_the_start_of_a_session(game):
    game.do(AddNote(text="Ketta has the key."))
    for _ in range(2):
        assert not game.do(StartSession())
    hourglass, note = game.do(StartSession())
    assert (hourglass.command, note.text) == (AdvanceHourglass(hourglass="The long siege"), "Ketta has the key.")
    assert not game.say("Welcome back.")
    game.do(hourglass.command)
    assert game.reminders.showing() == [note]
    assert not game.do(StartSession())


def test_a_session_that_starts_by_itself_gets_them_with_its_first_line(game):
    for _ in range(3):
        game.campaign.start_session()
    assert [each.about for each in game.say("Welcome back.")] == ["The long siege"]


def test_a_player_with_no_spotlight(game):
    [reminder] = game.chat(SPOTLIGHT_LINES + 80, "Ysolde, Sam, what now?")
    assert (reminder.kind, reminder.about) == ("spotlight", "Brannock")


def test_a_table_that_uses_no_names_is_not_told_that_everyone_is_neglected(game):
    assert not game.chat(SPOTLIGHT_LINES + 40)


def test_three_are_shown_at_most_by_rank_and_they_fade(game):
    game.do(AddNote(text="Ketta has the key."))
    game.do(AddNote(text="The cook Hobb has the lock."))
    assert len(game.say("Orla, Dunstan, Ketta and Hobb are all here.")) == 4
    game.roll("Take a Risk", "Pell", (1, 1))
    assert [each.about for each in game.reminders.showing()] == ["Pell", "Mother Orla", "Dunstan"]
    game.chat(45)
    assert not of_kind("named", game.reminders.showing())


def test_a_reminder_that_is_gone_is_a_plain_error(game):
    with pytest.raises(CompanionError, match="no longer"):
        game.reminders.get(99)


def test_the_same_tags_are_not_pointed_out_twice_in_a_scene(game):
    assert of_kind("roll", game.roll("Take a Risk", "Pell", (6, 6), "Dunstan"))
    assert not of_kind("roll", game.roll("Take a Risk", "Pell", (6, 6), "Dunstan"))


def test_a_move_that_was_only_heard_is_spotlight_too(game):
    game.chat(100, "Ysolde, Sam, what now?")
    game.propose(StartMove(move="Brawl", actor="Brannock"), game.store("I swing at him."))
    assert not game.chat(SPOTLIGHT_LINES - 20, "Ysolde, Sam, what now?")

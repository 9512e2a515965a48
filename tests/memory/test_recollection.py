import pytest

from companion.engine.commands import AddNote, EditNote, NewScene, StartSession
from companion.ledger import erasure
from companion.memory.reminders import Reminders
from companion.table.campaign import Campaign
from tests.memory.game import Game


def abouts(reminders):
    return [each.about for each in reminders]


def test_a_name_brings_back_its_note_with_reason_and_source(game):
    [reminder] = game.say("You find Orla's boat tied up at the jetty.")
    assert (reminder.kind, reminder.about) == ("named", "Mother Orla")
    assert reminder.text == "Runs the ferry and hates the garrison."
    assert reminder.reason == "Mother Orla was named (note from your prep)"
    assert game.reminders.showing() == [reminder] == [game.reminders.get(reminder.id)]


def test_each_npc_in_a_line_gets_their_own_note_and_pcs_get_none(game):
    assert abouts(game.say("Pell, you see Dunstan and Ketta with Mother Orla.")) == ["Dunstan", "Mother Orla"]


def test_never_twice_in_a_scene_but_again_in_the_next(game):
    assert game.say("Dunstan is here.")
    game.chat(60)
    assert not game.say("Dunstan is back.")
    game.do(NewScene())
    assert abouts(game.say("Dunstan again.")) == ["Dunstan"]


def test_a_note_about_two_people_is_told_once(game):
    game.do(AddNote(text="Ketta is in love with Hobb."))
    assert abouts(game.say("Hobb and Ketta come in.")) == ["Ketta"]


def test_a_name_known_only_from_a_note_brings_it_back(game):
    game.do(AddNote(text="The baker Ulla saw Pell on the roof."))
    assert abouts(game.say("we knock at ulla's door")) == ["Ulla"]


def test_an_ordinary_word_is_a_name_only_with_its_capital(game):
    game.do(AddNote(text="A letter has gone to the Order."))
    assert not game.say("They come in no particular order.")
    assert abouts(game.say("A rider from the Order arrives.")) == ["Order"]


def test_a_note_just_dictated_waits_until_its_subject_has_been_away(game):
    line = game.store("Note to self, Ketta has the key.")
    game.do(AddNote(text="Ketta has the key.", line=line.id, confirmed=False))
    assert not game.reminders.after_line(line)
    assert not game.chat(10, "Ketta nods.")
    game.chat(30)
    [reminder] = game.say("Ketta comes back.")
    assert (reminder.source_line, "unconfirmed" in reminder.reason) == (line.id, True)


def test_of_several_notes_the_one_that_fits_the_line_comes_first_and_the_rest_take_turns(game):
    game.do(AddNote(text="Ketta hid the ledger in the mill."))
    game.do(AddNote(text="Ketta is afraid of dogs."))
    [first] = game.say("I ask Ketta about the ledger.")
    assert "ledger" in first.text and "1 more" in first.reason
    game.do(NewScene())
    assert "dogs" in game.say("Ketta waves.")[0].text


def test_a_pcs_own_note_comes_back_once_a_session(game):
    game.do(AddNote(text="Brannock cannot read."))
    assert abouts(game.say("Brannock, your go.")) == ["Brannock"]
    game.do(NewScene())
    assert not game.say("Brannock, your go.")


@pytest.mark.parametrize(
    ("verdict", "next_scene", "next_session"), [("used", False, True), ("closed", False, False), (None, True, True)]
)
def test_verdicts(game, verdict, next_scene, next_session):
    [reminder] = game.say("Dunstan is here.")
    if verdict:
        game.settle(reminder, verdict)
        assert not game.reminders.showing()
    game.do(NewScene())
    assert bool(game.say("Dunstan is here.")) == next_scene
    game.do(StartSession())
    assert bool(game.say("Dunstan is here.")) == next_session
    assert game.state.notes[reminder.note].status == "open"


def test_a_snoozed_reminder_returns_unasked_with_the_next_scene(game):
    [reminder] = game.say("Dunstan is here.")
    game.settle(reminder, "snoozed")
    [again] = game.do(NewScene())
    assert (again.text, game.reminders.showing()) == (reminder.text, [again])
    assert not game.do(NewScene())


def test_undoing_a_verdict_shows_the_reminder_again(game):
    [reminder] = game.say("Dunstan is here.")
    game.settle(reminder, "closed")
    game.campaign.undo()
    assert game.reminders.showing() == [reminder]


def test_what_is_shown_follows_the_note(game):
    [reminder] = game.say("Dunstan is here.")
    game.do(EditNote(id=reminder.note, text="Wants his horse back."))
    assert game.reminders.showing()[0].text == "Wants his horse back."
    game.do(EditNote(id=reminder.note, status="paid off"))
    assert not game.reminders.showing()
    game.do(NewScene())
    assert not game.say("Dunstan is here.")


def test_an_erased_note_is_not_brought_back(game):
    line = game.store("Note to self, Ketta has the key.")
    game.do(AddNote(text="Ketta has the key.", line=line.id))
    game.chat(30)
    assert game.say("Ketta comes in.")
    erasure.erase(game.ledger, [line])
    assert not game.reminders.showing() and not game.say("Ketta sits down.")


def test_reminders_outlive_the_process_and_see_other_processes_notes():
    game = Game("Ferry")
    shown = game.say("Dunstan is here.")
    other = Campaign.open("Ferry")
    assert Reminders(other.pack, other.ledger).showing() == shown
    other.do(AddNote(text="Ketta has the key."))
    assert abouts(game.say("Dunstan calls Ketta.")) == ["Ketta"]
    other.close()
    game.campaign.close()


def test_the_knight_who_condemned_liars_is_now_lying(game):
    game.do(AddNote(text="Ysolde said that there is nothing lower than a liar."))
    for _ in range(5):
        game.do(StartSession())
        game.settle(game.say("Dunstan.")[0], "used")
    game.do(NewScene())
    for text in ["I lie down by the fire.", "I will not lie to him.", "I think he is lying.", "Should I bluff?"]:
        assert not game.say(text)
    [reminder] = game.say("I pretend that we are pilgrims.")
    assert (reminder.kind, reminder.about) == ("echo", "Ysolde")
    assert reminder.reason == "This sounds like lying (note from session 1)"


@pytest.mark.parametrize("text", ["Ysolde lies to the guard.", "So you're lying to him.", "That's a barefaced lie."])
def test_conduct_counts_whoever_tells_of_it(game, text):
    game.do(AddNote(text="Liars disgust the whole party."))
    assert [each.reason for each in game.say(text)] == ["This sounds like lying (note from session 1)"]


def test_a_situation_recurs_in_other_words(game):
    game.do(AddNote(text="The party promised to return the stolen idol to the temple."))
    assert not game.say("The road winds on through wet beech woods.")
    [reminder] = game.say("We should carry the statue we stole back to the shrine.")
    assert "idol" in reminder.text


def test_names_and_themes_work_without_the_encoder(no_encoder):
    game = Game()
    game.do(AddNote(text="Ysolde hates thieves."))
    assert abouts(game.say("I steal the purse from Dunstan.")) == ["Dunstan", "Ysolde"]


def test_a_name_inside_an_hourglasss_is_no_mention():
    game = Game(hourglasses=[{"name": "Dunstan's revenge"}])
    assert not game.say("Advance Dunstan’s revenge.")
    assert game.say("Dunstan is here.")


def test_an_hourglass_named_after_someone_does_not_bring_them_on_stage():
    game = Game(npcs=[{"name": "Zoë", "notes": ["Owes the ferryman."]}], hourglasses=[{"name": "Zoë's hunt"}])
    assert game.say("Advance Zoë's hunt.") == []
    game.chat(30)
    assert [each.about for each in game.say("Zoë walks in.")] == ["Zoë"]


def test_deleting_a_session_takes_only_the_later_reminders_that_quote_it(game):
    line = game.store("Note to self, Ketta hoards kumquats.")
    game.do(AddNote(text="Ketta hoards kumquats.", line=line.id))
    game.do(StartSession())
    assert game.say("Ketta waves.")
    (reminder,) = game.say("Dunstan waves.")
    game.settle(reminder, "closed")
    game.campaign.delete_session(1)
    assert not any("kumquats" in card.body for card in game.ledger.cards.latest("reminder", 2))
    game.do(StartSession())
    assert not game.say("Dunstan waves.")

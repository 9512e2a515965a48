import pytest

from companion.engine.commands import AddNote, AddTag, NewScene, Remove, RemoveTag, SaveEntity, StartSession
from companion.engine.state import Entity
from companion.recap.record import Record
from companion.recap.secrets import Secrets

PUBLIC = "A heron lifts off the mudflats as your punt noses into the reeds."


def hidden(game, session=1):
    record = Record(game.ledger, game.pack, session)
    return [line.text for line in record.lines if Secrets(record).hides(line)]


@pytest.mark.parametrize(
    "text",
    [
        "Note to self, the abbot poisoned the cistern.",
        "I'm just going to write down that the abbot poisoned the cistern.",
        "The players don't know this, but the abbot poisoned the cistern.",
        "Note: the abbot poisoned the cistern.",
        "||The abbot poisoned the cistern last winter.||",
        "That moves my hourglass about the abbot and the cistern.",
        "So the long siege creeps forward over the muddy valley.",
        "Tonight their scouts are circling the walls of the abbey.",
        "Far away, Vesper's agents are counting their silver.",
        "She runs the ferry, and she really hates that garrison.",
    ],
)
def test_a_secret_that_no_card_caught_is_still_kept_from_the_players(game, text):
    game.store(text)
    game.store(PUBLIC)
    assert hidden(game) == [text]
    for kind in ("players", "previously"):
        assert PUBLIC in game.recap(kind) and text[-30:] not in game.recap(kind)


def test_a_direct_message_is_kept_from_the_players(game):
    game.store("The abbot poisoned the cistern last winter.", "Jo (Direct Message)")
    game.store(PUBLIC, "Jo")
    assert PUBLIC in game.recap("players") and "abbot" not in game.recap("players")


def test_part_of_a_secret_name_is_secret_though_it_is_an_ordinary_word(game):
    game.do(SaveEntity(entity=Entity(name="Brother Lantern", secret=True)))
    game.store("Lantern has been here before you.")
    assert hidden(game)


def test_a_note_of_small_words_hides_only_itself(game):
    game.do(AddNote(text="He was not there."))
    game.store("There was not a sound as he crossed the yard.")
    game.store("Of course, he was not there.")
    assert hidden(game) == ["Of course, he was not there."]


def test_a_line_marked_secret(game):
    game.ledger.lines.keep_secret(game.store(PUBLIC).id)
    assert "heron" not in game.recap("players")


def test_a_dictation_cut_in_pieces_is_hidden_whole(game):
    game.store("Note to self.")
    game.store("The abbot poisoned the cistern.")
    game.store(PUBLIC)
    game.store("Make a note that the cook is a spy for the duchess.", start=10, end=13)
    game.store("She reports every Tuesday.", start=13.5, end=15)
    game.store("Her pigeons are in the belfry.", start=15.4, end=17)
    game.store(PUBLIC, start=21, end=25)
    assert len(hidden(game)) == 5 and PUBLIC not in hidden(game)


@pytest.mark.parametrize("times", [{}, {"start": 9, "end": 12}])
@pytest.mark.parametrize(
    "rest",
    [
        ["Ketta poisoned the old bishop and buried him under the orphanage chapel."],
        ["The old bishop lies under the orphanage chapel.", "She poisoned him.", "The chapel has a second crypt."],
        ["Ketta has been lying to you since the orphanage."],
    ],
)
def test_a_note_goes_on_until_the_subject_changes(game, rest, times):
    game.store("Note to self, Ketta runs the cult.", start=1, end=4)
    game.store("Ooh.")
    for text in rest:
        game.store(text, **times)
    game.store(PUBLIC)
    assert hidden(game)[1:] == rest
    assert "orphanage" not in game.recap("players") + game.recap("previously")


def test_a_player_who_speaks_during_a_note_neither_ends_it_nor_is_part_of_it(game):
    game.store("Note to self, Ketta runs the cult.", "World")
    game.store("I pole us out towards the reeds.", "Pell")
    game.store("She poisoned the old bishop.", "World")
    assert hidden(game)[1:] == ["She poisoned the old bishop."]


@pytest.mark.parametrize("verdict", [None, "accepted", "dismissed"])
@pytest.mark.parametrize("command", [AddTag, RemoveTag])
def test_a_line_that_raised_a_tag_card_is_kept_from_the_players(game, command, verdict):
    game.store(PUBLIC)
    card = game.propose(command(target="Dunstan", tag="traitor"), game.store("Dunstan counts as a traitor."))
    if verdict:
        game.ledger.journal.append((), card=card, verdict=verdict)
    game.store("He sold the traitor's map to the smugglers.")
    game.store("Rain sweeps across the estuary and swallows the lighthouse.")
    for kind in ("players", "previously"):
        assert "lighthouse" in game.recap(kind) and "traitor" not in game.recap(kind)


def test_so_is_one_whose_tag_was_given_a_line_later_or_by_hand(game):
    game.store("Dunstan is a traitor to the crown.")
    game.propose(AddTag(target="Dunstan", tag="traitor"), game.store("Stick that on him."))
    game.store(PUBLIC)
    game.store("Ketta goes down as an informer, then.")
    game.do(AddTag(target="Ketta", tag="informer"))
    assert len(hidden(game)) == 3 and PUBLIC not in hidden(game)


def test_marking_someone_is_no_story_even_when_it_raises_no_card(game):
    game.store("Mark Dunstan down as jumpy.")
    assert "jumpy" not in game.recap("players")


def test_a_note_that_was_deleted_is_still_secret(game):
    game.do(AddNote(text="The abbot poisoned the cistern."))
    game.do(Remove(what="note", name=str(max(game.state.notes))))
    game.store("Yes, the abbot has poisoned their cistern.")
    assert hidden(game)


@pytest.mark.parametrize(
    ("what", "name", "text"),
    [
        ("entity", "Lord Vesper", "Far away, Vesper's agents are counting their silver."),
        ("hourglass", "The long siege", "Tonight their scouts are circling the walls of the abbey."),
        ("agent", "The Garrison", "Before the thaw, the sergeants will mutiny."),
        ("note", "1", "She runs the ferry, and she really hates that garrison."),
    ],
)
def test_clearing_away_old_prep_gives_none_of_it_away(game, what, name, text):
    game.store(text)
    game.store(PUBLIC)
    game.do(Remove(what=what, name=name))
    assert hidden(game) == [text]
    game.do(StartSession())
    assert hidden(game) == [text]


def test_someone_who_was_revealed_and_then_removed_is_no_secret(game):
    game.store("Vesper falls from the tower.")
    game.do(SaveEntity(entity=Entity(name="Lord Vesper", secret=False), was="Lord Vesper"))
    game.do(Remove(what="entity", name="Lord Vesper"))
    assert not hidden(game)


def test_marking_someone_secret_later_covers_earlier_sessions(game):
    game.store("Ketta is waiting in the orchard with a lantern.")
    game.do(StartSession())
    assert not hidden(game)
    game.do(SaveEntity(entity=Entity(name="Ketta", secret=True), was="Ketta"))
    assert "Ketta" not in game.recap("players", session=1)


def test_titles_and_targets_do_not_give_a_secret_name_away(game):
    game.do(NewScene(title="Vesper's trap"))
    game.store(PUBLIC)
    game.roll("Take a Risk", "Pell", (6, 6), target="Lord Vesper")
    assert "Vesper" in game.recap() and "Vesper" not in game.recap("players")


def test_a_title_does_not_say_who_is_behind_an_alias(game):
    game.do(SaveEntity(entity=Entity(name="Ketta", aliases=("the Magpie",)), was="Ketta"))
    game.store("The Magpie drops from the rafters and snatches the chalice from Dunstan.")
    assert "## Scene 1: Ketta and Dunstan\n" in game.recap()
    assert "## Scene 1: Dunstan\n" in game.recap("players")

import pytest

from companion.engine.commands import AddNote, NewScene, Remove, SaveEntity, StartSession
from companion.engine.state import Entity
from companion.recap.record import Record
from companion.recap.secrets import Secrets

PUBLIC = "A heron lifts off the mudflats as the ferry noses into the reeds."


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


def test_a_note_that_was_deleted_is_still_secret(game):
    game.do(AddNote(text="The abbot poisoned the cistern."))
    game.do(Remove(what="note", name=str(max(game.state.notes))))
    game.store("Yes, the abbot has poisoned their cistern.")
    assert hidden(game)


def test_marking_someone_secret_later_covers_earlier_sessions(game):
    game.store("Ketta is waiting in the orchard with a lantern.")
    game.do(StartSession())
    assert not hidden(game)
    game.do(SaveEntity(entity=Entity(name="Ketta", secret=True)))
    assert "Ketta" not in game.recap("players", session=1)


def test_titles_and_targets_do_not_give_a_secret_name_away(game):
    game.do(NewScene(title="Vesper's trap"))
    game.store(PUBLIC)
    game.roll("Take a Risk", "Pell", (6, 6), target="Lord Vesper")
    assert "Vesper" in game.recap() and "Vesper" not in game.recap("players")

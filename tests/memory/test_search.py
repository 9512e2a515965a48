import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.commands import AddAlias, AddNote, StartSession
from companion.errors import CompanionError
from companion.ledger import erasure
from companion.memory.search import Search
from tests.memory.game import Game

TALK = [
    "The ferry is moored below a ruined watchtower, and gulls squabble over the nets.",
    "Ketta pours the tea and sits down.",
    "Okay.",
    "Ketta, I swear that we will bring your brother home before the harvest.",
    "A mangy hound crawls out from under the wagon, growling, and bites your ankle.",
    "We promised the smith twelve silver for the horseshoes.",
    "Deep in the cellar you uncover a chest crammed with rubies, emeralds and pearls.",
]


@pytest.fixture
def search(game):
    for text in TALK:
        game.store(text)
    game.do(StartSession())
    game.store("It is raining.")
    return Search(game.ledger)


def texts(hits):
    return [hit.text for hit in hits]


def index_all(search):
    while search.index(3):
        pass


def test_words_are_found_in_any_inflection_before_anything_is_indexed(search):
    [hit, *_] = search.find("promise smith")
    assert (hit.text, hit.session, hit.line) == (TALK[5], 1, 6)


def test_a_question_finds_the_line_and_the_note(game, search):
    game.do(AddNote(text="The party gave Ketta their word."))
    index_all(search)
    assert {TALK[3], "The party gave Ketta their word."} <= set(texts(search.find("what did we promise Ketta?", 3)))


@pytest.mark.parametrize(("query", "line"), [("dog attack", 4), ("treasure of gems", 6)])
def test_meaning_is_found_with_no_word_in_common(search, query, line):
    index_all(search)
    assert texts(search.find(query, 1)) == [TALK[line]]


def test_an_alias_finds_the_name(game, search):
    game.do(AddAlias(name="Ketta", alias="Kit"))
    assert TALK[1] in texts(search.find("Kit"))


def test_nothing_like_it_finds_nothing(search):
    index_all(search)
    assert search.find("quarterly spreadsheet") == search.find("?!") == []


def test_indexing_goes_in_steps_and_follows_erasure_and_correction(game, search):
    assert search.backlog() == len(TALK) + 1
    assert search.index(2) == 2 and search.backlog()
    index_all(search)
    assert search.backlog() == 0
    erasure.erase(game.ledger, [game.ledger.lines.get(5)])
    game.ledger.lines.correct(game.ledger.lines.get(7).but(text="A galleon is sinking in the bay."), entry=0)
    assert TALK[4] not in texts(search.find("hound"))
    index_all(search)
    assert search.backlog() == 0
    assert search.find("a ship goes down")[0].line == 7


def test_without_the_encoder_words_still_find(no_encoder, search):
    assert search.index(10) == 0
    assert texts(search.find("watchtower")) == [TALK[0]]


def test_any_query_is_only_text():
    game = Game()
    game.store("Ketta AND the NEAR miss.")
    search = Search(game.ledger)

    @settings(derandomize=True, max_examples=60, deadline=None)
    @given(st.text(max_size=30) | st.sampled_from(['"', "NEAR(", "text: *", "a AND", "'; drop table lines"]))
    def check(query):
        assert all(hit.text for hit in search.find(query))

    check()
    with pytest.raises(CompanionError, match="500 characters"):
        search.find("a" * 501)


def test_a_promise_is_found_by_the_name_said_near_it(game):
    for text in ["Ketta blocks the door.", "I swear to mend your roof.", *["Okay."] * 30, "I promise to mend it."]:
        game.store(text)
    assert texts(Search(game.ledger).find("what did we promise Ketta?", 1)) == ["I swear to mend your roof."]

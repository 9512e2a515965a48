import pytest

from companion.engine.commands import AddNote, SaveEntity
from companion.engine.state import Entity
from companion.errors import CompanionError
from companion.ledger import erasure
from companion.llm.client import Llm
from companion.llm.prompts import most_tokens
from companion.recap.grounding import unfounded
from companion.recap.recaps import write_prose
from tests.llm.mock_server import MockServer, fails, says

TALK = [
    "You reach the ferry at dusk, and Ketta is mending nets on the jetty.",
    "She wants three silver for the crossing, and warns you about the eels.",
]
PROSE = "At dusk the party reached the ferry, where Ketta asked three silver for the crossing."


def write(game, answer):
    with MockServer(answer) as server:
        write_prose(game.ledger, game.pack, 1, Llm(server.settings()))
    return server.requests


@pytest.fixture
def lines(game):
    return [game.store(text) for text in TALK]


def test_prose_replaces_the_quotations_links_to_its_lines_and_is_written_once(game, lines):
    write(game, says(PROSE))
    for kind in ("world", "players"):
        assert f"{PROSE} ([lines 1–2](#line-1))" in game.recap(kind) and "eels" not in game.recap(kind)
    assert PROSE in game.recap("previously")
    assert write(game, says(PROSE)) == []


def test_no_secret_is_in_any_request(game, lines):
    game.do(AddNote(text="The abbot poisoned the cistern."))
    game.ledger.lines.keep_secret(game.store("The cook is really a duchess in disguise.").id)
    game.store("Meanwhile the abbot has poisoned the cistern, of course.")
    game.store("Lord Vesper watches from the tower, and the long siege grinds on.")
    requests = write(game, says(PROSE))
    sent = str([request.body for request in requests])
    assert "eels" in sent and not any(word in sent for word in ("abbot", "duchess", "Vesper", "siege", "garrison"))


def test_fifty_thousand_tokens_all_arrive_through_a_small_context(game):
    facts = {3: "The abbot hid a sapphire.", 1200: "The miller drowned a basilisk.", 2395: "The duchess sold a harp."}
    with game.ledger.store.writing():
        for at in range(2400):
            game.store(
                facts.get(at, "The road winds on between wet hedges, past ditches and stiles and sleeping cattle.")
            )

    def faithful(request):
        return says(" ".join(fact for fact in facts.values() if fact in request.prompt) or "The road wound on.")

    requests = write(game, faithful)
    sizes = [
        sum(most_tokens(m["content"]) for m in each.body["messages"]) + each.body["max_tokens"] for each in requests
    ]
    assert sum(sizes) > 50_000 and max(sizes) < 4096
    assert all(
        f"{fact} ([lines" in game.recap("players") and fact in game.recap("previously") for fact in facts.values()
    )


@pytest.mark.parametrize(
    ("paragraph", "fault"),
    [
        (PROSE, None),
        ("Dunstan took the party to the ferry at dusk.", "Dunstan"),
        ("At the ferry, Ketta and Grimble were mending nets.", "Grimble"),
        ("Ketta asked for nine silver for the crossing.", "9"),
        ("The party killed Ketta on the jetty by the ferry.", "killed"),
        ("I'm sorry, I can't help with that.", "no retelling"),
        ('"Welcome to my ferry! Will you pay for the crossing?"', "no retelling"),
        ("Certainly! Here is a delicious recipe involving flour and butter.", "off the subject"),
    ],
)
def test_what_the_lines_do_not_bear_out(game, paragraph, fault):
    assert unfounded(paragraph, "\n".join(TALK), game.state) == fault


def test_a_copy_of_the_first_rows_is_no_retelling(game):
    assert unfounded(" ".join(TALK), "\n".join(TALK * 3), game.state) == "no retelling"


def test_a_rejected_paragraph_or_a_dead_server_leaves_the_composed_recap(game, lines):
    composed = game.recap()
    with pytest.raises(CompanionError):
        write(game, fails(500))
    write(game, says("Grimble met the party at the ferry."))
    assert game.recap() == composed


def test_prose_is_dropped_once_what_it_tells_is_secret(game, lines):
    write(game, says(PROSE))
    game.do(SaveEntity(entity=Entity(name="Ketta", secret=True), was="Ketta"))
    assert "Ketta" not in game.recap("players") + game.recap("previously")


def test_later_lines_are_told_after_the_prose(game, lines):
    write(game, says(PROSE))
    game.store("On the far bank, a burnt windmill is still smoking.")
    assert PROSE in game.recap() and "windmill" in game.recap() and "windmill" in game.recap("previously")


def test_a_line_struck_while_the_llm_writes_leaves_no_trace(game, lines):
    def strike_then_answer(_):
        erasure.erase(game.ledger, lines[1:])
        return says(PROSE)

    write(game, strike_then_answer)
    assert game.ledger.recap(1, "prose") is None

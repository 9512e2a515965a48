import pytest

from companion.detection.judge.opinion import Opinion
from companion.detection.judge.scoring import Labelled, Score, read_labelled, score
from companion.errors import CompanionError

CHAT = Labelled(text="word " * 450)
ROWS = [*[CHAT] * 4, CHAT.but(move="Threaten", also=("Sway",)), *[CHAT] * 4, CHAT.but(also=("Brawl",))]


@pytest.mark.parametrize(
    ("cards", "found", "false_cards"),
    [
        ({5: "threaten"}, 1, 0),
        ({3: "Sway"}, 1, 0),
        ({2: "Threaten"}, 0, 1),
        ({6: "Threaten"}, 0, 0),
        ({5: "Brawl"}, 0, 1),
        ({10: "Brawl"}, 0, 0),
    ],
)
def test_where_a_card_counts(cards, found, false_cards):
    scored = score(ROWS, cards)
    assert (scored.moves, scored.found, scored.false_cards) == (1, found, false_cards)


def test_files_add_up():
    opinions = [Opinion(line=1, seconds=seconds, tokens=700) for seconds in (1, 2, 9)]
    assert (score(ROWS, {5: "Threaten"}, opinions) + score(ROWS, {1: "Sway"})).figures() == {
        "moves": 2,
        "recall": 0.5,
        "false_cards_per_hour": 1,
        "llm_lines_per_hour": 3,
        "median_delay_seconds": 2,
        "tokens_per_request": 700,
        "tokens": 2100,
    }
    assert Score().figures()["recall"] is None


def test_reading_labelled_talk(tmp_path):
    file = tmp_path / "talk.jsonl"
    file.write_text('{"speaker": "A", "text": "Hi", "move": null}\r\n\r\n{"text": "Go", "move": "Sway"}', "utf-8-sig")
    assert [row.move for row in read_labelled(file)] == [None, "Sway"]
    file.write_text('{"text": "Hi"}\n{"move": "Sway"}')
    with pytest.raises(CompanionError, match="line 2: text"):
        read_labelled(file)

import json
import socket

from companion.config import Config
from companion.table.host import Host
from tests.llm.mock_server import MockServer, capable, fails, move

PLEA = "Please, Marla, lend us the boat, and I promise we will bring your son back in it."


def detect(companion, tmp_path, lines, *options, config=()):
    (tmp_path / "talk.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in lines))
    return [
        json.loads(row)
        for row in companion(*config, "detect", tmp_path / "talk.jsonl", "--json", *options).splitlines()
    ]


def naming(server, tmp_path):
    (tmp_path / "llm.toml").write_text(f'[llm]\nbase_url = "{server.url}"\nmodel = "mock"')
    return "--config", tmp_path / "llm.toml"


def test_detect_prints_each_kind_of_row_and_stores_nothing(companion, party_file, tmp_path, home):
    lines = [
        "I search the cellar for a hidden door.",
        "No wait, I don't.",
        "Four and a five.",
        "Pass the crisps.",
        "Tag Garrick as frightened.",
        "Note to self, the ferryman was paid off.",
        "Advance the Baron's hunt.",
    ]
    rows = detect(companion, tmp_path, lines, "--party", party_file)
    assert [(row["line"], row["text"]) for row in rows if row["kind"] == "line"] == list(enumerate(lines, 1))
    for wanted in [
        {"kind": "move", "line": 1, "move": "Look Around"},
        {"kind": "withdraw", "line": 2},
        {"kind": "dice", "line": 3, "dice": [4, 5]},
        {"kind": "tag", "line": 5, "target": "Garrick", "tag": "frightened"},
        {"kind": "reminder", "line": 5, "about": "Garrick"},
        {"kind": "note", "line": 6},
        {"kind": "hourglass", "line": 7, "hourglass": "The Baron's hunt"},
    ]:
        assert any(wanted.items() <= row.items() for row in rows), wanted
    assert not home.exists()


def test_detect_waits_for_a_configured_llm(companion, party_file, tmp_path):
    with MockServer(capable({PLEA: move("Threaten", actor="Wren")})) as server:
        rows = detect(companion, tmp_path, [PLEA], "--party", party_file, config=naming(server, tmp_path))
    assert [row["move"] for row in rows if row["kind"] == "move"] == ["Sway", "Threaten"]


def test_a_failing_llm_changes_nothing_and_is_given_up_on(companion, tmp_path):
    lines = [PLEA, "Pass the crisps.", "Nice.", "Go on."] * 10
    with MockServer(fails(500)) as server:
        assert detect(companion, tmp_path, lines, config=naming(server, tmp_path)) == detect(companion, tmp_path, lines)
    assert 0 < len(server.requests) < 10


def test_eval_scores_cards_against_labels(companion, tmp_path):
    rows = [{"text": PLEA, "move": "Sway"}, *[{"text": "Pass the crisps."}] * 4, {"text": "Hm.", "move": "Brawl"}]
    (tmp_path / "talk.jsonl").write_text("\n".join(map(json.dumps, rows)))
    figures = json.loads(companion("eval", tmp_path / "talk.jsonl", "--json"))
    assert (figures["moves"], figures["recall"], figures["false_cards_per_hour"]) == (2, 0.5, 0)


def test_a_file_that_is_no_recording_starts_no_session(companion, tmp_path):
    companion("new", "valley")
    (tmp_path / "talk.mp3").write_bytes(b"nothing of the kind")
    assert "not a recording" in companion("import", "valley", tmp_path / "talk.mp3", fails=True)
    assert "0 sessions" in companion("list")


def test_a_second_play_is_refused_but_typed_commands_get_through(companion, session_file):
    host = Host(Config(), "valley")
    assert "open in another" in companion("play", "valley", fails=True)
    assert "open in another" in companion("import", "valley", session_file, fails=True)
    companion("do", "valley", "note from the terminal")
    assert [note.text for note in host.campaign.state.notes.values()] == ["from the terminal"]
    host.close()


def test_a_taken_port_is_named(companion):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in companion("play", "--port", port, "--no-browser", fails=True)

import json
import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from companion.table.campaign import Campaign
from companion.talk import Utterance


@pytest.fixture
def valley(companion, party_file):
    companion("new", "The Valley", "--party", party_file)
    return lambda *words, **options: companion(words[0], "the valley", *words[1:], **options)


def state(valley):
    return json.loads(valley("export", "--json"))["state"]


def test_typed_commands_reach_the_recap_and_secrets_stay_out_of_the_players(valley):
    for text in ["note Garrick is a spy", "tag garrick frightened", "advance the dam gives way to 2", "end session"]:
        valley("do", text)
    world, players = valley("recap"), valley("recap", "--players")
    assert all(words in world for words in ["Garrick is a spy", "frightened", "The dam gives way"])
    assert not any(words in players for words in ["spy", "dam gives way"])


@pytest.mark.parametrize(
    "text", ["note a secret", "tag Marla calm", "advance The Baron's hunt", "scene", "end session"]
)
def test_undo_reverses_a_command(valley, text):
    valley("do", "scene")
    before = state(valley)
    valley("do", text)
    assert state(valley) != before
    assert valley("do", "undo").startswith("Undone: ")
    assert state(valley) == before


def test_undo_leaves_the_party_alone(valley):
    assert "nothing to undo" in valley("do", "undo", fails=True)
    assert len(state(valley)["characters"]) == 3


def test_a_refused_command_starts_no_session(valley):
    assert "Did you mean" in valley("do", "advance The dam givs wya", fails=True)
    assert "no sessions yet" in valley("recap", fails=True)


def test_a_move_is_played_by_typing(valley):
    assert "Intense" in valley("do", "move threaten as aldric on garrick")
    assert "rolled 5" in valley("do", "roll", "1", "2")
    assert state(valley)["characters"]["aldric"]["tracks"]["xp"] == 1


def test_an_import_is_a_session_that_can_be_searched_and_deleted(valley, session_file):
    assert "32 lines as session 1" in valley("import", session_file)
    assert "session 2" in valley("import", session_file)
    assert "monks raised it" in valley("search", "who built the dam")
    assert "session 1" in valley("recap", "--session", 1)
    valley("delete-session", 1, "--yes")
    assert {line["session"] for line in json.loads(valley("export", "--json"))["lines"]} == {2}
    assert "no session 1" in valley("recap", "--session", 1, fails=True)


def test_a_search_gives_the_number_that_pays_a_note_off(valley):
    valley("do", "note Marla hoards kumquats")
    number = max(map(int, state(valley)["notes"]))
    assert f"kumquats (no. {number}, open)" in valley("search", "kumquats")
    valley("do", f"payoff {number}")
    assert f"kumquats (no. {number}, paid off)" in valley("search", "kumquats")


def test_undo_does_not_reopen_a_deleted_session(valley):
    valley("do", "end session")
    valley("delete-session", 1, "--yes")
    assert "nothing to undo" in valley("do", "undo", fails=True)
    assert state(valley)["session_ended"]


def test_an_export_comes_back_whole(companion, valley, session_file, tmp_path):
    valley("import", session_file)
    valley("do", 'note it\'s "quoted" <b>and</b> Zoë')
    (tmp_path / "all.json").write_text(valley("export", "--json"), encoding="utf-8")
    valley("do", "note later")
    valley("restore", tmp_path / "all.json")
    assert valley("export", "--json") == (tmp_path / "all.json").read_text(encoding="utf-8")
    companion("restore", "copy", tmp_path / "all.json")
    assert json.loads(companion("export", "copy", "--json"))["state"] == state(valley)


def test_a_damaged_campaign_is_restored_from_its_backup(valley, session_file, home):
    valley("import", session_file)
    before = state(valley)
    valley("import", session_file)
    (home / "campaigns/the-valley/campaign.db").write_bytes(b"junk" * 2000)
    assert "companion restore" in valley("recap", fails=True)
    valley("restore")
    assert state(valley) == before


@pytest.mark.parametrize("content", [b"{}", b'{"format": "world-com', b"SQLite format 3\0" + b"x" * 5000, b"[]"])
def test_a_bad_source_restores_nothing(valley, tmp_path, content):
    before = valley("export", "--json")
    (tmp_path / "bad").write_bytes(content)
    assert "bad" in valley("restore", tmp_path / "bad", fails=True)
    assert valley("export", "--json") == before


def test_a_name_cannot_leave_the_data_folder(companion, home, tmp_path):
    companion("new", "../../escape")
    assert [file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*.db")] == [
        "home/campaigns/escape/campaign.db"
    ]
    assert "needs a letter" in companion("new", "../..", fails=True)


def test_campaigns_are_not_overwritten_or_mistaken(companion, valley):
    assert "already" in companion("new", "THE VALLEY", fails=True)
    assert "Did you mean" in companion("recap", "the vally", fails=True)
    assert "Did you mean" in companion("play", "the vally", fails=True)
    assert companion("list") == "The Valley\tfantasy-world\t0 sessions\n"


def test_a_faulty_party_makes_no_campaign(companion, tmp_path):
    (tmp_path / "party.toml").write_text('[[characters]]\nname = "Wren"\nmoves = ["Hogwsh"]')
    assert 'Did you mean "Hogwash"' in companion("new", "x", "--party", tmp_path / "party.toml", fails=True)
    assert companion("list") == ""


def test_a_data_folder_that_cannot_be_written_is_named(companion, home):
    home.write_text("a file, where the folder should be")
    assert str(home) in companion("new", "x", fails=True)


def test_an_empty_transcript_makes_no_session(valley, tmp_path):
    (tmp_path / "talk.txt").write_text("\n")
    assert "has no talk in it" in valley("import", tmp_path / "talk.txt", fails=True)
    assert state(valley)["session"] == 0


def test_an_export_with_a_broken_row_restores_nothing(valley, tmp_path):
    document = json.loads(valley("export"))
    document["entries"][0]["at"] = None
    (tmp_path / "all.json").write_text(json.dumps(document))
    assert "not a whole export" in valley("restore", tmp_path / "all.json", fails=True)


def test_prep_before_an_import_joins_its_session(valley, session_file):
    valley("do", "note Marla hoards kumquats")
    assert "prep for session 1" in valley("recap", "--prep")
    assert "as session 1" in valley("import", session_file)
    assert "kumquats" in valley("recap") and "prep for session 2" in valley("recap", "--prep")
    valley("restore")
    assert json.loads(valley("export"))["lines"] == [] and "kumquats" in valley("recap")


def test_an_import_does_not_join_a_session_that_was_played_by_typing(valley, session_file):
    valley("do", "move threaten as aldric on garrick")
    valley("do", "roll 1 2")
    assert "as session 2" in valley("import", session_file)


def test_previously_is_of_the_last_session_played(valley, session_file, monkeypatch):
    valley("import", session_file)
    for text in ["start session", "end session", "start session"]:
        valley("do", text)
    with closing(Campaign.open("the valley")) as campaign:
        campaign.ledger.lines.add(Utterance(text="A wyvern lands on the mill and screams at the moon."), 3)
    assert "counting the cracks" in valley("recap", "--previously")
    assert "wyvern" in valley("recap", "--previously", "--session", 3)
    next_week = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: next_week)
    valley("do", "note Marla hoards kumquats")
    assert "wyvern" in valley("recap", "--previously")


def test_asking_for_the_players_recap_never_gives_the_prep(valley):
    valley("do", "note Garrick is a spy")
    assert "secrets" in valley("recap", "--players", "--prep", fails=True)


def test_ending_a_session_twice_says_so_and_leaves_one_thing_to_undo(valley):
    valley("do", "end session")
    assert "already ended" in valley("do", "end session")
    assert "Session 1 ended" in valley("do", "undo")


def test_prep_goes_on_after_the_latest_session_is_deleted(valley, session_file):
    valley("import", session_file)
    valley("do", "start session")
    valley("delete-session", 2, "--yes")
    assert valley("do", "end session") == "Session 2 has already ended.\n"
    valley("do", "note Marla hoards kumquats")
    sheet = valley("recap", "--prep")
    assert "prep for session 3" in sheet and "kumquats" in sheet


def test_a_session_that_is_not_there_is_refused_before_asking(valley):
    valley("do", "scene")
    assert "no session 9" in valley("delete-session", 9, fails=True)
    assert "Aborted" in valley("delete-session", 1, fails=True)
    assert "session 1" in valley("recap")


def test_a_restore_brings_the_recap_files_into_line(valley, home):
    for text in ["scene", "end session", "start session", "note Marla hoards kumquats", "end session"]:
        valley("do", text)
    valley("restore")
    files = sorted(file.name for file in home.glob("campaigns/the-valley/recaps/*"))
    assert files == ["session-1-players.md", "session-1-world.md"]


def test_a_file_in_the_wrong_place_is_named_as_such(companion, valley, party_file, session_file):
    assert "name comes first" in companion("import", session_file, "the valley", fails=True)
    assert "name comes first" in companion("new", party_file, fails=True)
    assert "`companion import`" in valley("restore", session_file, fails=True)


def test_ctrl_c_during_an_import_says_how_to_go_on(valley, session_file, monkeypatch):
    monkeypatch.setattr("companion.table.table.Table.hear", Mock(side_effect=KeyboardInterrupt))
    assert "same command" in valley("import", session_file, fails=True)


def test_help_lists_the_typed_commands(valley):
    assert {"undo", "tag NAME TAG", "heal NAME [BOX]"} <= set(valley("do", "help").splitlines())

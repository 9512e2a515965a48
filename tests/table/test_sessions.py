import time
from datetime import datetime

import pytest

from companion.config import Config
from companion.errors import CompanionError
from companion.table.campaign import Campaign
from companion.table.parties import example_party
from companion.table.replay import Replay
from companion.talk import Line, Utterance


@pytest.mark.parametrize(("hours", "session"), [(5.9, 1), (6.1, 2)])
def test_a_long_gap_starts_a_new_session(host, monkeypatch, hours, session):
    host.hear(Utterance(text="Goodnight."))
    later = time.time() + hours * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    host.hear(Utterance(text="Where were we?"))
    assert host.campaign.state.session == session


def test_talk_after_the_end_starts_the_next_session_with_a_backup(host, home):
    host.hear(Utterance(text="Goodnight."))
    host.decisions.type("end session")
    host.hear(Utterance(text="Where were we?"))
    assert host.campaign.state.session == 2
    assert len(list(home.glob("campaigns/valley/backups/*before-session.db"))) == 2


def test_a_strike_leaves_no_trace_in_any_file(host, home, monkeypatch):
    host.hear(Utterance(text="This much may stay."))
    later = time.time() + 200
    monkeypatch.setattr(time, "time", lambda: later)
    host.hear(Utterance(text="Note to self, Marla hid the zanzibar letters."))
    host.hear(Utterance(text="I grab Garrick and tell him to give up the zanzibar key or I break his arm."))
    host.decisions.accept(host.table.cards_up()[0].id)
    host.decisions.accept(host.decisions.move_from_line(3).id)
    host.decisions.correct_line(2, "Note to self, Marla hid the zanzibar papers.", None, True)
    host.decisions.type("end session")
    host.campaign.ledger.store.copy_to(home / "campaigns/valley/backups/0-before-restore.db")

    def traces():
        return {file.name for file in home.rglob("*") if file.is_file() and b"zanzibar" in file.read_bytes()}

    assert len(traces()) >= 3
    assert host.decisions.strike() == 2
    assert traces() == set()
    assert "zanzibar" not in host.campaign.state.model_dump_json()
    assert [line.text for line in host.campaign.ledger.lines.of_session(1)] == ["This much may stay."]


def test_lines_wait_out_a_full_disk(host):
    host.hear(Utterance(text="Before."))
    database = host.campaign.ledger.store.db
    database.execute("pragma max_page_count = 1")
    texts = [f"Line {number}. " + "So it goes. " * 500 for number in range(4)]
    for text in texts:
        host._heard(Utterance(text=text))
    assert ["disk is full" in notice.text for notice in host.notices] == [True]
    database.execute("pragma max_page_count = 1000000")
    host._heard(Utterance(text="After."))
    assert [line.text for line in host.campaign.ledger.lines.of_session(1)] == ["Before.", *texts, "After."]


def interrupt(happening):
    if isinstance(happening, Line) and happening.id == 10:
        raise KeyboardInterrupt


def test_an_import_goes_on_from_where_it_was_cut(session_file):
    campaign = Campaign.create("valley", example_party())
    with pytest.raises(KeyboardInterrupt):
        Replay(campaign, Config(), session_file, print).store(interrupt)
    assert Replay(campaign, Config(), session_file, print).store() == 1
    stored = [f"{line.speaker}: {line.text}" for line in campaign.ledger.lines.of_session(1)]
    assert stored == session_file.read_text(encoding="utf-8").splitlines()
    assert campaign.state.hourglasses["thebaronshunt"].position == 0, "proposals wait for review"


def test_a_strike_spares_a_session_that_was_just_imported(session_file):
    campaign = Campaign.create("valley", example_party())
    Replay(campaign, Config(), session_file, print).store()
    assert campaign.strike(120) == []
    campaign.start_session()
    said = campaign.ledger.lines.add(Utterance(text="My boss is a fool."), 2)
    assert campaign.strike(120) == [said]


def test_speech_at_the_end_of_a_session_starts_no_other_until_the_world_resumes(host):
    host._heard(Utterance(text="Goodnight."))
    host.decisions.type("end session")
    host._heard(Utterance(text="Who has my coat?"))
    assert (host.listening.paused, host.campaign.state.session) == (True, 1)
    host.listening.pause(False)
    host._heard(Utterance(text="Where were we?"))
    assert (host.listening.paused, host.campaign.state.session) == (False, 2)


def test_files_that_cannot_be_written_are_named(host, home):
    host.hear(Utterance(text="Goodnight."))
    (home / "campaigns/valley/recaps").touch()
    with pytest.raises(CompanionError, match=r"Could not update .*session-1-world\.md"):
        host.decisions.type("end session")
    (home / "config.draft").mkdir()
    with pytest.raises(CompanionError, match="Could not update the configuration file"):
        host.configure("detection", {"learn": False})
    assert host.config.detection.learn


def test_a_line_made_secret_after_the_session_leaves_the_players_file(host, home):
    words = "You find the zanzibar letters under the floor of the toll house, and Marla begs you to burn them."
    host.hear(Utterance(text=words, speaker="World"))
    host.decisions.type("end session")
    file = home / "campaigns/valley/recaps/session-1-players.md"
    assert "zanzibar" in file.read_text(encoding="utf-8")
    host.decisions.correct_line(1, words, "World", True)
    assert "zanzibar" not in file.read_text(encoding="utf-8")


def test_prep_just_before_play_does_not_reopen_last_weeks_session(host, monkeypatch):
    host.hear(Utterance(text="Goodnight."))
    next_week = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: next_week)
    host.decisions.type("note Marla hoards kumquats")
    host.hear(Utterance(text="Where were we?"))
    assert host.campaign.state.session == 2


def test_a_session_is_dated_by_its_talk_and_not_by_its_prep(host, monkeypatch):
    host.decisions.type("note Marla hoards kumquats")
    monkeypatch.setattr(time, "time", lambda: datetime(2099, 3, 4, 19).timestamp())
    host.hear(Utterance(text="Where were we?"))
    assert "4 March 2099" in host.campaign.write_recaps(1)[0].read_text(encoding="utf-8")


def test_live_talk_stays_out_of_an_import_that_was_cut_short(host, session_file):
    with pytest.raises(KeyboardInterrupt):
        Replay(host.campaign, Config(), session_file, print).store(interrupt)
    host.hear(Utterance(text="Where were we?"))
    assert [len(host.campaign.ledger.lines.of_session(number)) for number in (1, 2)] == [10, 1]


def test_a_file_that_was_imported_before_is_pointed_out(session_file):
    campaign, notices = Campaign.create("valley", example_party()), []
    replay = Replay(campaign, Config(), session_file, notices.append)
    replay.store()
    campaign.delete_session(1)
    replay.store()
    assert notices == []
    replay.store()
    assert [notice.startswith("Session 2 came from the same file") for notice in notices] == [True]

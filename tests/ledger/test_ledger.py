import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.engine.commands import AddNote, AddTag, EndSession
from companion.errors import CompanionError
from companion.ledger import backups, erasure, journal, schema, shelf
from companion.table.campaign import Campaign
from companion.table.parties import example_party
from companion.talk import Utterance


@pytest.fixture
def campaign():
    with closing(Campaign.create("valley", example_party())) as made:
        yield made


def test_the_state_is_the_same_with_or_without_its_snapshot(campaign):
    for session in range(3):
        campaign.start_session()
        campaign.do(AddNote(text=f"Note {session}"))
        campaign.do(AddTag(target="Marla", tag=f"tag {session}"))
        campaign.undo()
    state = campaign.state
    assert Campaign.open("valley").state == state
    campaign.ledger.store.execute('update snapshots set state = \'{"of": "another shape"}\'')
    assert Campaign.open("valley").state == state
    assert [note.text for note in campaign.ledger.journal.state_after(1).notes.values()][-1] == "Note 0"


def test_old_snapshots_give_the_same_past_and_keep_no_erased_words(campaign, monkeypatch):
    monkeypatch.setattr(journal, "SESSIONS_BETWEEN_SNAPSHOTS", 2)
    ledger, past = campaign.ledger, {}
    for session in range(1, 6):
        campaign.start_session()
        line = ledger.lines.add(Utterance(text=f"Whisper {session}"), session)
        campaign.do(AddNote(text=line.text, line=line.id))
        campaign.do_unasked(EndSession())
        past[session] = campaign.state
    assert ledger.store.value("select count(*) from snapshots") == 3
    assert {session: ledger.journal.state_after(session) for session in past} == past
    erasure.erase(ledger, ledger.lines.of_session(3))
    assert b"Whisper 3" not in ledger.store.path.read_bytes()
    assert [note.text for note in ledger.journal.state_after(4).notes.values()][-2:] == ["Whisper 2", "Whisper 4"]


def test_a_campaign_is_found_while_another_process_closes_it(campaign, monkeypatch):
    listing = Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda folder: [*listing(folder), folder / "just-gone.db-wal"])
    assert shelf.find("valley") == campaign.ledger.store.path


def test_a_failed_transaction_leaves_the_state_as_it_was(campaign):
    before = campaign.state
    with pytest.raises(ZeroDivisionError), campaign.ledger.store.writing():
        campaign.do(AddNote(text="Never"))
        raise ZeroDivisionError
    assert campaign.state == before


def test_two_writers_build_on_each_other(campaign):
    other = Campaign.open("valley")
    for number, writer in enumerate([campaign, other, campaign, other]):
        writer.do(AddNote(text=str(number)))
    assert [note.text for note in campaign.state.notes.values()][-4:] == ["0", "1", "2", "3"]


@pytest.mark.parametrize("query", ['"', "a OR", "NEAR(", "x'; drop table lines; --", "*", "\0"])
def test_search_words_are_only_words(campaign, query):
    campaign.ledger.lines.add(Utterance(text="We promised boats."), 1)
    assert campaign.ledger.lines.matching([query], 5) == []
    assert len(campaign.ledger.lines.matching([query, "promise"], 5)) == 1


def test_a_file_from_a_newer_release_is_left_untouched(campaign):
    campaign.ledger.store.insert("_sqlite_migrations", {"migration_set": "campaign", "name": "later", "applied_at": ""})
    campaign.close()
    before = shelf.find("valley").read_bytes()
    with pytest.raises(CompanionError, match="newer release"):
        Campaign.open("valley")
    assert shelf.find("valley").read_bytes() == before


def test_a_migration_is_preceded_by_a_backup(campaign, monkeypatch):
    monkeypatch.setattr(schema.migrations, "_migrations", list(schema.migrations._migrations))
    schema.migrations(name="later")(lambda db: db.execute("create table later (x)"))
    assert Campaign.open("valley").ledger.store.db.table("later").exists()
    (backup,) = backups.of_campaign(shelf.find("valley"), "before-update")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("select name from sqlite_master where name in ('later', 'lines')").fetchall() == [("lines",)]


def test_a_read_only_file_is_named_as_such(campaign):
    campaign.ledger.store.db.execute("pragma query_only = on")
    with pytest.raises(CompanionError, match="read-only"):
        campaign.do(AddNote(text="Never"))


def test_only_the_latest_backups_are_kept(campaign):
    for _ in range(backups.KEPT + 2):
        campaign.start_session()
    assert len(backups.of_campaign(shelf.find("valley"))) == backups.KEPT

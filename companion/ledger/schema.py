"""The tables of a campaign file. A released migration is never edited: add another."""

from sqlite_utils import Database, Migrations

migrations = Migrations("campaign")


@migrations()
def first_tables(db: Database) -> None:
    for statement in [
        "create table settings (key text primary key, value text not null)",
        """create table sessions (
            number integer primary key, started_at real not null, source text, deleted integer not null default 0
        )""",
        # Ids of lines and cards are quoted elsewhere, so they must not come round again after an erasure.
        """create table lines (
            id integer primary key autoincrement, session integer not null, at real not null, text text not null,
            speaker text, start real, [end] real, secret integer not null
        )""",
        "create index lines_by_session on lines (session)",
        """create table entries (
            id integer primary key, session integer not null, at real not null, line integer not null,
            events text not null, label text not null, undoable integer not null, undoes integer,
            card integer, verdict text
        )""",
        "create index entries_by_session on entries (session)",
        "create index entries_by_undoes on entries (undoes) where undoes is not null",
        "create index entries_by_card on entries (card) where card is not null",
        """create table cards (
            id integer primary key autoincrement, session integer not null, line integer not null,
            kind text not null, body text not null
        )""",
        "create index cards_by_session on cards (session)",
        """create table corrections (
            entry integer not null, line integer not null, text text not null, speaker text, secret integer not null
        )""",
        """create table recaps (
            session integer not null, kind text not null, body text not null, primary key (session, kind)
        )""",
        "create table passages (first_line integer primary key, last_line integer not null, vector blob not null)",
        "create table snapshots (entry integer primary key, state text not null)",
        """create view standing_entries as select * from entries
            where undoes is null and not exists (select 1 from entries as undo where undo.undoes = entries.id)""",
    ]:
        db.execute(statement)
    db.table("lines").enable_fts(["text"], create_triggers=True, tokenize="porter unicode61 remove_diacritics 2")

"""A whole campaign as one JSON document, and back."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.files import MEGABYTE, read_text
from companion.ledger.ledger import Ledger
from companion.ledger.schema import migrations
from companion.ledger.store import Store

FORMAT = "world-companion"
MAX_EXPORT_BYTES = 1000 * MEGABYTE
ROWS_AT_ONCE = 5000
ROUNDS_REALS = sqlite3.sqlite_version_info < (3, 54)
"""Older versions may round a real to 15 digits in JSON."""
# Each table, with its column that holds JSON. Snapshots and search indexes are made again from these.
TABLES = {
    "settings": "value",
    "sessions": None,
    "lines": None,
    "entries": "events",
    "cards": "body",
    "corrections": None,
    "recaps": None,
}


def export(ledger: Ledger) -> Iterator[bytes]:
    """The document in pieces of UTF-8, as of one moment, so that a long campaign is never held in memory."""
    store = ledger.store
    with store.guarded(), store.db.atomic():
        head = {
            "format": FORMAT,
            "migrations": [each.name for each in migrations.applied(store.db)],
            "name": ledger.name,
        }
        yield f'{json.dumps(head)[:-1]},\n"state": {ledger.journal.state.model_dump_json(by_alias=True)}'.encode()
        for table in TABLES:
            yield f',\n"{table}": ['.encode()
            for number, rows in enumerate(_rows(store, table)):
                yield b",\n" if number else b"\n"
                yield rows
            yield b"\n]"
        yield b"}\n"


def _rows(store: Store, table: str) -> Iterator[bytes]:
    """Many rows at a time, joined by SQLite, which keeps a subquery's order for `group_concat`."""
    pairs = ", ".join(
        f"'{name}', json([{name}])" if name == TABLES[table] else f"'{name}', {_exact(name)}"
        for name in store.db.table(table).columns_dict
    )
    order, after = ("key", "") if table == "settings" else ("rowid", 0)
    some = f"select {order} as place, json_object({pairs}) as row from {table} where place > ? order by place limit ?"
    joined = f"select max(place), cast(group_concat(row, ',\n') as blob) from ({some})"
    while True:
        after, rows = store.db.execute(joined, (after, ROWS_AT_ONCE)).fetchone()
        if rows is None:
            return
        yield rows


def _exact(column: str) -> str:
    """A line is known by its exact time. Writing out all of its digits doubles the work, so only do it if need be."""
    return f"json(printf('%!.20e', [{column}]))" if column == "at" and ROUNDS_REALS else f"[{column}]"


def rebuild(source: Path, target: Path) -> None:
    """Make a campaign file from an export, in the tables of the release that wrote it."""
    try:
        document = json.loads(read_text(source, MAX_EXPORT_BYTES))
        with closing(Store(target)) as store:
            _fill(store, document, source)
    except json.JSONDecodeError as error:
        raise CompanionError(
            f"{source} is not a whole export of a campaign, nor a backup: it cannot be read from line {error.lineno}. "
            "A transcript is for `companion import`."
        ) from error
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, sqlite3.Error) as error:
        raise CompanionError(f"{source} is not a whole export of a campaign ({error!r}).") from error


def _fill(store: Store, document: dict[str, Any], source: Path) -> None:
    known, applied = [each.name for each in migrations.pending(store.db)], document["migrations"]
    if set(applied) - set(known):
        raise CompanionError(f"{source} was exported by a newer release. Update World Companion to restore it.")
    store.db.enable_wal()
    migrations.apply(store.db, stop_before=set(known) - set(applied))
    with store.writing():
        for table, json_column in TABLES.items():
            columns = store.db.table(table).columns_dict
            for row in document[table]:
                store.insert(
                    table,
                    {
                        name: json.dumps(row[name], ensure_ascii=False) if name == json_column else row[name]
                        for name in columns
                    },
                )

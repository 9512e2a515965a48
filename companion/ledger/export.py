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


def export(ledger: Ledger) -> Iterator[str]:
    """The document in pieces, as of one moment, so that a long campaign is never held in memory."""
    store = ledger.store
    with store.guarded(), store.db.atomic():
        head = {
            "format": FORMAT,
            "migrations": [each.name for each in migrations.applied(store.db)],
            "name": ledger.name,
        }
        yield f'{json.dumps(head)[:-1]},\n"state": {ledger.journal.state.model_dump_json(by_alias=True)}'
        for table, json_column in TABLES.items():
            pairs = (
                f"'{name}', json([{name}])" if name == json_column else f"'{name}', {_exact(name)}"
                for name in store.db.table(table).columns_dict
            )
            order = "key" if table == "settings" else "rowid"
            cursor = store.db.execute(f"select json_object({', '.join(pairs)}) from {table} order by {order}")
            yield f',\n"{table}": ['
            separator = "\n"
            while rows := cursor.fetchmany(ROWS_AT_ONCE):
                yield separator + ",\n".join([row[0] for row in rows])
                separator = ",\n"
            yield "\n]"
        yield "}\n"


def _exact(column: str) -> str:
    """SQLite's JSON rounds a real to 15 digits, and a line is known by its exact time."""
    return f"json(printf('%!.20e', [{column}]))" if column == "at" else f"[{column}]"


def rebuild(source: Path, target: Path) -> None:
    """Make a campaign file from an export, in the tables of the release that wrote it."""
    try:
        document = json.loads(read_text(source, MAX_EXPORT_BYTES))
        with closing(Store(target)) as store:
            _fill(store, document, source)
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

"""One SQLite connection, shared between threads, whose faults come out as plain messages."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from companion.errors import CompanionError
from companion.ledger.schema import migrations

Row = dict[str, Any]

WAIT_FOR_WRITER_S = 15
FIXES = {
    "SQLITE_FULL": "The disk is full. Free some space; what was stored before is safe.",
    "SQLITE_IOERR": "The disk refused, and may be full. What was stored before is safe.",
    "SQLITE_READONLY": "It is read-only. Make the file and its folder writable, or set COMPANION_HOME.",
    "SQLITE_CANTOPEN": "Its folder is missing or read-only. Make it writable, or set COMPANION_HOME.",
    "SQLITE_BUSY": "Another program is writing to it. Close that program.",
    "SQLITE_NOTADB": "It is not a campaign file, or is damaged. `companion restore` brings back a backup.",
    "SQLITE_CORRUPT": "It is damaged. `companion restore` brings back a backup.",
}


class Store:
    def __init__(self, path: Path | None) -> None:
        """With no path, the campaign lives in memory."""
        self.path = path
        self.lock = threading.RLock()
        with self.guarded():
            connection = sqlite3.connect(path or ":memory:", timeout=WAIT_FOR_WRITER_S, check_same_thread=False)
            self.db = Database(connection, execute_plugins=False)

    def is_outdated(self) -> bool:
        """Whether migrations are due. A file from a newer release is refused before anything is written to it."""
        with self.guarded():
            known = {migration.name for migration in migrations.pending(Database(memory=True, execute_plugins=False))}
            applied = {migration.name for migration in migrations.applied(self.db)}
        if applied - known:
            raise CompanionError(f"{self.path} was saved by a newer release. Update World Companion to open it.")
        return applied != known

    def migrate(self) -> None:
        with self.guarded():
            self.db.enable_wal()
            migrations.apply(self.db)

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        with self.guarded():
            return list(self.db.query(sql, parameters))

    def column(self, sql: str, *parameters: object) -> list[Any]:
        with self.guarded():
            return [row[0] for row in self.db.execute(sql, parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        return next(iter(self.column(sql, *parameters)), None)

    def execute(self, sql: str, *parameters: object) -> None:
        with self.writing():
            self.db.execute(sql, parameters)

    def insert(self, table: str, row: Row) -> int:
        """Store a row, over any with the same key. Returns its rowid."""
        columns, marks = ", ".join(f"[{name}]" for name in row), ", ".join("?" * len(row))
        with self.writing():
            cursor = self.db.execute(f"insert or replace into {table} ({columns}) values ({marks})", [*row.values()])
            return cursor.lastrowid or 0

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing. Other processes are shut out from the start, so what is read inside stays true."""
        with self.guarded():
            if self.db.conn.in_transaction:
                with self.db.atomic():
                    yield
            else:
                with self.db.conn:
                    self.db.execute("begin immediate")
                    yield

    def copy_to(self, target: Path) -> None:
        with self.guarded(), closing(sqlite3.connect(target, timeout=WAIT_FOR_WRITER_S)) as copy:
            self.db.conn.backup(copy)

    def scrub(self) -> None:
        """Deleted text lingers in the search index, in free pages and in the write-ahead log. Clear all three."""
        with self.guarded():
            self.db.table("lines").rebuild_fts()
            self.db.vacuum()
            self.db.execute("pragma wal_checkpoint(truncate)")

    def close(self) -> None:
        with self.lock:
            self.db.close()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        with self.lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                fix = FIXES.get("_".join(getattr(error, "sqlite_errorname", "").split("_")[:2]))
                if fix is None:
                    raise
                raise CompanionError(f"Cannot use {self.path}. {fix}") from error

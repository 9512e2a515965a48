"""Striking lines from the record: the one way in which a ledger shrinks."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain

from companion.engine.events import without_lines
from companion.ledger import backups
from companion.ledger.journal import EVENTS
from companion.ledger.ledger import Ledger
from companion.ledger.store import Store
from companion.ledger.transcript import IN_LIST, Transcript
from companion.talk import Line


def erase(ledger: Ledger, lines: Sequence[Line]) -> None:
    """Remove the lines, and whatever quotes them, from the campaign and its backups."""
    with ledger.store.lock:
        _erase_from(ledger.store, lines)
        ledger.journal.forget()
    for backup in _backups(ledger):
        _erase_from(backup, lines)


def overwrite_setting(ledger: Ledger, key: str, value: object) -> None:
    """Change a setting so that no trace of the old value stays, in the campaign or its backups."""
    for store in chain([ledger.store], _backups(ledger)):
        store.execute("update settings set value = ? where key = ?", json.dumps(value), key)
        store.scrub()


def delete_session(ledger: Ledger, number: int) -> None:
    """The session's talk and recaps go. What it changed on sheets and Hourglasses stays, as later play rests on it."""
    ledger.session(number)
    with ledger.store.writing():
        ledger.store.execute("update sessions set deleted = 1 where number = ?", number)
        ledger.store.execute("delete from recaps where session = ?", number)
        # Undoing its end would reopen it, and what was said next would be in no recap.
        ledger.store.execute("update entries set undoable = 0 where session = ?", number)
    erase(ledger, ledger.lines.of_session(number))


def _backups(ledger: Ledger) -> Iterator[Store]:
    for path in backups.of_campaign(ledger.store.path) if ledger.store.path else []:
        with closing(Store(path)) as backup:
            yield backup


def _erase_from(store: Store, lines: Sequence[Line]) -> None:
    # After a restore, a backup can hold other lines under the same ids. The time tells them apart.
    said_at = {line.id: line.at for line in lines}
    held = [line for line in Transcript(store).with_ids(said_at) if line.at == said_at[line.id]]
    if not held:
        return
    ids = {line.id for line in held}
    listed = json.dumps(list(ids))
    with store.writing():
        for row in store.rows("select id, events from entries where line >= ?", min(ids)):
            events = EVENTS.validate_json(row["events"])
            if (blanked := tuple(without_lines(events, ids))) != events:
                store.execute(
                    "update entries set events = ? where id = ?", EVENTS.dump_json(blanked).decode(), row["id"]
                )
        store.execute(f"delete from recaps where session in (select session from lines where id {IN_LIST})", listed)
        # A later reminder may quote a note that came from these lines.
        quotes = f"kind = 'reminder' and json_extract(body, '$.source_line') {IN_LIST}"
        store.execute(f"delete from cards where line {IN_LIST} or ({quotes})", listed, listed)
        store.execute(f"delete from corrections where line {IN_LIST}", listed)
        store.execute("delete from snapshots where entry in (select id from entries where line >= ?)", min(ids))
        store.execute(f"delete from lines where id {IN_LIST}", listed)
        Transcript(store).drop_passages(min(ids), max(ids))
    store.scrub()

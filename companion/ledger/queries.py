"""Read-only questions that reminders and search put to a campaign file."""

import json
from typing import Any

from companion.ledger.store import Store
from companion.talk import Line


def closed_reminders(store: Store) -> list[str]:
    """The bodies of the reminders that the World has closed, in any session."""
    return store.column(
        """select body from standing_entries as entry join cards on cards.id = entry.card
        where entry.card is not null and verdict = 'closed' and kind = 'reminder'"""
    )


def lines_from(store: Store, first: int, last: int, count: int) -> list[Line]:
    """The latest `count` lines of a range, oldest first."""
    rows = store.rows("select * from lines where id between ? and ? order by id desc limit ?", first, last, count)
    return [Line(**row) for row in reversed(rows)]


def ids_matching(store: Store, groups: list[list[str]], limit: int) -> list[int]:
    """The latest lines that hold a word of every group, in any inflection. The words are letters and digits only."""
    query = " AND ".join("(" + " OR ".join(f'"{word}"' for word in group) + ")" for group in groups)
    return store.column("select rowid from lines_fts where lines_fts match ? order by rowid desc limit ?", query, limit)


def passages_version(store: Store) -> str:
    """Changes when passages are added or dropped."""
    return str(store.value("select count(*) || ' ' || total(last_line) from passages"))


def passage_columns(store: Store) -> tuple[str, str, bytes]:
    """Every passage at once, as its first lines, its last lines and its vectors. Row by row takes ten times as long."""
    with store.guarded():
        firsts, lasts, vectors = store.db.execute(
            "select group_concat(first_line), group_concat(last_line), group_concat(hex(vector), '') from passages"
        ).fetchone()
    return firsts or "", lasts or "", bytes.fromhex(vectors or "")


def count_lines(store: Store, first: int, last: int) -> int:
    return int(store.value("select count(*) from lines where id between ? and ?", first, last))


def proposed(store: Store, do: str, session: int) -> list[tuple[int, dict[str, Any]]]:
    """The line and command of each card of a kind that was put up in a session, or dismissed in any."""
    rows = store.rows(
        """select line, json_extract(body, '$.proposal.command') as command from cards
        where id in (
            select id from cards where session = ?
            union select card from standing_entries where card is not null and verdict = 'dismissed'
        ) and kind = 'proposal' and json_extract(body, '$.proposal.command.do') = ?""",
        session,
        do,
    )
    return [(row["line"], json.loads(row["command"])) for row in rows]

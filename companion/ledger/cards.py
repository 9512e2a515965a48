"""What was put before the World, and what they said to it."""

from typing import Literal, NamedTuple

from companion.ledger.store import Store

Kind = Literal["proposal", "reminder"]

VERDICT = "(select verdict from standing_entries where card = cards.id order by id desc limit 1)"
WORDS = "json_extract(cards.body, '$.proposal.command.words')"
"""What a move card quotes: its line, and any before it that are of the same breath."""


class StoredCard(NamedTuple):
    id: int
    session: int
    line: int
    body: str
    """JSON, whose shape is the live loop's business."""
    verdict: str | None
    """Kept in the journal, so that undo takes it back."""


class Cards:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, kind: Kind, session: int, line: int, body: str) -> int:
        return self._store.insert("cards", {"kind": kind, "session": session, "line": line, "body": body})

    def rewrite(self, card_id: int, body: str) -> None:
        self._store.execute("update cards set body = ? where id = ?", body, card_id)

    def get(self, kind: Kind, card_id: int) -> StoredCard | None:
        return next(iter(self._cards("kind = ? and id = ?", kind, card_id)), None)

    def latest(self, kind: Kind, session: int, count: int = -1) -> list[StoredCard]:
        """Oldest first; all of the session's when no count is given."""
        return self._cards("kind = ? and session = ? order by id desc limit ?", kind, session, count)[::-1]

    def undecided(self, status: str, count: int) -> list[StoredCard]:
        """The latest proposals of any session with that status and no verdict, oldest first."""
        where = "kind = 'proposal' and json_extract(body, '$.status') = ? and verdict is null"
        return self._cards(f"{where} order by id desc limit ?", status, count)[::-1]

    def judged(self, after_entry: int, count: int) -> list[tuple[str, str, str]]:
        """The latest move cards with a verdict, as (the words it was read from, the move proposed, the verdict)."""
        rows = self._store.rows(
            f"""select iif(length({WORDS}) > length(text), {WORDS}, text) as text,
            json_extract(body, '$.proposal.command.move') as move, verdict
            from standing_entries as entry
            join cards on cards.id = entry.card join lines on lines.id = cards.line
            where entry.card is not null and entry.id > ? and move is not null order by entry.id desc limit ?""",
            after_entry,
            count,
        )
        return [(row["text"], row["move"], row["verdict"]) for row in reversed(rows)]

    def _cards(self, where: str, *parameters: object) -> list[StoredCard]:
        sql = f"select id, session, line, body, {VERDICT} as verdict from cards where {where}"
        return [StoredCard(**row) for row in self._store.rows(sql, *parameters)]

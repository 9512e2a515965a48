"""The lines of a campaign, and the indexes that find them."""

import json
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.errors import CompanionError
from companion.ledger.store import Store
from companion.talk import Line, Utterance

IN_LIST = "in (select value from json_each(?))"


class Passage(NamedTuple):
    """The meaning of a run of lines. Erasing or correcting any of them drops it."""

    first_line: int
    last_line: int
    vector: bytes


class Transcript:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, said: Utterance, session: int) -> Line:
        row = {**said.model_dump(include=set(Utterance.model_fields)), "session": session, "at": time.time()}
        return Line(id=self._store.insert("lines", {**row, "secret": False}), new_voice=said.new_voice, **row)

    def get(self, line_id: int) -> Line:
        for line in self.with_ids([line_id]):
            return line
        raise CompanionError("That line is no longer in the record.")

    def with_ids(self, line_ids: Iterable[int]) -> list[Line]:
        return self._lines(f"id {IN_LIST} order by id", json.dumps(list(line_ids)))

    def between(self, first_line: int, last_line: int) -> list[Line]:
        return self._lines("id between ? and ? order by id", first_line, last_line)

    def of_session(self, session: int) -> list[Line]:
        return self._lines("session = ? order by id", session)

    def latest(self, session: int, count: int) -> list[Line]:
        return self._lines("session = ? order by id desc limit ?", session, count)[::-1]

    def last_id(self) -> int:
        return int(self._store.value("select max(id) from lines") or 0)

    def matching(self, any_of: Sequence[str], limit: int) -> list[Line]:
        """Lines holding any of these words or phrases, in any inflection, best first."""
        if not any_of:
            return []
        query = " OR ".join('"' + phrase.replace('"', '""').replace("\0", " ") + '"' for phrase in any_of)
        best = "select rowid, rank from lines_fts where lines_fts match ? order by rank limit ?"
        rows = self._store.rows(
            f"select lines.* from ({best}) as best join lines on id = best.rowid order by rank", query, limit
        )
        return [Line(**row) for row in rows]

    def keep_secret(self, line_id: int) -> None:
        self._store.execute("update lines set secret = 1 where id = ?", line_id)

    def correct(self, line: Line, entry: int) -> None:
        """Rewrite a line, keeping what it was so that undoing `entry` can put it back."""
        keep = "insert into corrections select ?, id, text, speaker, secret from lines where id = ?"
        with self._store.writing():
            self._store.execute(keep, entry, line.id)
            self._rewrite(line.id, line.text, line.speaker, line.secret)

    def take_back(self, entry: int) -> None:
        for old in self._store.rows("select * from corrections where entry = ?", entry):
            self._rewrite(old["line"], old["text"], old["speaker"], old["secret"])

    def passages(self, after_line: int = 0) -> list[Passage]:
        rows = self._store.rows("select * from passages where first_line > ? order by first_line", after_line)
        return [Passage(**row) for row in rows]

    def add_passages(self, passages: Iterable[Passage]) -> None:
        with self._store.writing():
            for passage in passages:
                self._store.insert("passages", passage._asdict())

    def drop_passages(self, first_line: int, last_line: int) -> None:
        self._store.execute("delete from passages where first_line <= ? and last_line >= ?", last_line, first_line)

    def _rewrite(self, line_id: int, text: str, speaker: str | None, secret: bool) -> None:
        self._store.execute(
            "update lines set text = ?, speaker = ?, secret = ? where id = ?", text, speaker, secret, line_id
        )
        self.drop_passages(line_id, line_id)

    def _lines(self, where: str, *parameters: object) -> list[Line]:
        return [Line(**row) for row in self._store.rows(f"select * from lines where {where}", *parameters)]

"""The World's edits to a recap, kept apart from its text so that they can be laid over a newer one."""

import hashlib
from difflib import SequenceMatcher

from companion.values import Value


class Change(Value):
    """The generated rows from `start` up to `end` gave way to the World's."""

    start: int
    end: int
    rows: tuple[str, ...]


class Edits(Value):
    base: tuple[str, ...] = ()
    """A fingerprint of each row that was edited over. Not the text, which may later be erased or made secret."""
    changes: tuple[Change, ...] = ()
    respaced: dict[int, str] = {}
    """The rows that gained or lost the blank row before them, each with its gap."""


def find_edits(generated: str, edited: str) -> Edits:
    before, rows = _rows(generated), _rows(edited)
    base = _fingerprints(before)
    steps = SequenceMatcher(None, base, _fingerprints(rows), autojunk=False).get_opcodes()
    changes = [Change(start=i, end=j, rows=tuple(rows[k:m])) for step, i, j, k, m in steps if step != "equal"]
    kept = [(i + n, rows[k + n]) for step, i, j, k, _ in steps if step == "equal" for n in range(j - i)]
    respaced = {at: "\n" if row.startswith("\n") else "" for at, row in kept if row != before[at]}
    return Edits(base=base, changes=tuple(changes), respaced=respaced)


def apply_edits(generated: str, edits: Edits) -> str:
    """What the World cut stays cut, what they wrote stays in its place, and whatever else is new comes through."""
    if not (edits.changes or edits.respaced):
        return generated
    rows = _rows(generated)
    now_at = _follow(edits.base, _fingerprints(rows))
    for row in edits.respaced.keys() & now_at.keys():
        rows[now_at[row]] = edits.respaced[row] + rows[now_at[row]].lstrip("\n")
    cut: set[int] = set()
    written: dict[int, list[str]] = {}
    for change in edits.changes:
        replaced = [now_at[row] for row in range(change.start, change.end) if row in now_at]
        cut.update(replaced)
        after = next((now_at[row] + 1 for row in range(change.start - 1, -1, -1) if row in now_at), 0)
        at_the_end = change.start == len(edits.base)
        written.setdefault(len(rows) if at_the_end else min(replaced, default=after), []).extend(change.rows)
    merged = []
    for at in range(len(rows) + 1):
        merged += written.get(at, [])
        merged += [] if at in cut else rows[at : at + 1]
    return "".join(merged).strip("\n") + "\n"


def _follow(base: tuple[str, ...], now: tuple[str, ...]) -> dict[int, int]:
    """Where each row has got to. One that was reworded in place, as when a count goes up, is still the same row."""
    steps = SequenceMatcher(None, base, now, autojunk=False).get_opcodes()
    return {i + n: k + n for _, i, j, k, m in steps if j - i == m - k for n in range(j - i)}


def _rows(markdown: str) -> list[str]:
    """Each row with the blank ones before it, which would otherwise all match each other."""
    rows, gap = [], ""
    for row in markdown.replace("\r\n", "\n").split("\n"):
        if row.strip():
            rows.append(f"{gap}{row}\n")
        gap = "" if row.strip() else "\n"
    return rows


def _fingerprints(rows: list[str]) -> tuple[str, ...]:
    return tuple(fingerprint(row.strip("\n")) for row in rows)


def fingerprint(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()

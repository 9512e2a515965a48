"""The Markdown files that a session leaves in the campaign's folder."""

from pathlib import Path
from typing import Literal

from companion.ledger.ledger import Ledger
from companion.packs.pack import Pack
from companion.table.disk import saving

KINDS: tuple[Literal["world", "players"], ...] = ("world", "players")


def write(ledger: Ledger, pack: Pack, session: int) -> list[Path]:
    from companion.recap.recaps import recap

    files = paths(ledger, session)
    for kind, path in zip(KINDS, files, strict=False):
        with saving(str(path)):
            path.parent.mkdir(exist_ok=True)
            path.write_text(recap(ledger, pack, session, kind), encoding="utf-8")
    return files


def remove(ledger: Ledger, session: int) -> bool:
    """Whether there were any."""
    written = [path for path in paths(ledger, session) if path.exists()]
    for path in written:
        with saving(str(path)):
            path.unlink()
    return bool(written)


def paths(ledger: Ledger, session: int) -> list[Path]:
    file = ledger.store.path
    return [file.with_name("recaps") / f"session-{session}-{kind}.md" for kind in KINDS] if file else []

"""The Markdown files that a session leaves in the campaign's folder."""

import re
from pathlib import Path
from typing import Literal

from companion.ledger.ledger import Ledger
from companion.packs.pack import Pack
from companion.table.disk import saving

FOLDER = "recaps"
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


def sessions(campaign_file: Path) -> set[int]:
    """Those that have files, whether or not the campaign still has them."""
    names = (path.name for path in campaign_file.with_name(FOLDER).glob("*.md"))
    return {int(found[1]) for name in names if (found := re.match(r"session-(\d{1,9})-", name))}


def paths(ledger: Ledger, session: int) -> list[Path]:
    file = ledger.store.path
    return [file.with_name(FOLDER) / f"session-{session}-{kind}.md" for kind in KINDS] if file else []

"""Copies of a campaign file, in a folder beside it."""

from datetime import datetime
from pathlib import Path

from companion.ledger.store import Store

KEPT = 10


def of_campaign(path: Path) -> list[Path]:
    """Oldest first."""
    return sorted(path.with_name("backups").glob("*.db"))


def back_up(store: Store, reason: str) -> None:
    if store.path is None:
        return
    target = store.path.with_name("backups") / f"{datetime.now():%Y%m%d-%H%M%S-%f}-{reason}.db"
    target.parent.mkdir(exist_ok=True)
    # Under its final name only when whole, so that a crash leaves no half backup to be trusted later.
    partial = target.with_name("partial")
    partial.unlink(missing_ok=True)
    try:
        store.copy_to(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    for old in of_campaign(store.path)[:-KEPT]:
        old.unlink()

"""Copies of a campaign file, in a folder beside it."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from companion.errors import CompanionError
from companion.ledger.store import Store

KEPT = 5
"""Of each reason."""


def of_campaign(path: Path, reason: str = "") -> list[Path]:
    """Oldest first."""
    return sorted(path.with_name("backups").glob(f"*{reason}.db"))


def back_up(store: Store, reason: str) -> None:
    if store.path is None:
        return
    target = _new_path(store.path, f"{reason}.db")
    # Under its final name only when whole, so that a crash leaves no half backup to be trusted later.
    partial = target.with_name("partial")
    partial.unlink(missing_ok=True)
    try:
        store.copy_to(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    for old in of_campaign(store.path, reason)[:-KEPT]:
        old.unlink()


def set_aside(path: Path) -> Path:
    """Where a campaign file that is about to be replaced is kept. One that cannot be copied is moved, byte for byte."""
    try:
        with closing(Store(path)) as store:
            back_up(store, "before-restore")
        return of_campaign(path, "before-restore")[-1]
    except CompanionError:
        kept = _new_path(path, "unreadable")
        for part in list(path.parent.glob(f"{path.name}*")):
            part.replace(f"{kept}{part.name.removeprefix(path.name)}")
        return kept


def _new_path(path: Path, ending: str) -> Path:
    folder = path.with_name("backups")
    folder.mkdir(exist_ok=True)
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{ending}"

"""Bringing a campaign back from a backup or an export."""

import tempfile
from contextlib import closing, suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.ledger import backups, export, shelf
from companion.ledger.ledger import Ledger
from companion.ledger.store import Store
from companion.names import key
from companion.table import locks, recap_files
from companion.table.campaign import Campaign

SQLITE_HEADER = b"SQLite format 3\0"


def restore(name: str, source: Path | None) -> tuple[Path, Path | None]:
    """Nothing is replaced until the source has been opened and read whole.

    Returns the source used, and where the campaign that it replaced is kept.
    """
    source, replaced = source or _latest_backup(name), None
    with tempfile.TemporaryDirectory() as folder, closing(_trial(source, Path(folder, shelf.FILE))) as restored:
        restored.save_setting("name", _name_to_keep(name, restored.name))
        if file := shelf.lookup(name):
            with locks.claim(file):
                replaced = backups.set_aside(file)
                restored.store.copy_to(file)
                _refresh_recaps(file)
        else:
            with shelf.new_file(name) as draft:
                restored.store.copy_to(draft)
    return source, replaced


def _refresh_recaps(file: Path) -> None:
    with closing(Campaign(Ledger.open(file))) as campaign:
        for session in recap_files.sessions(file):
            with suppress(CompanionError):  # The campaign is restored even if its homebrew pack is not here.
                campaign.refresh_recaps(session)


def _name_to_keep(typed: str, stored: str) -> str:
    return stored if key(typed) == key(stored) else typed


def _latest_backup(name: str) -> Path:
    if made := backups.of_campaign(shelf.find(name), "before-session"):
        return made[-1]
    raise CompanionError(f'"{name}" has no backup yet. One is made at the start of each session.')


def _trial(source: Path, copy: Path) -> Ledger:
    with source.open("rb") as file:
        is_database = file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    try:
        if is_database:
            with closing(Store(source)) as original:
                original.copy_to(copy)
        else:
            export.rebuild(source, copy)
        ledger = Ledger.open(copy)
    except CompanionError as error:
        raise CompanionError(str(error).replace(str(copy), str(source))) from error
    if not ledger.is_sound():
        ledger.close()
        raise CompanionError(f"{source} is damaged, so nothing was restored. Try an earlier backup.")
    return ledger

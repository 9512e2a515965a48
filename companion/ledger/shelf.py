"""The campaigns in the data folder, by name."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion import paths
from companion.errors import CompanionError
from companion.names import key, suggestion, words

MAX_NAME_LENGTH = 80
FILE = "campaign.db"
WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{digit}" for port in ("com", "lpt") for digit in range(10))}


def campaigns() -> list[Path]:
    """Each campaign's file, the last played first."""
    return sorted((paths.home() / "campaigns").glob(f"*/{FILE}"), key=_last_written, reverse=True)


def _last_written(file: Path) -> float:
    times = [0.0]
    for part in file.parent.iterdir():
        with suppress(FileNotFoundError):  # SQLite's side files go as soon as another process closes the campaign.
            times.append(part.stat().st_mtime)
    return max(times)


def lookup(name: str) -> Path | None:
    wanted = key(_folder_name(name))
    return next((file for file in campaigns() if key(file.parent.name) == wanted), None)


def near(name: str) -> str:
    """A sentence offering a campaign of much the same name, or nothing."""
    return suggestion(name, [file.parent.name for file in campaigns()])


def find(name: str) -> Path:
    if file := lookup(name):
        return file
    raise CompanionError(f'There is no campaign called "{name}".{near(name) or " `companion new` makes one."}')


@contextmanager
def new_file(name: str) -> Iterator[Path]:
    """A place to build a campaign, which joins the shelf only if it is built whole. Close it inside the block."""
    if lookup(name):
        raise CompanionError(f'There is already a campaign called "{name}".')
    folder = paths.home() / "campaigns" / _folder_name(name)
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / "draft.db"
    for left_over in folder.glob("draft.db*"):
        left_over.unlink()
    yield draft
    draft.replace(folder / FILE)


def _folder_name(name: str) -> str:
    """Letters, digits and hyphens only, so that no name can reach outside the data folder."""
    slug = "-".join(words(name))
    if not slug or len(name) > MAX_NAME_LENGTH or len(slug.encode()) > 250:
        raise CompanionError(f"A campaign's name needs a letter or digit, and at most {MAX_NAME_LENGTH} characters.")
    return f"{slug}-campaign" if slug in WINDOWS_DEVICES else slug

"""Faults of the files beside a campaign, worded for the World."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import CompanionError


@contextmanager
def saving(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CompanionError(
            f"Could not update {what}: {error.strerror}. Check the disk space, and that no other program has it open."
        ) from error

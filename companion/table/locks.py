"""One listener to a campaign. Typed commands and exports need no lock."""

from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from companion.errors import CompanionError


def claim(campaign_file: Path) -> ExitStack:
    """Held until closed, or until the process ends in any way."""
    held = ExitStack()
    try:
        held.enter_context(FileLock(campaign_file.with_name("play.lock"), timeout=0, thread_local=False))
    except Timeout as error:
        raise CompanionError(
            f'The campaign "{campaign_file.parent.name}" is open in another `companion play` or `import`. '
            "Use its page, or stop it first."
        ) from error
    return held

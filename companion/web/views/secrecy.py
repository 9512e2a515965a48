"""The names that players must not read."""

import re
from typing import Any

from companion.engine.state import State
from companion.memory.vocabulary import is_ordinary


def secret_names(state: State) -> list[str]:
    """Each whole, each distinctive word of it, and their [tags], the longest first."""
    secret = [each for each in state.entities.values() if each.secret]
    whole = {name for each in secret for name in (each.name, *each.aliases)}
    parts = {word for name in whole for word in re.findall(r"\w{3,}", name) if not is_ordinary(word.lower())}
    tags = {f"[{tag}]" for each in secret for tag in each.tags}
    return sorted(whole | parts | tags, key=lambda name: (-len(name), name))


def veiled(data: Any, names: list[str]) -> Any:
    """Plain data with those names replaced wherever they stand."""
    if not names:
        return data
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)

    def veil(part: Any) -> Any:
        if isinstance(part, dict):
            return {name: veil(value) for name, value in part.items()}
        if isinstance(part, list | tuple):
            return [veil(value) for value in part]
        return pattern.sub(_stand_in, part) if isinstance(part, str) else part

    return veil(data)


def _stand_in(name: re.Match[str]) -> str:
    return "[hidden]" if name[0].startswith("[") else "someone"

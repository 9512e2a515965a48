"""The names that players must not read."""

import re
from typing import Any

from companion.engine.mentions import named_in, who_is
from companion.engine.state import State
from companion.ledger.ledger import Ledger
from companion.memory.vocabulary import is_ordinary
from companion.names import key
from companion.recap.asides import is_aside

MENTIONS_READ = 50


def secret_names(state: State) -> list[str]:
    """Each whole, each distinctive word of it, and their [tags], the longest first."""
    secret = [each for each in state.entities.values() if each.secret]
    names = {name for each in secret for name in _spellings(each.name, *each.aliases)}
    names |= {name for name in _spellings(*state.removed_secrets) if not who_is(name, state)}
    tags = {f"[{tag}]" for each in secret for tag in each.tags}
    return sorted(names | tags, key=lambda name: (-len(name), name))


def is_unmet(name: str, state: State, ledger: Ledger) -> bool:
    """Whether this is someone of the World's whom the players have not heard named."""
    if (entity := state.entities.get(key(name))) is None:
        return False
    lines = ledger.lines.matching(sorted(_spellings(entity.name, *entity.aliases)), MENTIONS_READ)
    aloud = (line.text for line in lines if not is_aside(line))
    return not any(entity.name in named_in(text, state) for text in aloud)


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


def _spellings(*whole: str) -> set[str]:
    return {*whole} | {word for name in whole for word in re.findall(r"\w{3,}", name) if not is_ordinary(word.lower())}


def _stand_in(name: re.Match[str]) -> str:
    return "[hidden]" if name[0].startswith("[") else "someone"

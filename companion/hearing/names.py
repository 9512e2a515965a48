"""The campaign's names as hearing is told them, and the World's corrections."""

import re

from companion.values import Value

WORD = re.compile(r"(?<!\w['’])(?<![^\W_])[^\W_]+(?:['’](?!s\b)[^\W_]+)*")
"""A word, short of any possessive."""


class Names(Value):
    """One person, place or thing."""

    name: str
    aliases: tuple[str, ...] = ()
    """Nicknames, and the ways it has been misheard."""


def respell(text: str, heard: str, name: str) -> str:
    """The text with `name` wherever it has the words `heard`, in any case."""
    parts = re.findall(r"[^\W_]+", heard)
    if not parts:
        return text
    misheard = r"[\s,'’-]{1,3}".join(parts)
    # The name itself is matched first, so that "Quill" does not turn "Mother Quill" into "Mother Mother Quill".
    pattern = rf"(?<![^\W_])(?:{re.escape(name)}|{misheard})(?![^\W_]|['’](?!s\b)[^\W_])"
    return re.sub(pattern, lambda _: name, text, flags=re.IGNORECASE)

"""Who is named in a text."""

from functools import lru_cache

from companion.engine.state import Character, Entity, State
from companion.names import words

Spellings = tuple[tuple[str, tuple[str, ...]], ...]


def named_in(text: str, state: State) -> list[str]:
    """The PCs and entities that a text names, in order, by their own names. The longest spelling wins."""
    everyone: list[Character | Entity] = [*state.characters.values(), *state.entities.values()]
    index = _index(tuple((each.name, each.aliases) for each in everyone))
    longest = max(map(len, index), default=0)
    said, found, at = words(text), [], 0
    while at < len(said):
        phrases = (tuple(said[at : at + length]) for length in range(longest, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in index), ())
        if phrase:
            found.append(index[phrase])
        at += len(phrase) or 1
    return list(dict.fromkeys(found))


@lru_cache(maxsize=4)
def _index(spellings: Spellings) -> dict[tuple[str, ...], str]:
    return {tuple(words(spelling)): name for name, aliases in spellings for spelling in (*aliases, name)}

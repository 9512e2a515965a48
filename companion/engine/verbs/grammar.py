"""How a verb declares its usage, which both the reader and the help are made from."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.engine import commands as c
from companion.engine.state import State
from companion.engine.verbs import phrases
from companion.packs.pack import Pack
from companion.values import Value


class Usage(Value):
    usage: str
    meaning: str


class Typed(NamedTuple):
    verb: str
    rest: str
    pack: Pack
    state: State

    def person(self) -> tuple[str, str]:
        return phrases.person(self.rest, self.state)


class Misuse(Exception):
    """The verb is known, and what follows does not fit it."""


Reader = Callable[[Typed], c.Command]
READERS: dict[str, Reader] = {}
USAGES: dict[str, list[tuple[str, str]]] = {}


def verb(*usages: tuple[str, str]) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        for usage, meaning in usages:
            READERS[usage.split()[0]] = reader
            USAGES.setdefault(usage.split()[0], []).append((usage, meaning))
        return reader

    return register


def need(value: Any) -> Any:
    if value is None or value == "":
        raise Misuse
    return value

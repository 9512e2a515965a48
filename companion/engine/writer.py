"""The events of one command as they are made, and the state that they have led to so far."""

from collections.abc import Callable

from companion import names
from companion.engine.events import Event, Said, fold
from companion.engine.mentions import named_in, who_is
from companion.engine.state import MAX_NAME_CHARACTERS, Character, Entity, State
from companion.errors import CompanionError
from companion.packs.pack import Pack

RollDie = Callable[[int], int]
"""Given a number of sides, returns a face."""


class Writer:
    def __init__(self, pack: Pack, state: State, roll_die: RollDie | None = None) -> None:
        self.pack = pack
        self.state = state
        self.roll_die = roll_die
        self.events: list[Event] = []
        self.during: int | None = None

    def emit(self, event: Event) -> None:
        secret = event.secret or self.names_a_secret(
            event.text, getattr(event, "who", ""), getattr(event, "target", "")
        )
        event = event.but(during=self.during, secret=secret)
        self.events.append(event)
        self.state = fold(self.state, [event])

    def say(self, text: str, secret: bool = False) -> None:
        self.emit(Said(text=text, secret=secret))

    def names_a_secret(self, *texts: str | None) -> bool:
        hidden = {entity.name for entity in self.state.entities.values() if entity.secret}
        return bool(hidden) and not hidden.isdisjoint(named_in(". ".join(filter(None, texts)), self.state))

    def sheet(self, name: str | None) -> Character | Entity | None:
        return who_is(name, self.state) if name else None

    def someone(self, name: str) -> Character | Entity:
        if found := self.sheet(name):
            return found
        known = [each.name for each in self.everyone()]
        raise CompanionError(f'There is no one called "{name}".{names.suggestion(name, known)}')

    def pc(self, name: str) -> Character:
        if isinstance(found := self.sheet(name), Character):
            return found
        raise CompanionError(f'There is no PC called "{name}".{names.suggestion(name, self.party())}')

    def party(self) -> list[str]:
        return [pc.name for pc in self.state.characters.values()]

    def everyone(self) -> list[Character | Entity]:
        return [*self.state.characters.values(), *self.state.entities.values()]


def proper(name: str, what: str = "name") -> str:
    """A name that can be looked up again."""
    if not names.key(name):
        raise CompanionError(f'The {what} "{name}" needs a letter or a digit in it.')
    if len(name) > MAX_NAME_CHARACTERS:
        raise CompanionError(f"A {what} can be {MAX_NAME_CHARACTERS} characters long at most.")
    return " ".join(name.split())


def clipped(text: str) -> str:
    """An answer as a name. A move that is half done must not be stopped by one that ran long."""
    return " ".join(text.split())[:MAX_NAME_CHARACTERS].strip()

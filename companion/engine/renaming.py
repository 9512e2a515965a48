"""Carrying a new name to all that points at the old one. Prose, such as a note's text or a tag, is left as written."""

from companion.engine.events import Renamed
from companion.engine.progress import Progress
from companion.engine.state import Agent, Change, Character, Hourglass, Mark, Procedure, Sheet, State
from companion.names import key


def renamed(state: State, event: Renamed) -> State:
    return _Renaming(state, event).state()


class _Renaming:
    def __init__(self, state: State, event: Renamed) -> None:
        self._state, self._event = state, event
        namesakes = state.agents if event.what == "entity" else state.entities
        self._either = event.what != "hourglass" and key(event.name) not in namesakes
        """Whether to carry a name that could be an entity's or an Agent's, as the two can share one."""

    def state(self) -> State:
        state = self._state
        return state.but(
            characters={name: self._sheet(pc) for name, pc in state.characters.items()},
            entities={key(each.name): each for each in map(self._sheet, state.entities.values())},
            agents={key(each.name): each for each in map(self._agent, state.agents.values())},
            hourglasses={key(each.name): each for each in map(self._hourglass, state.hourglasses.values())},
            notes={at: note.but(about=self._names(note.about, "entity")) for at, note in state.notes.items()},
            reactions=tuple(due.but(actor=self._name(due.actor)) for due in state.reactions),
            procedures=tuple(map(self._procedure, state.procedures)),
            last_move=state.last_move and self._procedure(state.last_move),
            last_roll=state.last_roll and self._procedure(state.last_roll),
        )

    def _name[Name: str | None](self, name: Name, what: str = "entity") -> Name | str:
        """`what` is the kind of record that this place holds the name of."""
        meant = what == self._event.what and name and key(name) == key(self._event.name)
        return self._event.to if meant else name

    def _names(self, names: tuple[str, ...], usually: str) -> tuple[str, ...]:
        what = self._event.what if self._either else usually
        return tuple(dict.fromkeys(self._name(name, what) for name in names))

    def _sheet[Kind: Sheet](self, sheet: Kind) -> Kind:
        sheet = sheet.but(marks=tuple(map(self._mark, sheet.marks)))
        if isinstance(sheet, Character):  # A line that is only a name points at it, as for a weapon or a companion.
            return sheet.but(details={heading: self._name(text) for heading, text in sheet.details.items()})
        return sheet.but(name=self._name(sheet.name))

    def _mark(self, mark: Mark) -> Mark:
        return mark.but(against=self._name(mark.against))

    def _agent(self, agent: Agent) -> Agent:
        return agent.but(
            name=self._name(agent.name, "agent"),
            cast=self._names(agent.cast, "entity"),
            connections=self._names(agent.connections, "agent"),
        )

    def _hourglass(self, glass: Hourglass) -> Hourglass:
        return glass.but(name=self._name(glass.name, "hourglass"), agent=self._name(glass.agent, "agent"))

    def _procedure(self, move: Procedure) -> Procedure:
        return move.but(
            actor=self._name(move.actor),
            target=self._name(move.target),
            progress=self._progress(move.progress),
            changes=tuple(map(self._change, move.changes)),
            rolled=move.rolled and move.rolled.but(progress=self._progress(move.rolled.progress)),
        )

    def _progress(self, progress: Progress) -> Progress:
        frames = (
            frame.but(
                actor=self._name(frame.actor),
                target=self._name(frame.target),
                holder=self._name(frame.holder),
                left=frame.left and tuple(map(self._name, frame.left)),
            )
            for frame in progress.frames
        )
        scopes = (
            scope.but(texts={asked: self._name(answer, self._event.what) for asked, answer in scope.texts.items()})
            for scope in progress.scopes
        )
        slots = ((slot.rpartition("/"), value) for slot, value in progress.shared.items())
        shared = {f"{self._name(who)}/{count}": value for (who, _, count), value in slots}
        return progress.but(frames=tuple(frames), scopes=tuple(scopes), shared=shared)

    def _change(self, change: Change) -> Change:
        """So that taking a move back does not bring the old name back with it."""
        change = change.but(who=self._name(change.who), key=self._name(change.key, change.part))
        match change.before:
            case Mark():
                return change.but(before=self._mark(change.before))
            case Agent():
                return change.but(before=self._agent(change.before))
            case Hourglass():
                return change.but(before=self._hourglass(change.before))
        return change

"""The commands that write the cast, Agents and Hourglasses. Only one that names the record it edits can replace it."""

from collections.abc import Mapping
from typing import Literal

from companion import names
from companion.engine import commands as c
from companion.engine import records
from companion.engine.events import EntitySaved, Renamed
from companion.engine.state import HOURGLASS_POSITIONS, Agent, Entity, Hourglass
from companion.engine.writer import Writer, proper
from companion.errors import CompanionError


def _claim[Record: Entity | Agent | Hourglass](
    w: Writer, what: Literal["entity", "agent", "hourglass"], table: Mapping[str, Record], name: str, was: str | None
) -> Record | None:
    """Makes the name this record's. Returns the record that is being edited as it was, or None for a new one."""
    old, holder = table.get(names.key(was or "")), table.get(names.key(name))
    if was and old is None:
        raise CompanionError(f'"{was}" is no longer in your prep.')
    if holder and holder is not old:
        raise CompanionError(f'"{holder.name}" is in your prep already. Choose another name, or edit that one.')
    if old and old.name != name:
        w.emit(Renamed(what=what, name=old.name, to=name, secret=True, text=f'"{old.name}" was renamed "{name}".'))
    return old


def save_entity(w: Writer, command: c.SaveEntity) -> None:
    given, name = command.entity, proper(command.entity.name)
    if names.key(name) in w.state.characters:
        raise CompanionError(f"{name} is a PC already.")
    if (old := _claim(w, "entity", w.state.entities, name, command.was)) is None:
        w.emit(EntitySaved(entity=given.but(name=name), text=f"{name} entered the story.", secret=given.secret))
        return
    fields = {field: getattr(given, field) for field in given.model_fields_set - {"name"}}
    entity = w.state.entities[names.key(name)].but(**fields)
    if old.name != name:
        # Talk, tags and notes keep their words, and must go on naming them.
        spellings = {names.key(alias): alias for alias in (*entity.aliases, old.name)}
        entity = entity.but(aliases=tuple(alias for key, alias in spellings.items() if key != names.key(name)))
    w.emit(EntitySaved(entity=entity, text=f"{name} was updated.", secret=True))


def save_agent(w: Writer, command: c.SaveAgent) -> None:
    name = proper(command.agent.name)
    _claim(w, "agent", w.state.agents, name, command.was)
    records.save_agent(w, command.agent.but(name=name))


def save_hourglass(w: Writer, command: c.SaveHourglass) -> None:
    if len(command.steps) > HOURGLASS_POSITIONS:
        raise CompanionError(f"There are {HOURGLASS_POSITIONS} positions, not {len(command.steps)}.")
    name = proper(command.name)
    old = _claim(w, "hourglass", w.state.hourglasses, name, command.was) or Hourglass(name=name)
    agent = old.agent
    if command.agent is not None:
        agent = records.ensure_agent(w, command.agent).name if command.agent else None
    steps = command.steps + ("",) * (HOURGLASS_POSITIONS - len(command.steps)) if command.steps else old.steps
    records.save_hourglass(w, old.but(name=name, agent=agent, steps=steps))

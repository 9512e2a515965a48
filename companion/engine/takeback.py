"""Reversing what a move did, when it is cancelled or its roll is changed."""

from typing import Any

from companion.engine import editing, sheets
from companion.engine.events import AgentSaved, HourglassSaved, MarkAdded, MarkRemoved, Removed, TagAdded, TagRemoved
from companion.engine.state import Agent, Change, Character, Entity, Hourglass, Mark
from companion.engine.writer import Writer
from companion.names import key


def take_back(w: Writer, changes: tuple[Change, ...]) -> None:
    """What others have changed since then stands: numbers go back by as much as they moved, within their bounds."""
    during, w.during = w.during, None
    for change in reversed(changes):
        if not change.who:
            _record(w, change)
        elif sheet := w.sheet(change.who):
            _sheet(w, sheet, change)
    w.during = during


def _record(w: Writer, change: Change) -> None:
    what: Any = change.part
    if isinstance(old := change.before, Hourglass):
        now = w.state.hourglasses.get(key(old.name))
        w.emit(HourglassSaved(hourglass=old, before=now.position if now else None, secret=True))
    elif isinstance(old, Agent):
        w.emit(AgentSaved(agent=old, secret=True))
    elif what not in ("entity", "character") or _unused(w, change.key):
        w.emit(Removed(what=what, name=change.key, secret=True))


def _unused(w: Writer, name: str) -> bool:
    """Whether nothing has been made of someone whom the move brought in."""
    if pc := w.state.characters.get(key(name)):
        moves = sum(each.actor == pc.name for each in w.state.procedures)
        return moves == 1 and pc == editing.completed(w.pack, Character(name=pc.name, player=pc.player))
    entity = w.state.entities.get(key(name))
    return entity is not None and entity == Entity(name=entity.name, kind=entity.kind)


def _sheet(w: Writer, sheet: Character | Entity, change: Change) -> None:
    who, name = sheet.name, change.key
    if isinstance(change.before, Mark):
        w.emit((MarkRemoved if change.after else MarkAdded)(who=who, mark=change.before))
    elif change.part == "tags":
        w.emit(
            TagRemoved(target=who, tag=name)
            if change.after
            else TagAdded(target=who, tag=name, until=change.until or None)
        )
    elif isinstance(sheet, Character) and change.part in ("stats", "tracks", "holds"):
        start = w.pack.tracks[name].start if name in w.pack.tracks else 0
        before, after = (start if value is None else int(str(value)) for value in (change.before, change.after))
        least, most = sheets.bounds(w.pack, sheet, name)
        if sheets.part_of(w.pack, name) == change.part:
            value = max(least, min(most, sheets.number(w.pack, sheet, name) - (after - before)))
            sheets.set_number(w, who, name, value, "", change.until)
    elif hasattr(sheet, change.part):
        sheets.put(w, who, change.part, name, change.before, until=change.until)

"""What each event does to the state. An event about something that is gone does nothing, since any can be undone."""

from typing import Any, assert_never

from companion.engine import events as e
from companion.engine.progress import Beat, Checkpoint
from companion.engine.renaming import renamed
from companion.engine.state import Change, Entity, Procedure, Sheet, State
from companion.names import key

TABLES = {"character": "characters", "entity": "entities", "agent": "agents", "hourglass": "hourglasses"}


class Folding:
    """Copies each table at most once however many events there are, which keeps a fold linear."""

    def __init__(self, state: State) -> None:
        self._start = state
        self._fields: dict[str, Any] = dict(state.__dict__)
        self._copied: set[str] = set()

    def state(self) -> State:
        return self._start.but(**self._fields)

    def apply(self, event: e.Event) -> None:
        change = self._apply(event)
        if event.during is not None and (change or event.text) and (procedure := self._procedure(event.during)):
            beats = (Beat(kind=event.kind, text=event.text, secret=event.secret),) if event.text else ()
            changes = (change,) if change else ()
            self._put(procedure.but(story=procedure.story + beats, changes=procedure.changes + changes))

    def _apply(self, event: e.Event) -> Change | None:
        match event:
            case e.SheetChanged() | e.TagAdded() | e.TagRemoved() | e.MarkAdded() | e.MarkRemoved():
                return self._on_sheet(event)
            case e.NoteSaved() | e.HourglassSaved() | e.EntitySaved() | e.AgentSaved() | e.CharacterSaved():
                return self._save(event)
            case e.MoveStarted() | e.Rolled() | e.Paused() | e.MoveShifted() | e.MoveFinished():
                self._on_move(event)
            case e.ReactionDue():
                self._take_id(event.reaction.id)
                self._fields["reactions"] += (event.reaction,)
                return Change(part="reaction", key=str(event.reaction.id), after=1)
            case e.ReactionMade():
                self._remove("reaction", str(event.due))
            case e.Removed():
                self._remove(event.what, event.name)
            case e.Renamed():
                self._rename(event)
            case e.SceneStarted() | e.SessionStarted() | e.SessionEnded() | e.Configured():
                self._on_campaign(event)
            case e.Said() | e.Answered():
                pass
            case _:
                assert_never(event)
        return None

    def _table(self, name: str) -> dict[Any, Any]:
        if name not in self._copied:
            self._copied.add(name)
            self._fields[name] = dict(self._fields[name])
        table: dict[Any, Any] = self._fields[name]
        return table

    def _take_id(self, taken: int) -> None:
        self._fields["next_id"] = max(self._fields["next_id"], taken + 1)

    def _remove(self, what: str, name: str) -> None:
        if what == "reaction":
            self._fields["reactions"] = tuple(due for due in self._fields["reactions"] if str(due.id) != name)
        elif what == "note":
            self._table("notes").pop(int(name), None)
        elif isinstance(gone := self._table(TABLES[what]).pop(key(name), None), Entity) and gone.secret:
            self._fields["removed_secrets"] += (gone.name, *gone.aliases)

    def _rename(self, event: e.Renamed) -> None:
        if key(event.name) in self._fields[TABLES[event.what]]:
            self._fields.update(renamed(self.state(), event).__dict__)

    def _on_campaign(self, event: e.SceneStarted | e.SessionStarted | e.SessionEnded | e.Configured) -> None:
        match event:
            case e.SceneStarted():
                self._fields["scene"] += 1
            case e.SessionStarted():
                scene = self._fields["scene"] + 1
                self._fields.update(session=event.session, session_ended=False, scene=scene)
                self._fields.update(last_move=None, last_roll=None, removed_secrets=())
            case e.SessionEnded():
                self._fields["session_ended"] = True
            case e.Configured():
                self._fields["suggestions_only"] = event.suggestions_only

    def _save(
        self, event: e.NoteSaved | e.HourglassSaved | e.EntitySaved | e.AgentSaved | e.CharacterSaved
    ) -> Change | None:
        if isinstance(event, e.NoteSaved):
            self._take_id(event.note.id)
            self._table("notes")[event.note.id] = event.note
            if not event.note.text:
                self._remove("note", str(event.note.id))
            return Change(part="note", key=str(event.note.id), after=1) if event.during else None
        what = event.kind.removesuffix("_saved")
        saved, table = getattr(event, what), self._table(TABLES[what])
        before = table.get(key(saved.name))
        table[key(saved.name)] = saved
        for mark in getattr(saved, "marks", ()):
            self._take_id(mark.id)
        return None if isinstance(before, Sheet) else Change(part=what, key=saved.name, before=before, after=1)

    def _on_sheet(
        self, event: e.SheetChanged | e.TagAdded | e.TagRemoved | e.MarkAdded | e.MarkRemoved
    ) -> Change | None:
        who = event.target if isinstance(event, e.TagAdded | e.TagRemoved) else event.who
        table = self._table("characters" if key(who) in self._fields["characters"] else "entities")
        if (sheet := table.get(key(who))) is None:
            return None
        if isinstance(event, e.MarkAdded | e.MarkRemoved):
            self._take_id(event.mark.id)
            others = tuple(mark for mark in sheet.marks if mark.id != event.mark.id)
            added = isinstance(event, e.MarkAdded)
            marks = sorted((*others, event.mark), key=lambda mark: mark.id) if added else others
            table[key(who)] = sheet.but(marks=tuple(marks))
            return Change(part="marks", who=who, before=event.mark, after=1 if added else None)
        if isinstance(event, e.SheetChanged):
            change = Change(**{name: getattr(event, name) for name in Change.model_fields})
        elif isinstance(event, e.TagAdded):
            change = Change(part="tags", who=who, key=event.tag, after=1, until=event.until)
        else:
            change = Change(part="tags", who=who, key=event.tag, before=1)
        table[key(who)] = _changed(sheet, change)
        return change.but(until=sheet.expiry.get(f"{change.part}/{change.key}", ""))

    def _procedure(self, wanted: int | None) -> Procedure | None:
        return next((each for each in self._fields["procedures"] if each.id == wanted), None)

    def _put(self, procedure: Procedure, on_top: bool = False) -> None:
        before = self._fields["procedures"]
        if on_top:
            self._fields["procedures"] = (*(each for each in before if each.id != procedure.id), procedure)
        else:
            self._fields["procedures"] = tuple(procedure if each.id == procedure.id else each for each in before)

    def _on_move(self, event: e.MoveStarted | e.Rolled | e.Paused | e.MoveShifted | e.MoveFinished) -> None:
        if isinstance(event, e.MoveStarted | e.Rolled):
            self._take_id(event.id)
        if isinstance(event, e.MoveStarted):
            fields = {name: getattr(event, name) for name in ("id", "move", "actor", "target", "words", "line")}
            self._put(Procedure(**fields), on_top=True)
        elif isinstance(event, e.MoveShifted):
            self._shift(event)
        elif procedure := self._procedure(event.during):
            if isinstance(event, e.Paused):
                self._put(procedure.but(progress=event.progress))
            elif isinstance(event, e.Rolled):
                self._put(procedure.but(rolled=_checkpoint(procedure, event)))
            else:
                self._finish(procedure, event.cancelled)

    def _finish(self, procedure: Procedure, cancelled: bool) -> None:
        self._fields["procedures"] = tuple(each for each in self._fields["procedures"] if each.id != procedure.id)
        if cancelled:
            return
        self._fields["last_move"] = procedure
        latest = self._fields["last_roll"]
        if procedure.rolled and (latest is None or latest.rolled.id < procedure.rolled.id):
            self._fields["last_roll"] = procedure

    def _shift(self, event: e.MoveShifted) -> None:
        procedure = self._procedure(event.during)
        if event.how == "rewound" and (last := self._fields["last_roll"]) and last.id == event.during:
            procedure = last
            self._fields.update(last_roll=None, last_move=None)
        elif event.how == "rewound" and (last := self._fields["last_move"]) and last.id == event.during:
            procedure = last
            self._fields["last_move"] = None
        if procedure is None:
            return
        if event.how == "rewound" and (at := procedure.rolled):
            story, changes = procedure.story[: at.beats], procedure.changes[: at.changes]
            procedure = procedure.but(progress=at.progress, story=story, changes=changes, rolled=None)
        self._put(procedure.but(aside=event.how == "aside"), on_top=event.how != "aside")


def _checkpoint(procedure: Procedure, rolled: e.Rolled) -> Checkpoint:
    return Checkpoint(
        id=rolled.id,
        progress=procedure.progress,
        faces=rolled.faces,
        declared_total=rolled.total if rolled.declared else None,
        changes=len(procedure.changes),
        beats=len(procedure.story),
    )


def _changed(sheet: Sheet, change: Change) -> Sheet:
    if change.part not in type(sheet).model_fields:
        return sheet
    old, present = getattr(sheet, change.part), change.after is not None
    new: Any = change.after
    if isinstance(old, dict):
        new = old | {change.key: change.after} if present else {k: v for k, v in old.items() if k != change.key}
    elif isinstance(old, tuple):
        new = tuple(dict.fromkeys((*old, change.key))) if present else tuple(each for each in old if each != change.key)
    slot = f"{change.part}/{change.key}"
    expiry = {name: until for name, until in sheet.expiry.items() if name != slot}
    return sheet.but(**{change.part: new}, expiry=expiry | ({slot: change.until} if present and change.until else {}))

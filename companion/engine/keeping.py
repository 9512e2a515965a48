"""The commands that keep the campaign's books: tags, notes, Hourglasses, people, Reactions and sessions."""

from companion import names
from companion.engine import commands as c
from companion.engine import events as e
from companion.engine import playing, records, sheets
from companion.engine.state import Character, Note
from companion.engine.writer import Writer, proper
from companion.errors import CompanionError


def add_tag(w: Writer, command: c.AddTag) -> None:
    sheets.add_tag(w, command.target, command.tag)


def remove_tag(w: Writer, command: c.RemoveTag) -> None:
    sheet = w.someone(command.target)
    if not sheets.tag_on(sheet, command.tag):
        raise CompanionError(f"{sheet.name} has no tag [{command.tag}].{names.suggestion(command.tag, sheet.tags)}")
    sheets.remove_tag(w, sheet.name, command.tag)


def add_note(w: Writer, command: c.AddNote) -> None:
    if not command.text:
        raise CompanionError("A note needs some words.")
    records.take_note(w, command.text, command.about, confirmed=command.confirmed, line=command.line)


def _note(w: Writer, wanted: int | str) -> Note:
    for note in w.state.notes.values():
        if str(note.id) == str(wanted):
            return note
    raise CompanionError(f"There is no note {wanted}.")


def edit_note(w: Writer, command: c.EditNote) -> None:
    old = _note(w, command.id)
    if command.text == "":
        raise CompanionError("A note needs some words. Remove it instead.")
    text, about = command.text or old.text, old.about
    if command.about is not None:
        about = records.subjects(w, "", command.about)
    elif text != old.text:
        unnamed = set(old.about) - set(records.subjects(w, old.text, ()))
        about = records.subjects(w, text, (name for name in old.about if name in unnamed))
    note = old.but(text=text, about=about, status=command.status or old.status, confirmed=True)
    verb = note.status.replace("open", "reopened") if note.status != old.status else "edited"
    w.emit(e.NoteSaved(note=note, new=False, secret=True, text=f"A note was {verb}."))


def advance_hourglass(w: Writer, command: c.AdvanceHourglass) -> None:
    records.advance(w, command.hourglass, command.to)


def add_alias(w: Writer, command: c.AddAlias) -> None:
    sheet, alias = w.someone(command.name), proper(command.alias)
    for other in w.everyone():
        if names.key(alias) in map(names.key, (other.name, *other.aliases)):
            raise CompanionError(f'"{alias}" already names {other.name}.')
    sheet, text = sheet.but(aliases=(*sheet.aliases, alias)), f'{sheet.name} became known as "{alias}".'
    if isinstance(sheet, Character):
        w.emit(e.CharacterSaved(character=sheet, text=text))
    else:
        w.emit(e.EntitySaved(entity=sheet, text=text, secret=sheet.secret))


def remove(w: Writer, command: c.Remove) -> None:
    what, state = command.what, w.state
    if what == "note":
        w.emit(e.Removed(what=what, name=str(_note(w, command.name).id), secret=True, text="A note was removed."))
        return
    table = {"character": state.characters, "entity": state.entities, "agent": state.agents}.get(
        what, state.hourglasses
    )
    name = names.find(command.name, (each.name for each in table.values()), what)  # type: ignore[attr-defined]
    for procedure in state.procedures if what == "character" else ():
        if name in (procedure.actor, *(frame.actor for frame in procedure.progress.frames)):
            w.during = procedure.id
            w.emit(e.MoveFinished(move=procedure.move))
            w.during = None
    for glass in state.hourglasses.values() if what == "agent" else ():
        if names.key(glass.agent or "") == names.key(name):
            w.emit(e.HourglassSaved(hourglass=glass.but(agent=None), before=glass.position, secret=True))
    w.emit(e.Removed(what=what, name=name, secret=what in ("agent", "hourglass"), text=f"{name} was removed."))


def react(w: Writer, command: c.React) -> None:
    """The game master may react with none due, as when everyone looks to them."""
    due = next((each for each in w.state.reactions if command.due in (None, each.id)), None)
    if command.due is not None and due is None:
        raise CompanionError(f"That {w.pack.reaction_title} is no longer due.")
    wanted = names.key(command.reaction)
    known = [each for each in w.pack.reactions if len(wanted) > 3 and wanted in names.key(each)]
    reaction = known[0] if len(known) == 1 else command.reaction
    if due and due.allowed and reaction in w.pack.reactions and reaction not in due.allowed:
        only = f" It is: {names.listed(due.allowed, 'or')}." if len(due.allowed) < 3 else ""
        raise CompanionError(f'The {w.pack.reaction_title} to {due.move} cannot be "{reaction}".{only}')
    text = f"The {w.pack.gm_title} reacted" + (f": {reaction.rstrip('.')}." if reaction else ".")
    w.emit(e.ReactionMade(due=due.id if due else None, reaction=reaction, secret=True, text=text))
    if command.hourglass:
        records.advance(w, command.hourglass)


def new_scene(w: Writer, command: c.NewScene) -> None:
    playing.set_aside(w, w.state.procedures)
    records.new_scene(w, command.title)


def _close_session(w: Writer) -> None:
    for procedure in w.state.procedures:
        if not playing.guided(w, procedure):
            playing.close(w, procedure)
    records.end_scene(w)


def start_session(w: Writer, command: c.StartSession) -> None:
    """Once-a-session limits lapse here, not at the end, so that nothing done after the end gets a second use."""
    _close_session(w)
    records.end_for_everyone(w, "session")
    session = w.state.session + 1
    w.emit(e.SessionStarted(session=session, text=f"Session {session} began."))


def end_session(w: Writer, command: c.EndSession) -> None:
    if w.state.session_ended:
        return
    _close_session(w)
    for pc in w.state.characters.values():
        sheets.reset_tracks(w, pc, "session")
    w.emit(e.SessionEnded(session=w.state.session, text=f"Session {w.state.session} ended."))

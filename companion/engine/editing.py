"""The commands that edit a sheet by hand."""

from companion import names
from companion.engine import characters, harm, sheets
from companion.engine import commands as c
from companion.engine.events import CharacterSaved, Configured, Removed
from companion.engine.state import Character, Entity
from companion.engine.writer import Writer, proper
from companion.errors import CompanionError
from companion.packs.pack import Pack


def _number_key(pack: Pack, name: str, among: dict[str, object], what: str) -> str:
    if (found := pack.number(name)) in among and found:
        return found
    if what == "stat" and pack.open_stats and not found and not pack.find(name):
        return names.key(proper(name))
    raise CompanionError(f'{pack.title} has no {what} called "{name}".{names.suggestion(name, among)}')


def _check_bounds(pack: Pack, pc: Character, name: str, value: int) -> None:
    least, most = sheets.bounds(pack, pc, name)
    if not least <= value <= most:
        cap = pack.tracks[name].capped_by if name in pack.tracks else None
        hint = f" Raise {sheets.label(pack, cap)} first." if cap and value > most else ""
        raise CompanionError(
            f"{pc.name}'s {sheets.label(pack, name)} can be from {least} to {most}, not {value}.{hint}"
        )


def completed(pack: Pack, given: Character, old: Character | None = None) -> Character:
    """The fields that were given, spelt as in the pack, on top of the PC's sheet or a fresh one."""
    starts = {name: track.start for name, track in pack.tracks.items()}
    old = old or Character(name=proper(given.name), stats=dict.fromkeys(pack.stats, 0), tracks=starts)
    pc = old.but(**{name: getattr(given, name) for name in given.model_fields_set - {"name"}})
    class_name = pc.class_name
    if class_name and class_name != old.class_name:
        listed = names.key(class_name) in map(names.key, pack.classes)
        class_name = class_name if pack.open_classes and not listed else names.find(class_name, pack.classes, "class")
    outgrown = pack.starting_moves(old.class_name or "") if class_name != old.class_name else ()
    kept = tuple(name for name in pc.moves if name not in outgrown and (name not in old.moves or pack.find(name)))
    innate = pack.starting_moves(class_name or "") if class_name != old.class_name else ()
    headings = {names.key(spelling): name for name, label in pack.details.items() for spelling in (label, name)}
    pc = pc.but(
        class_name=class_name,
        moves=characters.with_grants(pack, (*innate, *kept)),
        stats=old.stats | {_number_key(pack, n, {**pack.stats}, "stat"): v for n, v in given.stats.items()},
        tracks=old.tracks | {_number_key(pack, n, {**pack.tracks}, "track"): v for n, v in given.tracks.items()},
        details={headings.get(names.key(name), name): text for name, text in pc.details.items() if text},
    )
    for name, value in (pc.stats | pc.tracks | given.holds).items():
        _check_bounds(pack, pc, name, value)
    return pc


def save_character(w: Writer, command: c.SaveCharacter) -> None:
    name = names.key(command.character.name)
    old, npc = w.state.characters.get(name), w.state.entities.get(name)
    if npc and (npc.description or npc.secret):  # A PC's sheet would lose the one and give away the other.
        raise CompanionError(f'"{npc.name}" is in your prep already. Choose another name, or remove that one.')
    pc = completed(w.pack, command.character, old)
    if npc:
        pc = pc.but(tags=tuple(dict.fromkeys(npc.tags + pc.tags)), aliases=npc.aliases + pc.aliases)
        w.emit(Removed(what="entity", name=npc.name))
    text = f"{pc.name}'s sheet was edited." if old else f"{pc.name} joined the party."
    w.emit(CharacterSaved(character=pc, text=text))


def _set_npcs_number(w: Writer, npc: Entity, name: str, flag: str, command: c.SetNumber) -> None:
    track, value = w.pack.tracks[name], command.value + npc.counts.get(name, 0) * command.relative
    most = sheets.UNBOUNDED if track.most is None else track.most
    if not track.least <= value <= most:
        raise CompanionError(f"{npc.name}'s {track.label} can be from {track.least} to {most}, not {value}.")
    text = f"{npc.name}'s {track.label} changed to {track.shown(value)}."
    sheets.put(w, npc.name, "counts", name, value, text, until="forever")
    sheets.put(w, npc.name, "counts", flag, 1, until="forever")


def set_number(w: Writer, command: c.SetNumber) -> None:
    name, sheet = w.pack.number(command.what), w.sheet(command.name)
    if isinstance(sheet, Entity) and name in w.pack.tracks and (flag := w.pack.tracks[name].npc_flag):
        _set_npcs_number(w, sheet, name, flag, command)
        return
    pc = w.pc(command.name)
    if name is None and names.key(command.what) == sheets.HOLD and len(pc.holds) == 1:
        name = next(iter(pc.holds))
    if name is None and w.pack.open_stats and not w.pack.find(command.what):
        name = _number_key(w.pack, command.what, {}, "stat")
    if name is None and not w.pack.find(command.what):
        near = names.suggestion(command.what, [*w.pack.stats, *w.pack.tracks, *w.pack.move_table])
        raise CompanionError(f'"{command.what}" is not a stat, a track, or a move with hold.{near}')
    name = name or w.pack.move(command.what).name
    value = command.value + sheets.number(w.pack, pc, name) * command.relative
    _check_bounds(w.pack, pc, name, value)
    text = f"{pc.name}'s {sheets.label(w.pack, name)} changed to {sheets.shown(w.pack, name, value)}."
    sheets.set_number(w, pc.name, name, value, text)


def set_detail(w: Writer, command: c.SetDetail) -> None:
    pc = w.pc(command.name)
    headings = {name: name for name in (*pc.details, *w.pack.details)} | {v: k for k, v in w.pack.details.items()}
    name = next((own for said, own in headings.items() if names.key(said) == names.key(command.what)), command.what)
    if names.key(name) == "class" and name not in pc.details:
        return save_character(w, c.SaveCharacter(character=Character(name=pc.name, class_name=command.text or None)))
    text = f"{pc.name}'s {w.pack.details.get(name, name)} was {'rewritten' if command.text else 'erased'}."
    return sheets.put(w, pc.name, "details", name, command.text or None, text)


def add_mark(w: Writer, command: c.AddMark) -> None:
    if not command.edge and not command.bonus:
        raise CompanionError("A mark is an Advantage, a Disadvantage or a number such as +1.")
    fields = command.model_dump(include={"edge", "bonus", "ongoing"})
    sheets.add_mark(
        w, w.someone(command.name).name, condition=command.condition or None, until=command.until or None, **fields
    )


def remove_mark(w: Writer, command: c.RemoveMark) -> None:
    sheet = w.someone(command.name)
    if not (marks := [mark for mark in sheet.marks if command.id in (None, mark.id)]):
        raise CompanionError(f"{sheet.name} has no such mark.")
    for mark in marks:
        sheets.remove_mark(w, sheet.name, mark)


def set_harm(w: Writer, command: c.SetHarm) -> None:
    sheet = w.someone(command.name)
    spellings = {box.label: name for name, box in w.pack.harm.boxes.items()}
    spellings |= {name: name for name in (*w.pack.harm.boxes, *sheet.harm)}
    harm.set_box(w, sheet.name, spellings[names.find(command.box, spellings, "harm box")], command.marked)


def configure(w: Writer, command: c.Configure) -> None:
    text = (
        "The players took over their own sheets." if command.suggestions_only else "The companion took up the sheets."
    )
    w.emit(Configured(suggestions_only=command.suggestions_only, text=text))

"""Changes to anyone's sheet. Every bound is enforced here and nowhere else."""

from typing import Any

from companion.engine.events import EntitySaved, MarkAdded, MarkRemoved, SheetChanged, TagAdded, TagRemoved
from companion.engine.state import Character, Entity, Mark, Sheet
from companion.engine.writer import Writer, proper
from companion.names import key
from companion.packs.pack import Pack

HOLD = "hold"
UNBOUNDED = 999


def put(w: Writer, who: str, part: Any, name: str, after: Any, text: str = "", until: str | None = None) -> None:
    """Sets one entry of a sheet; None removes it. It keeps its ending unless given one, or an empty one."""
    sheet = w.someone(who)
    entries = getattr(sheet, part)
    before = entries.get(name) if isinstance(entries, dict) else entries
    if isinstance(entries, tuple):
        before = 1 if name in entries else None
    if before != after:
        until = sheet.expiry.get(f"{part}/{name}") if until is None else until or None
        w.emit(SheetChanged(who=sheet.name, part=part, key=name, before=before, after=after, until=until, text=text))


def part_of(pack: Pack, name: str) -> str:
    """Where a number is kept. Hold goes by the name of its move."""
    return "tracks" if name in pack.tracks else "holds" if name not in pack.stats and pack.find(name) else "stats"


def number(pack: Pack, pc: Character, name: str) -> int:
    start = pack.tracks[name].start if name in pack.tracks else 0
    value: int = getattr(pc, part_of(pack, name)).get(name, start)
    return value


def bounds(pack: Pack, pc: Character, name: str) -> tuple[int, int]:
    if part_of(pack, name) == "stats":
        return pack.stat(name).least, pack.stat(name).most
    if track := pack.tracks.get(name):
        most = UNBOUNDED if track.most is None else track.most
        cap = number(pack, pc, track.capped_by) if track.capped_by else 0
        return track.least, min(most, cap or most)
    return 0, UNBOUNDED


def label(pack: Pack, name: str) -> str:
    return HOLD if part_of(pack, name) == "holds" else (pack.tracks.get(name) or pack.stat(name)).label


def counted(pack: Pack, name: str, amount: int) -> str:
    """As in "2 Supplies" and "1 Supply"."""
    singular = pack.tracks[name].singular if amount == 1 and name in pack.tracks else None
    return f"{amount} {singular or label(pack, name)}"


def kept(w: Writer, name: str) -> bool:
    return not w.state.suggestions_only or part_of(w.pack, name) == "stats"


def gain(
    w: Writer, who: str, name: str, amount: int, until: str | None = None, paid: bool = False, spills: bool = False
) -> int:
    """Adds to a PC's number as far as its bounds allow, and returns what did not fit. `spills` if that is kept."""
    pc, verb = w.pc(who), "gained" if amount > 0 else "spent" if paid else "lost"
    if not amount:
        return 0
    if not kept(w, name):
        w.say(f"{pc.name} {verb} {counted(w.pack, name, abs(amount))}.")
        return 0
    before, (least, most) = number(w.pack, pc, name), bounds(w.pack, pc, name)
    after = max(least, min(most, before + amount))
    if after != before:
        text = f"{pc.name} {verb} {counted(w.pack, name, abs(after - before))} (now {shown(w.pack, name, after)})."
        set_number(w, pc.name, name, after, text, until)
    elif amount > 0 and spills:
        w.say(f"{pc.name} kept {counted(w.pack, name, amount)} beyond the most, for now.")
    elif amount > 0:
        w.say(f"{pc.name} was already at the most {label(w.pack, name)}.")
    return before + amount - after


def set_number(w: Writer, who: str, name: str, value: int, text: str, until: str | None = None) -> None:
    part = part_of(w.pack, name)
    for capped, track in w.pack.tracks.items():
        if track.capped_by == name and 0 < value < number(w.pack, w.pc(who), capped):
            put(w, who, "tracks", capped, max(value, track.least))
    put(w, who, part, name, (value or None) if part == "holds" else value, text, until)


def shown(pack: Pack, name: str, value: int) -> str:
    if name in pack.tracks:
        return pack.tracks[name].shown(value)
    return f"{value:+}" if part_of(pack, name) == "stats" else str(value)


def ensure(w: Writer, name: str, kind: Any = "npc") -> Character | Entity:
    """Whoever goes by this name, who is added to the campaign if they are new to it."""
    if not w.sheet(name):
        entity = Entity(name=proper(name), kind=kind)
        w.emit(EntitySaved(entity=entity, text=f"{entity.name} entered the story."))
    return w.someone(name)


def tag_on(sheet: Sheet, tag: str) -> str | None:
    """The tag as it is spelt on the sheet."""
    return next((each for each in sheet.tags if key(each) == key(tag)), None)


def in_play(pack: Pack, sheet: Sheet) -> bool:
    return not any(tag_on(sheet, tag) for tag in pack.out_of_play)


def tags_like(sheet: Sheet, pattern: str) -> list[str]:
    """A final * stands for any ending."""
    if pattern.endswith("*"):
        return [tag for tag in sheet.tags if tag.startswith(pattern[:-1])]
    return [tag for tag in sheet.tags if key(tag) == key(pattern)]


def add_tag(w: Writer, who: str, tag: str, until: str | None = None, kind: Any = "npc") -> None:
    sheet, tag = ensure(w, who, kind), proper(tag.strip("[] "), "tag")
    if not tag_on(sheet, tag):
        w.emit(TagAdded(target=sheet.name, tag=tag, until=until, text=f"{sheet.name} was tagged [{tag}]."))


def remove_tag(w: Writer, who: str, tag: str) -> None:
    if (sheet := w.sheet(who)) and (spelt := tag_on(sheet, tag)):
        w.emit(TagRemoved(target=sheet.name, tag=spelt, text=f"{sheet.name} lost the tag [{spelt}]."))
        put(w, sheet.name, "counts", f"healed/{key(spelt)}", None)


def add_mark(w: Writer, who: str, **fields: Any) -> None:
    sheet = ensure(w, who)
    mark = Mark(id=w.state.next_id, **fields)
    if isinstance(sheet, Entity) and not mark.until:
        # The World never rolls, so nothing else would ever spend it.
        mark = mark.but(until="scene")
    w.emit(MarkAdded(who=sheet.name, mark=mark, text=f"{sheet.name} got {mark.label}."))


def remove_mark(w: Writer, who: str, mark: Mark, spent: bool = False) -> None:
    w.emit(MarkRemoved(who=who, mark=mark, text="" if spent else f"{who} lost {mark.label}."))


def expire(w: Writer, sheet: Sheet, ending: str) -> None:
    """Clears whatever on the sheet lasted until this."""
    for mark in sheet.marks:
        if mark.until and key(mark.until) == key(ending):
            remove_mark(w, sheet.name, mark)
    for part, _, name in (slot.partition("/") for slot, until in sheet.expiry.items() if key(until) == key(ending)):
        if part == "tags":
            remove_tag(w, sheet.name, name)
        else:
            put(w, sheet.name, part, name, None, f"{sheet.name} lost the hold of {name}." if part == "holds" else "")
    if isinstance(sheet, Character):
        reset_tracks(w, sheet, ending)


def reset_tracks(w: Writer, pc: Character, ending: str) -> None:
    for name, track in w.pack.tracks.items():
        if track.until == ending and number(w.pack, pc, name) != track.start:
            set_number(w, pc.name, name, track.start, f"{pc.name}'s {track.label} lapsed.")


def treatable(pack: Pack, sheet: Sheet) -> dict[str, int]:
    """The units of healing that each of someone's harms takes in all."""
    boxes = {name: pack.harm.levels[box.level].units for name, box in pack.harm.boxes.items() if name in sheet.harm}
    afflictions = {
        name: affliction.units
        for name, affliction in pack.harm.afflictions.items()
        if tag_on(sheet, name) and not any(tag_on(sheet, first) for first in affliction.after)
    }
    return {name: units for name, units in (boxes | afflictions).items() if units}


def patients(w: Writer) -> list[str]:
    """Those in play with a harm that has not had its healing for now."""
    return [
        sheet.name
        for sheet in w.everyone()
        if in_play(w.pack, sheet) and any(f"treated/{name}" not in sheet.counts for name in treatable(w.pack, sheet))
    ]

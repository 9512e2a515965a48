"""The prep sheet: what the World needs in front of them to get the next session ready."""

from collections.abc import Iterator

from companion.engine.mentions import named_in
from companion.engine.state import Agent
from companion.memory.neglect import untouched_hourglasses, untouched_notes
from companion.memory.vocabulary import shortened
from companion.names import key, listed
from companion.recap import bookkeeping
from companion.recap.markdown import bullets, plain, plural, section
from companion.recap.record import Record

MOST_NOTES = 12
MOST_FORGOTTEN = 5
MOST_PEOPLE = 10


def prep_sections(record: Record) -> list[str]:
    state, pack = record.state, record.pack
    in_play = named_in(" . ".join(line.text for line in reversed(record.lines)), state)
    recent = [note for note in reversed(state.notes.values()) if note.status == "open" and note.session]
    forgotten = untouched_notes(record.ledger, state)[:MOST_FORGOTTEN]
    recent = [note for note in recent if note not in forgotten]
    rows = [bookkeeping.note_row(note) for note in recent[:MOST_NOTES]]
    rows += [f"…and {len(recent) - MOST_NOTES} older."] if len(recent) > MOST_NOTES else []
    still = untouched_hourglasses(state)
    running = [each for each in state.hourglasses.values() if each.running]
    hourglasses = [
        bookkeeping.hourglass_row(each) + (" *(untouched for some sessions)*" if each in still else "")
        for each in sorted(running, key=lambda each: -each.position)
    ]
    return [
        section("Loose ends", bullets(bookkeeping.loose_ends(record))),
        section(plural(pack.hourglass_title), bullets(hourglasses)),
        section("Open notes", bullets(rows)),
        section("Not heard of for a while", bullets(map(bookkeeping.note_row, forgotten))),
        section("Agents", bullets(filter(None, map(_agent_row, state.agents.values())))),
        section("In play last time", bullets(_people(record, in_play))),
        section("The party", bullets(_party(record))),
    ]


def _agent_row(agent: Agent) -> str:
    parts = [agent.type, agent.impulse, f"Cast: {listed(list(agent.cast))}" if agent.cast else "", *agent.fate]
    said = " · ".join(plain(part) for part in parts if part)
    return f"**{plain(agent.name)}:** {said}" if said else ""


def _people(record: Record, names: list[str]) -> Iterator[str]:
    state = record.state
    for entity in [state.entities[key(name)] for name in names if key(name) in state.entities][:MOST_PEOPLE]:
        prep = (
            n.text
            for n in state.notes.values()
            if not n.session and n.status == "open" and n.about[:1] == (entity.name,)
        )
        known = shortened(entity.description or next(prep, ""), 140)
        tags = f" ({plain(', '.join(entity.tags))})" if entity.tags else ""
        yield f"**{plain(entity.name)}**{tags}" + (f": {plain(known)}" if known else "")


def _party(record: Record) -> Iterator[str]:
    """Who has had little to do, and what is written on their sheet to build a scene from."""
    actors = [deed.actor for scene in record.scenes for deed in scene.deeds if deed.actor]
    for pc in record.state.characters.values():
        parts = [f"{label}: {pc.details[each]}" for each, label in record.pack.details.items() if pc.details.get(each)]
        parts += [", ".join(pc.tags)] if pc.tags else []
        parts += [f"moves last time: {actors.count(pc.name)}"] if actors else []
        if parts:
            yield f"**{plain(pc.name)}:** {plain(' · '.join(parts))}"

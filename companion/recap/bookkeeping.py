"""The lists of the World's recap: moves, sheets, notes, Hourglasses and loose ends."""

from collections import defaultdict
from collections.abc import Iterator

from companion.engine import events as e
from companion.engine.mentions import BLANK, who_is
from companion.engine.state import Hourglass, Note
from companion.memory.moves import source_of
from companion.memory.vocabulary import shortened
from companion.names import key, listed
from companion.packs.pack import Pack
from companion.recap.markdown import line_link, plain
from companion.recap.record import Deed, Record

ANSWER_CHARACTERS = 160


def made_move(deed: Deed) -> str:
    parts = [f"**{plain(deed.actor or 'The party')}**, {plain(deed.move)}"]
    parts[0] += f" on {plain(deed.target)}" if deed.target else ""
    parts[0] += ": " + "; ".join(_roll(each, deed) for each in deed.rolls) if deed.rolls else ""
    for event in deed.events:
        if isinstance(event, e.Answered) and (said := "; ".join(filter(None, (*event.picks, event.answer)))):
            parts.append(f"*{plain(event.who)}:* {plain(shortened(said, ANSWER_CHARACTERS))}")
    return " ".join(part if part.endswith((".", "?", "!", "…")) else f"{part}." for part in parts)


def _roll(roll: e.Rolled, deed: Deed) -> str:
    who = f"{plain(roll.actor)} " if roll.actor and roll.actor != deed.actor else ""
    dice = " + ".join(map(str, roll.kept or roll.faces))
    terms = "".join(f" {'−' if term.amount < 0 else '+'} {abs(term.amount)} {plain(term.label)}" for term in roll.terms)
    edge = f" with {roll.edge.capitalize()}" if roll.edge else ""
    dropped = f" (dropping {listed([str(face) for face in roll.dropped])})" if roll.dropped else ""
    working = f"{dice}, called as " if roll.declared and dice else f"{dice}{terms} = " if dice else ""
    tier = ", ".join(filter(None, (roll.tier, plain(roll.label))))
    led_to = f"{plain(roll.move)}: " if roll.tier and roll.move != deed.move else ""
    return f"{who}rolled {led_to}{working}**{roll.total}**{f' ({tier})' if tier else ''}{edge}{dropped}"


def unsettled_moves(deeds: list[Deed]) -> str:
    heard = [
        plain(f"{deed.actor}'s {deed.move}" if deed.actor else deed.move)
        + (f" (rolled {deed.dice_heard})" if deed.dice_heard else "")
        for deed in deeds
        if not deed.events
    ]
    return f"*Heard but not confirmed:* {', '.join(dict.fromkeys(heard))}." if heard else ""


def sheets(record: Record) -> Iterator[str]:
    """The net change to each sheet."""
    spans: dict[tuple[str, str, str], list[int | str | None]] = {}
    for event in record.events:
        if isinstance(event, e.SheetChanged):
            spans.setdefault((event.who, event.part, event.key), [event.before]).append(event.after)
        elif isinstance(event, e.TagAdded | e.TagRemoved):
            added = isinstance(event, e.TagAdded)
            spans.setdefault((event.target, "tags", event.tag), [None if added else 1]).append(1 if added else None)
        elif isinstance(event, e.Renamed) and event.what == "entity":
            spans = {(event.to if at[0] == event.name else at[0], *at[1:]): span for at, span in spans.items()}
    changes = defaultdict(list)
    for (who, part, name), (before, *_, after) in spans.items():
        if before != after and (change := _change(record.pack, part, name, before, after)):
            changes[who].append(plain(change))
    settled = {(key(who), key(name)) for who, _, name in spans}
    heard = defaultdict(list)
    for _, command in record.heard_of("tag", "untag"):
        if (key(command["target"]), key(command["tag"])) not in settled:
            heard[command["target"], command["do"]].append(f"“{plain(command['tag'])}”")
    for (who, do), tags in heard.items():
        changes["Someone" if who == BLANK else who].append(
            f"{'tagged' if do == 'tag' else 'no longer'} {listed(list(dict.fromkeys(tags)))} *(unconfirmed)*"
        )
    return (f"**{plain(who)}:** {'; '.join(each)}." for who, each in changes.items())


def _change(pack: Pack, part: str, name: str, before: int | str | None, after: int | str | None) -> str:
    if part == "tracks" and (track := pack.tracks.get(name)):
        return f"{track.label} {track.shown(int(before or 0))} → {track.shown(int(after or 0))}"
    if part == "harm":
        return f"{'harmed' if after else 'healed'} ({box.label if (box := pack.harm.boxes.get(name)) else name})"
    return {
        "stats": f"{pack.stats[name].label if name in pack.stats else name} {before or 0} → {after or 0}",
        "tags": f"{'tagged' if after else 'no longer'} “{name}”",
        "moves": f"{'learnt' if after else 'lost'} {name}",
        "details": f"{pack.details.get(name, name)} {f'is now “{after}”' if after else 'erased'}",
        "class_name": f"is now a {after}",
    }.get(part, "")


def note_row(note: Note) -> str:
    unnamed = [name for name in note.about if key(name) not in key(note.text)]
    marks = [note.move, None if note.confirmed else "unconfirmed", None if note.status == "open" else note.status]
    aside = f" *({plain(', '.join(filter(None, marks)))})*" if any(marks) else ""
    lead = f"**{plain(listed(unnamed))}:** " if unnamed else ""
    return f"{lead}{plain(note.text)}{aside}" + (f" {line_link(note.line, note.line)}" if note.line else "")


def notes(record: Record) -> Iterator[str]:
    """Those that the session made or changed, as it left them."""
    touched = dict.fromkeys(event.note.id for event in record.events if isinstance(event, e.NoteSaved))
    said = {line.id: line.text for line in record.lines}
    for note in filter(None, map(record.state.notes.get, touched)):
        # "He won't forget that", caught from the talk, means nothing next week without what came before.
        before = said.get(note.line - 1) if note.line and not note.confirmed and not note.about else None
        yield note_row(note) + (f" After: “{plain(shortened(before, ANSWER_CHARACTERS))}”" if before else "")


def hourglasses(record: Record) -> Iterator[str]:
    started_at: dict[str, int | None] = {}
    for event in record.events:
        if isinstance(event, e.HourglassSaved):
            started_at.setdefault(key(event.hourglass.name), event.before)
        elif isinstance(event, e.Renamed) and event.what == "hourglass" and key(event.name) in started_at:
            started_at[key(event.to)] = started_at.pop(key(event.name))
    for name, before in started_at.items():
        if (glass := record.state.hourglasses.get(name)) and glass.position != before:
            passed = [plain(step) for step in glass.steps[before or 0 : glass.position] if step]
            how = "new, at" if before is None else f"from {before} to"
            yield f"**{plain(glass.name)}:** {how} {_position(glass)}{': ' if passed else ''}{'; '.join(passed)}"
    unanswered = defaultdict(list)
    for line, command in record.heard_of("advance", "hourglass"):
        to = f"to {command['to']}" if command.get("to") is not None else "on"
        what = f"moved {to}" if command["do"] == "advance" else "started"
        unanswered[command.get("hourglass") or command["name"]].append(f"{what} {line_link(line, line)}")
    for name, heard in unanswered.items():
        yield f"**{plain(name)}:** {', '.join(heard)} *(heard, unconfirmed)*"


def hourglass_row(glass: Hourglass) -> str:
    coming = next((step for step in glass.steps[glass.position :] if step), "")
    agent = f" ({plain(glass.agent)})" if glass.agent else ""
    return f"**{plain(glass.name)}**{agent}: {_position(glass)}" + (f". Next: {plain(coming)}" if coming else "")


def _position(glass: Hourglass) -> str:
    return f"{glass.position}/{len(glass.steps)}"


def loose_ends(record: Record) -> Iterator[str]:
    state, pack = record.state, record.pack
    if state.reactions:
        yield plain(
            f"{pack.reaction_title} not made for {listed(list(dict.fromkeys(map(source_of, state.reactions))))}."
        )
    for move in state.procedures:
        yield plain(f"{source_of(move)} is unfinished.")
    for pc in state.characters.values():
        held = [f"{count} unspent from {source}" for source, count in pc.holds.items() if count]
        if carried := [*held, *(mark.label for mark in pc.marks)]:
            yield plain(f"{pc.name} has {listed(carried)}.")
    if unreviewed := sum(not note.confirmed and note.status == "open" for note in state.notes.values()):
        yield f"{unreviewed} unconfirmed {'note' if unreviewed == 1 else 'notes'} to review."
    named = (command["entity"]["name"] for _, command in record.heard_of("entity"))
    if names := [name for name in named if not who_is(name, state)]:
        yield plain(f"Named often, and not yet in the cast: {listed(names)}.")
    made = {deed.move for scene in record.scenes for deed in scene.deeds if deed.events}
    if state.session_ended and made and pack.closing_move and pack.closing_move not in made:
        yield plain(f"The {pack.closing_move} move was not made.")

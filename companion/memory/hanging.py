"""Reminders of what was begun and not finished."""

from collections.abc import Iterator

from companion.engine import events as e
from companion.engine.commands import React, RemoveMark, ResumeMove, StartMove
from companion.engine.state import ENDINGS, DueReaction, State
from companion.ledger.journal import Entry
from companion.memory.moves import source_of
from companion.memory.reminder import MAX_CHARACTERS, Reminder
from companion.memory.vocabulary import shortened
from companion.names import key, listed
from companion.packs.pack import Pack


def unmade(reactions: list[DueReaction], pack: Pack) -> Iterator[Reminder]:
    if reactions:
        sources = listed([source_of(due) for due in reactions])
        yield Reminder(
            kind="hanging",
            about=reactions[0].actor,
            text=shortened(f"{pack.reaction_title} not yet made for {sources}", MAX_CHARACTERS),
            reason="The table has moved on; it can happen offscreen",
            command=React(due=reactions[0].id),
            topic=f"unmade {reactions[0].id}",
            depends_on=tuple(f"reaction {due.id}" for due in reactions),
        )


def left_over(state: State) -> Iterator[Reminder]:
    """What a new scene inherits: moves set aside, unspent hold, and effects that only the World can end."""
    for move in state.procedures:
        if move.aside:
            fact = f"aside {move.id}"
            reminder = _hanging(move.actor, f"{source_of(move)} is unfinished", "It was set aside for another", fact)
            yield reminder.but(command=ResumeMove(id=move.id), source_line=move.line)
    for who, pc in state.characters.items():
        for source, held in pc.holds.items():
            if held:
                text = f"{pc.name} has {held} unspent from {source}"
                yield _hanging(pc.name, text, "Left from an earlier scene", f"hold {who} {key(source)}")
        for mark in pc.marks:
            if mark.until and mark.until not in ENDINGS:
                reminder = _hanging(pc.name, f"{pc.name} has {mark.label}", "Has it run out?", f"mark {who} {mark.id}")
                yield reminder.but(command=RemoveMark(name=pc.name, id=mark.id))


def expired(entry: Entry) -> Iterator[Reminder]:
    """What ended with the scene, so that the World can tell the players."""
    ended = []
    for event in entry.events:
        if isinstance(event, e.TagRemoved):
            ended.append(f"{event.target}'s [{event.tag}]")
        elif isinstance(event, e.MarkRemoved) and event.mark.until:
            ended.append(f"{event.who}'s {event.mark.but(until=None).label}")
        elif isinstance(event, e.SheetChanged) and event.part == "holds" and event.before and not event.after:
            ended.append(f"{event.who}'s hold from {event.key}")
    if ended:
        text = shortened(f"Expired: {listed(ended)}", MAX_CHARACTERS)
        yield Reminder(kind="hanging", text=text, reason="The scene ended", topic=f"expired {entry.id}")


def closing_move_due(entries: list[Entry], pack: Pack) -> str | None:
    """The game's move for the end of a session, unless this one has had it: a second would pay its rewards again."""
    events = e.standing(event for entry in entries for event in entry.events)
    made = {event.move for event in events if isinstance(event, e.MoveStarted)}
    return None if pack.closing_move in made else pack.closing_move


def closing_move(entries: list[Entry], pack: Pack, session: int) -> Iterator[Reminder]:
    if move := closing_move_due(entries, pack):
        reminder = _hanging(
            None,
            f"Make the {move} move before everyone leaves",
            "The session is ending",
            f"not-started {key(move)}",
        )
        yield reminder.but(command=StartMove(move=move), topic=f"closing {session}")


def _hanging(about: str | None, text: str, reason: str, fact: str) -> Reminder:
    text = shortened(text, MAX_CHARACTERS)
    return Reminder(kind="hanging", about=about, text=text, reason=reason, topic=fact, depends_on=(fact,))

"""Reminders of what has gone without attention: a note, an Hourglass, a player."""

from collections.abc import Iterator

from companion.engine import events as e
from companion.engine.commands import AdvanceHourglass
from companion.engine.state import Character, Hourglass, Note, State
from companion.ledger import queries
from companion.ledger.ledger import Ledger
from companion.memory.moves import next_event
from companion.memory.reminder import Reminder, from_card, of_note
from companion.memory.vocabulary import rarity_bits
from companion.names import key, words
from companion.talk import Line

STALE_SESSIONS = 3
SPOTLIGHT_LINES = 250
"""About twenty minutes of talk."""


def untouched_hourglasses(state: State) -> list[Hourglass]:
    """Those that have been still the longest come first."""
    running = (each for each in state.hourglasses.values() if each.running)
    return sorted((each for each in running if _is_stale(each.session, state)), key=lambda each: each.session)


def untouched_notes(ledger: Ledger, state: State) -> list[Note]:
    """Open notes taken in play that no reminder has brought back of late. Prep is background, and does not go stale."""
    old = [note for note in state.notes.values() if note.session and note.status == "open"]
    old = [note for note in old if _is_stale(note.session, state)]
    sessions = range(state.session - STALE_SESSIONS, state.session) if old else ()
    recalled = {from_card(card).note for session in sessions for card in ledger.cards.latest("reminder", session)}
    return [note for note in reversed(old) if note.id not in recalled]


def stale_hourglasses(state: State) -> Iterator[Reminder]:
    for each in untouched_hourglasses(state):
        fact = f"hourglass {key(each.name)} {each.session}"
        yield Reminder(
            kind="stale",
            about=each.name,
            text=f"Advance {next_event(each)}?",
            reason=f"Untouched since session {each.session}" if each.session else "Untouched since your prep",
            command=AdvanceHourglass(hourglass=each.name),
            topic=fact,
            depends_on=(fact,),
        )


def stale_notes(ledger: Ledger, state: State) -> Iterator[Reminder]:
    for note in untouched_notes(ledger, state):
        yield of_note(note, "stale", next(iter(note.about), None), "It has not come up for a while")


def out_of_the_spotlight(ledger: Ledger, state: State, line: Line) -> Iterator[Reminder]:
    """A PC who for a long while has not spoken, been named or made a move."""
    first = line.id - SPOTLIGHT_LINES
    lines = [each for each in ledger.lines.between(first, line.id) if each.session == line.session]
    if len(lines) < SPOTLIGHT_LINES:
        return
    heard = set(words(" ".join(f"{each.speaker or ''} {each.text}" for each in lines)))
    absent = [pc for pc in state.characters.values() if heard.isdisjoint(_called(pc))]
    if absent:
        acted = _actors_since(ledger, line.session, first)
        absent = [pc for pc in absent if pc.name not in acted]
    # When most seem absent, it is more likely that this table just does not use their names.
    for pc in absent if len(absent) * 2 <= len(state.characters) else ():
        yield Reminder(
            kind="spotlight",
            about=pc.name,
            text=f"{pc.name}{f' ({pc.player})' if pc.player else ''} has had no spotlight for a while",
            reason=f"Not heard, named or making a move in the last {SPOTLIGHT_LINES} lines",
            topic=f"spotlight {key(pc.name)} {state.session}",
            depends_on=(f"no-move-by {key(pc.name)} {state.next_id}",),
        )


def _actors_since(ledger: Ledger, session: int, first_line: int) -> set[str | None]:
    """Of moves that were made, and of those that were only heard."""
    events = (
        event for entry in ledger.journal.of_session(session) if entry.line >= first_line for event in entry.events
    )
    heard = (command for at, command in queries.proposed(ledger.store, "move", session) if at >= first_line)
    return {event.actor for event in events if isinstance(event, e.MoveStarted)} | {each.get("actor") for each in heard}


def _called(pc: Character) -> list[str]:
    """The rarest word of each of a PC's names, and of their player's."""
    return [max(said, key=rarity_bits) for name in (pc.name, pc.player or "", *pc.aliases) if (said := words(name))]


def _is_stale(touched_in: int, state: State) -> bool:
    return state.session - max(touched_in, 1) >= STALE_SESSIONS

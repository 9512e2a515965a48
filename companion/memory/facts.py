"""What a reminder rests on, as short strings that can be stored with it and checked against any later state."""

from companion.engine.state import State
from companion.names import key


def holds(fact: str, state: State) -> bool:
    match fact.split(" "):
        case ["note", number]:
            note = state.notes.get(int(number))
            return note is not None and note.status == "open"
        case ["reaction", number]:
            return any(due.id == int(number) for due in state.reactions)
        case ["unrolled", number]:
            move = state.under_way
            return move is not None and move.id == int(number) and move.rolled is None
        case ["aside", number]:
            return any(move.id == int(number) and move.aside for move in state.procedures)
        case ["hold", who, source]:
            pc = state.characters.get(who)
            return pc is not None and any(key(name) == source and held for name, held in pc.holds.items())
        case ["mark", who, number]:
            return who in state.characters and any(mark.id == int(number) for mark in state.characters[who].marks)
        case ["hourglass", name, touched_in]:
            return name in state.hourglasses and state.hourglasses[name].session == int(touched_in)
        case ["no-move-by", who, since_id]:
            moves = filter(None, (*state.procedures, state.last_move))
            return not any(key(move.actor or "") == who and move.id >= int(since_id) for move in moves)
        case ["not-started", move_key]:
            return not any(key(move.move) == move_key for move in filter(None, (*state.procedures, state.last_move)))
    return False

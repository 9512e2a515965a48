"""From a model's tool calls to commands that the engine would accept."""

import json
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from companion import names
from companion.engine.commands import AddNote, AddTag, AdvanceHourglass, StartMove, TagUse
from companion.engine.mentions import who_is
from companion.engine.resolver import resolve
from companion.engine.state import Character, Entity, State
from companion.errors import CompanionError
from companion.files import read_toml, validate
from companion.llm import prompts
from companion.llm.tools import Call, Tool, given, tool
from companion.packs.pack import Pack
from companion.talk import Line
from companion.values import Value

Proposable = StartMove | AddTag | AddNote | AdvanceHourglass

NO_MOVE = "no_move"
# All that talk can ever bring about through an LLM, and then only as proposals.
COMMANDS: dict[str, type[Proposable]] = {
    "propose_move": StartMove,
    "add_tag": AddTag,
    "add_note": AddNote,
    "advance_hourglass": AdvanceHourglass,
}
FIELDS = frozenset({"move", "actor", "target", "tags", "tag", "text", "hourglass", "to"})
MAX_WORDS_CHARACTERS = 2000


class Wording(Value):
    description: str
    arguments: dict[str, str] = {}


def load_tools() -> list[Tool]:
    path = prompts.path("judge_tools.toml")
    wordings = {name: validate(Wording, table, f"{path}: {name}") for name, table in read_toml(path).items()}
    return [tool(name, each.description, COMMANDS.get(name), each.arguments) for name, each in wordings.items()]


def says_no_move(call: Call) -> bool:
    declines = call.name == "propose_move" and names.key(str(call.arguments.get("move", "?"))) in ("none", "nomove")
    return declines or names.key(call.name) == names.key(NO_MOVE)


def command_of(call: Call, line: Line, pack: Pack, state: State) -> Proposable:
    """Raises CompanionError for a call that makes no sense at this table."""
    kind = COMMANDS[names.find(call.name, COMMANDS, "tool")]
    arguments = {
        field: value for field, value in given(call.arguments).items() if field in FIELDS & set(kind.model_fields)
    }
    tags = arguments.pop("tags", ())
    command = validate(kind, arguments, call.name)
    match command:
        case StartMove():
            command = _move(command, tags, line, pack, state)
        case AddTag():
            command = command.but(target=_someone(command.target, state))
        case AddNote():
            command = command.but(confirmed=False, line=line.id)
        case AdvanceHourglass():
            known = [each.name for each in state.hourglasses.values()]
            command = command.but(hourglass=names.find(command.hourglass, known, "Hourglass"))
    resolve(pack, state, command, lambda sides: 1)  # It is pure, so trying changes nothing.
    return command


def _move(command: StartMove, tags: Any, line: Line, pack: Pack, state: State) -> StartMove:
    move, holders = pack.move(command.move), _holders(command.move, pack, state)
    if not move.spoken or (move.class_name and not holders):
        raise CompanionError(f"Nobody at this table can trigger {move.name}.")
    actor = _someone(command.actor, state) if command.actor else None
    if move.party or actor not in holders:
        actor = holders[0] if move.class_name and len(holders) == 1 else None
    return StartMove(
        move=move.name,
        actor=actor,
        target=_someone(command.target, state) if command.target else None,
        tags=_known_tags(tags, state) if pack.rolling.tags and move.roll and move.roll.marks else (),
        words=line.text[:MAX_WORDS_CHARACTERS],
        line=line.id,
    )


def _holders(move: str, pack: Pack, state: State) -> list[str]:
    name = pack.move(move).name
    return [pc.name for pc in state.characters.values() if any(each.name == name for each in pack.moves_of(pc.moves))]


def _someone(said: str, state: State) -> str:
    """The campaign's own spelling, for someone who is in it."""
    known = who_is(said, state)
    return known.name if known else said


def _known_tags(tags: Any, state: State) -> tuple[TagUse, ...]:
    """A tag changes the dice, so one that the model made up or garbled is dropped, and the move is kept."""
    everyone: list[Character | Entity] = [*state.characters.values(), *state.entities.values()]
    known = {names.key(tag): tag for each in everyone for tag in each.tags}
    uses = {}
    with suppress(ValueError, RecursionError):
        tags = json.loads(tags) if isinstance(tags, str) else tags
    for each in tags if isinstance(tags, list) else ():
        with suppress(ValidationError, KeyError):
            use = TagUse.model_validate(each)
            uses[names.key(use.tag)] = use.but(tag=known[names.key(use.tag)])
    return tuple(uses.values())

"""From a command to its events."""

from collections.abc import Callable
from typing import Any

from companion.engine import commands as c
from companion.engine import keeping, overrules, playing
from companion.engine.events import Event
from companion.engine.state import State
from companion.engine.writer import RollDie, Writer
from companion.packs.pack import Pack

HANDLERS: dict[type, Callable[[Writer, Any], None]] = {
    c.StartMove: playing.start_move,
    c.StartRoll: playing.start_roll,
    c.Roll: playing.roll,
    c.Answer: playing.answer,
    c.CancelMove: playing.cancel,
    c.FinishMove: playing.finish,
    c.ResumeMove: playing.resume,
    c.Modify: overrules.modify,
    c.ChangeRoll: overrules.change_roll,
    c.SaveCharacter: overrules.save_character,
    c.SetNumber: overrules.set_number,
    c.SetDetail: overrules.set_detail,
    c.AddMark: overrules.add_mark,
    c.RemoveMark: overrules.remove_mark,
    c.SetHarm: overrules.set_harm,
    c.Configure: overrules.configure,
    c.CreateCharacter: keeping.create_character,
    c.InflictHarm: keeping.inflict_harm,
    c.GiveHealing: keeping.give_healing,
    c.LearnMove: keeping.learn_move,
    c.React: keeping.react,
    c.AddTag: keeping.add_tag,
    c.RemoveTag: keeping.remove_tag,
    c.AddNote: keeping.add_note,
    c.EditNote: keeping.edit_note,
    c.SaveHourglass: keeping.save_hourglass,
    c.AdvanceHourglass: keeping.advance_hourglass,
    c.SaveEntity: keeping.save_entity,
    c.SaveAgent: keeping.save_agent,
    c.AddAlias: keeping.add_alias,
    c.Remove: keeping.remove,
    c.NewScene: keeping.new_scene,
    c.StartSession: keeping.start_session,
    c.EndSession: keeping.end_session,
}


def resolve(pack: Pack, state: State, command: c.Command, roll_die: RollDie) -> list[Event]:
    """What the command makes happen; nothing, when things are already so. Raises CompanionError when it is refused."""
    writer = Writer(pack, state, roll_die)
    HANDLERS[type(command)](writer, command)
    return writer.events

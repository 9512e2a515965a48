"""From a command to its events."""

from collections.abc import Callable
from typing import Any

from companion.engine import commands as c
from companion.engine import editing, keeping, overrules, playing, prep, routines
from companion.engine.events import (
    AgentSaved,
    CharacterSaved,
    Configured,
    EntitySaved,
    Event,
    HourglassSaved,
    NoteSaved,
)
from companion.engine.state import State
from companion.engine.writer import RollDie, Writer
from companion.packs.pack import Pack

SAVES = (AgentSaved, CharacterSaved, Configured, EntitySaved, HourglassSaved, NoteSaved)
"""Events that tell nothing unless they change the state."""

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
    c.SaveCharacter: editing.save_character,
    c.SetNumber: editing.set_number,
    c.SetDetail: editing.set_detail,
    c.AddMark: editing.add_mark,
    c.RemoveMark: editing.remove_mark,
    c.SetHarm: editing.set_harm,
    c.Configure: editing.configure,
    c.CreateCharacter: routines.create_character,
    c.InflictHarm: routines.inflict_harm,
    c.GiveHealing: routines.give_healing,
    c.LearnMove: routines.learn_move,
    c.React: keeping.react,
    c.AddTag: keeping.add_tag,
    c.RemoveTag: keeping.remove_tag,
    c.AddNote: keeping.add_note,
    c.EditNote: keeping.edit_note,
    c.SaveHourglass: prep.save_hourglass,
    c.AdvanceHourglass: keeping.advance_hourglass,
    c.SaveEntity: prep.save_entity,
    c.SaveAgent: prep.save_agent,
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
    idle = all(isinstance(event, SAVES) for event in writer.events) and writer.state == state
    return [] if idle else writer.events

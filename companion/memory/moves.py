"""Reminders that a move gives rise to: what could bear on its roll, and the Reaction that it grants."""

import math
from collections.abc import Iterator

from companion.engine.commands import React
from companion.engine.mentions import named_in
from companion.engine.state import Agent, Character, DueReaction, Hourglass, Procedure, State
from companion.memory.reminder import MAX_CHARACTERS, Option, Reminder
from companion.memory.vocabulary import shortened, stems
from companion.names import key, listed
from companion.packs.pack import Pack

IN_REACH = 2
NEAR_ON_THE_MAP = 0.5
MANNERS = {"open": " (Open)", "closed": " (Closed)", "either": ""}


def bearing_on(move: Procedure, pack: Pack, state: State) -> Iterator[Reminder]:
    """Only what takes a judgement: a mark with no condition is applied without anyone's help."""
    routine, actor = pack.find(move.move), state.characters.get(key(move.actor or ""))
    if not (routine and routine.roll and routine.roll.marks and actor) or move.rolled:
        return
    target = state.entities.get(key(move.target or "")) or state.characters.get(key(move.target or ""))
    tagged = [each for each in (target, actor) if each and each.tags and pack.rolling.tags]
    parts = [f"{each.name} is [{'] ['.join(each.tags)}]" for each in tagged]
    fitting = [mark for mark in actor.marks if mark.condition and (not mark.moves or move.move in mark.moves)]
    parts += [f"{actor.name} has {mark.label}" for mark in fitting]
    parts += [f"{actor.name} holds {held} from {source}" for source, held in actor.holds.items() if held]
    if parts:
        text = shortened("; ".join(parts), MAX_CHARACTERS)
        reason = f"Could bear on {actor.name}'s {move.move}"
        topic, fact = f"roll {text}", f"unrolled {move.id}"
        yield Reminder(
            kind="roll",
            about=actor.name,
            text=text,
            reason=reason,
            source_line=move.line,
            topic=topic,
            depends_on=(fact,),
        )


def reaction_due(due: DueReaction, talk: str, pack: Pack, state: State) -> Reminder:
    """`talk` is the latest lines, which show who is on stage."""
    agents = _agents_in_reach(talk, state)
    hourglasses = [] if due.allowed else _hourglasses_in_reach(agents, state)
    allowed = due.allowed or pack.reactions
    options = [Option(label=each, command=React(reaction=each, due=due.id)) for each in allowed]
    for agent in [] if due.allowed else agents:
        for each in _reactions_of(agent, pack):
            label = f"{agent.name}: {each}"
            options.append(Option(label=label, command=React(reaction=label, due=due.id)))
    options += [
        Option(label=f"Advance {next_event(each)}", command=React(due=due.id, hourglass=each.name))
        for each in hourglasses
    ]
    parts = [f"Only: {', '.join(due.allowed)}"] if due.allowed else []
    parts += _sore_points(state.characters.get(key(due.actor or "")), pack)
    if in_reach := [*(agent.name for agent in agents if not due.allowed), *(each.name for each in hourglasses)]:
        parts.append(f"In reach: {listed(in_reach)}")
    return Reminder(
        kind="reaction",
        about=due.actor,
        text=" · ".join([f"{pack.reaction_title} due{MANNERS[due.manner]}", *parts]),
        reason=f"From {source_of(due)}",
        command=React(due=due.id),
        options=tuple(options),
        topic=f"reaction {due.id}",
        depends_on=(f"reaction {due.id}",),
    )


def source_of(due: DueReaction | Procedure) -> str:
    return f"{due.actor}'s {due.move or 'move'}" if due.actor else due.move or "a move"


def next_event(hourglass: Hourglass) -> str:
    step = next(iter(hourglass.steps[hourglass.position :]), "")
    place = f"{hourglass.name} to {hourglass.position + 1}/{len(hourglass.steps)}"
    return f"{place}: {shortened(step, 80)}" if step else place


def _sore_points(pc: Character | None, pack: Pack) -> list[str]:
    """The lines of the PC's sheet that the game's Reactions speak of, such as an Issue or a Doubt."""
    written = ((pack.details.get(each, each), pc.details.get(each)) for each in pack.reaction_details) if pc else ()
    return [f"{label}: {shortened(text, 60)}" for label, text in written if text]


def _agents_in_reach(talk: str, state: State) -> list[Agent]:
    """Those with someone in the talk, then those near the party on the map."""
    on_stage, said = set(map(key, named_in(talk, state))), stems(talk)

    def distance(agent: Agent) -> float:
        if on_stage.intersection(map(key, (agent.name, *agent.cast))) or stems(agent.name) <= said:
            return -1
        return math.hypot(*agent.place) if agent.place else NEAR_ON_THE_MAP

    nearest = sorted(state.agents.values(), key=distance)[:IN_REACH]
    return [agent for agent in nearest if distance(agent) <= NEAR_ON_THE_MAP]


def _hourglasses_in_reach(agents: list[Agent], state: State) -> list[Hourglass]:
    near = {key(agent.name): rank for rank, agent in enumerate(agents)}
    running = [each for each in state.hourglasses.values() if each.running]
    return sorted(running, key=lambda each: (near.get(key(each.agent or ""), IN_REACH), -each.session))[:IN_REACH]


def _reactions_of(agent: Agent, pack: Pack) -> tuple[str, ...]:
    typed = stems(agent.type)
    by_name = [each for name, each in pack.agent_types.items() if stems(name) <= typed]
    by_subtype = [each for each in pack.agent_types.values() if any(stems(name) <= typed for name in each.impulses)]
    return next((each.reactions for each in by_name or by_subtype), ())

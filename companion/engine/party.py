"""Party files: a campaign's people and Hourglasses, as a game master writes them down."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from companion import names
from companion.engine import commands as c
from companion.engine.state import Agent, Character, Entity, Name, Text
from companion.errors import CompanionError
from companion.files import validate
from companion.packs.loader import DEFAULT_PACK
from companion.packs.pack import Pack
from companion.packs.terms import Some
from companion.values import Value


class PartyCharacter(Value):
    """A stat, track or heading of the game's can also stand on its own, as `hp = 2` or `issue = "..."`."""

    model_config = ConfigDict(extra="allow")

    name: Name
    player: Name | None = None
    class_name: Name | None = Field(default=None, alias="class")
    aliases: Some[Name] = ()
    stats: dict[str, int] = {}
    """In games with ability scores, either the scores or their modifiers."""
    tracks: dict[str, int | str] = {}
    """A number, or the name of a level."""
    moves: Some[Name] = ()
    tags: Some[Name] = ()
    details: dict[str, Text] = {}
    notes: Some[Text] = ()


class PartyNpc(Value):
    name: Name
    kind: Literal["npc", "place", "thing"] = "npc"
    aliases: Some[Name] = ()
    tags: Some[Name] = ()
    description: Text = ""
    secret: bool = False
    notes: Some[Text] = ()


class PartyHourglass(Value):
    name: Name
    agent: Name | None = None
    steps: tuple[Text, ...] = ()
    position: int = 0


class Party(Value):
    rules: Name = DEFAULT_PACK
    suggestions_only: bool = False
    characters: tuple[PartyCharacter, ...] = ()
    npcs: tuple[PartyNpc, ...] = ()
    agents: tuple[Agent, ...] = ()
    hourglasses: tuple[PartyHourglass, ...] = ()


def _modifiers(pack: Pack, stats: dict[str, int]) -> dict[str, int]:
    """One number too high to be a modifier shows that they are all scores."""
    if not pack.scores or all(value <= pack.scores[-1][1] for value in stats.values()):
        return stats
    return {
        name: max((m for least, m in pack.scores if value >= least), default=value) for name, value in stats.items()
    }


def _level(pack: Pack, name: str, value: int | str) -> int:
    if isinstance(value, int):
        return value
    levels = track.levels if (track := pack.tracks.get(pack.number(name) or "")) else ()
    return levels.index(names.find(value, levels, f"level of {name}"))


def _tidied(pack: Pack, pc: PartyCharacter) -> PartyCharacter:
    fields: dict[str, Any] = pc.model_dump(by_alias=True, exclude=set(pc.model_extra or ()))
    for name, value in (pc.model_extra or {}).items():
        number = pack.number(name)
        table = "stats" if number in pack.stats else "tracks" if number else "details"
        if table == "details" and names.key(name) not in pack.details:
            near = names.suggestion(name, [*fields, *pack.stats, *pack.tracks, *pack.details])
            raise CompanionError(f'{pc.name} has the unknown key "{name}".{near}')
        fields[table][name] = value
    return validate(PartyCharacter, fields, pc.name)


def _character(pack: Pack, pc: PartyCharacter) -> Character:
    pc = _tidied(pack, pc)
    tracks = {pack.number(name) or name: _level(pack, name, value) for name, value in pc.tracks.items()}
    for name, track in pack.tracks.items():
        # Given only one of a track and its cap, the sheet is taken to be full.
        if track.capped_by and name in tracks and 0 < pack.tracks[track.capped_by].start < tracks[name]:
            tracks.setdefault(track.capped_by, tracks[name])
        if track.capped_by in tracks and track.starts_full:
            tracks.setdefault(name, tracks[track.capped_by])
    fields = pc.model_dump(exclude={"notes"}) | {"stats": _modifiers(pack, pc.stats), "tracks": tracks}
    return validate(Character, fields, pc.name)


def setup_commands(pack: Pack, party: Party) -> list[c.Command]:
    people: list[PartyCharacter | PartyNpc] = [*party.characters, *party.npcs]
    for group in ([each.name for each in kind] for kind in (people, party.agents, party.hourglasses)):
        last = {names.key(name): at for at, name in enumerate(group)}
        if twice := [name for at, name in enumerate(group) if last[names.key(name)] != at]:
            raise CompanionError(f'The party names "{twice[0]}" twice.')
    commands: list[c.Command] = [c.Configure(suggestions_only=True)] if party.suggestions_only else []
    commands += [c.SaveCharacter(character=_character(pack, pc)) for pc in party.characters]
    commands += [c.SaveEntity(entity=Entity(**npc.model_dump(exclude={"notes"}))) for npc in party.npcs]
    commands += [c.AddNote(text=text, about=(each.name,)) for each in people for text in each.notes if text]
    commands += [c.SaveAgent(agent=agent) for agent in party.agents]
    for each in party.hourglasses:
        commands.append(c.SaveHourglass(name=each.name, agent=each.agent, steps=each.steps))
        commands += [c.AdvanceHourglass(hourglass=each.name, to=each.position)] if each.position else []
    return commands

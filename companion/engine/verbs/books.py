"""The verbs that keep the campaign's books and sheets."""

import re
from typing import Any, Literal

from companion import names
from companion.engine import commands as c
from companion.engine.mentions import who_is
from companion.engine.state import Agent, Edge, Entity, NoteStatus
from companion.engine.verbs import phrases
from companion.engine.verbs.grammar import Misuse, Typed, need, verb


@verb(("tag NAME TAG", "Give someone a tag. A new name becomes an NPC"), ("untag NAME TAG", "Take a tag away"))
def _tag(t: Typed) -> c.Command:
    name, tag = t.person()
    tag = need(phrases.bare(re.sub(r"(?i)^(?:as|is|with)\s+(?=\S)", "", tag)))
    return c.AddTag(target=name, tag=tag) if t.verb == "tag" else c.RemoveTag(target=name, tag=tag)


@verb(("note TEXT", "Take a note about whoever it names"))
def _note(t: Typed) -> c.Command:
    return c.AddNote(text=need(t.rest))


@verb(("payoff NOTE", "Mark a note, by its number, as paid off"), ("drop NOTE", "Let a note go"))
def _settle_note(t: Typed) -> c.Command:
    status: NoteStatus = "paid off" if t.verb == "payoff" else "dropped"
    return c.EditNote(id=int(need(re.fullmatch(r"(?i)(?:note )?#?([0-9]{1,9})", t.rest))[1]), status=status)


@verb(
    ("npc NAME[: DESCRIPTION]", "Add an NPC"),
    ("place NAME[: DESCRIPTION]", "Add a place"),
    ("thing NAME[: DESCRIPTION]", "Add a thing"),
    ("agent NAME[: DESCRIPTION]", "Add an Agent"),
)
def _entity(t: Typed) -> c.Command:
    name, _, description = t.rest.partition(":")
    name, description = need(phrases.bare(name)), description.strip()
    old = (t.state.agents if t.verb == "agent" else t.state.entities).get(names.key(name))
    was = old.name if old and not (description and old.description) else None  # Typing fills blanks, and wipes nothing.
    fields = {"name": was or name} | ({"description": description} if description else {})
    if t.verb != "agent":
        return c.SaveEntity(entity=Entity.model_validate(fields | {"kind": t.verb}), was=was)
    return c.SaveAgent(agent=Agent.model_validate((old.model_dump() if old else {}) | fields), was=was)


@verb(("alias NAME OTHER NAME", "Someone goes by another name too"))
def _alias(t: Typed) -> c.Command:
    name, alias = t.person()
    return c.AddAlias(name=name, alias=need(phrases.bare(alias.removeprefix("as "))))


@verb(("hourglass NAME[ by AGENT][: EVENT; EVENT; ...]", "Set an Hourglass, with up to six events, any of them blank"))
def _hourglass(t: Typed) -> c.Command:
    head, _, events = t.rest.partition(":")
    name, _, agent = head.rpartition(" by ")
    if names.key(agent) not in t.state.agents and not (name and who_is(agent, t.state)):
        name, agent = head, ""
    steps = tuple(events.rstrip("; ").split(";")) if events.strip() else ()
    name, agent = need(phrases.bare(name or head)), agent.strip() if name else ""
    old = t.state.hourglasses.get(names.key(name))
    was = old.name if old and not (steps and any(old.steps)) else None
    return c.SaveHourglass(name=was or name, agent=agent or None, steps=steps, was=was)


@verb(("advance HOURGLASS [to N]", "Move an Hourglass on, or to a position. Part of its name will do"))
def _advance(t: Typed) -> c.Command:
    name, _, position = t.rest.rpartition(" to ")
    to = phrases.number(position) if name else None
    return c.AdvanceHourglass(hourglass=need(phrases.bare(t.rest if to is None else name)), to=to)


@verb(("remove NAME", "Remove a PC, NPC, place, thing, Agent or Hourglass, by its whole name"))
def _remove(t: Typed) -> c.Command:
    tables: dict[Literal["character", "entity", "agent", "hourglass"], Any] = {
        "character": t.state.characters,
        "entity": t.state.entities,
        "hourglass": t.state.hourglasses,
        "agent": t.state.agents,
    }
    name = names.find(need(t.rest), (each.name for table in tables.values() for each in table.values()), "one")
    return c.Remove(what=next(what for what, table in tables.items() if names.key(name) in table), name=name)


@verb(("scene [TITLE]", "Start a new scene"))
def _scene(t: Typed) -> c.Command:
    return c.NewScene(title=t.rest)


@verb(("end session", "End the session"), ("start session", "Start the next one"))
def _session(t: Typed) -> c.Command:
    if names.key(t.rest) not in ("session", "thesession"):
        raise Misuse
    return c.EndSession() if t.verb == "end" else c.StartSession()


@verb(("pc NAME", "Create a PC step by step, or fill in what their sheet lacks"))
def _create(t: Typed) -> c.Command:
    return c.CreateCharacter(name=need(phrases.bare(t.rest)))


@verb(
    ("set PC NUMBER [+]N", "Edit a stat, a track or a move's hold. A sign adds or takes away, except on a stat"),
    ("set PC HEADING: TEXT", "Write a line of the sheet, such as the class"),
)
def _set(t: Typed) -> c.Command:
    name, rest = t.person()
    if ":" in rest:
        heading, _, text = rest.partition(":")
        return c.SetDetail(name=name, what=need(heading.strip()), text=text)
    what, said = phrases.leading(rest, t.pack.number) or rest.rpartition(" ")[::2]
    said, track = said.removeprefix("to "), t.pack.tracks.get(t.pack.number(what) or "")
    if track and track.levels and phrases.number(said) is None:
        said = str(track.levels.index(names.find(said, track.levels, f"level of {track.label}")))
    is_stat = t.pack.number(what) in t.pack.stats or (t.pack.open_stats and not track)
    relative = said[:1] in ("+", "-", "−") and not is_stat
    return c.SetNumber(name=name, what=need(what), value=need(phrases.number(said)), relative=relative)


@verb(("mark NAME advantage|disadvantage|+N [ongoing] [CONDITION]", "Give a mark for a later roll"))
def _mark(t: Typed) -> c.Command:
    name, rest = t.person()
    found = need(re.fullmatch(r"(?i)(ongoing )?(\S+)(?: forward)?( ongoing)?(?: (.*))?", rest))
    edges: tuple[Edge, ...] = ("advantage", "disadvantage")
    edge = next((edge for edge in edges if len(found[2]) > 2 and edge.startswith(found[2].lower())), None)
    bonus = 0 if edge else need(phrases.number(found[2]))
    condition, _, until = f" {found[4] or ''}".partition(" until ")
    ongoing = bool(found[1] or found[3])
    return c.AddMark(
        name=name, edge=edge, bonus=bonus, ongoing=ongoing, condition=condition.strip() or None, until=until or None
    )


@verb(
    ("unmark NAME", "Clear all of someone's marks"),
    ("harm NAME [LEVEL | DAMAGE]", "Take someone through the harm procedure"),
    ("heal NAME [BOX]", "Give healing, or clear one harm box outright"),
)
def _hurt(t: Typed) -> c.Command:
    name, rest = t.person()
    if t.verb == "harm":
        return c.InflictHarm(target=need(name), level=rest or None)
    if t.verb == "heal":
        return c.SetHarm(name=name, box=rest, marked=False) if rest else c.GiveHealing(target=need(name))
    return c.RemoveMark(name=need(name))


@verb(("learn PC MOVE [anyway]", 'Gain a move; "anyway" waives what it requires'), ("forget PC MOVE", "Lose a move"))
def _learn(t: Typed) -> c.Command:
    name, rest = t.person()
    move = need(rest.removesuffix(" anyway"))
    return c.LearnMove(name=name, move=move, forget=t.verb == "forget", anyway=move != rest)


@verb(("sheets on|off", "Whether the companion keeps the numbers, or only suggests"))
def _sheets(t: Typed) -> c.Command:
    return c.Configure(suggestions_only=need({"on": False, "off": True}.get(t.rest.lower())))

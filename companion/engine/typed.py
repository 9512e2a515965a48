"""Commands as the game master types them."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from companion import names
from companion.engine import commands as c
from companion.engine import phrases, replies
from companion.engine.mentions import who_is
from companion.engine.prompts import offers, prompt
from companion.engine.state import Agent, Character, Edge, Entity, NoteStatus, State
from companion.errors import CompanionError
from companion.packs.moves import Move
from companion.packs.pack import Pack
from companion.values import Value

MAX_TYPED_CHARACTERS = 10_000


class Usage(Value):
    usage: str
    meaning: str


class Typed(NamedTuple):
    verb: str
    rest: str
    pack: Pack
    state: State

    def person(self) -> tuple[str, str]:
        return phrases.person(self.rest, self.state)


class Misuse(Exception):
    """The verb is known, and what follows does not fit it."""


Reader = Callable[[Typed], c.Command]
READERS: dict[str, Reader] = {}
USAGES: dict[str, list[tuple[str, str]]] = {}


def verb(*usages: tuple[str, str]) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        for usage, meaning in usages:
            READERS[usage.split()[0]] = reader
            USAGES.setdefault(usage.split()[0], []).append((usage, meaning))
        return reader

    return register


def _need(value: Any) -> Any:
    if value is None or value == "":
        raise Misuse
    return value


def _move_and_people(t: Typed, text: str) -> c.StartMove:
    found = phrases.leading(text, lambda name: isinstance(t.pack.find(name), Move))
    name, rest = found or (re.split(r"\s(?:as|on)\s", text)[0], "")
    move, anyway = t.pack.move(_need(name)), bool(re.search(r"\banyway$", rest))
    parts = re.split(r"(?i)(?:^|\s)(as|by|on|against)\s", rest.removesuffix("anyway") + " ")
    people = {"as": parts[0].strip()}
    for word, who in zip(parts[1::2], parts[2::2], strict=True):
        people["as" if word.lower() in ("as", "by") else "on"] = phrases.bare(who)
    if len(parts) == 1 and people["as"] and not isinstance(who_is(people["as"], t.state), Character):
        people = {"on": people["as"]}
    return c.StartMove(move=move.name, actor=people.get("as") or None, target=people.get("on") or None, anyway=anyway)


@verb(("move MOVE [as PC] [on TARGET] [anyway]", 'Start a move. "move" can be left out; "anyway" if the PC lacks it'))
def _move(t: Typed) -> c.Command:
    return _move_and_people(t, t.rest)


@verb(
    ("roll [DIE DIE [DIE]]", 'Give the dice, or have them rolled. "roll" can be left out before dice'),
    ("roll [STAT] as PC", "A roll with no move"),
)
def _roll(t: Typed) -> c.Command:
    if (dice := phrases.numbers(t.rest)) or not t.rest:
        return c.Roll(dice=dice or ())
    if phrases.leading(t.rest, lambda name: isinstance(t.pack.find(name), Move)):
        return _move_and_people(t, t.rest)
    stat, _, actor = f" {t.rest.lstrip('+')}".partition(" as ")
    return c.StartRoll(actor=actor.strip() or None, stat=stat.strip() or None)


@verb(("total N", "Give the result with the stat already added"))
def _total(t: Typed) -> c.Command:
    return c.Roll(total=_need(phrases.number(t.rest)))


@verb(("reroll [DIE DIE [DIE] | total N]", "Change the roll just made, and all that followed from it"))
def _reroll(t: Typed) -> c.Command:
    if t.rest.lower().startswith("total"):
        return c.ChangeRoll(total=_need(phrases.number(t.rest[len("total") :].strip())))
    return c.ChangeRoll(dice=_need(phrases.numbers(t.rest)) if t.rest else ())


@verb(("modify +N [REASON]", 'Add to the roll that is waiting, or to the one just made. "modify" can be left out'))
def _modify(t: Typed) -> c.Command:
    amount, _, reason = t.rest.partition(" ")
    return c.Modify(amount=_need(phrases.number(amount)), reason=reason)


@verb(("pick [N N... | WORDS, WORDS...]", "Pick options, or none. Before a roll, flip switches"))
def _pick(t: Typed) -> c.Command:
    given = phrases.numbers(t.rest)
    picks = tuple(map(str, given)) if given else tuple(part.strip() for part in t.rest.split(",") if part.strip())
    asked = prompt(t.pack, t.state)
    if asked is None or asked.kind != "roll":
        return c.Answer(picks=picks)
    named = [replies.option_named(asked, pick).key for pick in picks]
    on = [choice.key for choice in asked.options for _ in range(choice.picked)]
    dropped = {choice.key for choice in asked.options if choice.key in named and choice.picked == choice.most}
    return c.Answer(picks=tuple(name for name in (*on, *named) if name not in dropped))


@verb(("answer [WORDS]", "Answer the question, or leave it blank"))
def _answer(t: Typed) -> c.Command:
    return c.Answer(text=t.rest)


@verb(
    ("done", "Close the move: what it did stands, and the rest takes its defaults"),
    ("cancel", "Back out of the move, taking back all that it did"),
    ("resume", "Go back to the move last left hanging"),
)
def _leave(t: Typed) -> c.Command:
    if names.key(t.rest) not in ("", "move"):
        raise Misuse
    return c.FinishMove() if t.verb == "done" else c.CancelMove() if t.verb == "cancel" else c.ResumeMove()


@verb(("use PC [WORDS]", "Spend hold, or make another later use of a move"))
def _use(t: Typed) -> c.Command:
    name, rest = t.person()
    open_now = offers(t.pack, t.state, _need(name))
    found = [each for each in open_now if set(names.words(rest)) <= {*names.words(each.label), each.command.use}]
    if len(found) != 1:
        listing = "".join(f"\n  {each.label}" for each in found or open_now)
        raise CompanionError(f"Add words from one of these:{listing}" if listing else f"{name} has nothing to use.")
    return found[0].command


@verb(("react [REACTION | advance HOURGLASS]", "Make the Reaction that is due"))
def _react(t: Typed) -> c.Command:
    word, _, hourglass = t.rest.partition(" ")
    return c.React(hourglass=_need(hourglass)) if word.lower() == "advance" else c.React(reaction=t.rest)


@verb(("tag NAME TAG", "Give someone a tag. A new name becomes an NPC"), ("untag NAME TAG", "Take a tag away"))
def _tag(t: Typed) -> c.Command:
    name, tag = t.person()
    tag = _need(phrases.bare(re.sub(r"(?i)^(?:as|is|with)\s+(?=\S)", "", tag)))
    return c.AddTag(target=name, tag=tag) if t.verb == "tag" else c.RemoveTag(target=name, tag=tag)


@verb(("note TEXT", "Take a note about whoever it names"))
def _note(t: Typed) -> c.Command:
    return c.AddNote(text=_need(t.rest))


@verb(("payoff NOTE", "Mark a note, by its number, as paid off"), ("drop NOTE", "Let a note go"))
def _settle_note(t: Typed) -> c.Command:
    status: NoteStatus = "paid off" if t.verb == "payoff" else "dropped"
    return c.EditNote(id=int(_need(re.fullmatch(r"(?i)(?:note )?#?([0-9]{1,9})", t.rest))[1]), status=status)


@verb(
    ("npc NAME[: DESCRIPTION]", "Add an NPC"),
    ("place NAME[: DESCRIPTION]", "Add a place"),
    ("thing NAME[: DESCRIPTION]", "Add a thing"),
    ("agent NAME[: DESCRIPTION]", "Add an Agent"),
)
def _entity(t: Typed) -> c.Command:
    name, _, description = t.rest.partition(":")
    fields = {"name": _need(phrases.bare(name))} | ({"description": description} if description.strip() else {})
    if t.verb != "agent":
        return c.SaveEntity(entity=Entity.model_validate(fields | {"kind": t.verb}))
    old = t.state.agents.get(names.key(name))
    return c.SaveAgent(agent=Agent.model_validate((old.model_dump() if old else {}) | fields))


@verb(("alias NAME OTHER NAME", "Someone goes by another name too"))
def _alias(t: Typed) -> c.Command:
    name, alias = t.person()
    return c.AddAlias(name=name, alias=_need(phrases.bare(alias.removeprefix("as "))))


@verb(("hourglass NAME[ by AGENT][: EVENT; EVENT; ...]", "Set an Hourglass, with up to six events, any of them blank"))
def _hourglass(t: Typed) -> c.Command:
    head, _, events = t.rest.partition(":")
    name, _, agent = head.rpartition(" by ")
    if names.key(agent) not in t.state.agents and not (name and who_is(agent, t.state)):
        name, agent = head, ""
    steps = tuple(events.rstrip("; ").split(";")) if events.strip() else ()
    return c.SaveHourglass(name=_need(phrases.bare(name or head)), agent=(name and agent.strip()) or None, steps=steps)


@verb(("advance HOURGLASS [to N]", "Move an Hourglass on, or to a position. Part of its name will do"))
def _advance(t: Typed) -> c.Command:
    name, _, position = t.rest.rpartition(" to ")
    to = phrases.number(position) if name else None
    return c.AdvanceHourglass(hourglass=_need(phrases.bare(t.rest if to is None else name)), to=to)


@verb(("remove NAME", "Remove a PC, NPC, place, thing, Agent or Hourglass, by its whole name"))
def _remove(t: Typed) -> c.Command:
    tables: dict[Literal["character", "entity", "agent", "hourglass"], Any] = {
        "character": t.state.characters,
        "entity": t.state.entities,
        "hourglass": t.state.hourglasses,
        "agent": t.state.agents,
    }
    name = names.find(_need(t.rest), (each.name for table in tables.values() for each in table.values()), "one")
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
    return c.CreateCharacter(name=_need(phrases.bare(t.rest)))


@verb(
    ("set PC NUMBER [+]N", "Edit a stat, a track or a move's hold. A plus adds, and so does a minus on a track"),
    ("set PC HEADING: TEXT", "Write a line of the sheet, such as the Issue"),
)
def _set(t: Typed) -> c.Command:
    name, rest = t.person()
    if ":" in rest:
        heading, _, text = rest.partition(":")
        return c.SetDetail(name=name, what=_need(heading.strip()), text=text)
    what, said = phrases.leading(rest, t.pack.number) or rest.rpartition(" ")[::2]
    said, track = said.removeprefix("to "), t.pack.tracks.get(t.pack.number(what) or "")
    if track and track.levels and phrases.number(said) is None:
        said = str(track.levels.index(names.find(said, track.levels, f"level of {track.label}")))
    is_stat = t.pack.number(what) in t.pack.stats or (t.pack.open_stats and not track)
    relative = said[:1] in ("+", "-", "−") and not is_stat
    return c.SetNumber(name=name, what=_need(what), value=_need(phrases.number(said)), relative=relative)


@verb(("mark NAME advantage|disadvantage|+N [ongoing] [CONDITION]", "Give a mark for a later roll"))
def _mark(t: Typed) -> c.Command:
    name, rest = t.person()
    found = _need(re.fullmatch(r"(?i)(ongoing )?(\S+)(?: forward)?( ongoing)?(?: (.*))?", rest))
    edges: tuple[Edge, ...] = ("advantage", "disadvantage")
    edge = next((edge for edge in edges if len(found[2]) > 2 and edge.startswith(found[2].lower())), None)
    bonus = 0 if edge else _need(phrases.number(found[2]))
    condition, _, until = f" {found[4] or ''}".partition(" until ")
    ongoing = bool(found[1] or found[3])
    return c.AddMark(
        name=name, edge=edge, bonus=bonus, ongoing=ongoing, condition=condition or None, until=until or None
    )


@verb(
    ("unmark NAME", "Clear all of someone's marks"),
    ("harm NAME [LEVEL | DAMAGE]", "Take someone through the harm procedure"),
    ("heal NAME [BOX]", "Give healing, or clear one harm box outright"),
)
def _hurt(t: Typed) -> c.Command:
    name, rest = t.person()
    if t.verb == "harm":
        return c.InflictHarm(target=_need(name), level=rest or None)
    if t.verb == "heal":
        return c.SetHarm(name=name, box=rest, marked=False) if rest else c.GiveHealing(target=_need(name))
    return c.RemoveMark(name=_need(name))


@verb(("learn PC MOVE [anyway]", 'Gain a move; "anyway" waives what it requires'), ("forget PC MOVE", "Lose a move"))
def _learn(t: Typed) -> c.Command:
    name, rest = t.person()
    move = _need(rest.removesuffix(" anyway"))
    return c.LearnMove(name=name, move=move, forget=t.verb == "forget", anyway=move != rest)


@verb(("sheets on|off", "Whether the companion keeps the numbers, or only suggests"))
def _sheets(t: Typed) -> c.Command:
    return c.Configure(suggestions_only=_need({"on": False, "off": True}.get(t.rest.lower())))


GRAMMAR = tuple(
    Usage.model_construct(usage=usage, meaning=meaning) for usages in USAGES.values() for usage, meaning in usages
)
SYNONYMS = {"clock": "hourglass", "finish": "done", "choose": "pick", "spend": "use", "skip": "answer"}


def _without_verb(t: Typed, text: str) -> c.Command | None:
    """Dice, a modifier, picks, or a move's name."""
    if re.match(r"[+−-][0-9]", text):
        return _modify(t._replace(rest=text))
    if given := phrases.numbers(text):
        asked = prompt(t.pack, t.state)
        if asked and asked.kind == "number":
            return c.Answer(picks=tuple(map(str, given)))
        if asked and asked.kind == "choose" and len(given) <= asked.most and max(given) <= len(asked.options):
            return c.Answer(picks=tuple(map(str, given)))
        lone = len(given) == 1 and not (asked and asked.roll and asked.roll.dice == 1)
        return c.Roll(total=given[0]) if lone else c.Roll(dice=given)
    found = phrases.leading(text, lambda name: isinstance(t.pack.find(name), Move))
    return _move_and_people(t, text) if found else None


def parse(text: str, pack: Pack, state: State) -> c.Command:
    if len(text) > MAX_TYPED_CHARACTERS:
        raise CompanionError(f"A command can be {MAX_TYPED_CHARACTERS:,} characters long at most.")
    first, rest = [*text.strip().removeprefix("/").split(maxsplit=1), "", ""][:2]
    word = first.lower().rstrip(":")
    word = SYNONYMS.get(word, word)
    t = Typed(word, rest if word == "note" else " ".join(rest.split()), pack, state)
    try:
        # A move's name comes first, since "Mark of Power" and "End of Session" start with verbs.
        if command := _without_verb(t, " ".join(text.split())):
            return command
        if word in READERS:
            return READERS[word](t)
    except Misuse:
        forms = " or ".join(f'"{usage}"' for usage, _ in USAGES.get(word, USAGES["modify"]))
        raise CompanionError(f"Type it as {forms}.") from None
    except ValidationError as error:
        raise CompanionError(f"That cannot be done: {error.errors()[0]['msg'].lower()}.") from error
    near = names.suggestion(first, READERS) or names.suggestion(text[:200], pack.move_table)
    raise CompanionError(f'"{first[:40]}" is not a command or a move.{near or " For a note, start with “note”."}')

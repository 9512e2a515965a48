"""The game master's own records: notes, Hourglasses, Agents, Reactions and scenes."""

from collections.abc import Iterable

from companion import names
from companion.engine import sheets
from companion.engine.events import AgentSaved, HourglassSaved, NoteSaved, ReactionDue, SceneStarted
from companion.engine.mentions import named_in
from companion.engine.state import HOURGLASS_POSITIONS, MAX_TEXT_CHARACTERS, Agent, DueReaction, Hourglass, Note
from companion.engine.writer import Writer, proper
from companion.errors import CompanionError


def as_text(text: str) -> str:
    """Wording with answers filled in, as a record can hold it."""
    return text[:MAX_TEXT_CHARACTERS].strip()


def with_article(title: str) -> str:
    return f"{'an' if title.upper().startswith((*'AEIOU', 'HOUR')) else 'a'} {title}"


def subjects(w: Writer, text: str, about: Iterable[str]) -> tuple[str, ...]:
    given = (sheet.name if (sheet := w.sheet(name)) else name for name in about)
    return tuple(dict.fromkeys((*given, *named_in(text, w.state))))


def take_note(w: Writer, text: str, about: Iterable[str] = (), **fields: object) -> None:
    text = as_text(text)
    known = {"id": w.state.next_id, "text": text, "about": subjects(w, text, about), "session": w.state.session}
    note = Note.model_validate(known | fields)
    topic = f" about {names.listed(note.about)}" if note.about else ""
    w.emit(NoteSaved(note=note, secret=True, text=f"The {w.pack.gm_title} took a note{topic}."))


def hourglass_named(w: Writer, name: str) -> Hourglass:
    """By its name, or by any words of it that no other shares."""
    if exact := w.state.hourglasses.get(names.key(name)):
        return exact
    wanted = [word for word in names.words(name) if word != "the"]
    matches = [
        hourglass
        for hourglass in w.state.hourglasses.values()
        if wanted and all(any(own.startswith(word) for own in names.words(hourglass.name)) for word in wanted)
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise CompanionError(f'"{name}" could be {names.listed([each.name for each in matches], "or")}. Say which.')
    near = names.suggestion(name, (each.name for each in w.state.hourglasses.values()))
    raise CompanionError(f'There is no {w.pack.hourglass_title} called "{name}".{near}')


def save_hourglass(w: Writer, hourglass: Hourglass) -> None:
    old, title = w.state.hourglasses.get(names.key(hourglass.name)), w.pack.hourglass_title
    text = f'The {title} "{hourglass.name}" was {"rewritten" if old else "set"}.'
    if hourglass.position != (old.position if old else 0):
        event = hourglass.steps[hourglass.position - 1] if hourglass.position else ""
        done = " and is complete" if hourglass.position == HOURGLASS_POSITIONS else ""
        moved = f"{'moved to' if old else 'was set at'} {hourglass.position}{done}"
        text = f'The {title} "{hourglass.name}" {moved}' + (f": {event}." if event else ".")
    saved = hourglass.but(session=w.state.session)
    w.emit(HourglassSaved(hourglass=saved, before=old.position if old else None, secret=True, text=text))


def advance(w: Writer, name: str, to: int | None = None) -> None:
    hourglass = hourglass_named(w, name)
    if to is None and hourglass.position == HOURGLASS_POSITIONS:
        raise CompanionError(f'"{hourglass.name}" is already complete.')
    if to is not None and not 0 <= to <= HOURGLASS_POSITIONS:
        raise CompanionError(f"Positions run from 0 to {HOURGLASS_POSITIONS}, so there is no {to}.")
    if to != hourglass.position:
        save_hourglass(w, hourglass.but(position=hourglass.position + 1 if to is None else to))


def ensure_agent(w: Writer, name: str, cast: Iterable[str] = ()) -> Agent:
    old = w.state.agents.get(names.key(name))
    agent = old or Agent(name=proper(name))
    agent = agent.but(cast=tuple(dict.fromkeys((*agent.cast, *cast))))
    if agent != old:
        save_agent(w, agent)
    return agent


def save_agent(w: Writer, agent: Agent) -> None:
    verb = "updated" if names.key(agent.name) in w.state.agents else "created"
    w.emit(AgentSaved(agent=agent, secret=True, text=f"The Agent {agent.name} was {verb}."))


def grant_reaction(w: Writer, **fields: object) -> None:
    due = DueReaction.model_validate({"id": w.state.next_id} | fields)
    what = w.pack.reaction_title if due.manner == "either" else f"{due.manner.capitalize()} {w.pack.reaction_title}"
    named = f": {due.allowed[0]}" if len(due.allowed) == 1 else ""
    w.emit(ReactionDue(reaction=due, secret=True, text=f"A{with_article(what)[1:]} fell due{named}."))


def end_for_everyone(w: Writer, ending: str) -> None:
    for sheet in w.everyone():
        sheets.expire(w, sheet, ending)


def end_scene(w: Writer) -> None:
    for ending in ("scene", *w.pack.ends_with_scene):
        end_for_everyone(w, ending)


def new_scene(w: Writer, title: str = "") -> None:
    end_scene(w)
    w.emit(SceneStarted(title=title, text=f"A new scene began: {title}." if title else "A new scene began."))

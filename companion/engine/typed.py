"""Commands as the game master types them."""

import re

from pydantic import ValidationError

from companion import names
from companion.engine import commands as c
from companion.engine.prompts import prompt
from companion.engine.records import with_article
from companion.engine.state import MAX_TEXT_CHARACTERS, State
from companion.engine.verbs import (
    books,  # noqa: F401  Importing it registers its verbs.
    moves,
    phrases,
)
from companion.engine.verbs.grammar import READERS, USAGES, Misuse, Typed, Usage
from companion.errors import CompanionError
from companion.packs.moves import Move
from companion.packs.pack import Pack

GRAMMAR = tuple(
    Usage.model_construct(usage=usage, meaning=meaning) for usages in USAGES.values() for usage, meaning in usages
)
SYNONYMS = {"clock": "hourglass", "finish": "done", "choose": "pick", "spend": "use", "skip": "answer"}


class HelpWanted(CompanionError):
    """Its message names the verbs, for where there is no room for their usages."""

    def __init__(self, pack: Pack) -> None:
        self.usages = [Usage(usage="undo", meaning="Take back your last action"), *grammar_of(pack)]
        verbs = dict.fromkeys(each.usage.split()[0] for each in self.usages)
        super().__init__(f"Type a move's name, or start with {names.listed(list(verbs), 'or')}.")


def grammar_of(pack: Pack) -> list[Usage]:
    """In the game's own words for Hourglasses and Reactions."""
    titles = {"Hourglass": pack.hourglass_title, "Reaction": pack.reaction_title}
    verbs = {verb: word for word, verb in SYNONYMS.items() if word == pack.hourglass_title.lower()}
    words = titles | {old.upper(): new.upper() for old, new in titles.items()} | verbs
    words |= {f"an {old}": with_article(new) for old, new in titles.items()}

    def reworded(text: str) -> str:
        return re.sub("|".join(words), lambda old: words[old[0]], text)

    return [Usage(usage=reworded(each.usage), meaning=reworded(each.meaning)) for each in GRAMMAR]


def _without_verb(t: Typed, text: str) -> c.Command | None:
    """Dice, a modifier, picks, an option's name or a move's."""
    if re.match(r"[+−-][0-9]", text):
        return moves.modify(t._replace(rest=text))
    asked = prompt(t.pack, t.state)
    if given := phrases.numbers(text):
        if asked and asked.kind == "number":
            return c.Answer(picks=tuple(map(str, given)))
        if asked and asked.kind == "choose" and len(given) <= asked.most and max(given) <= len(asked.options):
            return c.Answer(picks=tuple(map(str, given)))
        lone = len(given) == 1 and not (asked and asked.roll and asked.roll.dice == 1)
        return c.Roll(total=given[0]) if lone else c.Roll(dice=given)
    if asked and asked.kind == "choose" and t.verb not in READERS:
        spellings = {names.key(name) for each in asked.options for name in (each.key, each.label)}
        if names.key(text) in spellings:
            return c.Answer(picks=(text,))
    found = phrases.leading(text, lambda name: isinstance(t.pack.find(name), Move))
    return moves.move_and_people(t, text) if found else None


def parse(text: str, pack: Pack, state: State) -> c.Command:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise CompanionError(f"A command can be {MAX_TEXT_CHARACTERS:,} characters long at most.")
    text = text.strip().removeprefix("/")
    first, rest = [*text.split(maxsplit=1), "", ""][:2]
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
    if word in ("help", "?"):
        raise HelpWanted(pack)
    near = names.suggestion(first, READERS) or names.suggestion(text[:200], pack.move_table)
    raise CompanionError(f'"{first[:40]}" is not a command or a move.{near or " For a note, start with “note”."}')

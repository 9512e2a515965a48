"""Names that keep coming up and belong to nobody that the campaign knows."""

import re
from collections.abc import Iterator
from typing import Literal

from rapidfuzz import fuzz, process

from companion.engine.mentions import named_in
from companion.engine.state import Entity, State
from companion.ledger import queries
from companion.ledger.ledger import Ledger
from companion.memory.vocabulary import is_ordinary, proper_names
from companion.names import key, words
from companion.talk import Line

MENTIONS = 4
MENTIONS_READ = 12
MAX_NAME_WORDS = 3
MISHEARD_SIMILARITY = 75

TITLE = "lord|lady|sir|dame|captain|king|queen|prince|princess|duke|baron|mother|father|brother|sister|master|old"
DONE_TO = "name is|name['’]s|named|ask|asks|tell|tells|talk to|speak to|speak with|meet"
DOES = (
    "says|asks|replies|answers|whispers|shouts|mutters|nods|smiles|grins|laughs|sighs|shrugs|frowns|looks|turns"
    "|stares|steps|walks|leans|takes|gives|tells|wants|knows|thinks|sits|stands|comes|goes|shakes|points"
)
WHERE = "in|into|near|outside|reach|(?:city|town|village|streets|gates) of"


def newcomers(line: Line, ledger: Ledger, state: State) -> Iterator[Entity]:
    """The names in a line that have been said often enough, and in the way of a person or a place."""
    for name in proper_names(line.text):
        unusual = [word for word in words(name) if not is_ordinary(word)]
        if not unusual or len(words(name)) > MAX_NAME_WORDS or named_in(name, state):
            continue
        mentions = ledger.lines.with_ids(queries.ids_matching(ledger.store, [unusual[:1]], MENTIONS_READ))
        if len(mentions) >= MENTIONS and not _is_taken(unusual, mentions, state):
            talk = "\n".join(each.text for each in mentions)
            if kind := _kind(name, talk):
                # A name that only the World's private asides have used may be one that the players should not learn.
                secret = all(each.secret for each in mentions)
                yield Entity(name=_fullest(unusual[0], talk) or name, kind=kind, secret=secret)


def _is_taken(unusual: list[str], mentions: list[Line], state: State) -> bool:
    """By a player, an Agent or an Hourglass, or as a mishearing of someone known."""
    taken = [*(each.speaker for each in mentions), *(pc.player for pc in state.characters.values())]
    taken += [agent.name for agent in state.agents.values()]
    taken += [name for each in state.hourglasses.values() for name in (each.name, each.agent)]
    taken += [
        name for each in (*state.characters.values(), *state.entities.values()) for name in (each.name, *each.aliases)
    ]
    known = words(" ".join(filter(None, taken)))
    return bool(process.extractOne(unusual[0], known, scorer=fuzz.ratio, score_cutoff=MISHEARD_SIMILARITY))


def _kind(name: str, talk: str) -> Literal["npc", "place"] | None:
    said = re.escape(name)
    as_person = len(re.findall(rf"\b(?:{DONE_TO}|{TITLE}) {said}\b|\b{said} (?:{DOES})\b", talk, re.I))
    as_person += bool(re.match(rf"(?:{TITLE}) ", name, re.I))
    as_place = len(re.findall(rf"\b(?:{WHERE})(?: the)? {said}\b(?!['’])", talk, re.I))
    return "place" if as_place > max(as_person, 1) else "npc" if as_person > as_place else None


def _fullest(word: str, talk: str) -> str:
    """The longest form of the name that was said more than once, as "Captain Orla" for "Orla"."""
    forms = [name for row in talk.splitlines() for name in proper_names(row) if word in words(name)]
    usual = [name for name in forms if forms.count(name) > 1 and len(words(name)) <= MAX_NAME_WORDS]
    return max(usual, key=lambda name: len(key(name)), default="")

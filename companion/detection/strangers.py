"""People in the talk who are not in the cast. Unnoticed, they are mistaken for the last person who is."""

import re

from companion.engine.mentions import named_in, who_is
from companion.engine.state import State
from companion.memory.vocabulary import is_ordinary, proper_names
from companion.names import words

ROLES = """man woman boy girl lad lass child kid youth guy fellow bloke person figure stranger newcomer friend companion
    mother father mum dad brother sister son daughter wife husband widow cousin aunt uncle nephew niece lover neighbour
    king queen prince princess duke duchess baron baroness count countess lord lady noble mayor reeve chief boss leader
    captain sergeant lieutenant general commander officer constable sheriff knight squire soldier sentry archer scout
    priest priestess monk nun abbot bishop acolyte cultist witch wizard mage healer doctor nurse scholar scribe clerk
    merchant trader pedlar peddler farmer shepherd miller baker butcher cook hunter miner sailor mate pilot driver rider
    bartender landlord landlady servant steward butler porter apprentice assistant messenger envoy herald bard pilgrim
    thug bandit thief pirate smuggler assassin spy mercenary bouncer jailer warden prisoner beggar orphan villager
    goblin orc ogre troll giant dwarf elf dragon demon ghost beast creature"""
PERSON = rf"(?:(?!human\b)\w*(?:man|maid|keeper|smith|master|mistress|guard|monger)|{'|'.join(ROLES.split())})"
DETERMINER = r"(?:an?|the|another|that|this|some|one|my|your|his|her|our|their)"
# What may come between "the" and its noun.
MODIFIER = (
    rf"(?!(?:{DETERMINER}|and|or|but|so|of|to|at|on|in|with|for|from|by|as|is|was|i|you|we|s?he|they|tag)\b)[\w-]+"
)
# "He's a sailor" describes someone who is there already, and "there's a sailor" brings in another.
DESCRIBED = re.compile(
    rf"(?P<known>(?<!there)(?:['’]s| is| was| like| as) )?"
    rf"(?:\b{DETERMINER}|['’]s(?! {DETERMINER}\b))(?: {MODIFIER}){{0,3}} {PERSON}\b|\bsome(?:one|body)\b",
    re.IGNORECASE,
)
INTRODUCED = re.compile(
    r"(?i:\bname(?:['’]s| is)|\bnamed|\bcalled|\bcalls \w+self|\bintroduces \w+self as) ([A-Z]\w+(?: [A-Z]\w+)?)"
    r"|(?i:\b(?:his|her|my) name(?:['’]s| is)) (\w+)(?=[.,!]|$)"
)
NO_PERSON = r"\b(?:an?|the|in|into|from|of|near|plus|roll|tag|tagged|as)\W+"


def describes_someone(text: str) -> bool:
    """Whether a text has someone who goes by a description: "the barman", "a tall woman", "Voss's guard"."""
    return any(not said["known"] for said in DESCRIBED.finditer(text))


def new_names(text: str, state: State) -> list[str]:
    """The names that belong to nobody in the cast.

    A recogniser's capitals are unreliable, so an ordinary word must be given as a name, and one that only opens a
    sentence must go on to do something.
    """
    given = [each[1] or each[2].capitalize() for each in INTRODUCED.finditer(text)]
    used = [
        name
        for name in proper_names(text)
        if not all(map(is_ordinary, words(name)))
        and not re.search(rf"(?i:{NO_PERSON}){re.escape(name)}\b", text)
        and re.search(rf"\w {re.escape(name)}\b|\b{re.escape(name)}(?:['’]s| \w+s| and)\b", text)
    ]
    return [name for name in dict.fromkeys([*given, *used]) if not (who_is(name, state) or named_in(name, state))]

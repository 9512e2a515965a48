"""Which Hourglass a text speaks of: by words of its name, by its Agent, or by one of its events."""

import re
from collections.abc import Callable, Iterable, Sequence

from rapidfuzz.distance import Levenshtein

from companion.detection.spoken.people import SMALL_WORDS
from companion.engine.state import Hourglass
from companion.names import key, words

EMPTY_WORDS = SMALL_WORDS | frozenset(
    words("up down out off over go goes come comes put be been get gets give gives take takes way one that this")
)
MOST_OF = 0.7
SAME_START = 3


def stems(text: str) -> set[str]:
    return {re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word) for word in words(text) if word not in EMPTY_WORDS} - {""}


def among(stem: str, others: Iterable[str]) -> bool:
    """Allowing for one misheard letter inside a word or after it, as in "gray" for "grey" and "damn" for "dam"."""
    return any(
        stem == other or (stem[0] == other[0] and len(stem + other) > 6 and Levenshtein.distance(stem, other) == 1)
        for other in others
    )


def share(phrase: str, text: str) -> float:
    """How much of a phrase the text holds."""
    wanted, said = stems(phrase), stems(text)
    return sum(among(stem, said) for stem in wanted) / max(len(wanted), 1)


def spoken_of(glasses: Sequence[Hourglass], text: str) -> Hourglass | None:
    """The one that the text fits best, if it tells them apart."""
    said = stems(text)
    measures: list[Callable[[Hourglass], float]] = [
        lambda each: 2 * share(each.name, text) + share(each.agent or "", text),
        # Among so many words, one would be a letter away by chance.
        lambda each: max(len(own & said) / max(len(own), 1) for own in map(stems, (*each.steps, ""))),
    ]
    for measure in measures:
        scores = [measure(each) for each in glasses]
        if (best := max(scores, default=0)) > 0 and scores.count(best) == 1:
            return glasses[scores.index(best)]
    return None


def sounding_like(glasses: Sequence[Hourglass], word: str) -> Hourglass | None:
    """The only one whose name or Agent has a word that starts as this does: "the play clock" for the plague's."""
    start = key(word)[:SAME_START] if stems(word) else ""
    near = [
        each for each in glasses if start in {stem[:SAME_START] for stem in stems(f"{each.name} {each.agent or ''}")}
    ]
    return near[0] if len(near) == 1 and len(start) == SAME_START else None


def event_told(glass: Hourglass, text: str) -> int | None:
    """The position of the first event still to come that the text tells of."""
    coming = [(at, step) for at, step in enumerate(glass.steps, 1) if at > glass.position]
    return next((at for at, step in coming if stems(step) - stems(glass.name) and share(step, text) > MOST_OF), None)


def masked(text: str, phrases: Iterable[str]) -> str:
    """The text with each run of words from these phrases as one "@"."""
    phrases = list(phrases)
    own = {stem for phrase in phrases for stem in stems(phrase)}
    joining = "|".join({"the", *(word for phrase in phrases for word in words(phrase) if word in EMPTY_WORDS)})
    endings = (re.search(rf"(?: (?:{joining}))*$", " ".join(words(phrase))) for phrase in phrases)
    ending = "|".join(each[0] for each in endings if each)
    text = re.sub(r"[^\W_]+(?:'s)?", lambda word: "@" if any(among(s, own) for s in stems(word[0])) else word[0], text)
    return re.sub(
        rf"(?i)(?:\b(?:the|that|their) )?@(?:(?: (?:{joining}))* @| thing\b| business\b|{ending})*", "@", text
    )

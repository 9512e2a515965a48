"""Turns of phrase: what happens as against what is only asked, planned or denied, and the end of the evening."""

import re

from companion.memory.vocabulary import sentences

UNREAL = re.compile(
    r"\b(?:if|unless|maybe|perhaps|might|could|would|should|suppose|imagine|hope|wonder|whether|remember"
    r"|last (?:session|time|week))\b|['’]d\b",
    re.I,
)
NOT_YET = re.compile(
    r"\b(?:will|going to|gonna|plans?|planning|wants?|before|until|let['’]s|need to|have to|yet|soon|stop|prevent)\b"
    r"|['’]ll\b",
    re.I,
)
DENIAL = re.compile(r"\b(?:not|never|no|neither|nobody|none|nothing|refuses?|without)\b|n['’]t\b", re.I)
DECLARATION = re.compile(
    r"^(?:\w+,? ){0,2}(?:I|we)(?:['’](?:ll|m going to|m gonna|re going to))? "
    r"(?!(?:\w+ )?(?:think|thought|know|knew|mean|guess|feel|have|had|am|was|were|are|can|do|did|love|like|hate"
    r"|got|hope|need|forgot|said|agree|see|understand|believe|rolled|told|wanted|\w+n['’]t)\b)\w",
    re.I,
)
WRAPPING_UP = re.compile(
    r"\b(?:(?:that['’]s|that is|this is) where we(?:['’]ll| will|['’]re going to|['’]re gonna)?"
    r"|let['’]s|we['’]ll|we can|we should|we['’]re (?:going to|gonna)|(?:good|great|perfect) (?:place|spot|note) to)"
    r"(?: go ahead and)? (?:(?:stop|end|finish|(?:end|leave|call) it|wrap(?: it)? up)"
    r"(?: there| here| on)?(?: for)? (?:tonight|today|this week)|(?:end|leave|call) it (?:there|here)\b"
    r"|(?:end|finish) (?:the|this|tonight['’]s) (?:session|game)|pick (?:\w+ )?up (?:\w+ )?next (?:week|time|session))"
    r"|\bwhere we(?:['’]ll| will)? (?:stop|end|finish|leave it)(?:[.,!]|$)"
    r"|\b(?:let['’]s|we['’]ll|place to) (?:stop there|end there|end here|end)(?:[.,!]|$)"
    r"|\bthat['’]s (?:(?:the|our) session|(?:all|it) for (?:tonight|today|this week))"
    r"|\bthere we(?:['’]ll| will)? (?:stop|end|leave it)(?:[.,!]|$)"
    r"|\bwe (?:end|finish) (?:t?here )?for to(?:night|day)",
    re.I,
)


def stated(text: str) -> list[str]:
    """The sentences of a line that are neither questions nor suppositions."""
    return [each for each in sentences(text) if "?" not in each[-2:] and not UNREAL.search(each)]

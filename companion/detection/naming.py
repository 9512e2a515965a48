"""Moves asked for by name: "can I Sway him?", "roll Brawl"."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.memory.vocabulary import rarity_bits
from companion.names import words

MAX_CHARACTERS = 600
MOST_WORDS_BESIDES = 5
JARGON_BITS = 13

_SOME = r"(?:(?:a|an|another|my|your) )"
# Only a move's name fits after these, however it is spelt.
CALL = re.compile(
    rf"\b(?:roll(?:ing)?(?: me| us)?(?: for| to| on)? {_SOME}?|(?:trigger(?:s|ing)?|invok(?:e|ing)) {_SOME}?"
    r"|the move (?:is )?)$"
)
CALL_AFTER = re.compile(r" (?:roll|move|check)\b")
# Ordinary words fit after these too: "is that a shadow?", "I'm going to reach out".
REQUEST = re.compile(
    r"\b(?:(?:can|could|may|shall) (?:i|we)(?: just| also| maybe)?(?: try(?: to| and)?| do| make)?"
    r"|(?:i|we)(?:'d| would) like to|(?:i|we) (?:want to|wanna)|(?:i'm|we're|i am)(?: going to| gonna)?|i'll|i|let's"
    r"|let me|us(?:e|ing)(?: the)?|(?:give|make) (?:me|us)|go ahead and|sounds like(?: you're)?"
    r"|counts? as|call (?:that|it|this)"
    r"|(?:that|this|it)(?:'s| is|'d be|'ll be| would be| will be)(?: going to be| gonna be| definitely| probably)?"
    rf"|is (?:that|this|it)|would (?:that|this|it) be|are you|you're) {_SOME}?$"
)
AS_A_VERB = re.compile(r"\b(?:i|we|i'll|to|gonna|wanna|let's|let me) $")
NOT_NOW = re.compile(
    r"\b(?:not|never|no need|\w+n't|if|unless|when|whenever|before|after|instead of|without|later|earlier|tomorrow"
    r"|(?:last|next|every) (?:time|week|session)|(?:should|could|would)(?: have|'ve)|might|what|how|why)\b[^.?!,;]*$"
)


class Named(NamedTuple):
    move: str
    certain: bool
    """False where the name could be just the ordinary words that it is made of."""
    bare: bool
    """The line says little else, so the action has still to be described."""


class MoveNames:
    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        """`spellings` gives each move's name and whatever else it is called."""
        said = [(move, spelling) for move, each in spellings.items() for spelling in each]
        self._patterns = [(move, _pattern(spelling)) for move, spelling in sorted(said, key=lambda s: -len(s[1]))]

    def asked_for(self, text: str, among: Iterable[str]) -> Named | None:
        text, moves = " ".join(text[-MAX_CHARACTERS:].replace("’", "'").split()), set(among)
        found = [
            named
            for move, pattern in self._patterns
            if move in moves
            for match in pattern.finditer(text)
            if (named := _request(move, match))
        ]
        return max(found, key=lambda named: named.certain, default=None)


def _pattern(name: str) -> re.Pattern[str]:
    """A name as it is said, with any of its words as a verb in progress: "spouting lore"."""
    parts = [
        "(?:and|n|&)" if word in ("and", "&") else f"(?:{re.escape(word)}|{re.escape(word.removesuffix('e'))}ing)"
        for word in re.findall(r"[^\W_]+|&", name.lower())
    ]
    spoken = "[-,' ]*".join(parts) or re.escape(name)
    return re.compile(rf"(?<!\w){spoken}(?![\w'])", re.IGNORECASE)


def _request(move: str, match: re.Match[str]) -> Named | None:
    before, after = match.string[: match.start()].lower(), match.string[match.end() :].lower()
    call = CALL.search(before)
    frame = call or REQUEST.search(before)
    if not frame or NOT_NOW.search(before):
        return None
    called = bool(call or CALL_AFTER.match(after))
    besides = f"{before[: frame.start()]} {after}"
    certain = called or match[0][0].isupper() or (_is_jargon(move) and bool(AS_A_VERB.search(before)))
    return Named(move, certain, len(re.findall(r"\w[\w']*", besides)) <= MOST_WORDS_BESIDES)


def _is_jargon(name: str) -> bool:
    """People look around and sway, but nobody says "I spout lore" by chance, and a recogniser gives it no capitals."""
    said = words(name)
    return len(said) > 1 and max(map(rarity_bits, said)) >= JARGON_BITS

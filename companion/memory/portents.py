"""Noticing that the event written at one of an Hourglass's positions has just happened in the talk."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from companion.engine.commands import AdvanceHourglass
from companion.engine.state import State
from companion.memory.meanings import Meanings
from companion.memory.phrasing import DECLARATION, DENIAL, NOT_YET, stated
from companion.memory.vocabulary import rarity_bits, stem, stems
from companion.names import key, words
from companion.talk import Line

KEYWORD_BITS = 7
READ_CHARACTERS = 300
MIN_COSINE = 0.45
MIN_WORD_COSINE = 0.45
MIN_COVERAGE = 0.72
MIN_TOGETHER = 1.35


def portents(line: Line, state: State, meanings: Meanings | None) -> Iterator[AdvanceHourglass]:
    """The likeliest first. Only the game master's narration counts, and only positions that lie ahead."""
    ahead = [
        (AdvanceHourglass(hourglass=each.name, to=position), step)
        for each in state.hourglasses.values()
        for position, step in enumerate(each.steps, 1)
        if position > each.position and _keywords(step)
    ]
    players = {key(name) for pc in state.characters.values() for name in (pc.name, pc.player) if name}
    if not ahead or key(line.speaker or "") in players:
        return
    told = [each for each in stated(line.text) if not NOT_YET.search(each) and not DECLARATION.match(each)]
    told += [" ".join(pair) for pair in pairwise(told)]
    scored = [
        (score, command)
        for sentence in told
        for command, step in ahead
        if (score := _likeness(sentence[:READ_CHARACTERS], step, meanings))
    ]
    yield from (command for _, command in sorted(scored, key=lambda pair: -pair[0]))


def _likeness(sentence: str, step: str, meanings: Meanings | None) -> float:
    """0 unless the two are alike as wholes and every weighty word of the step has its like in the sentence."""
    wanted = _keywords(step)
    shared = [stem(word) in stems(sentence) for word in wanted]
    if not any(shared) or (DENIAL.search(sentence) and not DENIAL.search(step)):
        return 0
    if meanings is None:
        return float(len(wanted) > 1 and all(shared))
    said, written = meanings.of([sentence, step])
    if (cosine := float(said @ written)) < MIN_COSINE or not (found := _keywords(sentence)):
        return 0
    nearest = np.maximum((meanings.of(found) @ meanings.of(wanted).T).max(axis=0), shared)
    # Naming the granary is not burning it: some other word of the step must have its like too.
    if not all(shared) and sum(shared) < 2 and nearest[~np.array(shared)].max() < MIN_WORD_COSINE:
        return 0
    coverage = float(np.average(nearest, weights=[rarity_bits(word) - KEYWORD_BITS + 1 for word in wanted]))
    return cosine + coverage if coverage >= MIN_COVERAGE and cosine + coverage >= MIN_TOGETHER else 0


def _keywords(text: str) -> list[str]:
    return [word for word in dict.fromkeys(words(text)) if len(word) > 2 and rarity_bits(word) >= KEYWORD_BITS]

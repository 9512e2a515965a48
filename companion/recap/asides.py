"""The lines in which the World keeps the books or thinks aloud, and is not telling the story."""

import re
from collections.abc import Iterator
from functools import cached_property

from companion.engine import events as e
from companion.memory.vocabulary import telling
from companion.names import words
from companion.recap.record import Record
from companion.recap.story import LEANS_ON_CONTEXT
from companion.talk import Line

CONTINUED_WITHIN_S = 1.5
LONGEST_RUN_ON_LINES = 5
SHORTEST_DICTATION_WORDS = 3
LINES_TO_GIVE_A_TAG = 3

ASIDE = re.compile(
    r"\b(?:notes? (?:to|for) (?:self|myself|me|later)|(?:make|making|made|take|taking|add|adding"
    r"|new) (?:\w+ ){0,2}notes?|my (?:notes|prep)|not(?:e|ing) (?:that|this|down)|noted|remind me|reminder"
    r"|(?:writ|jot)\w* (?:\w+ ){0,2}down|remember (?:this |that )?for later|for later|hour ?glass\w*|countdowns?"
    r"|(?:advanc|tick|mov|fill)\w* (?:\S+ ){0,4}clock|clock (?:\w+ )?(?:ticks|advances|moves|goes)|grim portent"
    r"|off.?screen|behind the (?:screen|scenes)|unbeknownst|secretly|in secret"
    r"|(?:players|party|pcs|they|you(?: all| guys| lot)?) (?:do not|don['’]t|mustn['’]t|must not) (?:know|find out"
    r"|see|hear) (?:this|it|that|yet)|(?:don['’]t|do not) tell the (?:players|party)|spoilers?|off the record"
    r"|just for me)\b|(?:^|[.!?] )(?:\w+[,'’s]* )?(?:note\b|secret[:,.]|advance\b|tick\b)",
    re.I,
)
WHISPERED = re.compile(r"\|\||\((?:direct message|privately)\)", re.I)
"""Discord's spoiler bars, and Zoom's marks on a message to one person."""
TO_THE_TABLE = re.compile(r"\byour?\b", re.I)


class Asides:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._places = {line.id: at for at, line in enumerate(record.lines)}
        self._declared = {deed.line for scene in record.scenes for deed in scene.deeds}
        self._covered: dict[int, set[int]] = {}

    def cover(self, line: Line) -> bool:
        """Whether a line is an aside, gives or removes a tag, or carries on from one that does."""
        at = self._places[line.id]
        return any(line.id in self._from(start) for start in range(max(at - LONGEST_RUN_ON_LINES, 0), at + 1))

    def _from(self, at: int) -> set[int]:
        if at not in self._covered:
            first, *after = self._record.lines[at : at + 1 + LONGEST_RUN_ON_LINES]
            private = is_aside(first)
            opens = private or first.id in self._tagging
            self._covered[at] = {first.id, *self._carrying_on(first, after, private)} if opens else set()
        return self._covered[at]

    def _carrying_on(self, first: Line, after: list[Line], private: bool) -> Iterator[int]:
        """Only the first piece of a dictation sounds like one. It lasts until the subject changes.

        The line straight after a private one may give no sign either way, so it must show that it is public.
        """
        before, subject = first, set(telling(first.text))
        for line in after:
            if first.speaker and line.speaker and first.speaker != line.speaker:
                continue
            about = telling(line.text)
            if not _runs_on(before, line):
                if line.id in self._declared:
                    return
                if not about and len(words(line.text)) < SHORTEST_DICTATION_WORDS:
                    continue
                in_doubt = private and before is first and not TO_THE_TABLE.search(line.text)
                if not (in_doubt or LEANS_ON_CONTEXT.match(line.text) or subject & about.keys()):
                    return
            yield line.id
            before, subject = line, subject | about.keys()

    @cached_property
    def _tagging(self) -> set[int]:
        """Those that raised a tag's card, whatever became of it, and those that say a tag just before it is given."""
        lines = self._record.lines
        tags = [(card.line, card.command["tag"]) for card in self._record.cards_of("tag", "untag")]
        found = {line_id for line_id, _ in tags}
        tags += [(at, each.tag) for at, each in self._record.placed if isinstance(each, e.TagAdded) and not each.during]
        for line_id, tag in tags:
            end = self._places.get(line_id, -1) + 1
            just_said = lines[max(end - LINES_TO_GIVE_A_TAG, 0) : end]
            found |= {line.id for line in just_said if set(words(tag)) <= set(words(line.text))}
        return found


def is_aside(line: Line) -> bool:
    return line.secret or bool(ASIDE.search(line.text) or WHISPERED.search(f"{line.speaker} {line.text}"))


def _runs_on(before: Line, line: Line) -> bool:
    """Whether the two are one sentence or one breath."""
    if before.end is not None and line.start is not None and 0 <= line.start - before.end <= CONTINUED_WITHIN_S:
        return True
    cue = ASIDE.search(before.text)
    bare_cue = cue is not None and len(words(before.text[cue.end() :])) < SHORTEST_DICTATION_WORDS
    return bare_cue or before.text.rstrip().endswith((",", ":", "-", "...", "…")) or line.text[:1].islower()

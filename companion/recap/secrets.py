"""What must not reach the players. Leaving out a harmless line costs little, so every doubt counts as secret."""

import re
from collections import Counter, defaultdict
from functools import cached_property

from companion.engine import events as e
from companion.engine.state import Entity, Hourglass, Note
from companion.memory.vocabulary import is_ordinary, rarity_bits, sentences, stem, stems
from companion.names import key, words
from companion.recap.record import Record
from companion.talk import Line

WEIGHTY_BITS = 7
SHARE_OF_A_QUOTE = 0.6
WORDS_OF_A_LONG_QUOTE = 5
CONTINUED_WITHIN_S = 1.5
LONGEST_RUN_ON_LINES = 3
SHORTEST_DICTATION_WORDS = 3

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


class Secrets:
    """Those of the session's own time and those of today, so that marking something secret later covers the past."""

    def __init__(self, record: Record) -> None:
        self._record = record
        now = record.ledger.journal.state
        self._notes: list[Note] = [
            *record.state.notes.values(),
            *(now.notes.values() if now is not record.state else ()),
        ]
        self._hourglasses: list[Hourglass] = [*record.state.hourglasses.values(), *now.hourglasses.values()]
        entities: dict[str, Entity] = {}
        for event in record.all_events:
            if isinstance(event, e.NoteSaved):
                self._notes.append(event.note)
            elif isinstance(event, e.HourglassSaved):
                self._hourglasses.append(event.hourglass)
            elif isinstance(event, e.EntitySaved):
                entities[key(event.entity.name)] = event.entity
        entities |= record.state.entities | now.entities
        self._names = [
            spelling
            for each in entities.values()
            if each.secret
            for name in (each.name, *each.aliases)
            for spelling in _spellings(name)
        ]
        self._names += [_without_article(each.name) for each in self._hourglasses]
        self._descriptions = [each.description for each in entities.values() if each.secret]
        self._descriptions += [text for each in now.agents.values() for text in (each.description, *each.fate)]
        self._noted_lines = {note.line for note in self._notes}
        self._before = {line.id: before for before, line in zip(record.lines, record.lines[1:], strict=False)}

    def hides(self, line: Line) -> bool:
        if self.is_aside(line) or line.id in self._noted_lines or self.touches(line.text):
            return True
        for _ in range(LONGEST_RUN_ON_LINES):
            before = self._before.get(line.id)
            if before is None or not _runs_on(before, line):
                return False
            if self.is_aside(before):
                return True
            line = before
        return False

    def touches(self, text: str) -> bool:
        """Whether a text names something secret, or gives away a note or an Hourglass's event."""
        held = stems(text)
        spoken = f" {' '.join(map(stem, words(text)))} " if not held.isdisjoint(self._first_words) else ""
        if spoken and any(f" {' '.join(name)} " in spoken for name in self._names if name):
            return True
        shared = Counter(quote for word in held for quote in self._quotes.get(word, ()))
        return any(count >= needed for (_, needed), count in shared.items())

    def is_aside(self, line: Line) -> bool:
        return line.secret or bool(ASIDE.search(line.text))

    @cached_property
    def _first_words(self) -> set[str]:
        return {name[0] for name in self._names if name}

    @cached_property
    def _quotes(self) -> dict[str, list[tuple[str, int]]]:
        """For each weighty stem, the secret texts that hold it, each with how many of its stems make a quotation."""
        texts = [*(note.text for note in self._notes), *(step for each in self._hourglasses for step in each.steps)]
        index = defaultdict(list)
        whole = {*texts, *self._descriptions}
        for text in whole | {part for each in whole for part in sentences(each) if part.count(" ") >= 3}:
            said = words(text)
            weighty = {stem(word) for word in said if rarity_bits(word) >= WEIGHTY_BITS and len(word) > 2}
            weighty = weighty if len(weighty) > 1 else set(map(stem, said))
            needed = min(max(round(len(weighty) * SHARE_OF_A_QUOTE), 2), len(weighty), WORDS_OF_A_LONG_QUOTE)
            for word in weighty:
                index[word].append((text, needed))
        return index


def _runs_on(before: Line, line: Line) -> bool:
    """A dictation is often cut at its pauses, and only the first piece sounds like one."""
    if before.speaker and line.speaker and before.speaker != line.speaker:
        return False
    if before.end is not None and line.start is not None and 0 <= line.start - before.end <= CONTINUED_WITHIN_S:
        return True
    cue = ASIDE.search(before.text)
    bare_cue = cue is not None and len(words(before.text[cue.end() :])) < SHORTEST_DICTATION_WORDS
    return bare_cue or before.text.rstrip().endswith((",", ":", "-", "...", "…")) or line.text[:1].islower()


def _without_article(name: str) -> list[str]:
    said = words(name)
    return [stem(word) for word in said[len(said) > 1 and said[0] in ("the", "a", "an") :]]


def _spellings(name: str) -> list[list[str]]:
    """The whole name, and each word of it that is no ordinary word."""
    return [_without_article(name), *([stem(word)] for word in words(name) if not is_ordinary(word))]

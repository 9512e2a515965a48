"""What must not reach the players. Leaving out a harmless line costs little, so every doubt counts as secret."""

from collections import Counter, defaultdict
from functools import cached_property

from companion.engine import events as e
from companion.engine.state import State
from companion.memory.vocabulary import rarity_bits, sentences, stem, stems, telling
from companion.names import key, words
from companion.recap.asides import Asides
from companion.recap.record import Record
from companion.talk import Line

WEIGHTY_BITS = 7
NAMING_BITS = 10
SHARE_OF_A_QUOTE = 0.6
SHARE_OF_A_SENTENCE = 0.85
WORDS_OF_A_LONG_QUOTE = 5


class Secrets:
    """Those of the session's own time and those of today, so that marking something secret later covers the past."""

    def __init__(self, record: Record) -> None:
        self._asides = Asides(record)
        states = _states(record)
        notes = [each for state in states for each in state.notes.values()]
        hourglasses = [each for state in states for each in state.hourglasses.values()]
        agents = [each for state in states for each in state.agents.values()]
        entities = dict(states[0].entities)
        for event in record.all_events:
            if isinstance(event, e.NoteSaved):
                notes.append(event.note)
            elif isinstance(event, e.HourglassSaved):
                hourglasses.append(event.hourglass)
            elif isinstance(event, e.EntitySaved):
                entities[key(event.entity.name)] = event.entity
            elif isinstance(event, e.AgentSaved):
                agents.append(event.agent)
        entities |= record.state.entities | states[-1].entities
        self._names = [
            spelling
            for each in entities.values()
            if each.secret
            for name in (each.name, *each.aliases)
            for spelling in _spellings(name)
        ]
        self._names += [_without_article(each.name) for each in hourglasses]
        self._whole_texts = {
            *(note.text for note in notes),
            *(step for each in hourglasses for step in each.steps),
            *(each.description for each in entities.values() if each.secret),
            *(text for each in agents for text in (each.description, *each.fate)),
        }
        self._noted_lines = {note.line for note in notes}

    def hides(self, line: Line) -> bool:
        return line.id in self._noted_lines or self._asides.cover(line) or self.touches(line.text)

    def touches(self, text: str) -> bool:
        """Whether a text names something secret, or gives away a note or an Hourglass's event."""
        held = stems(text)
        if not held.isdisjoint(self._first_words):
            spoken = f" {' '.join(map(stem, words(text)))} "
            if any(f" {' '.join(phrase)} " in spoken for phrase in self._phrases):
                return True
        shared = Counter(quote for word in held for quote in self._quotes.get(word, ()))
        return any(count >= needed for (_, needed), count in shared.items())

    @cached_property
    def _texts(self) -> dict[str, set[str]]:
        """Each secret text, and each sentence of one, with its weighty stems."""
        parts = (part for each in self._whole_texts for part in sentences(each) if part.count(" ") >= 3)
        return {text: set(telling(text, WEIGHTY_BITS)) for text in {*self._whole_texts, *parts}}

    @cached_property
    def _phrases(self) -> list[list[str]]:
        """What counts only word for word: names, and texts such as "A strike" that have too few weighty words."""
        slight = (
            text for text, weighty in self._texts.items() if len(weighty) == 1 or (not weighty and text.count(" ") > 1)
        )
        return list(filter(None, [*self._names, *map(_without_article, slight)]))

    @cached_property
    def _first_words(self) -> set[str]:
        return {phrase[0] for phrase in self._phrases}

    @cached_property
    def _quotes(self) -> dict[str, list[tuple[str, int]]]:
        """For each weighty stem, the secret texts that hold it, each with how many of its stems make a quotation."""
        index = defaultdict(list)
        for text, weighty in self._texts.items():
            share = SHARE_OF_A_QUOTE if text in self._whole_texts else SHARE_OF_A_SENTENCE
            needed = min(max(round(len(weighty) * share), 2), WORDS_OF_A_LONG_QUOTE)
            for word in weighty:
                index[word].append((text, needed))
        return index


def _states(record: Record) -> list[State]:
    """Oldest first. The session's start costs a fold, so it is read only if something that it had has been removed."""
    journal = record.ledger.journal
    new_notes = {str(each.note.id) for each in record.all_events if isinstance(each, e.NoteSaved) and each.new}
    lost = any(
        isinstance(each, e.Removed | e.Renamed) and each.what != "reaction" and each.name not in new_notes
        for each in record.all_events
    )
    states = [journal.state_before(record.session.number)] if lost else []
    now = journal.state
    return [*states, record.state] if now is record.state else [*states, record.state, now]


def _without_article(name: str) -> list[str]:
    said = words(name)
    return [stem(word) for word in said[len(said) > 1 and said[0] in ("the", "a", "an") :]]


def _spellings(name: str) -> list[list[str]]:
    """The whole name, and each word of it that is rare enough to stand for it: "Quill", but not "the"."""
    return [_without_article(name), *([stem(word)] for word in words(name) if rarity_bits(word) >= NAMING_BITS)]

"""Whom and what the open notes are about."""

from collections import defaultdict

from companion.engine.mentions import named_in
from companion.engine.state import Note, Sheet, State
from companion.memory.vocabulary import is_ordinary, proper_names, stems
from companion.names import key, words


class NoteIndex:
    """The open notes by subject: a PC, an entity, an Agent, or a name that so far stands only in a note."""

    def __init__(self) -> None:
        self.by_subject: dict[str, list[Note]] = {}
        self.subjects: dict[int, tuple[str, ...]] = {}
        """By the note's id."""
        self.notes: list[Note] = []
        self._state: State | None = None
        self._roster: set[tuple[str, ...]] = set()
        self._read: dict[tuple[str, tuple[str, ...]], tuple[str, ...]] = {}
        self._unlisted: dict[str, list[tuple[list[str], str]]] = {}

    def refresh(self, state: State) -> None:
        """Bring the index into line with the state. Only notes that a change could touch are read again."""
        before, self._state = self._state, state
        if state is before:
            return
        sheets: list[Sheet] = [*state.characters.values(), *state.entities.values()]
        roster = {(each.name, *each.aliases) for each in sheets} | {(each.name,) for each in state.agents.values()}
        if changed := stems(" ".join(name for names in roster ^ self._roster for name in names)):
            self._read = {known: found for known, found in self._read.items() if changed.isdisjoint(stems(known[0]))}
            self._roster = roster
        elif before is not None and before.notes == state.notes:
            return
        self.notes = [note for note in state.notes.values() if note.status == "open" and note.text]
        known, self._read = self._read, {}
        for note in self.notes:
            written = note.text, note.about
            self._read[written] = known[written] if written in known else _subjects(note, state)
        self.subjects = {note.id: self._read[note.text, note.about] for note in self.notes}
        self.by_subject = defaultdict(list)
        for note in self.notes:
            for subject in _brought_back_by(note, self.subjects[note.id], state):
                self.by_subject[subject].append(note)
        self._unlisted = defaultdict(list)
        for subject in self.by_subject:
            if key(subject) not in state.characters and key(subject) not in state.entities:
                spelling = words(subject)[key(subject.split()[0]) == "the" :] or words(subject)
                self._unlisted[spelling[0]].append((spelling, subject))

    def named(self, text: str, state: State) -> list[str]:
        """The PCs, entities and other subjects of notes that a text names."""
        said = words(text)
        others = [
            subject
            for at, word in enumerate(said)
            for spelling, subject in self._unlisted.get(word, ())
            if said[at : at + len(spelling)] == spelling and _is_meant_as_name(subject, spelling, text)
        ]
        return list(dict.fromkeys([*named_in(text, state), *others]))


def _subjects(note: Note, state: State) -> tuple[str, ...]:
    unlisted = [name for name in proper_names(note.text) if not named_in(name, state) and name != note.move]
    spoken = f" {' '.join(words(note.text))} "
    agents = [agent.name for agent in state.agents.values() if f" {' '.join(words(agent.name))} " in spoken]
    unlisted = [name for name in unlisted if not any(key(name) in key(agent) for agent in agents)]
    return tuple(dict.fromkeys([*note.about, *named_in(note.text, state), *agents, *unlisted]))


def _brought_back_by(note: Note, subjects: tuple[str, ...], state: State) -> list[str]:
    """PCs are named all evening, so their names bring back only the notes that are about nobody else."""
    others = [name for name in subjects if key(name) not in state.characters and words(name)]
    if note.session == 0 and note.about:
        # Written on someone's own sheet before play: "Zenial's brother" is news of him, not of her.
        return [note.about[0]]
    pcs = [name for name in subjects if key(name) in state.characters]
    return others if any(key(name) in state.entities or key(name) in state.agents for name in others) else others + pcs


def _is_meant_as_name(subject: str, spelling: list[str], text: str) -> bool:
    """A lone ordinary word, as in "the Order", needs its capital."""
    last_word = subject.split()[-1]
    return len(spelling) > 1 or not is_ordinary(spelling[0]) or (last_word in text and last_word in proper_names(text))

"""Bookkeeping by voice: what each line says about dice, withdrawals, tags, notes and Hourglasses."""

import math
from collections import deque

from companion.detection.proposals import Detection, Proposal, Withdrawn
from companion.detection.spoken.fragments import length_in_lines
from companion.detection.spoken.hourglasses import hear_advances
from companion.detection.spoken.notes import CUE, hear_note, says_something
from companion.detection.spoken.numerals import Heard
from companion.detection.spoken.rolls import Rolls
from companion.detection.spoken.speech import pattern, plain
from companion.detection.spoken.spotter import Marked, Spotter
from companion.detection.spoken.tag_removals import hear_removals
from companion.detection.spoken.tags import hear_tags
from companion.detection.spoken.withdrawals import declares, withdrawn
from companion.engine.commands import AddNote, AddTag, AdvanceHourglass, Command, RemoveTag, Roll
from companion.engine.prompts import prompt
from companion.engine.state import State
from companion.models.sentences import SentenceEncoder
from companion.names import key
from companion.packs.pack import Pack
from companion.talk import Line

REMEMBERED_LINES = 16
REMEMBERED_TAGS = 100
LINES_TO_SAY_A_THING = 2
BREATH_SECONDS = 0.9
LINES_TO_WITHDRAW_A_CARD = 4
LINES_TO_WITHDRAW_WORDS = 2
UNCUED = 0.5
"""The confidence in a note whose line has none of the usual words for taking one."""
NOTE_WORD = pattern(r"\b(?:not(?:e|ing)|remind)")
AGAIN = pattern(r"\bagain\b")

Change = AddTag | RemoveTag | AdvanceHourglass


def _gist(change: Change) -> tuple[str, ...]:
    if isinstance(change, AdvanceHourglass):
        return change.do, change.hourglass
    return change.do, change.target, key(change.tag)


class SpokenBookkeeping:
    """Hears every line once, in order."""

    def __init__(self, pack: Pack, encoder: SentenceEncoder) -> None:
        self._pack = pack
        self._spot = Spotter(encoder)
        self._stats = tuple(key(name) for stat in pack.stats.values() for name in (stat.label, *stat.aliases))
        self.forget()

    def forget(self) -> None:
        """Keep nothing of the lines heard so far."""
        self._earlier: deque[str] = deque(maxlen=REMEMBERED_LINES)
        self._last_end: float | None = None
        self._tags: deque[AddTag] = deque(maxlen=REMEMBERED_TAGS)
        self._just_kept: deque[list[Change]] = deque([[]], maxlen=LINES_TO_SAY_A_THING)
        self._rolls = Rolls(self._stats)
        self._declared, self._lines_to_withdraw = "", 0.0
        self._dictating, self._lines_since_note = False, REMEMBERED_LINES

    def move_proposed(self) -> None:
        """The line just heard raised a card, so a number alone may be its roll and "never mind" takes it back."""
        self._rolls.expect()
        if self._earlier:
            self._declared, self._lines_to_withdraw = self._earlier[-1], LINES_TO_WITHDRAW_A_CARD

    def hear(self, line: Line, state: State) -> Detection:
        text, earlier = plain(line.text), list(self._earlier)
        self._earlier.append(text)
        gap_seconds = math.inf if line.start is None or self._last_end is None else line.start - self._last_end
        runs_on, self._last_end = 0 <= gap_seconds < BREATH_SECONDS, line.end
        marked = self._spot(text)
        heard = self._dice(text, state, line.start is not None, runs_on)
        taken_back = self._withdrawn(marked, earlier, heard is not None, length_in_lines(text) if runs_on else 1)
        if taken_back:  # It may be said afresh, but not by running on from the words that were taken back.
            self._just_kept.extend([[]] * LINES_TO_SAY_A_THING)
            runs_on = False
        commands: list[Command] = [*self._new_changes(marked, earlier, state, runs_on)]
        if taken_back == "tag" and any(isinstance(each, RemoveTag) for each in commands):
            taken_back = None  # A removal does as much, and also serves for a tag that was accepted.
        proposals = [Proposal(line=line.id, command=command) for command in commands]
        self._dictating = self._dictating and not line.new_voice
        if note := self._note(marked, earlier, bool(commands), runs_on):
            filed = AddNote(text=note, confirmed=False, line=line.id)
            proposals.append(Proposal(line=line.id, command=filed, confidence=1 if CUE.search(text) else UNCUED))
        if heard:
            roll = Roll(dice=heard.dice, total=heard.total)
            proposals.append(Proposal(line=line.id, command=roll, unsure=heard.unsure, corrects=heard.corrects))
        return Detection(proposals=tuple(proposals), withdraws=taken_back)

    def _new_changes(self, marked: Marked, earlier: list[str], state: State, runs_on: bool) -> list[Change]:
        """Tags and advances, once each, though the words for one may spread over several lines."""
        text, heard = marked.text, self._changes(marked, earlier, state)
        if runs_on and not (heard or self._just_kept[-1] or "?" in text):
            heard = self._changes(self._spot(f"{earlier[-1].rstrip('.')} {text}"), earlier[:-1], state)
        known = [] if AGAIN.search(text) else [_gist(each) for commands in self._just_kept for each in commands]
        self._just_kept.append(heard)
        new = [each for each in heard if _gist(each) not in known]
        for each in new:
            if isinstance(each, AddTag):
                self._tags.append(each)
            elif isinstance(each, RemoveTag):
                self._tags = deque((tag for tag in self._tags if _gist(tag)[1:] != _gist(each)[1:]), REMEMBERED_TAGS)
        return new

    def _changes(self, marked: Marked, earlier: list[str], state: State) -> list[Change]:
        removed = hear_removals(marked.text, earlier, state, self._tags)
        lost = {key(each.tag) for each in removed}
        added = [each for each in hear_tags(marked, earlier, state) if key(each.tag) not in lost]
        return [*removed, *added, *hear_advances(marked, earlier, state)]

    def _dice(self, text: str, state: State, cut_at_pauses: bool, runs_on: bool) -> Heard | None:
        asking = prompt(self._pack, state)
        waiting = asking.roll if asking else None
        if waiting:
            self._rolls.awaited(waiting.dice)
        heard = self._rolls.hear(text, cut_at_pauses, runs_on)
        if heard is None and declares(text):
            self._rolls.moved_on()
        # "Four and three and one": the roll that is waiting tells a stat from a third die.
        if heard and waiting and heard.dice[waiting.dice :] == (waiting.modifier,):
            return heard.but(dice=heard.dice[: waiting.dice])
        return heard

    def _note(self, marked: Marked, earlier: list[str], already_kept: bool, runs_on: bool) -> str | None:
        text, note = marked.text, hear_note(marked, earlier[-3:])
        if note is None and runs_on and self._lines_since_note and length_in_lines(earlier[-1]) < 1:
            note = hear_note(self._spot(f"{earlier[-1].rstrip('.')}, {text}"), [])
        dictated, self._dictating = self._dictating, note == ""
        if note is None and dictated and says_something(text):
            note = text
        # Writing a tag down makes no note, and neither does pointing back at the note before.
        elif note and (
            (already_kept and not NOTE_WORD.search(text)) or (self._lines_since_note < 2 and note[1:] not in text)
        ):
            note = None
        self._lines_since_note = 0 if note else self._lines_since_note + 1
        return note

    def _withdrawn(self, marked: Marked, earlier: list[str], rolled: bool, lines: float) -> Withdrawn | None:
        declared = self._declared if self._lines_to_withdraw > 0 else ""
        just_kept = bool(self._just_kept[-1]) or self._lines_since_note == 0
        taken_back = None if rolled else withdrawn(marked, declared, earlier[-1] if earlier else "", just_kept)
        self._lines_to_withdraw = 0 if taken_back or rolled else self._lines_to_withdraw - lines
        if self._lines_to_withdraw <= 0 and not taken_back and declares(marked.text):
            self._declared, self._lines_to_withdraw = marked.text, LINES_TO_WITHDRAW_WORDS
        return taken_back

"""One line in, its proposals out, with no LLM and no look-ahead."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from companion.detection import people
from companion.detection.matcher import Match, Matcher
from companion.detection.naming import MoveNames, Named
from companion.detection.proposals import Detection, Proposal
from companion.detection.settings import LEVELS, DetectionSettings
from companion.detection.spoken.listener import SpokenBookkeeping
from companion.engine.commands import AddNote, AddTag, AdvanceHourglass, StartMove
from companion.engine.mentions import named_in
from companion.engine.state import Character, State
from companion.errors import CompanionError
from companion.models.sentences import SentenceEncoder
from companion.names import key, written_words
from companion.packs.moves import Move
from companion.packs.pack import Pack
from companion.talk import Line

SAME_ACTION_LINES = 2
CALLED_AFTER_LINES = 8
"""A table can talk for this long between a declaration and the game master naming its move."""
TURN_GAP_S, TURN_LINES = 0.9, 6
WHOLE_TURN_WINS = 0.5
"""From this confidence a whole turn says which move it is, however sure its last line seems alone."""
ALTERNATIVES = 3
SHORTLIST = 5
WORTH_AN_LLM = 0.03
NAME_HINT = 2.5
MAX_WORDS_CHARACTERS = 2000


class Heard(NamedTuple):
    line: Line
    card: StartMove | None
    dismissed: bool = False


def _moved_on(earlier: Heard, card: Proposal, state: State) -> bool:
    """Whether a dismissed card is followed by one at another target. "I tell him that Marla is next" has none."""
    old, new = earlier.card, card.command
    if not (earlier.dismissed and old and isinstance(new, StartMove)):
        return False
    opening = " ".join(takewhile(lambda word: not people.SOMEONE.fullmatch(word), written_words(new.words)))
    return new.target in named_in(opening, state) and old.target not in named_in(new.words, state)


class Detector:
    """Call `hear` once for every line, in order. `settings` may be replaced at any time."""

    def __init__(self, pack: Pack, settings: DetectionSettings) -> None:
        self.settings = settings
        self._pack = pack
        encoder = SentenceEncoder()
        self._matcher = Matcher(pack, encoder)
        self._bookkeeping = SpokenBookkeeping(pack, encoder)
        self._names = MoveNames({move.name: (move.name, *move.aliases) for move in pack.moves})
        self._recent: deque[Heard] = deque(maxlen=CALLED_AFTER_LINES)

    def hear(self, line: Line, state: State) -> Detection:
        if self._recent and self._recent[-1].line.session != line.session:
            self.forget()
        spoken = self._bookkeeping.hear(line, state)
        if line.secret:
            return spoken
        books = [each for each in spoken.proposals if isinstance(each.command, AddNote | AddTag | AdvanceHourglass)]
        # What may be a note or a declaration is offered as both, so that neither is lost.
        card, shortlist = (None, ()) if any(each.confidence == 1 for each in books) else self._listen(line, state)
        dictated = bool(books) and not card
        if spoken.withdraws in ("move", "last"):
            # The action may be declared anew, but its words are part of no later turn.
            self._recent = deque((Heard(each.line.but(end=None), None) for each in self._recent), CALLED_AFTER_LINES)
        if card:
            self._bookkeeping.move_proposed()
        command = card.command if card and isinstance(card.command, StartMove) else None
        # Whom the World names while keeping the books is not who is in the scene.
        self._recent.append(Heard(line.but(text="") if dictated else line, command))
        proposals = (card, *spoken.proposals) if card else spoken.proposals
        return spoken.but(proposals=proposals, shortlist=() if dictated else shortlist)

    def suggest(self, line: Line, state: State) -> Proposal:
        """The best guess for a line that the World says is a move."""
        before = [each.line for each in self._recent if line.id - CALLED_AFTER_LINES <= each.line.id < line.id]
        match, named = self._match(line, before, state)
        if not match.moves:
            raise CompanionError(f"Nobody here holds a move of {self._pack.title} that talk can trigger.")
        return self._card(line, before, state, match, named)

    def teach(self, feedback: Sequence[tuple[str, str | None, str | None]]) -> None:
        """The campaign's verdicts, oldest first: (line, move proposed or None, move accepted or None)."""
        self._matcher.habits.teach(feedback if self.settings.learn else ())

    def dismissed(self, line_id: int) -> None:
        """The World has turned down that line's move card."""
        marked = (each._replace(dismissed=True) if each.line.id == line_id else each for each in self._recent)
        self._recent = deque(marked, CALLED_AFTER_LINES)

    def forget(self) -> None:
        self._recent.clear()
        self._bookkeeping.forget()

    def _listen(self, line: Line, state: State) -> tuple[Proposal | None, tuple[str, ...]]:
        before = [each.line for each in self._recent]
        match, named = self._match(line, before, state)
        early = None
        if turn := self._same_turn(line):
            whole_line = line.but(text=" ".join([*(each.line.text for each in turn), line.text]))
            whole, named_in_whole = self._match(whole_line, before[: -len(turn)], state)
            if whole.confidence >= min(match.confidence, WHOLE_TURN_WINS):
                whole = whole._replace(confidence=max(whole.confidence, match.confidence))
                line, before, match, named = whole_line, before[: -len(turn)], whole, named_in_whole
                early = next((each.line.id for each in reversed(turn) if each.card), None)
        # The game master gives voice to NPCs, who plead and threaten just as PCs do.
        if not match.moves or (self._by_gm(line) and not match.narrated and not named):
            return None, ()
        shortlist = match.moves[:SHORTLIST] if match.confidence >= WORTH_AN_LLM else ()
        if match.confidence < LEVELS[self.settings.sensitivity].threshold:
            return None, shortlist
        card = self._card(line, before, state, match, named).but(replaces=early)
        lines = CALLED_AFTER_LINES if named else SAME_ACTION_LINES + len(turn)
        earlier = [None if _moved_on(each, card, state) else each.card for each in self._recent]
        repeats = self._repeats(card, earlier[-lines:]) or (not named and self._picks(line, earlier))
        return (None, ()) if repeats else (card, shortlist)

    def _same_turn(self, line: Line) -> list[Heard]:
        """The lines that this one runs on from. Speech is cut at pauses, but a declaration spans them."""
        turn: list[Heard] = []
        later = line
        for each in reversed(self._recent):
            earlier = each.line
            close = later.start is not None and earlier.end is not None and 0 <= later.start - earlier.end < TURN_GAP_S
            other_voice = earlier.speaker != later.speaker if earlier.speaker and later.speaker else later.new_voice
            if other_voice or not close or not earlier.text or len(turn) == TURN_LINES - 1:
                break
            turn.insert(0, each)
            later = earlier
        return turn

    def _picks(self, line: Line, earlier: Sequence[StartMove | None]) -> bool:
        """Whether this is a player choosing from the lists of the move last made, such as one of its questions."""
        last = next(filter(None, reversed(earlier)), None)
        return last is not None and self._matcher.is_option_of(self._pack.move(last.move), line.text)

    def _match(self, line: Line, before: Sequence[Line], state: State) -> tuple[Match, Named | None]:
        voice = people.speaking(line, state)
        held = self._held([voice] if voice else list(state.characters.values()))
        moves = [move for move in held if move.spoken]
        named = self._names.asked_for(line.text, [move.name for move in moves])
        context = [each.text for each in before]
        match = self._matcher.match(line.text, context, moves, {named.move: NAME_HINT} if named else {})
        if named and named.certain:
            others = tuple(name for name in match.moves if name != named.move)
            return Match((named.move, *others), 1, match.narrated), named
        return match, named if named and named.move == match.moves[0] else None

    def _card(self, line: Line, before: Sequence[Line], state: State, match: Match, named: Named | None) -> Proposal:
        move = self._pack.move(match.moves[0])
        holders = [pc for pc in state.characters.values() if move.class_name is None or move.name in pc.moves]
        called = bool(named) and (match.narrated or self._by_gm(line))
        actor = None if move.party else people.actor(line, before, state, holders, called)
        acting = [pc for pc in holders if actor in (None, pc.name)]
        command = StartMove(
            move=move.name,
            actor=actor,
            target=None if move.party else people.target(line, before, state, actor, move),
            words=line.text[:MAX_WORDS_CHARACTERS],
            line=line.id,
        )
        return Proposal(
            line=line.id,
            command=command,
            source="matcher",
            confidence=match.confidence,
            alternatives=match.moves[1 : 1 + ALTERNATIVES],
            riders=tuple(each.name for each in self._held(acting) if key(move.name) in map(key, each.rides_on)),
            by_name=bool(named and named.bare and not called),
        )

    def _repeats(self, card: Proposal, earlier: Sequence[StartMove | None]) -> bool:
        """Whether this is more talk about an action that already has its card."""
        new = card.command
        return isinstance(new, StartMove) and any(
            old and old.move == new.move and (old.actor == new.actor or None in (old.actor, new.actor))
            for old in earlier
        )

    def _held(self, pcs: Sequence[Character]) -> tuple[Move, ...]:
        return self._pack.moves_of(tuple(name for pc in pcs for name in pc.moves))

    def _by_gm(self, line: Line) -> bool:
        return key(line.speaker or "") == key(self._pack.gm_title)

"""The live loop: each line heard becomes cards and reminders."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from companion.config import Config
from companion.detection.detector import Detector
from companion.detection.judge.opinion import Opinion
from companion.detection.judge.reconcile import Verdict, reconcile
from companion.detection.judge.second_opinion import SecondOpinion, Status
from companion.detection.people import speaking
from companion.detection.proposals import Proposal, Withdrawn
from companion.engine.commands import (
    AddNote,
    AddTag,
    AdvanceHourglass,
    CancelMove,
    EditNote,
    RemoveTag,
    Roll,
    SaveHourglass,
)
from companion.engine.prompts import prompt
from companion.errors import CompanionError
from companion.memory.reminders import Reminder, Reminders
from companion.memory.suggestions import Suggestions
from companion.table import spoken_dice
from companion.table.campaign import Campaign
from companion.table.cards import Card, Deck
from companion.table.lessons import Lessons
from companion.table.withdrawals import meant_by
from companion.talk import Line, Utterance
from companion.values import Value

CONTEXT_LINES = 8
RECENT_CARDS = 12


class Withdrawal(NamedTuple):
    line: int


class Notice(Value):
    id: int
    text: str


Happening = Line | Card | Withdrawal | Reminder | Opinion | Status | Notice
Pace = Literal["live", "detect", "import"]
"""Only a live table goes on without the LLM's answer. An import is past talk: no reminders, and cards wait."""


class Table:
    def __init__(
        self, campaign: Campaign, config: Config, tell: Callable[[Happening], None], pace: Pace = "live"
    ) -> None:
        """`tell` is given each happening once it is stored."""
        self.campaign = campaign
        self.ledger = campaign.ledger
        self.lock = self.ledger.store.lock
        self.deck = Deck(self.ledger)
        self.reminders = Reminders(campaign.pack, self.ledger)
        self.detector = Detector(campaign.pack, config.detection)
        self.lessons = Lessons(self.ledger, self.detector)
        self.tell = tell
        self._suggestions = Suggestions(self.ledger)
        self._for_review = pace == "import"
        self._live = pace == "live"
        self._config = config
        self.second_opinion = self._consult(config)

    def configure(self, config: Config) -> None:
        self.detector.settings = config.detection
        self.lessons.changed()
        if (config.llm, config.hearing.language) != (self._config.llm, self._config.hearing.language):
            self.second_opinion.close()
            self.second_opinion = self._consult(config)
        self._config = config

    def hear(self, said: Utterance) -> Line:
        """Store a line and put up what it suggests. Spoken, typed and replayed lines all come through here."""
        with self.lock:
            if not self._for_review and self.campaign.needs_new_session():
                self.campaign.start_session()
            state = self.campaign.state
            line = self.ledger.lines.add(said, state.session)
            self.tell(line)
            self.lessons.catch_up()
            detection = self.detector.hear(line, state)
            if detection.withdraws:
                self._withdraw(line, detection.withdraws)
            for proposal in detection.proposals:
                self.propose(self._correct(proposal, line) if proposal.corrects else proposal, line)
            proposed = {proposal.command.do for proposal in detection.proposals}
            for command in self._suggestions.after_line(line):
                if command.do not in proposed:
                    self.propose(Proposal(line=line.id, command=command), line)
            for reminder in [] if self._for_review else self.reminders.after_line(line):
                self.tell(reminder)
            context = self.ledger.lines.latest(line.session, CONTEXT_LINES)
            self.second_opinion.submit(context, self.campaign.state, detection.shortlist)
        if not self._live:
            self.second_opinion.wait()
        return line

    def propose(self, proposal: Proposal, line: Line) -> Card:
        command = proposal.command
        card = Card(proposal=proposal, words=line.text, at=time.time(), status="review" if self._for_review else "open")
        with self.ledger.store.writing():
            if isinstance(command, AddNote | AdvanceHourglass | SaveHourglass):
                self.ledger.lines.keep_secret(line.id)
            if isinstance(command, AddNote):
                # Filed at once, so that a note said aloud is kept though nobody touches the page.
                self.campaign.do_unasked(command.but(confirmed=False, line=line.id))
                card = card.but(note=max(self.campaign.state.notes))
            for earlier in self._overtaken_by(proposal, line.session):
                self.deck.save(earlier.but(status="replaced"))
                if isinstance(command, RemoveTag):  # The tag was never given, so there is nothing to ask.
                    card = card.but(status="withdrawn")
            card = self.deck.add(card, line)
        self.tell(card)
        if not self._for_review:
            self.fill_in_dice(card)
        return card

    def fill_in_dice(self, card: Card) -> None:
        """Dice said aloud answer the roll that the World has already called for."""
        if isinstance(card.proposal.command, Roll) and not card.proposal.unsure and self.awaits_dice():
            if spoken_dice.for_another_move(card, self.cards_up(), self.campaign):
                return
            try:
                entry = self.campaign.do(card.proposal.command, card=card.id, verdict="accepted")
            except CompanionError:
                return  # Not the dice that this roll takes; the card stays up for the World.
            for reminder in self.reminders.after_entry(entry):
                self.tell(reminder)

    def awaits_dice(self) -> bool:
        asking = prompt(self.campaign.pack, self.campaign.state)
        return asking is not None and asking.kind == "roll"

    def cards_up(self) -> list[Card]:
        """What the World is being asked, oldest first.

        Left out are dice that are for no waiting roll, and the LLM's correction of a move that has been made.
        """
        now = time.time()
        recent = self.deck.latest(self.campaign.state.session, RECENT_CARDS)
        dice = spoken_dice.on_offer(recent, self.campaign)
        played = {card.proposal.line for card in recent if card.is_move and card.verdict not in (None, "dismissed")}
        return [
            card
            for card in recent
            if card.is_up(now)
            and not card.is_moot(self.campaign.state)
            and (not isinstance(card.proposal.command, Roll) or card in dice)
            and not (card.is_move and card.proposal.source == "llm" and card.proposal.line in played)
        ]

    def forget(self) -> None:
        """Lines are being erased: let go of every copy held for context."""
        self.detector.forget()
        self.second_opinion.forget()

    def _overtaken_by(self, proposal: Proposal, session: int) -> list[Card]:
        """The waiting cards that a later proposal makes pointless."""
        if isinstance(removal := proposal.command, RemoveTag):
            given = AddTag(target=removal.target, tag=removal.tag)
            return [card for card in self.deck.latest(session) if card.waiting and card.proposal.command == given]
        recent = self.deck.latest(session, RECENT_CARDS) if proposal.replaces else []
        return [card for card in recent if card.waiting and card.is_move and card.proposal.line == proposal.replaces]

    def _consult(self, config: Config) -> SecondOpinion:
        pack, language = self.campaign.pack, config.hearing.language
        return SecondOpinion(pack, config.llm, self._weigh, language=language, live=self._live, on_status=self.tell)

    def _weigh(self, opinion: Opinion) -> None:
        """A card is never rewritten: a correction is a new card, so the World accepts the one that they read."""
        with self.lock:
            lines = self.ledger.lines.with_ids([opinion.line])
            if not lines:
                return  # Struck while the LLM was thinking.
            recent = self.deck.latest(lines[0].session, RECENT_CARDS)
            card = next((c for c in recent if c.is_move and c.proposal.line == opinion.line), None)
            others = [each.proposal for each in recent if each is not card]
            verdict = reconcile(card.proposal if card else None, opinion, self.second_opinion.trust, others)
            if card is None or card.waiting:
                self._revise(card, verdict, lines[0])
            for proposal in verdict.bookkeeping:
                self.propose(proposal, lines[0])
        self.tell(opinion)

    def _revise(self, card: Card | None, verdict: Verdict, line: Line) -> None:
        if card and verdict.action == "withdraw":
            self.deck.save(card.but(status="withdrawn"))
            self.tell(Withdrawal(line.id))
        elif card and verdict.card and verdict.action == "confirm":
            self.deck.save(card.but(proposal=verdict.card, confirmed=True))
        elif verdict.card and verdict.action in ("correct", "add"):
            if card:
                self.deck.save(card.but(status="replaced"))
            self.propose(verdict.card, line)

    def _speakers_cards(self, line: Line) -> list[Card]:
        """Those of the last few lines, but for any that another player is known to have said."""
        state, before = self.campaign.state, self.ledger.lines.between(line.id - CONTEXT_LINES, line.id - 1)
        voice = speaking(line, state)
        own = {each.id for each in before if voice is None or speaking(each, state) in (voice, None)}
        return [card for card in self.deck.latest(line.session, RECENT_CARDS) if card.proposal.line in own]

    def _correct(self, proposal: Proposal, line: Line) -> Proposal:
        """Dice said again take the place of those that are waiting, or else offer to change the roll just made."""
        replaced, change = spoken_dice.correction(proposal, line, self._speakers_cards(line), self.campaign)
        if replaced:
            self.deck.save(replaced.but(status="replaced"))
        return Proposal(line=line.id, command=change) if change else proposal

    def _withdraw(self, line: Line, kind: Withdrawn) -> None:
        state, meant = self.campaign.state, meant_by(kind, self._speakers_cards(line))
        for card in meant:
            if card.waiting:
                self.deck.save(card.but(status="withdrawn"))
                if (note := state.notes.get(card.note or 0)) and not note.confirmed:
                    # Not removed, as the words may have been misheard.
                    self.campaign.do_unasked(EditNote(id=note.id, status="dropped"))
        for move in state.procedures:
            if not move.rolled and any(card.is_move and card.proposal.line == move.line for card in meant):
                self.propose(Proposal(line=line.id, command=CancelMove(id=move.id)), line)
        self.tell(Withdrawal(line.id))

"""What the World decides during play. Everything here but a strike can be undone."""

import time
from collections.abc import Callable

from companion.engine.commands import AddAlias, AddNote, Command, EditNote, NewScene, Remove, StartMove
from companion.engine.mentions import named_in
from companion.errors import CompanionError
from companion.hearing.names import respell
from companion.ledger.journal import Entry
from companion.table import spoken_dice
from companion.table.cards import Card
from companion.table.table import RECENT_CARDS, Table
from companion.talk import Line

STRIKE_S = 120
MAX_LINES_MENDED = 20_000


class Decisions:
    def __init__(
        self, table: Table, learn_voice: Callable[[str, Line], object], drop_unstored: Callable[[], None]
    ) -> None:
        self._table = table
        self._learn_voice = learn_voice
        self._drop_unstored = drop_unstored
        self._campaign = table.campaign
        self._ledger = table.ledger
        self._table.lessons.changed()

    def do(self, command: Command, *, card: int | None = None, verdict: str | None = None) -> Entry:
        with self._table.lock:
            if isinstance(command, StartMove | NewScene) and card is None and self._campaign.needs_new_session():
                self._campaign.try_out(command)
                self._campaign.start_session()
            entry = self._campaign.do(command, card=card, verdict=verdict)
            for reminder in self._table.reminders.after_entry(entry):
                self._table.tell(reminder)
            return entry

    def type(self, text: str) -> Entry:
        """A typed command. For `undo`, the entry returned is the one taken back."""
        command = self._campaign.parse(text)
        return self.undo() if command is None else self.do(command)

    def undo(self) -> Entry:
        with self._table.lock:
            entry = self._campaign.undo()
            if entry.card and self._ledger.cards.get("proposal", entry.card):
                card = self._table.deck.get(entry.card)
                self._table.deck.save(card.but(at=time.time()))
                self._table.lessons.changed()
            for card in self._table.deck.latest(entry.session, RECENT_CARDS):
                if card.waiting and card.is_moot(self._campaign.state):  # What comes next takes the id that it holds.
                    self._table.deck.save(card.but(status="replaced"))
            return entry

    def accept(self, card_id: int, instead: Command | None = None) -> Entry:
        """Do what the card says, whatever the LLM has made of it since, or what the World changed it to."""
        with self._table.lock:
            card = self._undecided(card_id)
            command = instead or card.proposal.command
            if isinstance(command, AddNote) and card.note in self._campaign.state.notes:
                command = EditNote(id=card.note, text=command.text, status="open")
            if not isinstance(command, StartMove):
                return self.do(command, card=card.id, verdict="accepted")
            command = command.but(words=card.words, line=card.proposal.line)
            entry = self.do(command, card=card.id, verdict=self._campaign.pack.move(command.move).name)
            self._use_dice_already_said(card)
            if command.actor:
                self._learn_voice(command.actor, self._ledger.lines.get(card.proposal.line))
            self._table.lessons.changed()
            return entry

    def dismiss(self, card_id: int) -> Entry:
        with self._table.lock:
            card = self._undecided(card_id)
            if card.note in self._campaign.state.notes:
                return self.do(Remove(what="note", name=str(card.note)), card=card.id, verdict="dismissed")
            entry = self._ledger.journal.append((), label="Dismissed a card.", card=card.id, verdict="dismissed")
            if card.is_move:
                self._table.detector.dismissed(card.proposal.line)
            self._table.lessons.changed()
            return entry

    def recall(self, card_id: int) -> Card:
        """Put a faded, withdrawn or dismissed card up again, as a new one."""
        with self._table.lock:
            card = self._table.deck.get(card_id)
            if card.waiting:
                self._table.deck.save(card.but(status="replaced"))
            again = card.but(at=time.time(), status="open", verdict=None)
            return self._table.deck.add(
                again, self._ledger.lines.get(card.proposal.line).but(session=self._campaign.state.session)
            )

    def move_from_line(self, line_id: int) -> Card:
        """Put up the likeliest move for a line that raised no card."""
        with self._table.lock:
            line = self._ledger.lines.get(line_id)
            self._table.lessons.catch_up()
            proposal = self._table.detector.suggest(line, self._campaign.state)
            return self._table.propose(proposal, line.but(session=self._campaign.state.session))

    def settle_reminder(self, reminder_id: int, verdict: str) -> Entry:
        """The verdict is "used", "snoozed" or "closed"."""
        with self._table.lock:
            reminder = self._table.reminders.get(reminder_id)
            if verdict == "used" and reminder.command:
                return self.do(reminder.command, card=reminder_id, verdict=verdict)
            label = f"{verdict.capitalize()} a reminder."
            return self._ledger.journal.append((), label=label, card=reminder_id, verdict=verdict)

    def correct_line(self, line_id: int, text: str, speaker: str | None, secret: bool) -> Entry:
        with self._ledger.store.writing():
            line = self._ledger.lines.get(line_id)
            entry = self._ledger.journal.append((), label="Corrected a line.")
            self._ledger.lines.correct(line.but(text=text, speaker=speaker, secret=secret), entry.id)
        self._campaign.refresh_recaps(line.session)
        return entry

    def teach_name(self, heard: str, name: str) -> Entry:
        """`heard` is how the name comes out: it becomes an alias, and past lines are mended."""
        with self._table.lock, self._ledger.store.writing():
            entry = self._campaign.do(AddAlias(name=name, alias=heard))
            spelling = next(iter(named_in(name, self._campaign.state)), name)
            for line in self._ledger.lines.matching([heard], MAX_LINES_MENDED):
                if (mended := respell(line.text, heard, spelling)) != line.text:
                    self._ledger.lines.correct(line.but(text=mended), entry.id)
            return entry

    def strike(self) -> int:
        """Erase the last two minutes for good. Returns how many lines went."""
        self._drop_unstored()
        with self._table.lock:
            self._table.forget()
            struck = self._campaign.strike(STRIKE_S)
            self._table.lessons.changed()
            return len(struck)

    def delete_session(self, number: int) -> None:
        with self._table.lock:
            self._table.forget()
            self._campaign.delete_session(number)
            self._table.lessons.changed()

    def reset_learning(self) -> None:
        """The matcher forgets what this campaign's verdicts have taught it."""
        with self._table.lock:
            self._table.lessons.reset()

    def _undecided(self, card_id: int) -> Card:
        card = self._table.deck.get(card_id)
        if card.verdict:
            raise CompanionError("That card has been dealt with already.")
        return card

    def _use_dice_already_said(self, move: Card) -> None:
        """Players often roll before the World has reached for the key."""
        cards = self._table.deck.latest(move.session, -1 if move.status == "review" else RECENT_CARDS)
        if dice := spoken_dice.said_for(move.proposal.line, cards, self._campaign):
            self._table.fill_in_dice(dice)

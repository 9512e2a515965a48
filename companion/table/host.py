"""What `companion play` runs: one open campaign, one microphone, and whoever is watching them."""

import itertools
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.config import Config, save_changes, with_changes
from companion.detection.judge.second_opinion import Status
from companion.engine.party import Party
from companion.errors import CompanionError
from companion.hearing.names import Names
from companion.ledger import shelf
from companion.memory.search import Search
from companion.table import library, locks, parties
from companion.table.campaign import Campaign
from companion.table.chores import Chores
from companion.table.decisions import Decisions
from companion.table.disk import saving
from companion.table.listening import Listening
from companion.table.seats import Seats
from companion.table.table import Happening, Notice, Table
from companion.table.uploads import Uploads
from companion.table.vocabulary import names_in_play
from companion.talk import Utterance

MAX_UNSTORED_LINES = 10_000


class Host:
    """Every method is safe to call from any thread and may block briefly. Call `changed` after acting."""

    def __init__(
        self,
        config: Config,
        campaign: str | None = None,
        *,
        config_path: Path | None = None,
        file: Path | None = None,
        tell: Callable[[Happening], None] = lambda happening: None,
    ) -> None:
        """Ready for typed talk at once. `listening.load()` and `.start()` bring in the microphone or `file`."""
        self.config, self._config_path, self._tell = config, config_path, tell
        self.notices: deque[Notice] = deque(maxlen=5)
        """The latest things to tell the World, such as a lost microphone or a full disk."""
        self._notice_ids = itertools.count(1)
        self._watchers: list[Callable[[], None]] = []
        self._unstored: deque[Utterance] = deque(maxlen=MAX_UNSTORED_LINES)
        self._switching = threading.RLock()
        self._configuring = threading.Lock()
        self.listening = Listening(config.hearing, file, self._names, self._heard, self.notify)
        self._take_up(library.to_play(campaign))
        self.uploads = Uploads(self)
        self.chores = Chores(self)

    def subscribe(self, on_change: Callable[[], None]) -> Callable[[], None]:
        """`on_change` is called on any thread and must not block. Returns the way to unsubscribe."""
        self._watchers.append(on_change)
        return lambda: self._watchers.remove(on_change)

    def changed(self) -> None:
        for on_change in list(self._watchers):
            on_change()

    def notify(self, text: str) -> None:
        """Tell the World, and keep it in the session's history, where it explains a gap in the talk."""
        notice = Notice(id=next(self._notice_ids), text=text)
        self.notices.append(notice)
        with suppress(CompanionError), self._switching:  # The notice may be that the disk is full.
            if not self.campaign.needs_new_session():
                self.campaign.ledger.journal.append((), label=text, undoable=False)
        self._happened(notice)

    @property
    def first_visit(self) -> bool:
        """No campaign has been chosen yet: offer a new one or the example."""
        return self.campaign.ledger.name == library.FIRST_CAMPAIGN and not self.campaign.state.characters

    @property
    def llm_status(self) -> Status:
        return self.table.second_opinion.status

    def campaigns(self) -> list[library.CampaignSummary]:
        return [each for each in library.summaries() if each.sessions or each.name != library.FIRST_CAMPAIGN]

    def open(self, name: str) -> None:
        with self._switching:
            if shelf.find(name) != self.campaign.ledger.store.path:
                self.uploads.refuse_if_busy()
                table, claim = self.table, self._claim
                self._take_up(name)
                table.second_opinion.close()
                claim.close()

    def create(self, name: str, party: Party) -> None:
        Campaign.create(name, party).close()
        self.open(name)

    def open_example(self) -> None:
        if shelf.lookup(parties.EXAMPLE_NAME) is None:
            Campaign.create(parties.EXAMPLE_NAME, parties.example_party()).close()
        self.open(parties.EXAMPLE_NAME)

    def hear(self, said: Utterance) -> None:
        """A line of talk, typed or spoken."""
        with self._switching:
            self.uploads.refuse_if_busy()
            self.seats.heard(self.table.hear(said))
            self.chores.pause_if_session_ended()  # Learns of the session that this line may have started.

    def configure(self, section: str, changes: dict[str, Any]) -> None:
        """Put settings to use and save them. A model that will not load is refused, and nothing changes."""
        with self._configuring:
            wanted = with_changes(self.config, section, changes)
            ears = self.listening.ears_for(wanted.hearing) if section == "hearing" else None
            with saving("the configuration file"):
                save_changes(self._config_path, section, changes)
            self.config = wanted
            self.table.configure(wanted)
            if ears:
                self.listening.switch(wanted.hearing, ears)
                self.seats.restore()

    def close(self) -> None:
        self.listening.stop()
        self.uploads.close()
        self.chores.close()
        self.table.second_opinion.close()
        self.campaign.close()
        self._claim.close()

    def _take_up(self, name: str) -> None:
        claim = locks.claim(shelf.find(name))
        campaign = Campaign.open(name)
        table = Table(campaign, self.config, self._happened)
        seats = Seats(campaign.ledger, self.listening)
        self.decisions = Decisions(table, seats.learn, self._drop_unstored)
        self.campaign, self.table, self.seats, self._claim = campaign, table, seats, claim
        self.search = Search(campaign.ledger)

    def _names(self) -> list[Names]:
        return names_in_play(self.campaign)

    def _heard(self, said: Utterance) -> None:
        """While the disk refuses, lines wait in memory and are stored in order once it takes them again."""
        self.chores.pause_if_session_ended()
        if self.listening.paused and self.campaign.state.session_ended:
            return  # It was being transcribed as the session ended, and is no reason to start another.
        already_waiting = bool(self._unstored)
        self._unstored.append(said)
        with self._switching:
            while self._unstored:
                stored_before = self.campaign.ledger.lines.last_id()
                try:
                    self.hear(self._unstored[0])
                except CompanionError as error:
                    if not already_waiting:
                        self.notify(str(error))
                    if self.campaign.ledger.lines.last_id() == stored_before:
                        return
                self._unstored.popleft()

    def _drop_unstored(self) -> None:
        self.listening.ears.drop_unread()
        with self._switching:
            self._unstored.clear()

    def _happened(self, happening: Happening) -> None:
        self._tell(happening)
        self.changed()

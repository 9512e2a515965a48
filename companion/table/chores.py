"""What a live table does in the background, so that none of it delays a card."""

import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.table.campaign import Campaign

if TYPE_CHECKING:
    from companion.table.host import Host

LOOK_EVERY_S = 0.25
PASSAGES_AT_ONCE = 4


class Chores:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._open_session = _open_session(host.campaign)
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="chores", daemon=True)
        self._watcher.start()

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()

    def pause_if_session_ended(self) -> None:
        """Once for each ending, whoever made it: the talk after the game is nobody's business."""
        campaign = self._host.campaign
        with campaign.ledger.store.lock:
            state = campaign.state
            was_open, self._open_session = self._open_session, _open_session(campaign)
            if state.session_ended and was_open == (campaign, state.session):
                self._host.listening.pause(True)
                ended = campaign, state.session
                threading.Thread(target=self._write_prose, args=ended, name="prose", daemon=True).start()

    def _watch(self) -> None:
        """Notices what other processes write, teaches the matcher, and indexes talk while the table is quiet."""
        host = self._host
        state = host.campaign.state
        while not self._closed.wait(LOOK_EVERY_S):
            with suppress(CompanionError):  # Whatever ails the file, the next line or command reports it.
                self.pause_if_session_ended()
                was, state = state, host.campaign.state
                if state is not was:
                    host.changed()
                host.table.lessons.catch_up()
                if not host.listening.status.speaking:
                    host.search.index(PASSAGES_AT_ONCE)

    def _write_prose(self, campaign: Campaign, session: int) -> None:
        try:
            campaign.write_prose(session, self._host.config.llm)
        except CompanionError as error:
            self._host.notify(str(error))
        self._host.changed()


def _open_session(campaign: Campaign) -> tuple[Campaign, int] | None:
    return None if campaign.state.session_ended else (campaign, campaign.state.session)

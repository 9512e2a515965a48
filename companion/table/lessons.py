"""Passing the World's verdicts on to the matcher, later, so that no key waits for it."""

import threading
from contextlib import ExitStack

from companion.detection.detector import Detector
from companion.ledger.ledger import Ledger

VERDICTS_LEARNT_FROM = 2000
LEARNING_RESET = "learning_reset_at_entry"
PATIENCE_S = 0.1
"""How long a line waits for teaching that is under way. A long campaign's first lesson takes seconds."""


class Lessons:
    def __init__(self, ledger: Ledger, detector: Detector) -> None:
        self._ledger, self._detector = ledger, detector
        self._due = False
        self._teaching = threading.Lock()

    def changed(self) -> None:
        self._due = True

    def reset(self) -> None:
        entry = self._ledger.journal.append((), label="Reset what the matcher has learnt.", undoable=False)
        self._ledger.save_setting(LEARNING_RESET, entry.id)
        self.changed()

    def catch_up(self) -> None:
        """Called when the table is quiet, and at the latest before the matcher is next asked."""
        with ExitStack() as turn:
            with self._ledger.store.lock:
                if not self._teaching.acquire(timeout=PATIENCE_S):
                    return
                turn.callback(self._teaching.release)
                if not self._due:
                    return
                judged = self._ledger.cards.judged(self._ledger.setting(LEARNING_RESET) or 0, VERDICTS_LEARNT_FROM)
                self._due = False
            self._detector.teach([(text, move, None if made == "dismissed" else made) for text, move, made in judged])

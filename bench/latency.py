"""From the end of speech to the card, beside stock faster-whisper's time to bare text, in one run.

The clock is simulated by default: pauses cost no time to sit through, while all work is timed for real and queues as it
would live. --real-time plays the recording through the live loop instead. Lines that the baseline runs together with
the next, and so gives very late, are left out.
"""

import argparse
import resource
import time
from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from bench import room
from companion.detection.detector import Detector
from companion.detection.settings import DetectionSettings
from companion.hearing.backlog import Backlog
from companion.hearing.cutter import Cutter
from companion.hearing.ears import Ears
from companion.hearing.pace import Pace
from companion.hearing.scribe import Scribe
from companion.hearing.sources import Recording
from companion.hearing.vad import FRAME
from companion.hearing.voices import Voices
from companion.table.campaign import Campaign
from companion.table.parties import party_for
from companion.talk import Line, Utterance

SAME_END_S = 0.3
LONG_S = 5


class Cards:
    def __init__(self, session: room.Session) -> None:
        campaign = Campaign.scratch(party_for(session.party, None))
        self._state, self._detector, self._count = campaign.state, Detector(campaign.pack, DetectionSettings()), 0
        self.detect(Utterance(text="Shall we begin?"))

    def detect(self, said: Utterance) -> None:
        self._count += 1
        self._detector.hear(Line(id=self._count, **dict(said)), self._state)


def simulated(
    args: argparse.Namespace, session: room.Session, behind: Callable[[float], object] = lambda seconds: None
) -> Iterator[room.Heard]:
    """`behind` is told how long each batch of clips took from being cut to being read."""
    whisper, cards = Pace(room.settings(args), print).whisper, Cards(session)
    scribe, cutter, backlog = Scribe(lambda: names, Voices()), Cutter(), Backlog()
    names, free_at = session.names, 0.0
    frames = (session.samples[at : at + FRAME] for at in range(0, len(session.samples), FRAME))
    for frame in chain(frames, np.zeros((200, FRAME), np.float32)):
        began = time.perf_counter()
        cuts = cutter.feed(frame)
        now = cutter.now_s + time.perf_counter() - began
        if not backlog:
            free_at = max(free_at, now)
        for cut in cuts:
            backlog.post(cut, now)
        while backlog and free_at <= now:
            began, since = time.perf_counter(), backlog.since
            for said in scribe.write(backlog.take(), whisper):
                cards.detect(said)
                yield room.Heard(said.text, said.end or 0, now + time.perf_counter() - began)
            free_at = now + time.perf_counter() - began
            if since is not None:
                behind(free_at - since)


def real_time(args: argparse.Namespace, session: room.Session) -> Iterator[room.Heard]:
    names = session.names
    ears, cards = Ears(room.settings(args), lambda: names, print), Cards(session)
    ears.load()
    with room.as_file(session.samples) as path:
        source, began = Recording(path), time.perf_counter()
        for said in ears.listen(source):
            cards.detect(said)
            yield room.Heard(said.text, said.end or 0, time.perf_counter() - began)


def main() -> None:
    options = room.parser(__doc__)
    options.add_argument("--real-time", action="store_true")
    args = options.parse_args()
    sessions = list(room.sessions(args))
    ours = [list((real_time if args.real_time else simulated)(args, session)) for session in sessions]
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

    baseline, rows, errors = room.Baseline(args), [], [room.Errors(), room.Errors()]
    for session, lines in zip(sessions, ours, strict=True):
        stock = list(baseline.listen(session.samples))
        for side, heard in enumerate((stock, lines)):
            errors[side] += room.word_errors(session.text, " ".join(each.text for each in heard))
        for start, end in session.spans:
            if theirs := next((each for each in stock if abs(each.end - end) < SAME_END_S), None):
                # The line that holds these last words, however long it was kept; failing that, the next line.
                mine = next((each for each in lines if each.end > theirs.end - SAME_END_S), lines[-1])
                rows.append((end - start, theirs.ready - end, max(mine.ready, end) - end))

    length, *delays = np.array(rows).T
    print(f"{args.model}, {args.threads} threads{', music' * args.music}{', real time' * args.real_time}")
    print(f"{'':12}{'lines':>6}{'median: stock':>18}{'card':>8}{'ratio':>7}{'95th: stock':>16}{'card':>8}{'ratio':>7}")
    for label, chosen in (("all", length > 0), (f"under {LONG_S} s", length < LONG_S), ("longer", length >= LONG_S)):
        if chosen.any():
            (old, old_95), (new, new_95) = (np.percentile(each[chosen], (50, 95)) for each in delays)
            print(f"{label:12}{chosen.sum():6}{old:16.2f} s{new:6.2f} s{old / new:6.1f}x", end="")
            print(f"{old_95:14.2f} s{new_95:6.2f} s{old_95 / new_95:6.1f}x")
    print(f"word error on {errors[0].words} words: baseline {errors[0].percent:.1f}%, ours {errors[1].percent:.1f}%")
    worst_s = max(each.ready - each.end for lines in ours for each in lines)
    print(f"longest wait for any line {worst_s:.1f} s; peak memory {peak_mb:.0f} MB, the benchmark's audio included")


if __name__ == "__main__":
    main()

"""A recording as batches of cuts, several of which are read at once."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from multiprocessing.pool import AsyncResult, ThreadPool
from typing import NamedTuple

import numpy as np

from companion.hearing.audio import RATE, Samples, silence
from companion.hearing.cutter import Clip, Cut, Cutter, is_early
from companion.hearing.hindsight import WINDOWS_AT_ONCE, windows_of

CLIPS, MOST_CLIPS = 16, 32
"""A batch ends at a pause if it can, so that no sentence is read without its beginning."""
MOST_S = 180
"""Progress moves on at least this often through a silence."""
LONG_RECORDING_S = 300
LONG_RECORDING_WORKERS = 2
"""Two batches on a core each are quicker than one on both, once there are enough to keep both cores busy."""


class Batch(NamedTuple):
    cuts: list[Cut]
    end_s: float


def workers_for(length_s: float) -> int:
    return LONG_RECORDING_WORKERS if length_s > LONG_RECORDING_S else 1


def batches(blocks: Iterable[Samples], from_s: float, hindsight: bool = False) -> Iterator[Batch]:
    cutter, cuts = Cutter(from_s), list[Cut]()
    waiting, began_s = silence(0), from_s
    for block in blocks:
        waiting = np.concatenate([waiting, block])
        if len(waiting) < RATE:  # The voice detector costs less a second at a time.
            continue
        cuts += [cut for cut in cutter.feed(waiting) if not is_early(cut)]
        waiting = silence(0)
        clips = [cut for cut in cuts if isinstance(cut, Clip)]
        most = MOST_CLIPS if cutter.speaking else CLIPS
        if hindsight and (spare := windows_of(clips)[WINDOWS_AT_ONCE:]):
            size = next(at for at, cut in enumerate(cuts) if cut is spare[0][0])
        elif cutter.now_s - began_s > MOST_S or (not hindsight and len(clips) >= most):
            size = len(cuts)
        else:
            continue
        yield Batch(cuts[:size], cutter.now_s)
        cuts, began_s = cuts[size:], cutter.now_s
    yield Batch([*cuts, *cutter.feed(waiting), *cutter.finish()], cutter.now_s)


def in_order[Result](jobs: Iterable[Callable[[], Result]], workers: int) -> Generator[Result]:
    """Only one job waits for a worker. An Executor would hold up the program's exit until its jobs were done."""
    started: deque[AsyncResult[Result]] = deque()
    with ThreadPool(workers) as pool:
        for job in jobs:
            started.append(pool.apply_async(job))
            if len(started) > workers:
                yield started.popleft().get()
        while started:
            yield started.popleft().get()

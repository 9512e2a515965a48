"""Cuts waiting to be transcribed."""

from collections import deque

from companion.hearing.cutter import Clip, Cut, is_early

BATCH_CLIPS = 4


class Backlog:
    def __init__(self) -> None:
        self._cuts: deque[tuple[Cut, float]] = deque()

    def __bool__(self) -> bool:
        return bool(self._cuts)

    @property
    def since(self) -> float | None:
        """When the oldest clip was cut."""
        return next((at for cut, at in self._cuts if isinstance(cut, Clip)), None)

    def post(self, cut: Cut, at: float) -> None:
        # An early clip is worth reading only while nothing has come after it.
        if self._cuts and is_early(self._cuts[-1][0]):
            self._cuts.pop()
        self._cuts.append((cut, at))

    def take(self) -> list[Cut]:
        """The oldest cuts: several clips when behind, since they are quicker to read together."""
        cuts: list[Cut] = []
        clips = 0
        while self._cuts:
            following = self._cuts[0][0]
            # A line that is whole does not wait for a guess at the next.
            if (is_early(following) and cuts) or (isinstance(following, Clip) and clips == BATCH_CLIPS):
                break
            clips += isinstance(following, Clip)
            cuts.append(self._cuts.popleft()[0])
        return cuts

"""From cuts to lines: the one path that live sound and recordings share."""

from collections.abc import Callable, Iterator, Sequence

from companion.hearing.cutter import Clip, Cut, Pause
from companion.hearing.lines import LineJoiner
from companion.hearing.mending import Mender
from companion.hearing.names import Names
from companion.hearing.whisper import Reading, Whisper
from companion.talk import Utterance


class Scribe:
    def __init__(self, whisper: Whisper, names: Callable[[], Sequence[Names]]) -> None:
        self.whisper = whisper
        self._names = names
        self._joiner = LineJoiner()
        self._early: dict[tuple[float, float], Reading] = {}

    def write(self, cuts: Sequence[Cut]) -> Iterator[Utterance]:
        """The lines that these cuts complete."""
        # An early clip is worth reading only while nothing has come after it.
        cuts = [cut for cut in cuts if isinstance(cut, Pause) or not cut.early or cut is cuts[-1]]
        names = self._names() if any(isinstance(cut, Clip) for cut in cuts) else ()
        unread = [cut for cut in cuts if isinstance(cut, Clip) and (cut.start, cut.end) not in self._early]
        fresh = self.whisper.read([clip.samples for clip in unread], [each.name for each in names])
        readings = self._early | {(clip.start, clip.end): each for clip, each in zip(unread, fresh, strict=True)}
        for cut in cuts:
            if isinstance(cut, Pause):
                yield from self._joiner.pause(cut)
            elif cut.early:
                self._early = {(cut.start, cut.end): readings[cut.start, cut.end]}
            elif text := readings[cut.start, cut.end].text:
                text = Mender(names, self.whisper.is_common)(text)
                yield from self._joiner.add(Utterance(text=text, start=cut.start, end=cut.end))

"""The story part of each recap: the LLM's prose where there is some, and the session's own lines elsewhere."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from companion.engine.mentions import named_in
from companion.memory.vocabulary import sentences
from companion.names import key, listed
from companion.recap import bookkeeping
from companion.recap.asides import is_aside
from companion.recap.markdown import bullets, line_link, plain, section
from companion.recap.prose import Prose, stretches
from companion.recap.record import Deed, Record, Scene
from companion.recap.secrets import Secrets
from companion.recap.story import Moment, Story, beats
from companion.talk import Line

FEWEST_MOMENTS = 20
MOST_MOMENTS = 30
READ_ALOUD_MOMENTS = 10
MINUTE_OF_WORDS = 140
HOW_IT_WENT = {"10+": ", and it went well", "7-9": ", at a cost", "6-": ", and it went badly"}


class Narration:
    def __init__(self, record: Record, for_players: bool) -> None:
        self._record = record
        self._for_players = for_players
        self._secrets = Secrets(record)
        # The World's dictations have lists of their own, and would only clutter the story.
        self._story = Story(record, self._secrets.hides if for_players else is_aside)
        self.prose = Prose(record, self._secrets, self._story)
        # A longer session gets a longer recap, though far from in proportion.
        moments = min(max(round(1.3 * math.sqrt(len(record.lines))), FEWEST_MOMENTS), MOST_MOMENTS)
        self._moments_per_line = moments / max(len(record.lines), 1)

    def scenes(self) -> list[str]:
        sections: list[str] = []
        for scene in self._record.scenes:
            told = list(self._told(scene))
            blocks = [*told, *self._moves(scene)]
            if any(blocks) or (scene.title and not self._for_players):
                title = self._title(scene, " ".join(told))
                sections.append("\n\n".join([f"## Scene {len(sections) + 1}{title}", *filter(None, blocks)]))
        return sections

    def previously(self) -> list[str]:
        """About a minute's reading: how it began, the weightiest moments between, and how it ended."""
        if written := self.prose.previously():
            return [plain(written)]
        moments = self._story.moments(self._record.lines, READ_ALOUD_MOMENTS, standing_alone=True)
        moments = moments or self._story.moments(self._record.lines, READ_ALOUD_MOMENTS)
        chosen: dict[int, Moment] = {}
        for moment in [*reversed(self._cliffhanger), *moments[:1], *sorted(moments, key=lambda each: -each.worth)]:
            if sum(len(each.text.split()) for each in (*chosen.values(), moment)) <= MINUTE_OF_WORDS:
                chosen.setdefault(moment.line.id, moment)
        return beats(sorted(chosen.values(), key=lambda each: each.line.id))

    def ending(self) -> list[str]:
        written = self.prose.of(self._record.scenes[-1]) if self._record.scenes else []
        return [plain(written[-1].text)] if written and written[-1].text else [bullets(beats(self._last_moments(3)))]

    @cached_property
    def _cliffhanger(self) -> list[Moment]:
        return self._last_moments(1)

    def _last_moments(self, count: int) -> list[Moment]:
        return self._story.ending(count, self._secrets.hides if self._for_players else self._is_dictation)

    def _is_dictation(self, line: Line) -> bool:
        """A cliffhanger often moves an Hourglass, and is story all the same."""
        heard = (each.command["do"] for each in self._record.cards_of("advance", "note") if each.line == line.id)
        return is_aside(line) and set(heard) != {"advance"}

    def _told(self, scene: Scene) -> Iterator[str]:
        for lines, written in stretches(scene.lines, [each for each in self.prose.of(scene) if each.text]):
            if written:
                yield f"{plain(written.text)} {line_link(written.first_line, written.last_line)}"
            else:
                yield bullets(beats(self._moments(lines)))

    def _moments(self, lines: list[Line]) -> list[Moment]:
        """The cliffhanger is always among them, though a weightier line may have come just before it."""
        best = self._story.moments(lines, math.ceil(len(lines) * self._moments_per_line))
        told = {each.line.id: each for each in best}
        for last in self._cliffhanger:
            if lines[0].id <= last.line.id <= lines[-1].id:
                told[last.line.id] = last._replace(answers=told.get(last.line.id, last).answers)
        return [told[line_id] for line_id in sorted(told)]

    def _moves(self, scene: Scene) -> list[str]:
        made = [deed for deed in scene.deeds if deed.events]
        if self._for_players:
            # A move that was said aloud is in the story already.
            typed = [self._in_brief(deed) for deed in made if deed.line is None and self._is_public(deed)]
            left = (each.tagged for each in scene.exits if not each.tagged.secret)
            return [" ".join([*typed, *(plain(f"{each.target} is {each.tag}.") for each in left)])]
        rolled = section("Moves", bullets(map(bookkeeping.made_move, made)), level=3)
        return [rolled, bookkeeping.unsettled_moves(scene.deeds)]

    def _is_public(self, deed: Deed) -> bool:
        is_move = deed.move in self._record.pack.move_table and deed.move != self._record.pack.closing_move
        return is_move and not deed.events[0].secret and not self._secrets.touches(f"{deed.actor} {deed.target}")

    def _in_brief(self, deed: Deed) -> str:
        who, target = deed.actor or "The party", f" on {deed.target}" if deed.target else ""
        move = self._record.pack.move(deed.move)
        if move.party or move.guided:  # It is no attempt: it happens whatever the dice say.
            return plain(f"{who} made the move {deed.move}{target}.")
        return plain(f"{who} tried {deed.move}{target}{HOW_IT_WENT[deed.tier] if deed.tier else ''}.")

    def _title(self, scene: Scene, told: str) -> str:
        """The World's own, or else the two who are most named in what is told."""
        title = "" if self._for_players and self._secrets.touches(scene.title) else scene.title
        if not title:
            state = self._record.state
            named = Counter(name for each in sentences(told) for name in named_in(each, state))
            cast = [name for name, _ in named.most_common() if key(name) in state.entities]
            # The players may know someone only by an alias, or by part of their name.
            known = [name for name in cast if not self._for_players or plain(name).casefold() in told.casefold()]
            title = listed(known[:2])
        return f": {plain(title)}" if title else ""

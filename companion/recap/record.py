"""One session as the ledger has it, sorted into scenes."""

import json
import re
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from companion.engine import events as e
from companion.ledger.cards import StoredCard
from companion.ledger.ledger import Ledger
from companion.names import listed
from companion.packs.pack import Pack
from companion.packs.terms import Tier
from companion.talk import Line

DICE_WITHIN_LINES = 6
SAME_MOVE_LINES = 2
MIN_SCENE_LINES = 8
MAX_SCENE_LINES = 450
MOST_GUESSED_SCENES = 9
SCENE_CUT = re.compile(
    r"\b(?:(?:new|next) scene|(?:let['’]s|we) cut to|meanwhile|(?:the )?(?:next|following) (?:morning|day|night)"
    r"|(?:hours?|days?|weeks?) later|later that (?:day|night|evening))\b"
    r"|^(?:\w+[,.] )?(?:cut to|that (?:night|evening)|you (?:all )?(?:arrive|reach|get to))\b"
    r"|^(?:\w+[,.] )?(?:it['’]s |it is |by |at )?(?:dawn|sunrise|morning|noon|afternoon|dusk|evening|nightfall"
    r"|midnight)[,.]",
    re.I,
)


@dataclass
class Deed:
    """A move that was made or, with no events, one that was heard and never settled."""

    move: str
    actor: str | None
    target: str | None
    line: int | None
    """Where it was declared, if it was said aloud."""
    at_line: int
    events: list[e.Event] = field(default_factory=list)
    dice_heard: str = ""

    @property
    def rolls(self) -> list[e.Rolled]:
        return [event for event in self.events if isinstance(event, e.Rolled)]

    @property
    def tier(self) -> Tier | None:
        """How it went: the first roll's tier, where high is good."""
        return next((roll.tier for roll in self.rolls if roll.tier and not roll.high_is_bad), None)


class Heard(NamedTuple):
    """What a line proposed. The command is as stored, so that no old card can fail to load."""

    line: int
    command: dict[str, Any]
    status: str
    """The card's own, or "answered" once the World has given a verdict."""


class Scene(NamedTuple):
    title: str
    lines: list[Line]
    deeds: list[Deed]


class Record:
    def __init__(self, ledger: Ledger, pack: Pack, session: int, as_of: int | None = None) -> None:
        """`as_of` is a later session, whose state is wanted in place of this one's."""
        self.ledger, self.pack = ledger, pack
        with ledger.store.lock:
            self.session = ledger.session(session)
            self.state = ledger.journal.state_after(as_of or session)
            self.lines = ledger.lines.of_session(session)
            self.placed = [
                (entry.line, event) for entry in ledger.journal.of_session(session) for event in entry.events
            ]
            cards = ledger.cards.latest("proposal", session)
        self.all_events = [event for _, event in self.placed]
        self.events = e.standing(self.all_events)
        self._cards = [_heard(card) for card in cards]
        self.scenes = self._scenes()

    def cards_of(self, *kinds: str) -> list[Heard]:
        return [each for each in self._cards if each.command["do"] in kinds]

    def heard_of(self, *kinds: str) -> list[tuple[int, dict[str, Any]]]:
        """The line and command of each card that still waits for the World."""
        return [(each.line, each.command) for each in self.cards_of(*kinds) if each.status in ("open", "review")]

    def _scenes(self) -> list[Scene]:
        standing = set(map(id, self.events))
        marked, ends = [Scene("", [], [])], []
        by_id: dict[int | None, Deed] = {}
        for at_line, event in self.placed:
            if isinstance(event, e.SceneStarted):
                marked.append(Scene(event.title, [], []))
                ends.append(at_line)
            elif isinstance(event, e.MoveStarted) and id(event) in standing:
                by_id[event.id] = Deed(
                    event.move, event.actor, event.target, event.line, event.line or at_line, [event]
                )
                # One accepted afterwards, as from an import, belongs where it was said.
                marked[bisect_left(ends, event.line) if event.line else -1].deeds.append(by_id[event.id])
            elif event.during in by_id and id(event) in standing:
                by_id[event.during].events.append(event)
        for line in self.lines:
            marked[bisect_left(ends, line.id)].lines.append(line)
        for deed in self._unsettled(list(by_id.values())):
            marked[bisect_left(ends, deed.at_line)].deeds.append(deed)
        least = max(MIN_SCENE_LINES, len(self.lines) // MOST_GUESSED_SCENES)
        return [part for scene in marked if any(scene) for part in _parts(scene, least, guess=not ends)]

    def _unsettled(self, made: list[Deed]) -> list[Deed]:
        deeds: list[Deed] = []
        for line, command in self.heard_of("move", "roll"):
            if command["do"] == "move":
                near = (each for each in (*made, *deeds[-1:]) if abs(each.at_line - line) <= SAME_MOVE_LINES)
                if not any(each.move == command["move"] for each in near):
                    deeds.append(Deed(command["move"], command.get("actor"), command.get("target"), line, line))
            elif deeds and not deeds[-1].dice_heard and line - deeds[-1].at_line <= DICE_WITHIN_LINES:
                deeds[-1].dice_heard = (
                    listed([str(face) for face in command["dice"]]) or f"a total of {command['total']}"
                )
        return deeds


def _heard(card: StoredCard) -> Heard:
    body = json.loads(card.body)
    return Heard(card.line, body["proposal"]["command"], "answered" if card.verdict else body["status"])


def _parts(scene: Scene, least_lines: int, guess: bool) -> list[Scene]:
    """Where the World marked no scenes, the talk is cut where it seems to turn. Any very long scene is cut too."""
    cuts = [0]
    if guess or len(scene.lines) > MAX_SCENE_LINES:
        for at, line in enumerate(scene.lines[: -least_lines // 2]):
            since = at - cuts[-1]
            if since >= MAX_SCENE_LINES or (since >= least_lines and SCENE_CUT.search(line.text[:80])):
                cuts.append(at)
    starts = [scene.lines[at].id for at in cuts[1:]]
    parts = [Scene("" if at else scene.title, scene.lines[at:end], []) for at, end in pairwise([*cuts, None])]
    for deed in sorted(scene.deeds, key=lambda deed: deed.at_line):
        parts[bisect_left(starts, deed.at_line + 1)].deeds.append(deed)
    return parts

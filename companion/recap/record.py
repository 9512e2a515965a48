"""One session as the ledger has it, sorted into scenes."""

import json
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from companion.engine import events as e
from companion.ledger.cards import StoredCard
from companion.ledger.ledger import Ledger
from companion.names import key, listed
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


Place = tuple[int, int]
"""The latest line at the time, then the order among the session's events."""
SPOKEN = -1
"""The order of a line itself, which is before whatever was done after it."""


@dataclass
class Deed:
    """A move that was made or, with no events, one that was heard and never settled."""

    move: str
    actor: str | None
    target: str | None
    line: int | None
    """Where it was declared, if it was said aloud."""
    at_line: int
    place: Place
    """Which decides its scene."""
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


class Exit(NamedTuple):
    """A PC left play, as by dying, and was still out of it when the session ended."""

    tagged: e.TagAdded
    place: Place


class Scene(NamedTuple):
    title: str
    lines: list[Line]
    deeds: list[Deed]
    exits: list[Exit]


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
        cuts, made, exits = self._happenings()
        places = sorted(cuts)
        marked = [Scene(title, [], [], []) for title in ("", *map(cuts.__getitem__, places))]
        for line in self.lines:
            marked[bisect_right(places, (line.id, SPOKEN))].lines.append(line)
        for deed in (*made, *self._unsettled(made)):
            marked[bisect_right(places, deed.place)].deeds.append(deed)
        for each in exits:
            marked[bisect_right(places, each.place)].exits.append(each)
        least = max(MIN_SCENE_LINES, len(self.lines) // MOST_GUESSED_SCENES)
        return [part for scene in marked if any(scene) for part in _parts(scene, least, guess=not cuts)]

    def _happenings(self) -> tuple[dict[Place, str], list[Deed], list[Exit]]:
        """The title of each scene by where it starts, the moves made, and the PCs who left play."""
        standing, said = set(map(id, self.events)), {line.id for line in self.lines}
        cuts: dict[Place, str] = {}
        deeds: dict[int | None, Deed] = {}
        exits: dict[str, Exit] = {}
        over = False
        for order, (at_line, event) in enumerate(self.placed):
            place, deed = (at_line, order), deeds.get(event.during)
            over = over or isinstance(event, e.SessionEnded)
            if isinstance(event, e.SceneStarted):
                if deed:  # It is part of the scene that it starts.
                    deed.place = place = (deed.at_line - 1, order) if over and deed.line in said else place
                cuts[place] = event.title
            if id(event) not in standing:
                continue
            if isinstance(event, e.MoveStarted):
                # One accepted afterwards, as from an import, belongs where it was said.
                place = (event.line, SPOKEN) if event.line else place
                deeds[event.id] = Deed(event.move, event.actor, event.target, event.line, place[0], place, [event])
            elif deed:
                deed.events.append(event)
                if isinstance(event, e.Rolled) and event.tier and deed.move not in self.pack.move_table:
                    deed.move = event.move  # A procedure such as harm goes by the move that it led to.
            if isinstance(event, e.TagAdded) and self._puts_out_of_play(event):
                exits[key(event.target)] = Exit(event, deed.place if deed else place)
        return cuts, list(deeds.values()), list(exits.values())

    def _puts_out_of_play(self, event: e.TagAdded) -> bool:
        pc = self.state.characters.get(key(event.target))
        return pc is not None and event.tag in pc.tags and key(event.tag) in map(key, self.pack.out_of_play)

    def _unsettled(self, made: list[Deed]) -> list[Deed]:
        deeds: list[Deed] = []
        for line, command in self.heard_of("move", "roll"):
            if command["do"] == "move":
                near = (each for each in (*made, *deeds[-1:]) if abs(each.at_line - line) <= SAME_MOVE_LINES)
                if not any(each.move == command["move"] for each in near):
                    people = command.get("actor"), command.get("target")
                    deeds.append(Deed(command["move"], *people, line, line, (line, SPOKEN)))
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
    parts = [Scene("" if at else scene.title, scene.lines[at:end], [], []) for at, end in pairwise([*cuts, None])]
    for deed in sorted(scene.deeds, key=lambda deed: deed.at_line):
        parts[bisect_left(starts, deed.at_line + 1)].deeds.append(deed)
    for each in scene.exits:
        parts[bisect_left(starts, each.place[0] + 1)].exits.append(each)
    return parts

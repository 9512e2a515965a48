"""Drives every move of every game to its end, through every tier, option and switch."""

import contextlib
import re

import pytest

from companion.engine import commands as c
from companion.engine import options
from companion.engine.events import Rolled, fold
from companion.engine.prompts import offers, prompt
from companion.engine.resolver import resolve
from companion.errors import CompanionError
from companion.packs.loader import load_pack, pack_names
from companion.packs.moves import Option
from companion.packs.references import References
from tests.engine.table import Table, assert_within_bounds

FANTASY = "fantasy-world"
TOTALS = (4, 8, 11)
MOST_OPTIONS = 14
MOST_QUESTIONS = 400


def fresh(rules):
    """Ada has every move and can pay for anything; Bo has none."""
    pack = load_pack(rules)
    full = {name: track.most or 5 for name, track in pack.tracks.items() if name not in ("stress", "unlocked")}
    stats = {"skirmish": 1} if pack.open_stats else {}
    ada = {"name": "Ada", "moves": [move.name for move in pack.moves], "tracks": full, "stats": stats}
    table = Table(ada, {"name": "Bo"}, rules=rules, npcs=[{"name": "Cur"}])
    for name in ("Ada", "Bo"):
        table.set(name, **dict(reversed(full.items())))
    for name in (move.name for move in pack.moves if move.uses):
        table.set("Ada", **{name: 3})
    return table


def weathered(rules):
    """The same two with wounds, taints and history, which bring other options out."""
    table = fresh(rules)
    boxes = [name for name, box in table.pack.harm.boxes.items() if not box.group]
    for box in boxes if len(boxes) < 6 else boxes[5:7]:
        table.do(c.SetHarm(name="Ada", box=box)).do(c.SetHarm(name="Bo", box=box))
    if rules == FANTASY:
        for tag in ("tainted", "foul", "research on tides", "knows the poison Hush", "anointed"):
            table.do(c.AddTag(target="Ada", tag=tag))
        table.set("Ada", hp=1, max_hp=2, unlocked=5)
        sheet = table["Ada"].but(counts={"raised_stats": 1})
        table.do(c.SaveCharacter(character=sheet))
    return table


class Explorer:
    """Tries each answer to each question once, and follows every try to the end of the move."""

    def __init__(self, pack):
        self.pack, self.tried, self.tiers, self.used = pack, set(), set(), set()

    def explore(self, state, command, root):
        pending = [(self.after(state, command), 0)]
        while pending:
            state, depth = pending.pop()
            assert depth < MOST_QUESTIONS, f"{root} does not end"
            if asked := prompt(self.pack, state):
                assert not re.search(r"\{\w+\}", " ".join([asked.text, *(each.label for each in asked.options)]))
                pending += [(answered, depth + 1) for answered in self.answers(state, asked)]
            elif self.pack.find(root[0]) and getattr(self.pack.find(root[0]), "uses", None):
                pending += [(used, 0) for used in self.new_uses(state, root[0])]

    def after(self, state, command):
        events = resolve(self.pack, state, command, lambda sides: sides)
        state = fold(state, events)
        assert_within_bounds(self.pack, state)
        self.tiers |= {(event.move, event.tier) for event in events if isinstance(event, Rolled)}
        assert not any(re.search(r"\{\w+\}", event.text) for event in events)
        return state

    def new_uses(self, state, move):
        for use in (offer.command for offer in offers(self.pack, state, "Ada") if offer.command.move == move):
            if use not in self.used and (used := self.allowed(state, use.but(target="Cur"))):
                self.used.add(use)
                yield used

    def allowed(self, state, command):
        with contextlib.suppress(CompanionError):
            return self.after(state, command)
        return None

    def answers(self, state, asked):
        scope = state.under_way.progress.scopes[-1]
        frame = state.under_way.progress.frames[-1]
        where = (asked.target == "Bo", frame.source, frame.path, frame.index, scope.tier)
        ways = self.ways(asked, state)
        new = {name: self.allowed(state, way) for name, way in ways if (where, name) not in self.tried}
        self.tried |= {(where, name) for name in new}
        if not new and scope.via and asked.kind != "roll" and scope.move in ("Harm", "Long Rest", "Journey"):
            return [self.after(state, c.FinishMove())]
        return [*filter(None, new.values())] or [next(filter(None, (self.allowed(state, way) for _, way in ways)))]

    def ways(self, asked, state):
        """The first that is allowed leads soonest to the end."""
        enabled = [choice for choice in asked.options if choice.enabled]
        if asked.kind == "roll":
            on = [choice.key for choice in enabled if choice.picked]
            by_hand = [key for key, times in state.under_way.progress.switched.items() if times][-1:]
            rolls = [((total, *by_hand, *on), c.Roll(total=total)) for total in reversed(TOTALS)]
            off = [choice.key for choice in enabled if not choice.picked and not choice.key.startswith("tag:")]
            off = [key for key in off if key != "buy_advantage" or asked.move == "Sway"]
            return rolls + [(key, c.Answer(picks=(*on, key))) for key in off]
        ways = [("nothing", c.Answer()), ("words", c.Answer(text="Zed")), ("most", c.Answer(number=asked.most))]
        ways = ways[: 3 if asked.kind == "number" else 1 + asked.accepts_text][asked.least > 0 :]
        for at, choice in enumerate(enabled[:MOST_OPTIONS]):
            others = [each.key for each in enabled[at:] + enabled[:at] for _ in range(each.most)]
            ways.append((choice.key, c.Answer(picks=tuple(others[: max(1, asked.least)]))))
        return ways


def situations(rules):
    """Options that only something done earlier brings out."""
    if rules == "descent-into-midnight":
        yield weathered(rules).move("Salve Wounds", "Ada", "Cur").roll(total=8), c.Answer(picks=("eased",))
    if rules == "powered-by-the-paradox":
        yield fresh(rules).move("Make a Move", "Ada").switch("controlled", "push"), c.Roll(total=8)
    if rules != FANTASY:
        return
    yield fresh(FANTASY).move("Claw and Dagger", "Ada"), c.StartMove(move="Brawl", actor="Ada")
    yield fresh(FANTASY).move("Optimization", "Ada", "Bo").pick("gadget"), c.StartMove(move="Sway", actor="Bo")
    yield fresh(FANTASY).do(c.AddTag(target="Ada", tag="tainted")), c.StartMove(move="Arcana Unearthed", actor="Ada")
    yield fresh(FANTASY).move("Epilogue", "Ada"), c.Roll(total=2)
    research = weathered(FANTASY).move("High Magister", "Ada").say().pick("days").switch("research")
    yield research, c.Roll(total=10)
    yield research.roll(total=10).pick("efficient").pick(), c.Answer(picks=("now",))


def starts(pack, targets):
    for move in pack.moves:
        for target in targets:
            yield (move.name, target), c.StartMove(move=move.name, actor="Ada", target=target)
        if move.setup:
            yield (move.name, "setup"), c.LearnMove(name="Bo", move=move.name, anyway=True)
    yield ("Creation",), c.CreateCharacter(name="Cy")
    for name, command in (("Harm", c.InflictHarm), ("Healing", c.GiveHealing)):
        for target in ("Ada", "Cur") if pack.find(name) else ():
            yield (name, target), command(target=target)


@pytest.mark.parametrize("rules", pack_names())
def test_dice_can_follow_straight_on_the_card_of_any_move_that_rolls(rules):
    table = fresh(rules)
    start = table.state
    for move in (move for move in table.pack.moves if move.roll and move.name != "Anathema"):  # It rolls after harm.
        table.state = start
        assert table.move(move.name, "Ada", "Cur").roll(4, 4).rolled.id > start.next_id, move.name


@pytest.mark.parametrize("rules", pack_names())
def test_every_tier_and_option_of_every_move_leads_to_an_end(rules, monkeypatch):
    pack, picked = load_pack(rules), set()
    pay_for = options.pay_for
    monkeypatch.setattr(
        options, "pay_for", lambda run, each, times: picked.add((each.source, each.path)) or pay_for(run, each, times)
    )
    explorer = Explorer(pack)
    for table, targets in ((weathered(rules), ["Bo"]), (fresh(rules), ["Cur", None])):
        for root, command in starts(pack, targets):
            explorer.explore(table.state, command, root)
    for table, command in situations(rules):
        explorer.explore(table.state, command, (table.state.under_way.move if table.prompt else command.move,))

    rolling = [move.name for move in pack.moves if move.roll]
    assert {(name, tier) for name in rolling for tier in ("6-", "7-9", "10+")} <= explorer.tiers
    written = {
        (owner.name, ".".join(map(str, place[2:]))) if owner else ("", ".".join(map(str, place[1:])))
        for place, part, owner in References(pack).parts
        if isinstance(part, Option)
    }
    assert not written - picked, sorted(written - picked)

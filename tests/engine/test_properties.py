"""Whatever is asked of the engine, in whatever order."""

import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from companion.engine import commands as c
from companion.engine.events import Event, fold
from companion.engine.prompts import offers
from companion.engine.state import Entity, State
from companion.errors import CompanionError
from companion.packs.loader import pack_names
from tests.engine.table import assert_within_bounds
from tests.engine.test_every_move import weathered

EVENTS = TypeAdapter(list[Event])
SEEDED = settings(
    derandomize=True, max_examples=25, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def an_answer(table, random):
    asked = table.prompt
    if asked.kind == "roll" and random.random() < 0.7:
        return c.Roll()
    if asked.kind == "number":
        return c.Answer(number=random.randint(0, asked.most))
    if asked.accepts_text and random.random() < 0.4:
        return c.Answer(text=random.choice(["Zed", "Bo", "{actor}", "?!", "a, b", "x" * 300]))
    count = min(len(table.keys), random.randint(asked.least, max(asked.least, min(3, asked.most))))
    return c.Answer(picks=tuple(random.sample(table.keys, count)))


def a_command(table, random):
    if table.prompt and random.random() < 0.7:
        return an_answer(table, random)
    actor, target = random.choice(["Ada", "Ada", "Bo", None]), random.choice(["Bo", "Cur", "Ada", "Someone New", None])
    move = random.choice(table.pack.moves).name
    if random.random() < 0.5:
        uses = [offer.command.but(target=target) for offer in offers(table.pack, table.state, "Ada")]
        return random.choice([c.StartMove(move=move, actor=actor, target=target)] * (len(uses) + 1) + uses)
    number = random.choice([*table.pack.stats, *table.pack.tracks])
    return random.choice(
        [
            *(c.CancelMove(), c.FinishMove(), c.ResumeMove(), c.ChangeRoll(), c.Roll(), c.React(), c.NewScene()),
            *(c.StartSession(), c.EndSession(), c.Modify(amount=random.randint(-3, 3)), c.StartRoll(actor=actor)),
            c.SetNumber(name=actor or "Bo", what=number, value=random.randint(-2, 11), relative=random.random() < 0.5),
            c.InflictHarm(target=target or "Ada", level=random.choice([None, "1", "3"])),
            c.GiveHealing(target=target or "Ada"),
            c.LearnMove(name=actor or "Bo", move=move, forget=random.random() < 0.5),
            c.Remove(what=random.choice(["character", "entity"]), name=random.choice(["Bo", "Cur", "Zed"])),
            c.CreateCharacter(name="Bo"),
            c.SaveEntity(entity=Entity(name=random.choice(["Cur", "Zed"])), was=random.choice(["Cur", "Zed"])),
            c.Configure(suggestions_only=random.random() < 0.2),
        ]
    )


@pytest.mark.parametrize("rules", pack_names())
@SEEDED
@given(random=st.randoms(use_true_random=True))
def test_no_commands_break_a_cap_and_dropping_the_last_ones_events_undoes_them(rules, random):
    table = weathered(rules)
    history = [(len(table.events), table.state)]
    for _ in range(60):
        with contextlib.suppress(CompanionError):
            table.do(a_command(table, random))
        assert_within_bounds(table.pack, table.state)
        assert (table.prompt is None) == (table.state.under_way is None)
        history.append((len(table.events), table.state))
    stored = EVENTS.validate_json(EVENTS.dump_json(table.events))
    for length, state in (history[-1], *random.sample(history, 3)):
        assert fold(State(rules=rules), stored[:length]) == state
        assert State.model_validate_json(state.model_dump_json()) == state


@pytest.mark.parametrize("rules", pack_names())
@SEEDED
@given(random=st.randoms(use_true_random=True))
def test_backing_out_at_any_point_restores_the_campaign(rules, random):
    def books(state):
        sheets = {
            name: sheet.but(tags=set(sheet.tags), harm=set(sheet.harm), moves=set(getattr(sheet, "moves", ())))
            for name, sheet in (state.characters | state.entities).items()
        }
        return sheets, state.notes, state.hourglasses, state.agents, state.reactions

    table = weathered(rules)
    for _ in range(10):
        before = table.state
        with contextlib.suppress(CompanionError):
            table.move(random.choice(table.pack.moves).name, "Ada", random.choice(["Bo", "Cur", "Someone New", None]))
        for _ in range(random.randint(0, 8)):
            state = table.state
            with contextlib.suppress(CompanionError):
                table.state = table.state if not table.prompt or table.do(an_answer(table, random)).prompt else state
        if table.prompt:
            assert books(table.do(c.CancelMove()).state) == books(before)

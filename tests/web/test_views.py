"""What the pages are sent."""

from contextlib import suppress

import pytest
from pydantic_core import to_json

from companion.engine import commands as c
from companion.engine.prompts import prompt
from companion.engine.state import Entity
from companion.errors import CompanionError
from companion.hearing.meter import Status
from companion.table.listening import Listening
from companion.talk import Utterance
from companion.web.views import players, world
from tests.web.table import do, leaked, plant_secrets

MOST_STEPS = 12


def reply(question, dice):
    if question.kind == "roll":
        return c.Roll(dice=dice[: question.roll.dice])
    picks = [each.key for each in question.options if each.enabled][::-1][: max(question.least, 1)]
    return c.Answer(picks=picks, number=question.number if question.kind == "number" else None)


def test_no_move_shows_the_players_a_secret(host):
    plant_secrets(host)
    campaign, leaks, rolled = host.campaign, {}, 0
    for number, move in enumerate(campaign.pack.moves):
        step = c.StartMove(move=move.name, actor="Wren", target="Lady Vexmoor", words="I poisoned it", anyway=True)
        with suppress(CompanionError):  # Some moves need what Wren does not have.
            for _ in range(MOST_STEPS):
                campaign.do(step)
                rolled += step.do == "roll"
                if found := leaked(to_json(players.view(host)).decode()):
                    leaks[move.name] = found
                if not (question := prompt(campaign.pack, campaign.state)):
                    break
                step = reply(question, (1, 2, 1) if number % 3 == 0 else (6, 5, 6))
        if campaign.state.under_way:
            campaign.do(c.CancelMove())
    assert rolled > 30
    assert leaks == {"Mentat": ["eclipse"]}  # Showing the players an Hourglass is what that move does.


def test_marks_that_have_piled_up_show_once_and_can_still_be_stacked(host):
    for _ in range(5):
        host.campaign.do(c.AddMark(name="Wren", edge="advantage", condition="in the dark"))
    host.campaign.do(c.StartMove(move="Threaten", actor="Wren"))

    def switches():
        return [each for each in world.view(host)["prompt"].options if "in the dark" in each.label]

    assert [mark["label"] for mark in world.view(host)["party"][0]["marks"]] == ["5 × Advantage in the dark"]
    (only,) = switches()
    host.campaign.do(c.Answer(picks=(only.key,)))
    assert [each.picked for each in switches()] == [1, 0]


def test_the_players_are_offered_only_the_npcs_who_have_been_named_at_the_table(host):
    for name in ("The Drowned King", "Lady Holt"):
        host.decisions.type(f"npc {name}: the true power")
    for text in ("The King has drowned.", "Baron Holt bows.", "Note to self, Marla knows.", "Hello, Garrick."):
        host.hear(Utterance(text=text))
    host.campaign.do(c.StartMove(move="Take a Risk", actor="Wren"))
    host.campaign.do(c.Roll(dice=(6, 6)))
    while "Who gets" not in (question := prompt(host.campaign.pack, host.campaign.state)).text:
        host.campaign.do(c.Answer(picks=[next(each.key for each in question.options if "Advantage" in each.label)]))
    shown = [option["label"] for option in players.view(host)["move"]["prompt"]["options"]]
    assert shown == ["Wren", "Aldric", "Tamsin", "Garrick", "Baron Holt"]
    assert "The Drowned King" in [option.label for option in world.view(host)["prompt"].options]


def test_removing_someone_secret_does_not_show_the_players_their_name(host):
    plant_secrets(host)
    do(host, c.Remove(what="entity", name="Lady Vexmoor"))
    assert leaked(to_json(players.view(host)).decode()) == []
    host.decisions.type("npc Lady Vexmoor")
    assert players.view(host)["move"]["target"] == "Lady Vexmoor"


def test_renaming_someone_secret_shows_the_players_neither_name(host):
    plant_secrets(host)
    do(host, c.AddTag(target="Wren", tag="hunted by Vexmoor"))
    do(host, c.SaveEntity(entity=Entity(name="Lady Qorrin"), was="Lady Vexmoor"))
    shown = to_json(players.view(host)).decode()
    assert leaked(shown) == [] and "Qorrin" not in shown


@pytest.mark.parametrize(
    ("warning", "level", "listening"),
    [(None, 0, True), ("No sound is coming.", 0, False), ("It is clipping.", 1, True)],
)
def test_the_players_are_told_whether_sound_is_arriving(host, monkeypatch, warning, level, listening):
    monkeypatch.setattr(Listening, "status", Status(model="tiny", listening=True, warning=warning, level=level))
    assert players.meter(host) == {"listening": listening}


def test_a_journeys_last_roll_is_gone_from_its_long_rest(host):
    do(host, c.StartMove(move="Journey"), c.Answer(picks=("wild",)), c.Answer(picks=("Wren",)), c.Roll(dice=(6, 6)))
    assert [len(page.view(host)["move"]["rolls"]) for page in (world, players)] == [1, 1]
    do(host, c.Answer(picks=("split",)))
    assert world.view(host)["prompt"].move == "Long Rest"
    assert [page.view(host)["move"]["rolls"] for page in (world, players)] == [[], []]

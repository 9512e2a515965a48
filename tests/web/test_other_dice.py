"""Dice besides a move's own, such as damage, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from companion.engine import commands as c
from companion.engine.party import Party
from tests.web.screen import keys, move, result
from tests.web.table import do

ATTACK = c.StartMove(move="Hack and Slash", actor="Omar", target="Grizzle")


@pytest.fixture
def host(new_host):
    omar = {"name": "Omar", "stats": {"str": 2}, "damage_die": 10}
    new_host.create("dungeon", Party(rules="dungeon-world", characters=[omar], npcs=[{"name": "Grizzle"}]))
    return new_host


def last_roll(host):
    return host.campaign.state.maker_of(None).rolled


@pytest.mark.parametrize(
    ("pressed", "faces", "total"),
    [("1 0 Enter", (10,), None), ("1 Enter", (1,), None), ("7", (7,), None), ("1 2 Enter", (), 12)],
)
def test_a_d10_is_typed_as_it_is_read(host, page, pressed, faces, total):
    do(host, ATTACK, c.Roll(dice=(4, 3)))
    expect(move(page)).to_contain_text("Roll a d10")
    keys(page, *pressed.split())
    assert (last_roll(host).faces, last_roll(host).declared_total) == (faces, total)


def test_digits_typed_ahead_make_one_number(host, page):
    do(host, ATTACK)
    expect(move(page)).to_contain_text("Roll+")
    page.keyboard.type("4310")
    expect(move(page).get_by_role("spinbutton")).to_have_value("10")


def test_a_moves_result_stays_in_sight_through_its_damage(host, page, server, open_page):
    screens = [page, open_page(f"{server.url}players/")]
    do(host, ATTACK, c.Roll(dice=(4, 3)))
    for screen in screens:
        expect(move(screen)).to_contain_text("Roll a d10")
        expect(result(screen)).to_contain_text(re.compile("=9.*7–9.*they attack you"))
    do(host, c.Roll(dice=(7,)), c.FinishMove())
    for screen in screens:
        expect(move(screen)).to_contain_text("Omar rolled 7 for damage.")
        expect(result(screen)).to_contain_text("7–9")

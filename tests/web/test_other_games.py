"""Sheets and results of the other games, in real Chromium."""

import pytest
from playwright.sync_api import expect

from companion.engine import commands as c
from companion.engine.party import Party
from tests.packs.test_homebrew import brew
from tests.web.screen import button, enter, keys, result, sheet
from tests.web.table import do


@pytest.fixture
def host(new_host):
    new_host.create("city", Party(rules="powered-by-the-paradox", characters=[{"name": "Jo", "stats": {"sway": 2}}]))
    return new_host


def test_a_sheets_own_stat_and_a_results_tag_are_shown_to_everyone(host, page, server, open_page):
    do(host, c.StartMove(move="Make a Move"), c.Answer(picks=("invoke",)), c.Roll(dice=(6, 6)))
    for screen in (page, open_page(f"{server.url}players/")):
        expect(screen.locator(".figures.stats")).to_contain_text("+2Sway")
        expect(result(screen)).to_contain_text("Potent")


def test_a_track_whose_cap_is_not_set_can_be_raised(page):
    page.get_by_label("Jo’s Stress").select_option("4")
    expect(sheet(page, "Jo")).to_contain_text("4Stress")


def test_a_clock_is_typed_by_either_of_its_names(page):
    for verb, name in (("clock", "The heist"), ("hourglass", "The flood")):
        enter(page, f"{verb} {name}")
        expect(page.get_by_role("region", name="Clocks")).to_contain_text(name)


def test_any_class_can_be_typed_and_a_faulty_game_hides_no_other(host, page, server):
    brew("title = 3", rules="capes")
    page.goto(f"{server.url}#/campaigns")
    page.get_by_role("button", name="New campaign").click()
    expect(page.get_by_label("Game")).to_contain_text("capes (its files have faults)")
    page.get_by_label("Campaign name").fill("Delve")
    page.get_by_label("Game").select_option("dungeon-world")
    page.get_by_label("Character 1").fill("Bo")
    page.get_by_label("Class 1").fill("Fighter")
    keys(page, "Enter")
    button(sheet(page, "Bo"), "Bo").click()
    expect(page.get_by_label("Class")).to_have_value("Fighter")
    page.get_by_label("Class").fill("ranger")
    keys(page, "Tab")
    assert "Called Shot" in host.campaign.state.characters["bo"].moves

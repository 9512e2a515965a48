"""Every screen, by axe, in both themes, and with nothing spilling off a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.engine import commands as c
from tests.web.screen import button, card, move, result, visit
from tests.web.table import do, put_up

SCREENS = {"laptop": ("dark", 1366, 768), "phone": ("light", 375, 740)}
SPILLS = "[...document.querySelectorAll('html, main, dialog, .stage')].some((e) => e.scrollWidth > e.clientWidth + 1)"


@pytest.mark.parametrize(("theme", "width", "height"), SCREENS.values(), ids=SCREENS)
def test_no_serious_findings(new_host, server, open_page, theme, width, height):
    host, findings = new_host, []
    page = open_page(server.url, viewport={"width": width, "height": height}, color_scheme=theme)
    page.evaluate(f"localStorage.theme = '{theme}'")
    page.reload()

    def check(shown):
        expect(shown).to_be_visible()
        for finding in Axe().run(page).response["violations"]:
            if finding["impact"] in ("serious", "critical"):
                findings.extend(
                    f"{finding['id']}: {node['html'][:100]} {node['failureSummary']}" for node in finding["nodes"]
                )
        if page.evaluate(SPILLS):
            findings.append(f"{shown} is wider than the screen")

    check(page.get_by_role("button", name="Try the example"))
    host.open_example()
    threat = c.StartMove(move="Threaten", actor="Aldric", target="Garrick")
    put_up(host, threat, alternatives=("Sway",))
    put_up(host, c.AddTag(target="Garrick", tag="pale"))
    check(card(page))
    do(
        host,
        c.SetHarm(name="Wren", box=next(iter(host.campaign.pack.harm.boxes))),
        c.AddMark(name="Wren", edge="advantage"),
        threat,
    )
    check(button(page, "Total"))
    do(host, c.Roll(dice=(5, 5)))
    check(result(page))
    do(host, c.ChangeRoll(dice=(1, 1)))
    page.keyboard.press("p")
    check(page.get_by_role("region", name="World Reaction"))
    for opener in (button(page, "Wren"), button(page, "Find a move or command")):
        opener.click()
        check(page.get_by_role("dialog"))
        page.keyboard.press("Escape")
    for screen, landmark in {
        "Prep": "The dam gives way",
        "Notes": "twelve silver",
        "Sessions": "Loose ends",
        "Settings": "Eager",
    }.items():
        visit(page, screen)
        check(page.get_by_text(landmark).first)
    page.keyboard.press("l")
    check(page.get_by_text("Something is said").first)
    page.goto(f"{server.url}players/")
    check(move(page))
    assert findings == []

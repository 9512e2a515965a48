"""Pausing, hiding, striking and the players' view, in real Chromium."""

from playwright.sync_api import expect

from companion.engine import commands as c
from companion.engine.state import Character
from companion.talk import Utterance
from tests.web.screen import button, card, enter, keys, move, result, sheet, visit
from tests.web.table import do, leaked, plant_secrets, put_up

MARKUP = "<img src=x onerror=alert(1)>"


def test_pausing_is_one_key_and_obvious(host, page):
    expect(page.get_by_role("banner")).to_contain_text("No microphone")
    keys(page, "p")
    assert host.listening.paused
    expect(page.get_by_role("alert")).to_contain_text("Off the record")
    expect(page).to_have_title("Paused · The Drowned Valley")
    button(page, "Resume").click()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_one_key_takes_every_secret_out_of_the_page_and_play_goes_on(host, page):
    plant_secrets(host)
    expect(move(page)).to_contain_text("Lady Vexmoor")
    page.keyboard.press("l")
    expect(page.get_by_role("complementary", name="Transcript")).to_contain_text("poisoned")
    page.keyboard.press("h")
    seen = [page.content()]
    page.reload()
    expect(move(page)).to_contain_text("Aldric → someone")
    keys(page, "1", "1")
    expect(result(page)).to_contain_text("Snag")
    seen.append(page.content())
    do(host, c.AdvanceHourglass(hourglass="The eclipse"))
    keys(page, "u")
    seen.append(page.content())
    enter(page, "advance The ellipsis")
    expect(page.get_by_role("alert")).to_be_visible()
    seen.append(page.content())
    put_up(host, c.StartMove(move="Sway", actor="Wren", target="Lady Vexmoor"), "I beg the Nightjar.")
    expect(card(page)).to_be_visible()
    seen.append(page.content())
    for screen in ("Prep", "Notes", "Sessions", "Settings"):
        visit(page, screen)
        expect(page.get_by_role("heading", name="Secrets are hidden")).to_be_visible()
        seen.append(page.content())
    assert [leaked(each) for each in seen] == [[]] * len(seen)
    button(page, "Show secrets").click()
    visit(page, "Play")
    expect(sheet(page, "The eclipse")).to_be_visible()


def test_striking_takes_the_words_off_the_screen_and_out_of_the_file(host, page, home):
    put_up(host, c.StartMove(move="Sway", actor="Wren"), "My landlord Zygmunt is a crook.")
    card(page).hover()
    page.keyboard.press("l")
    expect(page.get_by_role("complementary", name="Transcript")).to_contain_text("Zygmunt")
    keys(page, "Shift+X", "Enter")
    expect(page.get_by_text("Struck 1 line")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("Zygmunt")
    assert not any(b"zygmunt" in file.read_bytes().lower() for file in home.rglob("*.db*"))


def test_the_players_follow_the_move_and_get_their_recap(host, server, open_page):
    page = open_page(f"{server.url}players/", viewport={"width": 390, "height": 800})
    plant_secrets(host)
    expect(move(page)).to_contain_text("Threaten")
    do(host, c.Roll(dice=(1, 2)))
    expect(result(page)).to_contain_text("Snag")
    expect(sheet(page, "Aldric")).to_contain_text("1/10")
    do(host, c.EndSession())
    page.get_by_text("Last time").click()
    expect(page.get_by_role("article", name="Recap")).to_contain_text("session 1")
    assert leaked(page.content()) == []
    expect(page.locator("button, input, select, textarea")).to_have_count(0)


def test_names_and_speech_stay_text(host, server, page, open_page):
    do(host, c.SaveCharacter(character=Character(name=MARKUP)), c.AddNote(text=f"{MARKUP} [x](javascript:alert(1))"))
    do(host, c.SaveHourglass(name=MARKUP, agent=MARKUP), c.StartMove(move="Sway", actor=MARKUP), c.Roll(dice=(6, 6)))
    host.hear(Utterance(text=MARKUP))
    page.keyboard.press("l")
    for screen in ("Play", "Prep", "Notes", "Sessions", "Settings"):
        visit(page, screen)
        expect(page.get_by_role("main")).to_contain_text(MARKUP)
        expect(page.locator("img, a[href^=javascript]")).to_have_count(0)
    expect(open_page(f"{server.url}players/").get_by_role("main")).to_contain_text(MARKUP)

"""What is done under Settings before a game: voices, the table check and other devices. Real speech, real Chromium."""

import re
from contextlib import closing

import pytest
import segno
from playwright.sync_api import expect

from companion.engine import commands as c
from companion.engine.party import Party
from companion.engine.state import Entity
from companion.table.listening import BROWSER
from companion.talk import Utterance
from companion.web import lan
from companion.web import server as web
from tests.speech import JOHN
from tests.web.room import room
from tests.web.screen import button, card, sheet, visit
from tests.web.table import do, leaked

HEARD_WITHIN_MS = 120_000
QR_BORDER = 3

# The modules of the code as the browser draws it, without its border.
READ_QR = """async (image, [size, border]) => {
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  const pen = canvas.getContext("2d");
  pen.drawImage(image, 0, 0, image.width, image.height);
  const middle = (at) => ((at + border + 0.5) * image.width) / (size + 2 * border);
  const dark = (x, y) => Number(pen.getImageData(middle(x), middle(y), 1, 1).data[0] < 128);
  return Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => dark(x, y)));
}"""


@pytest.fixture
def speak(host, server):
    host.configure("hearing", {"microphone": BROWSER, "model": "openai/whisper-base", "smaller_models": []})
    with room(server) as speak:
        yield speak


def settings(page, group):
    visit(page, "Settings")
    return page.get_by_role("region", name=group)


def table_check(page):
    button(settings(page, "Microphone"), "Check the table").click()
    dialog = page.get_by_role("dialog", name="Table check")
    expect(dialog.locator("q")).to_contain_text("lantern")
    return dialog


def test_an_enrolled_voice_names_the_actor_until_it_is_forgotten(host, speak, page):
    seat = settings(page, "Voices").get_by_role("listitem").filter(has_text="Aldric")
    button(seat, "Learn voice: Aldric").click()
    expect(seat).to_contain_text("Say a long sentence")
    speak("My name is on the sheet, and I have come a very long way to find the old mill.", JOHN)
    expect(seat).to_contain_text("Known", timeout=HEARD_WITHIN_MS)
    expect(button(seat, "Learn voice: Aldric")).to_have_attribute("aria-pressed", "false")

    visit(page, "Play")
    speak("I search the toll house for anything hidden.", JOHN)
    expect(card(page)).to_contain_text("hidden", timeout=HEARD_WITHIN_MS)
    expect(card(page).get_by_role("heading")).to_contain_text("Aldric")

    button(settings(page, "Voices"), "Forget Aldric’s voice").click()
    expect(seat).not_to_contain_text("Known")
    assert host.listening.ears.voices.prints == {}


def test_a_typed_line_is_nobodys_voice_and_enrolment_can_be_called_off(host, page):
    learn = button(settings(page, "Voices"), "Learn voice: Wren")
    learn.click()
    expect(learn).to_have_attribute("aria-pressed", "true")
    host.hear(Utterance(text="My father kept the ferry on this river for thirty years."))
    assert (host.seats.enrolling, host.seats.known) == ("Wren", [])
    learn.click()
    expect(learn).to_have_attribute("aria-pressed", "false")
    assert host.seats.enrolling is None


def test_the_table_check_judges_the_sentence_that_was_read(speak, page):
    dialog = table_check(page)
    expect(dialog).not_to_contain_text("Level")
    speak(dialog.locator("q").inner_text())
    expect(dialog).to_contain_text(re.compile(r'Names\.\s+Heard ".*river'), timeout=HEARD_WITHIN_MS)
    expect(dialog).to_contain_text("Speech is loud enough")
    expect(dialog).to_contain_text("after the speech, with openai/whisper-base")


def test_the_table_check_waits_for_the_end_of_the_sentence(host, page):
    dialog = table_check(page)
    with page.expect_response("**/api/ask/table_check") as answered:
        host.hear(Utterance(text="I light the lantern and follow Wren.", start=1, end=3))
    assert not answered.value.json()["result"]["finished"]
    host.hear(Utterance(text="Aldric and Tamsin down to the river.", start=4, end=6))
    expect(dialog).to_contain_text("Names")
    expect(dialog).not_to_contain_text("Not heard")


def test_the_table_check_says_when_it_has_heard_nothing(page):
    page.clock.install()
    dialog = table_check(page)
    for _ in range(3):  # In steps, or the page would take the wait for a lost connection.
        page.clock.run_for(7000)
        with page.expect_response("**/api/do/pause"):
            page.keyboard.press("p")
    expect(dialog).to_contain_text("No speech was heard")


def test_the_table_check_asks_only_for_names_that_a_player_may_read(host, page):
    host.create("Solo", Party.model_validate({"characters": [{"name": "Wren"}]}))
    do(host, c.SaveEntity(entity=Entity(name="Vexmoor", secret=True)))
    host.hear(Utterance(text="Vexmoor is watching."))
    expect(page.get_by_role("banner")).to_contain_text("Solo")
    expect(table_check(page).locator("q")).to_have_text("I light the lantern and follow Wren down to the river.")


def test_each_qr_code_holds_the_link_to_its_own_view(host, open_page, monkeypatch):
    monkeypatch.setattr(web, "EVERY_ADDRESS", web.LOOPBACK)
    monkeypatch.setattr(lan, "own_address", lambda: web.LOOPBACK)
    with closing(web.Server(host, 0, lan=True)) as server:
        server.start()
        devices = settings(open_page(server.url), "Other devices")
        expect(devices.get_by_role("button")).to_have_count(2)
        expect(devices.get_by_role("img")).to_have_count(0)  # A player could be looking.
        for label, url in server.lan_urls.items():
            devices.get_by_role("button", name=label).click()
            expect(devices.get_by_role("figure")).to_have_text(url)
            code = [list(row) for row in segno.make(url).matrix]
            assert (
                devices.get_by_role("img", name=f"QR code: {label}").evaluate(READ_QR, [len(code), QR_BORDER]) == code
            )

        tablet, phone = map(open_page, server.lan_urls.values())
        expect(sheet(tablet, "The dam gives way")).to_be_visible()
        expect(sheet(phone, "Wren")).to_be_visible()
        assert leaked(phone.content()) == []


def test_without_lan_there_are_no_qr_codes(page):
    devices = settings(page, "Other devices")
    expect(devices).to_contain_text("--lan")
    expect(devices.get_by_role("button")).to_have_count(0)

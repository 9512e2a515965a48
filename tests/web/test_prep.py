"""Between sessions, in real Chromium."""

import socket
import tempfile

import pytest
from playwright.sync_api import expect

from companion.config import load_config
from companion.engine import commands as c
from companion.engine.party import Party, PartyCharacter
from companion.names import key
from companion.packs.loader import load_pack, pack_names
from companion.talk import Utterance
from companion.web import queries
from tests.web.screen import answer_everything, button, card, find, keys, move, result, sheet, visit
from tests.web.table import do, plant_secrets


def test_a_paper_table_starts_with_a_name_and_a_class(new_host, server, open_page):
    page = open_page(server.url)
    page.get_by_role("button", name="New campaign").click()
    page.get_by_label("Campaign name").fill("Salt")
    page.get_by_label("Character 1").fill("Fenn")
    page.get_by_label("Class 1").select_option("Veteran")
    page.get_by_label("Suggestions only").check()
    button(page, "Start playing").click()
    expect(sheet(page, "Fenn")).to_contain_text("Veteran")
    expect(sheet(page, "Fenn")).not_to_contain_text("XP")
    find(page, "take a r")
    expect(button(page, "Total")).to_be_visible()
    keys(page, "=", "1", "1", "Enter")
    expect(result(page)).to_contain_text("11Major Boon")
    assert new_host.campaign.state.suggestions_only


def test_guided_creation(host, page):
    button(page, "New character").click()
    page.keyboard.type("Ilse")
    keys(page, "Enter")
    answer_everything(page, host)
    ilse = host.campaign.state.characters["ilse"]
    assert (sorted(ilse.stats.values()), ilse.details["issue"]) == ([-1, 0, 1, 2], "Mira")
    expect(sheet(page, "Ilse")).to_contain_text(ilse.class_name)


@pytest.mark.parametrize("game", pack_names()[1:])
def test_every_game_plays_a_move_under_its_own_title(host, page, game):
    pack = load_pack(game)
    host.create(pack.title, Party(rules=game, characters=(PartyCharacter(name="Ash"),)))
    host.changed()
    expect(sheet(page, "Ash")).to_be_visible()
    rolling = next(each.name for each in pack.moves if each.roll and each.class_name is None)
    find(page, rolling)
    answer_everything(page, host, dice="554")
    expect(move(page)).to_contain_text(rolling)
    assert host.campaign.state.last_roll.move == rolling
    visit(page, "Sessions")
    expect(page.get_by_role("link", name=f"For the {pack.gm_title}")).to_be_visible()


def test_agents_are_written_and_placed_on_the_map(host, page):
    visit(page, "Prep")
    button(page, "New Agent").click()
    page.get_by_label("Name").fill("The Monks")
    page.get_by_label("Type").select_option(index=1)
    button(page, "Save").click()
    board = page.get_by_role("group", name="Agents Map")
    board.get_by_role("button", name="The Monks, Not placed").drag_to(board)
    board.get_by_role("button", name="The Monks, Here").focus()
    keys(page, "ArrowRight")
    monks = host.campaign.state.agents[key("The Monks")]
    assert monks.place == pytest.approx((0.1, 0), abs=0.02)
    assert monks.impulse


@pytest.mark.parametrize(
    ("kind", "name"), [("NPC", "lady vexmoor"), ("Agent", "The Cultists"), ("Hourglass", "The dam gives way")]
)
def test_something_new_cannot_wipe_what_has_its_name(host, page, kind, name):
    plant_secrets(host)
    before = host.campaign.state
    visit(page, "Prep")
    button(page, f"New {kind}").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill(name)
    button(dialog, "Save").click()
    expect(dialog).to_contain_text("in your prep already")
    assert host.campaign.state == before
    dialog.get_by_label("Name", exact=True).fill("Thaw")
    button(dialog, "Save").click()
    expect(sheet(page, "Thaw")).to_be_visible()


def test_a_line_is_corrected_and_made_into_a_card_and_a_note(host, page):
    for text in ("Old Rick is at the gate.", "We follow Old Rick home."):
        host.hear(Utterance(text=text))
    page.keyboard.press("l")
    drawer = page.get_by_role("complementary", name="Transcript")
    drawer.get_by_role("button", name="at the gate").click()
    button(drawer, "Correct").click()
    page.get_by_label("What was said").fill("Aldric is at the gate.")
    expect(page.get_by_label("“Old Rick” always means Aldric")).to_be_checked()
    button(page, "Save").click()
    expect(drawer).to_contain_text("We follow Aldric home.")
    button(drawer, "Note").click()
    keys(page, "Enter")
    assert list(host.campaign.state.notes.values())[-1].line == 1
    button(drawer, "Move").click()
    expect(card(page)).to_contain_text("Aldric is at the gate.")


def test_an_upload_waits_for_review_can_be_searched_and_deleted(host, page, tmp_path):
    talk = tmp_path / "last week.txt"
    talk.write_text("Wren: We promised Marla a new millstone.\nWorld: Tag Garrick as frightened.\n")
    visit(page, "Sessions")
    with page.expect_file_chooser() as chooser:
        button(page, "Import a recording").click()
    chooser.value.set_files(talk)
    expect(page.get_by_text("Imported as session 1")).to_be_visible()
    visit(page, "Notes")
    page.get_by_role("button", name="Yes: Tag Garrick as frightened").click()
    page.get_by_role("searchbox").fill("what did we promise Marla?")
    expect(page.get_by_role("region", name="Found")).to_contain_text("millstone")
    assert "frightened" in host.campaign.state.entities["garrick"].tags

    visit(page, "Sessions")
    button(page, "Delete session 1").click()
    expect(page.get_by_role("dialog")).to_contain_text("notes taken from its talk")
    button(page, "Delete").click()
    expect(page.get_by_text("Recaps appear here")).to_be_visible()
    assert host.campaign.ledger.lines.of_session(1) == []


def test_one_stray_click_loses_no_edits_to_a_recap(host, page):
    do(host, c.EndSession())
    visit(page, "Sessions")
    button(page, "Edit").click()
    page.get_by_label("Markdown").fill("It rained.")
    page.get_by_role("link", name="For the players").click()
    expect(page.get_by_label("Markdown")).to_have_count(0)
    page.get_by_role("link", name="For the World").click()
    expect(page.get_by_label("Markdown")).to_have_value("It rained.")
    button(page, "Save").click()
    button(page, "Edit").click()
    button(page, "Drop all my edits").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert "It rained." in host.campaign.ledger.recap(1, "world")
    button(page, "Drop").click()
    expect(page.get_by_role("main")).to_contain_text("Nothing to tell yet.")


def test_an_unconfirmed_note_is_kept_and_later_paid_off(host, page):
    do(host, c.AddNote(text="The ferryman lied.", confirmed=False))
    visit(page, "Notes")
    note = page.get_by_role("article").filter(has_text="ferryman")
    button(note, "Keep").click()
    button(note, "Paid off").click()
    expect(note).to_have_count(0)
    assert list(host.campaign.state.notes.values())[-1].status == "paid off"


def test_settings_say_what_they_cost_and_choosing_a_preset_connects_nothing(host, page):
    visit(page, "Settings")
    eager = page.get_by_role("button", name="Eager")
    expect(eager).to_contain_text("cards an hour")
    eager.click()
    expect(eager).to_have_attribute("aria-pressed", "true")
    assert load_config(None).detection.sensitivity == "eager"
    button(page, "OpenAI").click()
    expect(page.get_by_role("region", name="LLM")).to_contain_text("will be sent to api.openai.com")
    button(page, "Ollama").click()
    expect(page.get_by_role("region", name="LLM")).to_contain_text("Talk stays on this computer")
    assert not host.config.llm.enabled


def test_a_dead_llm_is_said_on_the_page_and_cards_still_come(host, page):
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        visit(page, "Settings")
        button(page, "Another server").click()
        page.get_by_label("Address").fill(f"http://127.0.0.1:{nobody.getsockname()[1]}/v1")
        page.get_by_label("Model", exact=True).fill("any")
        button(page, "Connect").click()
        expect(button(page, "In use")).to_be_visible()
        visit(page, "Play")
        page.get_by_role("button", name="I grab Garrick").click()
        expect(card(page)).to_be_visible()
        expect(page.get_by_role("banner")).to_contain_text("LLM: down")


def test_an_upload_that_is_no_recording_is_explained_and_not_kept(host, page, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    visit(page, "Sessions")
    page.locator("[type=file]").set_input_files(
        {"name": "../game.mp3", "mimeType": "audio/mpeg", "buffer": b"\0\1" * 99}
    )
    expect(page.get_by_role("alert")).to_contain_text("That file is not a recording")
    assert not host.listening.paused
    assert (list(tmp_path.glob("*.mp3")), host.campaign.ledger.sessions()) == ([], [])


@pytest.mark.parametrize("name", ["Lady Vexmoor", "The Cultists", "The eclipse"])
def test_anything_in_prep_is_renamed_and_the_rename_undone(host, page, name):
    plant_secrets(host)
    before = host.campaign.state
    visit(page, "Prep")
    button(sheet(page, name), name).click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill("<b>Thaw</b>")
    button(dialog, "Save").click()
    expect(sheet(page, "<b>Thaw</b>")).to_be_visible()
    expect(page.get_by_role("main").get_by_text(name)).to_have_count(0)
    button(page, "Undo").click()
    expect(sheet(page, name)).to_be_visible()
    assert host.campaign.state == before


def test_an_hourglass_can_be_left_with_no_agent(host, page):
    plant_secrets(host)
    visit(page, "Prep")
    button(page, "The eclipse").click()
    page.get_by_label("Driven by").clear()
    button(page, "Save").click()
    expect(sheet(page, "The eclipse")).not_to_contain_text("The Cultists")
    assert host.campaign.state.hourglasses["theeclipse"].agent is None


def test_the_recaps_follow_an_hourglass_that_was_renamed(host):
    do(host, c.SaveHourglass(name="The ecilpse"), c.StartSession())
    host.hear(Utterance(text="The ecilpse draws nearer while the party sleeps at the old mill.", speaker="World"))
    do(host, c.SaveHourglass(name="The dark", was="The ecilpse"), c.AdvanceHourglass(hourglass="The dark"))
    do(host, c.SaveHourglass(name="The long night", was="The dark"))
    world, players = (queries.recap(host, 2, kind)["markdown"] for kind in ("world", "players"))
    assert "**The long night:** from 0 to 1/6" in world
    assert "ecilpse" in world and "ecilpse" not in players

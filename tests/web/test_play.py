"""Whole journeys through play, in real Chromium."""

import re
from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.config import Config
from companion.engine import commands as c
from companion.engine.mentions import BLANK
from companion.table.host import Host
from companion.talk import Utterance
from companion.web.server import Server
from tests.web.screen import answer_everything, button, card, enter, find, keys, move, result, sheet
from tests.web.table import do, put_up

THREAT = c.StartMove(move="Threaten", actor="Aldric", target="Garrick")
PAST_REFLEX_MS = 700


def test_first_run_to_first_result_with_nothing_fetched_from_elsewhere(server, open_page):
    page = open_page(server.url)
    page.get_by_role("button", name="Try the example party").click()
    page.get_by_role("button", name="I grab Garrick").click()
    expect(card(page).get_by_role("heading")).to_have_text(re.compile(r"Is \w+ threatening Garrick\?"))
    expect(card(page)).to_contain_text("open the gate")
    expect(page.get_by_role("region", name="Reminders")).to_contain_text("twelve silver")
    for key in ("Enter", "6", "5"):  # In one breath, with no wait for the roll to appear.
        page.keyboard.press(key)
    expect(result(page)).to_contain_text("Major Boon")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert {urlsplit(url).netloc for url in fetched if not url.startswith("data:")} == {urlsplit(server.url).netloc}


def test_a_snag_through_to_its_reaction_and_back_by_undo(host, page):
    put_up(host, THREAT)
    button(card(page), "Accept").click()
    button(page, "Rolled 1").click()
    button(page, "Rolled 2").click()
    expect(result(page)).to_contain_text(re.compile(r"\+2Intense=5Snag"))
    expect(page.get_by_label("Aldric’s XP")).to_have_value("1")
    page.get_by_role("region", name="World Reaction").get_by_role("button", name="The dam gives way").click()
    expect(sheet(page, "The dam gives way").get_by_role("img", name="1 of 6")).to_be_visible()
    assert host.campaign.state.reactions == ()

    keys(page, "u")
    expect(page.get_by_role("region", name="World Reaction")).to_be_visible()
    keys(page, "u")
    expect(page.get_by_label("Aldric’s XP")).to_have_value("0")
    keys(page, "u")
    expect(card(page)).to_contain_text("Is Aldric threatening Garrick?")


def test_advantage_a_spoken_roll_and_overruling_it(host, page):
    do(host, THREAT)
    move(page).get_by_role("button", name="Leverages [jumpy]").click()
    expect(move(page).get_by_role("img", name="not yet rolled")).to_have_count(3)
    enter(page, "Six, two and a five.")
    expect(result(page)).to_contain_text("=13")
    expect(result(page).get_by_role("img", name="2, dropped")).to_be_visible()
    button(page, "Change roll").click()
    button(page, "Their total").click()
    page.get_by_label("The total").fill("8")
    button(page, "Change").click()
    expect(result(page)).to_contain_text("8Minor Boon")


def test_change_roll_changes_the_roll_on_the_stage_though_another_came_since(host, page):
    do(host, THREAT, c.Roll(dice=(5, 5)), c.StartMove(move="Recall Lore", actor="Wren"), c.Roll(dice=(6, 6)))
    button(page, "Carry on").click()
    expect(move(page)).to_contain_text("What does Garrick do?")
    button(page, "Change roll").click()
    page.get_by_label("The faces").fill("1 1")
    button(page, "Change").click()
    expect(move(page)).to_contain_text(re.compile("Threaten.*Snag"))
    assert [due.actor for due in host.campaign.state.reactions] == ["Aldric"]


def test_a_move_corrected_or_taken_back_aloud_asks_that_before_it_goes_on(host, page):
    put_up(host, THREAT)
    button(card(page), "Accept").click()
    enter(page, "No wait, I don't.")
    expect(card(page)).to_contain_text("Back out of Aldric's Threaten?")
    button(card(page), "Dismiss").click(delay=PAST_REFLEX_MS)
    expect(move(page)).to_be_visible()
    enter(page, "Two and a one.")
    expect(page.get_by_role("region", name="World Reaction")).to_be_visible()
    page.mouse.move(0, 0)
    enter(page, "Sorry, it's a six and a two.")
    button(card(page), "Accept").click(delay=PAST_REFLEX_MS)
    expect(result(page)).to_contain_text("Major Boon")


def test_a_tag_for_nobody_in_particular_asks_who(host, page):
    enter(page, "You get the tag hoarse.")
    expect(card(page)).to_contain_text("Who gets the tag hoarse?")
    button(page, "Accept").click()
    expect(page.get_by_label("Who or what")).to_have_value("")
    page.keyboard.type("Wren")
    keys(page, "Enter")
    expect(sheet(page, "Wren")).to_contain_text("hoarse")


def test_take_back_is_offered_only_while_it_would_undo_what_it_names(host, page):
    keys(page, "c")
    expect(button(page, "Take back")).to_be_visible()
    do(host, THREAT)
    expect(move(page)).to_contain_text("Threaten")
    assert button(page, "Take back").count() == 0


def test_swapping_the_move_and_the_actor_then_dismissing_and_recalling(host, page):
    put_up(host, THREAT, alternatives=("Sway",))
    expect(card(page)).to_be_visible()
    keys(page, "x")
    expect(card(page)).to_have_count(0)
    button(page, "Recall").click()
    expect(card(page)).to_be_visible()
    keys(page, "s", "w", "Enter")
    assert (host.campaign.state.under_way.move, host.campaign.state.under_way.actor) == ("Sway", "Tamsin")


def test_a_second_card_and_a_late_opinion_leave_the_first_under_the_finger(host, page):
    first = put_up(host, THREAT)
    accept = button(card(page), "Accept")
    accept.hover()
    place = accept.bounding_box()
    host.table.deck.save(first.but(status="replaced"))  # As the LLM's correction does it.
    put_up(host, c.StartMove(move="Brawl", actor="Wren"), source="llm")
    expect(page.get_by_role("list", name="Also waiting")).to_contain_text("Brawl")
    assert accept.bounding_box() == place
    keys(page, "Enter")
    assert host.campaign.state.under_way.move == "Threaten"


def test_a_new_card_takes_over_from_a_question_that_was_left_alone(host, page):
    do(host, THREAT, c.Roll(dice=(5, 5)))
    later = put_up(host, c.StartMove(move="Look Around", actor="Wren"))
    expect(page.get_by_role("list", name="Also waiting")).to_contain_text("Look Around")
    host.table.deck.save(later.but(at=later.at + 30))
    host.changed()
    expect(card(page)).to_contain_text("Look Around")
    button(page, "Carry on").click()
    expect(move(page)).to_contain_text("What does Garrick do?")


def test_a_result_is_not_covered_by_a_card_that_was_already_waiting(host, page):
    put_up(host, THREAT)
    do(host, c.StartRoll(actor="Wren", stat="daring"), c.Roll(dice=(6, 6)))
    expect(result(page)).to_contain_text("=13")
    page.keyboard.press("Enter")
    expect(card(page)).to_contain_text("threatening")


def test_a_result_is_not_covered_by_a_move_that_was_waiting_for_its_dice(host, page, server, open_page):
    do(host, THREAT, c.StartMove(move="Recall Lore", actor="Wren"), c.Roll(dice=(1, 2)))
    for each in (open_page(f"{server.url}players/"), page):
        expect(each.get_by_role("article", name="Just settled")).to_contain_text(re.compile("Recall Lore.*Snag"))
        expect(move(each)).to_contain_text("Aldric → Garrick")
    expect(page.get_by_role("region", name="Reminders")).to_contain_text("World Reaction due")
    expect(button(page, "Rolled 6")).to_be_in_viewport(ratio=1)
    button(page, "Leverages [jumpy]").click()
    expect(move(page).get_by_role("img", name="not yet rolled")).to_have_count(3)
    expect(result(page)).to_contain_text("Snag")
    keys(page, "6", "6", "6")
    expect(result(page)).to_contain_text("Major Boon")


def test_a_long_rest_from_the_palette(host, page):
    find(page, "long r")
    asked = answer_everything(page, host)
    assert sum("Utility scene: where" in question for question in asked) == 3
    assert host.campaign.state.last_roll.move == "Long Rest"
    expect(move(page)).to_contain_text("Long Rest")


def test_end_of_session_to_an_edited_recap(host, page):
    do(host, THREAT, c.Roll(dice=(4, 5)), c.FinishMove())
    button(page, "End session").click()
    button(page, "Play End of Session first").click()
    expect(move(page)).to_contain_text("End of Session")
    answer_everything(page, host)
    button(page, "Write the recap").click()
    button(page, "End and write the recap").click()
    recap = page.get_by_role("article", name="Recap")
    expect(recap).to_contain_text("Threaten")
    expect(page.get_by_role("banner")).to_contain_text("Paused")

    button(page, "Edit").click()
    text = page.get_by_label("Markdown")
    text.fill(text.input_value() + "\nBring <b>biscuits</b>.\n")
    button(page, "Save").click()
    expect(recap).to_contain_text("Bring <b>biscuits</b>.")
    with page.expect_download() as download:
        button(page, "Markdown").click()
    assert "biscuits" in download.value.path().read_text(encoding="utf-8")


def test_sheets_are_edited_in_place_and_by_typed_command(host, page):
    page.get_by_label("Wren’s Supplies").select_option("Few")
    button(page, "Add a tag to Wren").click()
    page.keyboard.type("soaked")
    keys(page, "Enter")
    enter(page, "advance The dam gives way to 3")
    expect(sheet(page, "The dam gives way").get_by_role("img", name="3 of 6")).to_be_visible()
    button(page, "Wren").click()
    page.get_by_role("checkbox", name="a broken, useless limb").click()
    page.get_by_label("Issue").fill("Debts")
    keys(page, "Escape")
    wren = host.campaign.state.characters["wren"]
    assert (wren.tracks["supplies"], wren.tags, wren.details["issue"]) == (1, ("soaked",), "Debts")
    expect(sheet(page, "Wren")).to_contain_text("a broken, useless limb")

    enter(page, "tag")
    expect(page.get_by_role("alert")).to_contain_text("Type it as")
    expect(page.get_by_role("textbox", name="Type a line")).to_have_value("tag")


def test_a_reload_a_second_tab_and_a_restart_show_the_same_roll(open_page):
    with closing(Host(Config())) as host, closing(Server(host, 0, lan=False)) as server:
        server.start()
        host.open_example()
        do(host, THREAT)
        tabs = [open_page(server.url), open_page(server.url)]
        tabs[0].reload()
        for tab in tabs:
            expect(move(tab)).to_contain_text("Aldric → Garrick")
    expect(tabs[0].get_by_role("banner")).to_contain_text("Disconnected")

    with closing(Host(Config())) as host, closing(Server(host, urlsplit(server.url).port, lan=False)) as again:
        again.start()
        expect(tabs[0].get_by_role("banner")).not_to_contain_text("Disconnected")
        keys(tabs[0], "4", "4")
        expect(result(tabs[1])).to_contain_text("=10")


def test_a_crowd_of_cards_is_counted_with_the_newest_in_sight(host, page):
    do(host, THREAT)
    waiting = page.get_by_role("list", name="Also waiting")
    for number in range(9):
        put_up(host, c.AddTag(target="Garrick", tag=f"tag {number}"))
    expect(waiting.get_by_role("listitem")).to_have_count(9)
    expect(waiting.get_by_role("listitem").last).to_be_in_viewport(ratio=0.95, timeout=3000)
    expect(page.get_by_text("9 waiting")).to_be_in_viewport()


def test_three_reminders_leave_room_for_who_is_in_the_talk(host, page):
    for name in ("Garrick", "Marla", "Baron Holt"):
        do(host, c.AddNote(text=f"{name} takes bribes from the smugglers, and murdered the old harbourmaster."))
        host.hear(Utterance(text=f"We should go and see {name}."))
        for _ in range(12):
            host.hear(Utterance(text="Hmm."))
    expect(page.get_by_role("region", name="Reminders").get_by_role("listitem")).to_have_count(3)
    in_the_talk = page.get_by_role("region", name="In the talk")
    expect(in_the_talk.get_by_role("article").first).to_be_in_viewport(ratio=0.95, timeout=3000)


def test_end_of_session_is_offered_until_it_has_been_played(host, page):
    offer = button(page, "Play End of Session first")
    do(host, c.StartMove(move="End of Session"), c.CancelMove())
    button(page, "End session").click()
    expect(offer).to_be_visible()
    do(host, c.StartMove(move="End of Session"), c.FinishMove())
    expect(offer).to_have_count(0)
    expect(button(page, "End and write the recap")).to_be_visible()


def test_a_move_that_leads_to_another_names_it_on_both_pages(host, server, page, open_page):
    picks = [(), ("mess",), ("pain",), ("heart",)]
    do(host, c.InflictHarm(target="Wren", level="deadly"), *(c.Answer(picks=each) for each in picks))
    for screen in (page, open_page(f"{server.url}players/")):
        expect(move(screen).get_by_role("heading", level=2)).to_have_text("Harm › Epilogue Wren")


def test_a_card_that_removes_a_tag_from_nobody_by_name_asks_who(host, page):
    do(host, c.AddTag(target="Wren", tag="pale"))
    put_up(host, c.RemoveTag(target=BLANK, tag="pale"))
    expect(card(page)).to_contain_text("Who loses the tag pale?")
    button(card(page), "Edit").click()
    page.get_by_role("dialog", name="Remove a tag").get_by_label("Who or what").fill("Wren")
    keys(page, "Enter")
    assert "pale" not in host.campaign.state.characters["wren"].tags

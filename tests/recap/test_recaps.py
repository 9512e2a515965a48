import pytest

from companion.engine.commands import (
    AddNote,
    AddTag,
    AdvanceHourglass,
    CancelMove,
    NewScene,
    Roll,
    StartMove,
    StartSession,
)
from companion.errors import CompanionError
from companion.recap.recaps import printable, save_edit

OPENING = "You reach the ferry at dusk, and Mother Orla is mending nets on the jetty."
THREAT = "I grab Dunstan by the collar and tell him to lower the chain."
OUTCOME = "Dunstan drops his lantern and hauls on the winch."
ENDING = "On the far bank you find a burnt windmill, still smoking, and a scarecrow in Dunstan's livery."


def play(game):
    game.store(OPENING, "World")
    game.store("Does anyone want the last slice of pizza?", "Sam")
    threat = game.store(THREAT, "Pell")
    game.roll("Take a Risk", "Pell", (4, 3), "Dunstan", threat)
    game.store("Okay, roll plus Daring. " + OUTCOME, "World")
    game.do(AddTag(target="Dunstan", tag="humiliated"))
    game.do(AddNote(text="Ketta saw everything.", confirmed=False))
    game.do(AdvanceHourglass(hourglass="The long siege"))
    game.do(NewScene(title="Across the river"))
    game.store(ENDING, "World")


def test_the_worlds_recap_has_scenes_moves_tags_notes_and_hourglasses(game):
    play(game)
    text = game.recap()
    expected = [
        OPENING,
        f"**Pell:** “{THREAT}” {OUTCOME}",
        "**Pell**, Take a Risk on Dunstan: rolled 4 + 3 + 1 Daring = **8** (7-9",
        "## Scene 2: Across the river",
        ENDING,
        "**Dunstan:** tagged “humiliated”",
        "Ketta saw everything. *(unconfirmed)*",
        "**The long siege:** from 0 to 1/6: Scouts circle the walls",
        "1 unconfirmed note to review",
    ]
    places = [text.index(part) for part in expected]
    assert places == sorted(places)
    assert "pizza" not in text and "roll plus" not in text


def test_the_players_recap_is_the_story_alone(game):
    play(game)
    text = game.recap("players")
    assert all(part in text for part in (OPENING, THREAT, OUTCOME, ENDING))
    assert not any(part in text for part in ("rolled", "Ketta", "siege", "Scouts"))


def test_sheets_show_the_net_change_and_loose_ends_the_reaction(game):
    game.roll("Take a Risk", "Pell", (1, 1))
    game.roll("Take a Risk", "Pell", (1, 2))
    assert "**Pell:** XP 0 → 2" in game.recap()
    assert "not made for Pell's Take a Risk" in game.recap()


def test_what_was_undone_or_cancelled_is_left_out(game):
    game.do(AddTag(target="Dunstan", tag="humiliated"))
    game.campaign.undo()
    game.do(StartMove(move="Take a Risk", actor="Pell"))
    game.do(CancelMove())
    assert game.recap().endswith("Nothing to tell yet.\n")


@pytest.mark.parametrize("accepted", [True, False])
def test_an_action_that_was_taken_back_is_not_told(game, accepted):
    game.store(OPENING)
    begun, threat = game.store("I draw my filleting knife from its sheath,"), game.store(THREAT)
    move = StartMove(move="Take a Risk", actor="Pell", words=f"{begun.text} {THREAT}", line=threat.id)
    card = game.propose(move, threat, status="open" if accepted else "withdrawn")
    game.store("A sentry is pacing the gatehouse roof above the winch.")
    game.store("Actually no, scratch that, I don't want to threaten him.")
    if accepted:
        game.campaign.do(move, card=card, verdict=move.move)
        game.do(CancelMove())
    game.store(ENDING)
    for kind in ("world", "players", "previously", "prep"):
        assert ENDING in game.recap(kind)
        assert not any(part in game.recap(kind) for part in ("filleting", "collar", "scratch"))
    assert "sentry" in game.recap("players")
    if accepted:
        game.campaign.undo()
        assert THREAT in game.recap("players")


def test_a_move_that_was_backed_out_of_for_another_on_the_same_words_is_told(game):
    threat = game.store(THREAT)
    game.do(StartMove(move="Sway", actor="Pell", line=threat.id))
    game.do(CancelMove())
    game.roll("Take a Risk", "Pell", (4, 3), "Dunstan", threat)
    assert THREAT in game.recap("players")


def test_an_evening_on_which_no_card_was_accepted(game):
    game.store(OPENING)
    threat = game.store(THREAT)
    game.propose(StartMove(move="Threaten", actor="Pell"), threat)
    game.propose(StartMove(move="Brawl", actor="Pell"), threat, status="withdrawn")
    game.propose(Roll(dice=(4, 5)), game.store("Four and a five."))
    game.propose(AddTag(target="Dunstan", tag="cowed"), game.store(OUTCOME))
    game.propose(AdvanceHourglass(hourglass="The long siege"), game.store("The long siege moves on."))
    text = game.recap()
    assert f"**Pell:** “{THREAT}” {OUTCOME}" in text
    assert "*Heard but not confirmed:* Pell's Threaten (rolled 4 and 5)." in text
    assert "tagged “cowed” *(unconfirmed)*" in text and "**The long siege:** moved on" in text


def test_a_past_session_is_told_as_it_was_left(game):
    play(game)
    before = game.recap()
    game.do(StartSession())
    game.do(AdvanceHourglass(hourglass="The long siege", to=4))
    game.store("A wyvern lands on the mill and screams at the moon.")
    assert before.split("## Loose ends")[0] == game.recap(session=1).split("## Loose ends")[0]
    with pytest.raises(CompanionError, match="no session 7"):
        game.recap(session=7)


def test_a_long_session_is_told_briefly_from_start_to_end(game):
    facts = {5: OPENING, 700: "The abbot confesses that he poisoned the pilgrims' cistern.", 1490: ENDING}
    with game.ledger.store.writing():
        for at in range(1500):
            game.store(facts.get(at, ["Yeah, I think so too.", "Then we go on a little way down the path."][at % 2]))
    players, previously = game.recap("players"), game.recap("previously")
    assert all(fact in players and fact in previously for fact in facts.values())
    assert len(players.split()) < 400 and len(previously.split()) < 170


def test_the_prep_sheet(game):
    play(game)
    text = game.recap("prep")
    expected = ["prep for session 2", ENDING, "1/6. Next: The granary is set on fire", "Ketta saw everything."]
    assert all(part in text for part in [*expected, "Will the sergeants mutiny?", "Issue: Duty comes before love"])


def test_edits_survive_regeneration_and_can_be_taken_back(game):
    play(game)
    edited = game.recap().replace(OPENING, "They came to the ferry.").replace("- 1 unconfirmed note to review.\n", "")
    save_edit(game.ledger, game.pack, 1, "world", edited + "\nBring biscuits.\n")
    assert game.recap() == edited.rstrip() + "\n\nBring biscuits.\n"
    game.do(AddNote(text="Orla wants paying.", confirmed=False))
    text = game.recap()
    assert all(part in text for part in ("They came to the ferry.", "Orla wants paying.", "Bring biscuits."))
    assert OPENING not in text and "to review" not in text and OPENING in game.recap("players")
    save_edit(game.ledger, game.pack, 1, "world", None)
    assert OPENING in game.recap()


def test_an_edit_stores_none_of_the_generated_text(game):
    play(game)
    save_edit(game.ledger, game.pack, 1, "world", game.recap() + "\nMine.")
    assert "Ketta" not in game.ledger.recap(1, "world")


def test_obsidian_links_each_name_once_under_a_heading(game):
    play(game)
    first_scene = game.recap(obsidian=True).split("\n#")[1]
    assert first_scene.count("[[Dunstan]]") == first_scene.count("[[Mother Orla]]") == 1


def test_the_printable_page_shows_markup_as_text(game):
    game.do(AddNote(text="<script>alert(1)</script> ![x](http://localhost/x.png) **loud**"))
    save_edit(game.ledger, game.pack, 1, "world", game.recap() + "\n<img src=x> ![y](y.png) [z](javascript:alert(1))")
    page = printable(game.ledger, game.pack, 1, "world")
    assert page.startswith("<!doctype html>") and "&lt;script&gt;" in page and "**loud**" in page
    assert not any(part in page for part in ("<script", "<img", 'href="javascript'))


def test_the_talk_after_the_game_is_no_part_of_the_story(game):
    for text in [OPENING, THREAT, OUTCOME] * 3 + [
        ENDING + " And that's where we stop.",
        "Your umbrella is in the porch.",
    ]:
        game.store(text)
    assert game.recap("previously").endswith(f"{ENDING}\n") and "umbrella" not in game.recap("players")


def test_with_no_scenes_marked_the_talk_is_cut_where_it_turns(game):
    for text in [OPENING, *["Okay."] * 9, f"The next morning there is frost. {ENDING}", *["Okay."] * 9]:
        game.store(text)
    assert "## Scene 2: Dunstan\n\n- The next morning" in game.recap("players")


def long_evening(game, *ending):
    """So long that the last few lines compete for one place."""
    with game.ledger.store.writing():
        for text in ["Yeah, I think so too.", OUTCOME] * 100 + [OPENING, ENDING]:
            game.store(text)
    return [game.store(text) for text in ending]


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        (["And then the scarecrow turns its head.", "That's where we stop."], "the scarecrow turns its head."),
        (["It's too late for the miller.", "That's where we stop."], "too late for the miller."),
        (["The scarecrow turns its head, and that's where we stop."], "The scarecrow turns its head."),
        (["The scarecrow turns its head. We'll leave it there. See you on Thursday."], "scarecrow turns its head."),
        (['It lifts its head and whispers, "Did you bring my eyes?"', "Let's stop there."], 'bring my eyes?"'),
        (["I want a horse next week.", "The scarecrow turns its head.", "There we'll leave it."], "turns its head."),
        (["The scarecrow turns its head.", "The landlord is locking up, so let's stop there."], "turns its head."),
        (["The scarecrow turns its head.", "It's getting very late. Let's stop there."], "turns its head."),
    ],
)
def test_every_recap_ends_on_the_cliffhanger(game, ending, told):
    long_evening(game, *ending)
    for kind in ("world", "players", "previously"):
        assert game.recap(kind).endswith(f"{told}\n")
    assert told in game.recap("prep")


def test_a_cliffhanger_that_moved_an_hourglass_is_told_to_the_world_alone(game):
    line, _ = long_evening(game, "Black sails round the headland. That moves my hourglass.", "Let's stop there.")
    game.ledger.lines.keep_secret(line.id)
    game.propose(AdvanceHourglass(hourglass="The long siege"), line)
    assert all("Black sails round the headland.\n" in game.recap(kind) for kind in ("world", "prep"))
    assert not any("sails" in game.recap(kind) for kind in ("players", "previously"))


@pytest.mark.parametrize(
    "remark",
    [
        "The plague is at four of six.",
        "The feud ticks up one.",
        "Take an extra die for the ladder.",
        "You need a nine or better.",
        "We'll deal with the mule next time.",
        "It's quarter past ten already.",
    ],
)
def test_shop_talk_is_not_quoted(game, remark):
    game.store(f"{OPENING} {remark}")
    assert game.recap("players").endswith(f"- {OPENING}\n")


def test_a_screen_name_is_told_as_the_players_character(game):
    game.store(THREAT, "Sam Ash (he/him)")
    game.store("I show you a burnt windmill on the far bank.", "Jo (GM)")
    assert f"- **Pell:** “{THREAT}”\n- I show you" in game.recap("players")

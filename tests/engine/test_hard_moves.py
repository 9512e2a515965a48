"""The moves that are hardest to get right. Every expected value is the rulebook's, or a ruling in the pack's doc."""

import pytest

from companion.engine import commands as c
from companion.errors import CompanionError
from tests.engine.table import Table, pc


def xp(table, name):
    return table[name].tracks["xp"]


def due(table):
    return [reaction.manner for reaction in table.state.reactions]


def test_solinas_ends_her_session():
    details = {"issue": "I love Zenial but I have other duties", "doubt": "Am I worthy of my station?"}
    table = Table(pc("Solinas", "Knight", details=details, tracks={"xp": 9, "growth": 7}), pc("Bashira"), pc("Fenn"))
    table.move("End of Session", "Solinas").pick("issue_reworded", "addressed").say("Love vs Duty")
    table.pick("mastered").pick("memorable", "bond").pick("trade")
    assert (xp(table, "Solinas"), table["Solinas"].tracks["growth"]) == (6, 12)
    table.pick("hardier").say()
    assert table["Solinas"].tracks["growth"] == 7
    assert table["Solinas"].details == {"issue": "Love vs Duty", "Former Doubt": "Am I worthy of my station?"}
    assert (table.prompt.text, table.keys) == ("Who goes next?", ["Bashira", "Fenn"])


def test_one_growth_option_a_session():
    table = Table(pc("Ada", "Knight", tracks={"growth": 15}))
    table.move("End of Session").pick().pick().pick().pick("stat").pick("Daring")
    assert table.move("End of Session").pick().pick().pick().prompt is None
    table.do(c.StartSession()).move("End of Session").pick().pick().pick().pick("stat")
    assert (table["Ada"].stats["daring"], "Daring" in table.keys) == (3, False)


def test_growth_options_run_out_and_closure_opens_after_five():
    table = Table(pc("Ada", "Knight", "Quest", "Paragon", "Hospitaler", "Smash", "Brutal", tracks={"growth": 5}))
    assert table.move("End of Session").pick().pick().pick().keys == ["stat", "hardier", "closure"]


def test_a_growth_move_needs_its_prerequisite():
    table = (
        Table(pc("Ada", "Knight", tracks={"growth": 5})).move("End of Session").pick().pick().pick().pick("any_move")
    )
    assert {"Paragon", "Smash"} <= set(table.keys)
    assert not {"Arcane Heirloom", "Shadow"} & set(table.keys)
    with pytest.raises(CompanionError, match="requires This Is My Weapon"):
        table.do(c.LearnMove(name="Ada", move="Arcane Heirloom"))


def test_mastering_a_doubt_skips_the_rest_of_its_step():
    with pytest.raises(CompanionError, match="cannot both be picked"):
        Table(pc("Ada")).move("End of Session").pick().pick("mastered", "guided")


def test_darkness_within_changes_the_end_of_session():
    table = Table(pc("Ada", "Occultist", "Darkness Within", tags=["tainted", "foul"])).move("End of Session")
    assert "violent" in table.prompt.options[3].label
    assert "in_spite" not in table.pick().keys


@pytest.mark.parametrize(
    ("dice", "mishap", "marks", "supplies", "harm"),
    [
        ((1, 5, 5), None, [], 2, ()),
        ((1, 3, 4), None, ["disadvantage"], 2, ()),
        ((1, 2, 3), "spoiled", [], 1, ()),
        ((1, 2, 3), "hurt", [], 2, ("pain",)),
    ],
)
def test_the_wayfarer_crosses_the_desert(dice, mishap, marks, supplies, harm):
    table = (
        Table(pc("Wayfarer", "Wayfarer"), pc("Occultist", "Occultist")).move("Journey").pick("wild").pick("Wayfarer")
    )
    assert table.prompt.roll.edge == "advantage"
    table.roll(*dice)
    for pick in (mishap, *harm) if mishap else ():
        table.pick(pick)
    assert (table.edges("Wayfarer"), table["Wayfarer"].tracks["supplies"], table["Wayfarer"].harm) == (
        marks,
        supplies,
        harm,
    )
    assert due(table) == []
    assert table.pick("go").prompt.actor == "Occultist"
    assert table.roll(6, 6, 6).pick("go").pick("long").prompt.move == "Long Rest"


def test_a_journey_ends_on_its_vote():
    stay = Table(pc("Ada"), pc("Bo")).move("Journey", "Ada").roll(6, 6).pick("stay")
    assert (stay.prompt, due(stay)) == (None, ["either"])
    split = Table(pc("Ada"), pc("Bo")).move("Journey", "Ada").roll(6, 6).pick("split")
    assert (split.prompt.move, due(split)) == ("Long Rest", [])
    assert split.roll(6, 6).prompt is None


def test_vague_directions_hinder_everyone_without_a_survivalist():
    assert Table(pc("Ada"), pc("Bo")).move("Journey").pick("vague").edges("Bo") == ["disadvantage"]
    assert Table(pc("Ada", None, "Survivalist"), pc("Bo")).move("Journey").pick("vague").edges("Bo") == []


def test_a_run_out_traveller_can_only_be_hurt():
    table = Table(pc("Ada", tracks={"supplies": "Run Out"})).move("Journey").roll(1, 1)
    assert table.keys == ["hurt"]


def test_a_long_rest_has_one_roll_with_no_marks_and_xp_for_all():
    table = Table(pc("Ada", None, "Survivalist", tracks={"xp": 2}), pc("Bo")).do(
        c.AddMark(name="Ada", edge="advantage")
    )
    table.move("Long Rest", "Ada").pick("keep_watch").pick("keep_watch").pick("Ada")
    assert ("keep_watch" in table.keys, xp(table, "Ada")) == (False, 1)
    table.pick("chore").pick().pick("Ada").pick("past").pick()
    assert (table.prompt.roll.modifier, table.prompt.roll.edge, table.prompt.asked) == (3, None, "Everyone")
    table.roll(1, 2)
    assert (xp(table, "Ada"), xp(table, "Bo"), due(table), table.edges("Ada")) == (2, 1, ["either"], ["advantage"])
    table.move("End of Session", "Bo").pick().pick()
    assert [choice.key for choice in table.prompt.options if choice.picked] == ["bond"]


def test_a_move_can_interrupt_a_long_rest():
    table = Table(pc("Ada"), pc("Bo")).move("Long Rest").pick("chore").move("Recall Lore", "Bo").roll(6, 6)
    assert (table.prompt.move, table.prompt.actor) == ("Long Rest", "Bo")
    assert table.finish().prompt is None


def test_a_serious_effect_takes_three_rests_to_heal():
    table = Table(pc("Ada", tracks={"supplies": 3}), pc("Bo")).do(c.SetHarm(name="Ada", box="limb"))
    for harm in (("limb",), ("limb",), ()):
        table.move("Long Rest").pick("treat").pick("Ada")
        assert "treat" not in table.keys
        assert table.finish()["Ada"].harm == harm


def test_corruption_is_cleansed_from_the_worst():
    table, left = Table(pc("Ada", tags=["tainted", "foul", "vile"])), []
    for _ in range(6):
        left.append(len(table.do(c.GiveHealing(target="Ada"))["Ada"].tags))
    assert left == [3, 3, 2, 2, 1, 0]


def test_the_veteran_against_the_wolves():
    table = Table(pc("Ada", "Veteran"), npcs=[{"name": "Wolves", "tags": ["small group"]}]).move(
        "Brawl", "Ada", "Wolves"
    )
    assert table.prompt.roll.edge == "disadvantage"
    table.roll(total=9).pick("awe").pick("Wolves").pick("impressed")
    table.pick("temp").pick().pick("mess").pick("gash").pick("serious").pick("wavering")
    assert (table["Ada"].harm, table["Wolves"].harm, table.prompt) == (("mess", "gash"), ("wavering",), None)
    assert table.do(c.NewScene())["Ada"].harm == ("gash",)


def test_two_pcs_roll_apart_and_share_one_exchange_and_one_reaction():
    table = Table(pc("Ada", tracks={"hp": 0}), pc("Bo", tracks={"hp": 0})).move("Brawl", "Ada", "Bo")
    table.roll(1, 1).pick("terrible")
    assert (table.prompt.kind, table.prompt.actor) == ("roll", "Bo")
    table.roll(1, 1).pick("little").pick("temp").pick("mess").pick("temp").pick("held")
    assert (table["Ada"].harm, table["Bo"].harm, table.prompt) == (("mess",), ("held",), None)
    assert (xp(table, "Ada"), xp(table, "Bo"), len(due(table))) == (1, 1, 1)
    with pytest.raises(CompanionError, match="cannot be"):
        table.do(c.React(reaction="inflict harm"))


def test_harm_is_clamped_before_hp_is_spent():
    table = Table(pc("Ada", tracks={"hp": 3})).move("Brawl", "Ada").switch("outnumbered").roll(6, 6, 6)
    table.pick("seize", "guard").pick("deadly").pick("spend", "spend", "spend")
    assert (table["Ada"].harm, table["Ada"].tracks["hp"]) == ((), 0)


def test_harm_cascades_and_ends_in_the_epilogue():
    table = Table(pc("Ada", tracks={"hp": 0}))
    for box in ("mess", "dropped", "footing", "held", "out_cold", "gash", "pain", "limb"):
        table.do(c.SetHarm(name="Ada", box=box))
    assert table.do(c.InflictHarm(target="Ada", level="Serious")).keys == ["senses", "days", "hours", "heart"]
    assert table.pick("senses").keys == ["days", "hours", "heart"]
    assert table.pick("heart").prompt.move == "Epilogue"


@pytest.mark.parametrize(("dice", "left"), [((6, 6), ()), ((4, 4), ()), ((1, 1), ("heart",))])
def test_whoever_survives_the_epilogue_is_no_longer_dead_but_keeps_their_other_harm(dice, left):
    table = Table(pc("Ada")).do(c.SetHarm(name="Ada", box="days")).do(c.SetHarm(name="Ada", box="heart"))
    assert table.move("Epilogue").pick().roll(*dice)["Ada"].harm == ("days", *left)


def test_the_epilogue_adds_what_is_given_up_and_ignores_marks():
    table = Table(pc("Ada", "Veteran", "Smash")).do(c.AddMark(name="Ada", edge="advantage")).move("Epilogue")
    table.pick("lose", "shift", "scar").pick("Daring").pick("Vigilant").pick("unsteady hands")
    assert (table.prompt.roll.modifier, table.prompt.roll.edge) == (3, None)
    assert ("Smash" in table["Ada"].moves, table["Ada"].stats["daring"], table["Ada"].stats["vigilant"]) == (
        False,
        1,
        0,
    )
    assert (table.roll(1, 2).uses("Ada"), due(table)) == (["closure"], [])


def test_threaten_passes_the_choice_back_and_forth():
    table = Table(pc("Ada"), npcs=[{"name": "Hask"}]).move("Threaten", "Ada", "Hask").roll(5, 5)
    assert table.prompt.asked == "World"
    assert table.pick("defy").prompt.asked == "Ada"
    assert (due(table.pick("hesitate")), table["Hask"].harm) == (["either"], ())


def test_components_replace_the_stat_and_precious_material_tames_the_magic():
    table = Table(pc("Ada", "Occultist")).move("Arcana Unearthed")
    assert (table.prompt.roll.modifier, table.prompt.roll.edge) == (0, "disadvantage")
    table.switch("material", "vocal", "somatic").switch("precious")
    assert (table.prompt.roll.modifier, table.prompt.roll.edge) == (3, None)
    assert table.roll(2, 2).pick("taint")["Ada"].tags == ("tainted",)
    assert table["Ada"].tracks["supplies"] == 1


def test_empowerment_comes_from_sacrifice_pushing_and_corruption():
    moves = ("Darkness Within", "Pushing Against the Universe", "Sacrifice")
    table = Table(pc("Ada", "Occultist", *moves, tags=["tainted"])).move("Arcana Unearthed")
    table.switch("somatic").switch("maim").roll(total=8).pick("gash")
    assert (table.prompt.least, table.prompt.most) == (1, 3)
    with pytest.raises(CompanionError, match="cannot both"):
        table.pick("taint", "befoul")
    table.pick("drained", "noticed", "befoul")
    assert (table.prompt.most, due(table)) == (3 + 2 + 1, ["open"])


def test_academician_shortens_time_and_finishes_later():
    table = Table(pc("Ada", "Maker", tags=["research on lenses"])).move("Academician").say("Spyglass")
    table.pick("weeks", "helper").roll(5, 5).pick("shorten", "ignore").pick("later")
    assert table["Spyglass"].tags == ("unfinished", "takes days")
    table.do(c.StartSession()).use("Academician", "complete", "Ada").pick("materials", "findings")
    table.pick("frail", "unreliable")
    assert table["Spyglass"].tags == ("unintended collateral effects",)
    assert (table["Ada"].tags, table["Ada"].tracks["supplies"]) == ((), 1)


def test_research_gives_its_questions_and_a_tag():
    table = Table(pc("Ada", "Maker")).move("Academician").say("tides").pick("hours").switch("research").roll(5, 5)
    table.pick("question", "second_question").pick("now").pick()
    assert "about tides: 3." in table.story
    assert table["Ada"].tags == ("research on tides",)


def test_arcanotechnics_costs_an_xp_a_condition():
    table = Table(pc("Ada", "Maker", "Arcanotechnics", tracks={"xp": 5})).move("Arcanotechnics").say("Golem")
    assert xp(table.pick("days", "danger").pick("riches"), "Ada") == 2


@pytest.mark.parametrize(("dice", "tier", "gained"), [((1, 1), "7-9", 0), ((4, 4), "10+", 0), ((6, 6), "10+", 2)])
def test_optimization_lifts_a_roll_that_is_waiting(dice, tier, gained):
    table = Table(pc("Ada", "Maker", "Optimization"), pc("Bo")).move("Recall Lore", "Bo")
    table.move("Optimization", "Ada", "Bo").pick("gadget").roll(*dice)
    assert (table.rolled.tier, table.rolled.edge, due(table)) == (tier, None, [])
    assert (xp(table, "Ada"), xp(table, "Bo"), table["Ada"].tracks["supplies"]) == (gained, gained, 1)
    assert table.move("Recall Lore", "Bo").roll(1, 1).rolled.tier == "6-"


def styled(*styles):
    table = Table(
        pc("Ada", "Veteran", tracks={"hp": 0}), npcs=[{"name": "Ogre"}, {"name": "Mob", "tags": ["small group"]}]
    )
    for style in styles:
        table.do(c.LearnMove(name="Ada", move="Fighting Style")).pick(style).say()
    return table


def test_fighting_styles_are_learnt_one_by_one_and_a_plain_brawl_remains():
    table = styled("stoic", "cunning").move("Brawl", "Ada", "Ogre")
    assert [key for key in table.keys if key.startswith("in_")] == ["in_stoic", "in_cunning"]
    assert [table.prompt.roll.modifier, table.switch("in_stoic").prompt.roll.modifier] == [2, 1]
    table.roll(total=8).pick("seize").pick("serious").pick("gash").pick("temp")
    assert (table["Ada"].harm, table["Ogre"].harm, table.prompt) == (("gash",), (), None)


def test_the_knowing_style_gives_a_different_extra_option():
    table = styled("cunning").move("Fighting Style", "Ada", "Ogre").roll(4, 4).pick("seize")
    assert table.keys == ["also_guard", "also_break_in", "also_drive"]


def test_the_fourth_style_counts_as_a_group_and_cannot_take_little_harm():
    assert styled("reckless").move("Fighting Style", "Ada", "Mob").prompt.roll.edge is None
    table = styled("reckless").move("Fighting Style", "Ada", "Ogre")
    assert (table.prompt.roll.modifier, table.prompt.roll.edge) == (0, "advantage")
    assert "little" not in table.roll(4, 4).keys
    table.pick("seize").pick("temp").pick("mess").pick("temp")
    assert table["Ada"].harm == ("mess",)
    assert "Ogre suffered Deadly harm" in table.story


def test_burning_faith_buys_options():
    table = Table(pc("Ada", "Knight", "Burning Faith", tracks={"xp": 3})).move("Brawl").roll(3, 3).pick("zeal", "zeal")
    assert (table.prompt.least, table.prompt.most, xp(table, "Ada")) == (3, 3, 1)


def test_anathema_rolls_after_each_harm_until_it_stops():
    table = Table(pc("Ada", "Priest", "Anathema", "Guidance"), npcs=[{"name": "Cur"}]).move("Anathema")

    def strike():
        return table.move("Threaten", "Ada", "Cur").roll(3, 3).pick("flee").pick("temp").pick("1")

    assert strike().roll(6, 6).prompt is None
    strike().roll(3, 3).pick("hush_growth")
    assert (strike().prompt, table["Ada"].tracks["growth"]) == (None, 1)
    assert "hush_growth" not in table.move("Anathema").use("Anathema", "reckon", "Ada").roll(3, 3).keys
    assert "silent_growth" in table.move("Guidance").keys


def test_gods_herald_rolls_once_for_all_and_costs_nothing_on_a_snag():
    table = Table(pc("Ada", "Priest", "God's Herald", tracks={"xp": 10}), npcs=[{"name": "Imp"}, {"name": "Ghoul"}])
    table.move("God's Herald", "Ada", "Imp").switch("smite").roll(5, 5).pick("cave").pick("Ghoul")
    table.pick("defy").pick("act").pick("flee").pick("mess").pick("gash")
    assert (table["Imp"].harm, table["Ghoul"].harm, xp(table, "Ada"), table.prompt) == ((), ("mess", "gash"), 5, None)
    assert xp(table.move("God's Herald").switch("smite").roll(1, 1), "Ada") == 6


def test_the_beast_shape_ends_with_its_last_hold_or_the_sun():
    table = Table(pc("Ada", "Wildcaller")).move("Call to the Beast").roll(5, 5).use("Call to the Beast", "act", "Ada")
    assert (table["Ada"].holds, table["Ada"].tags) == ({"Call to the Beast": 1}, ("shapeshifted",))
    assert table.use("Call to the Beast", "act", "Ada")["Ada"].tags == ()
    table.move("Call to the Beast").roll(1, 1).use("Call to the Beast", "sun", "Ada")
    assert (table["Ada"].holds, table["Ada"].tags, due(table)) == ({}, (), ["either"])


def test_a_persons_shape_costs_by_closeness_and_again_to_hide_the_tell():
    table = Table(pc("Ada", "Wildcaller", "Doppelganger's Dance", tracks={"xp": 7})).move("Doppelgänger’s Dance")
    assert xp(table.pick("acquaintance").pick("hide_acquaintance").roll(4, 4), "Ada") == 1


def test_a_call_without_consent_angers_the_spirit():
    table = Table(pc("Ada", "Wildcaller", "Call to the Oak")).move("Call to the Oak").switch("unasked").switch("bark")
    assert table.say("Old Root")["Old Root"].tags == ("angry",)
    assert (xp(table, "Ada"), set(table["Ada"].tags)) == (3, {"slow", "rooted", "flesh like Live Oak wood"})
    assert table.move("Long Rest")["Ada"].tags == ()


def test_a_poison_is_priced_step_by_step():
    table = Table(pc("Ada", "Scoundrel", "Poisoner", tracks={"xp": 7})).move("Poisoner").pick("2").pick("traceless")
    table.pick("3").pick("deadly").pick("obscure").pick("seconds").say("Hush")
    assert (xp(table, "Ada"), table["Ada"].tracks["supplies"]) == (0, 1)
    assert table.move("Poisoner").pick("familiar")["Ada"].tracks["supplies"] == 0
    with pytest.raises(CompanionError, match="Ada has Run Out"):
        table.move("Poisoner")


def test_a_quest_gives_advantage_until_it_ends_and_failing_it_breaks_the_oath():
    table = (
        Table(pc("Ada", "Knight", "Quest")).move("Quest", words="I will find him").pick("honourable").say("Find Davit")
    )
    assert table["Ada"].marks[0].ongoing
    table.use("Quest", "fail", "Ada")
    assert (table["Ada"].marks, table["Ada"].tracks["growth"], table["Ada"].tags) == ((), 1, ("oath broken",))
    assert (table.prompt.asked, table.prompt.least) == ("World", 4)


def test_hospitaler_heals_again_once_the_rest_is_over():
    table = Table(pc("Ada", "Knight", "Hospitaler"), pc("Bo")).do(c.SetHarm(name="Bo", box="limb"))
    table.move("Long Rest").pick("treat").pick("Bo").finish().do(c.NewScene())
    assert table.move("Hospitaler", "Ada", "Bo").roll(6, 6).pick("Bo")["Bo"].counts["healed/limb"] == 2


def test_a_performer_acts_at_a_disadvantage_or_resumes_at_one():
    table = Table(pc("Ada", "Troubadour"), pc("Bo")).move("Arcane Art").roll(6, 6).pick("Bo")
    assert table.move("Take a Risk", "Ada").prompt.roll.edge == "disadvantage"
    table.move("Arcane Art").switch("jolt").roll(3, 3).pick("Bo").use("Arcane Art", "end", "Ada")
    assert (table["Bo"].marks, table["Bo"].tags) == ((), ())
    assert table.move("Arcane Art").prompt.roll.edge == "disadvantage"


def test_a_prayer_counts_even_in_an_epilogue_and_the_dead_sit_out_a_rest():
    table = Table(pc("Ada", "Priest", "Prayer for the Departed", xp=3), pc("Bo"))
    table.move("Prayer for the Departed", "Ada", "Bo").pick("awe").pick("absolve").pick("grace").move("Epilogue", "Bo")
    assert table.pick().prompt.roll.edge == "advantage"
    assert xp(table.roll(1, 1, 1).move("Long Rest").roll(1, 1), "Bo") == 1


def test_a_dead_survivalist_keeps_no_watch():
    table = Table(pc("Ada", None, "Survivalist", tags=["dead"]), pc("Bo"))
    assert table.move("Long Rest").roll(3, 3).rolled.total == 6


def test_growth_counts_what_a_party_file_gave():
    stats = {"daring": 3, "intense": 2, "knowing": 0, "vigilant": 0}
    table = Table(pc("Ada", "Knight", "Quest", "Smash", "Feral", stats=stats, growth=5))
    assert table.move("End of Session").pick().pick().pick().keys == ["own_move", "hardier", "closure"]


def test_sway_can_name_its_pc_late():
    table = Table(pc("Ada"), pc("Bo")).move("Sway", "Ada").switch("on_pc").roll(6, 6).pick("accept")
    assert xp(table, "Bo") == 1


def test_swashbuckler_pays_once_a_scene():
    table = Table(pc("Ada", "Troubadour", "Swashbuckler")).move("Swashbuckler").pick("flair", "quip")
    assert (table.move("Swashbuckler").prompt, xp(table, "Ada")) == (None, 2)
    assert xp(table.do(c.NewScene()).move("Swashbuckler").pick("flirt"), "Ada") == 3


def test_bulwark_heals_past_the_cap_of_a_rest():
    table = Table(pc("Ada", "Veteran", "Bulwark", tracks={"hp": 2})).do(c.SetHarm(name="Ada", box="limb"))
    table.move("Long Rest").pick("treat").pick("Ada").pick("mend", "mend")
    assert (table["Ada"].harm, table["Ada"].tracks["hp"]) == ((), 0)


@pytest.mark.parametrize(
    "move",
    [
        "Ever Onward",
        "Moral Compass",
        "Quest",
        "Earth's Veins",
        "Mark of Power",
        "Acolyte",
        "Legwork",
        "Hidden Predator",
    ],
)
def test_the_world_takes_a_note(move):
    table = Table(pc("Ada", None, move), npcs=[{"name": "Hask"}]).move(move, "Ada", "Hask", words="On my life", line=7)
    if table.prompt and table.prompt.kind == "roll":
        table.roll(total=10)
    if move == "Legwork":
        table.say("Mother Quill")
    (note,) = table.finish().notes if table.prompt else table.notes
    assert (note.move, note.about[0] in ("Ada", "Mother Quill")) == (move, True)
    assert move == "Legwork" or ("On my life" in note.text and note.line == 7)


def test_an_omen_sets_an_hourglass_even_when_nobody_answers():
    table = Table(pc("Ada", "Priest")).move("Signs & Portents").finish()
    assert ([each.name for each in table.state.hourglasses.values()], xp(table, "Ada")) == (["Ada's omen"], 1)


@pytest.mark.parametrize(("dice", "shown"), [((5, 5), '"Flood": Rain; Breach; Ruin.'), ((4, 4), "to come: Breach.")])
def test_mentat_reveals_an_hourglass_or_its_next_event(dice, shown):
    flood = {"name": "Flood", "steps": ["Rain", "", "Breach", "Ruin"], "position": 1}
    table = Table(pc("Ada", "Maker", "Mentat"), hourglasses=[flood]).move("Mentat").roll(*dice).pick("Flood").say()
    public = " ".join(event.text for event in table.events if not event.secret)
    assert shown in public
    assert ("Flood" in public) == (sum(dice) >= 10)


def test_creation_goes_from_a_name_to_a_whole_sheet():
    table = Table(pc("Bo", "Knight")).do(c.CreateCharacter(name="Ada", player="Kim"))
    assert "Knight" not in table.keys
    table.pick("Priest").pick("Intense").pick("Knowing").pick("Daring")
    for answer in ("Zorica", "Tides", "A shell", "A bell", "Human", "Islander", "The sea took my son", "Was it me?"):
        table.say(answer)
    ada = table.finish()["Ada"]
    assert ada.stats == {"daring": -1, "intense": 2, "knowing": 1, "vigilant": 0}
    assert (ada.moves, ada.details["Deity"], ada.details["doubt"]) == (
        ("Acolyte", "Signs and Portents"),
        "Zorica",
        "Was it me?",
    )
    assert (ada.tracks["hp"], ada.tracks["supplies"]) == (1, 2)


def bereaved():
    """Ada, a Knight, has died of her wounds."""
    table = Table(pc("Ada", "Knight"), pc("Bo", "Priest")).do(c.InflictHarm(target="Ada", level="deadly"))
    return table.pick().pick("mess").pick("pain").pick("heart").pick().roll(1, 1)


def test_end_of_session_starts_with_the_closure_that_the_dead_are_owed():
    table = bereaved().move("End of Session")
    assert (table.prompt.asked, table.prompt.text) == ("Ada", "Which Closure?")
    table.finish().move("End of Session").pick("enter_the_legend").say("In song")
    assert (table.prompt.text.strip(), table.uses("Ada")) == ("What of Bo's Issue?", [])
    assert table.finish().move("End of Session").prompt.asked == "Bo"


def test_the_dead_are_no_patients_and_leave_their_class_free():
    table = bereaved().move("Long Rest")
    assert "treat" not in table.keys
    table.finish().do(c.CreateCharacter(name="Heir"))
    assert "Knight" in table.keys and "Priest" not in table.keys

import pytest

from companion import paths
from companion.detection.detector import Detector
from companion.detection.settings import LEVELS, DetectionSettings
from companion.engine.commands import Roll, StartMove
from companion.engine.state import Character, Entity, State
from companion.packs.examples import load_examples
from companion.packs.loader import load_pack, pack_names
from companion.talk import Line

PARTY = State(
    rules="fantasy-world",
    characters={
        "wren": Character(name="Wren", player="Sam", moves=("Shadow",)),
        "odile": Character(name="Odile", moves=("Guidance", "Analytical")),
    },
    entities={"garrick": Entity(name="Garrick")},
)
NOBODY = State(rules="fantasy-world")
THREAT = "I put my knife to Garrick's throat and tell him to open the gate or bleed."
SEARCH = "I search the desk for anything that looks out of place."
PRAYER = "I kneel and ask my goddess to show me which road we should take."
HOMEBREW = """
[moves."Camp Cook"]
trigger = "When you cook a meal for your companions"
examples = [
  "I make a stew out of what we caught.",
  "I'm going to cook everybody breakfast.",
  "I get the pan out and fry up the mushrooms.",
  "Can I bake something to cheer them up?",
  "I roast the boar over the fire for the group.",
]
"""


class Table:
    def __init__(self, state=PARTY, **settings):
        self.state, self.lines = state, 0
        self.detector = Detector(load_pack(state.rules), DetectionSettings(**settings))

    def hear(self, text, **line):
        self.lines += 1
        return self.detector.hear(Line(id=self.lines, text=text, **line), self.state)

    def card(self, text, **line):
        return next((each for each in self.hear(text, **line).proposals if isinstance(each.command, StartMove)), None)

    def move(self, text, **line):
        card = self.card(text, **line)
        return card and card.command.move

    def afresh(self, text):
        self.detector.forget()
        return self.move(text)


@pytest.fixture
def table():
    return Table()


def test_a_declared_action_raises_a_card_with_who_on_whom_and_the_words(table):
    table.hear("Wren, what do you do?")
    card = table.card(THREAT)
    assert card.command == StartMove(move="Threaten", actor="Wren", target="Garrick", words=THREAT, line=2)
    assert card.source == "matcher"
    assert card.alternatives and "Threaten" not in card.alternatives


@pytest.mark.parametrize(
    "text",
    [
        "The guard draws his sword and swings at your head.",
        "Maybe tomorrow we could search the baron's study.",
        "Remember when I threatened that innkeeper last week?",
        "I'm not going to attack him.",
        "Does anyone want the last slice?",
        "",
        "?!",
        "la " * 50_000,
    ],
    ids=lambda text: text[:20],
)
def test_narration_plans_memories_and_negations_raise_nothing(table, text):
    assert table.card(text) is None


def test_one_action_raises_one_card(table):
    assert table.move(SEARCH) == "Look Around"
    assert table.move("I check the drawers for a false bottom too.") is None
    for text in ["Dust, mostly.", "Lovely.", "An hour later you reach the cellar."]:
        table.hear(text)
    assert table.move("I search the cellar for a hidden door.") == "Look Around"


def test_a_declaration_cut_at_its_pauses_is_read_whole(table):
    assert table.card("Okay, I.", start=1, end=2) is None
    card = table.card("Search the desk for anything out of place.", start=2.4, end=5)
    assert (card.command.move, card.command.words) == (
        "Look Around",
        "Okay, I. Search the desk for anything out of place.",
    )


def test_the_end_of_a_turn_replaces_the_card_for_its_beginning(table):
    assert table.move("I sneak up behind the guard.", start=1, end=3) in ("Take a Risk", "Shadow")
    card = table.card("Then I put my knife to his throat and tell him to open the gate or bleed.", start=3.4, end=8)
    assert (card.command.move, card.replaces) == ("Threaten", 1)


def test_another_voice_starts_another_turn(table):
    table.hear(SEARCH, start=1, end=3)
    card = table.card(THREAT, start=3.4, end=8, new_voice=True)
    assert (card.command.words, card.replaces) == (THREAT, None)


def test_asking_a_moves_question_is_no_new_move(table):
    question = "Does she seem to be telling the truth?"
    assert table.move(question) == "Read Someone"
    for line in ("Roll it.", "That's an eight.", "Ask one."):
        table.hear(line)
    assert table.move(question) is None


def test_two_players_doing_the_same_get_a_card_each(table):
    assert [table.card(SEARCH, speaker=voice).command.actor for voice in ("Sam", "Odile")] == ["Wren", "Odile"]


def test_an_action_taken_back_can_be_declared_again(table):
    table.hear(THREAT)
    taken_back = table.hear("No wait, I don't.")
    assert taken_back.withdraws and not taken_back.proposals
    assert table.move(THREAT) == "Threaten"


def test_spoken_dice_come_through(table):
    table.hear(THREAT)
    assert [each.command for each in table.hear("Four and a five.").proposals] == [Roll(dice=(4, 5))]


def test_a_class_move_fires_only_for_whoever_holds_it(table):
    card = table.card(PRAYER)
    assert (card.command.move, card.command.actor) == ("Guidance", "Odile")
    assert Table(NOBODY).move(PRAYER) != "Guidance"
    assert Table().move(PRAYER, speaker="Sam") != "Guidance"


def test_the_most_specific_move_wins():
    sneaking = "I slip into the shadows and creep past the sentries without a sound."
    assert (Table().move(sneaking), Table(NOBODY).move(sneaking)) == ("Shadow", "Take a Risk")


def test_a_rider_is_on_the_card_of_its_holder_alone():
    assert Table().card(SEARCH, speaker="Odile").riders == ("Analytical",)
    assert Table().card(SEARCH, speaker="Wren").riders == ()


def test_a_move_asked_for_by_name_waits_for_a_description(table):
    card = table.card("Can I Sway him?")
    assert (card.command.move, card.by_name) == ("Sway", True)


def test_naming_the_move_of_a_card_already_up_adds_none(table):
    for text in [THREAT, "Ooh.", "He goes very still.", "Are you sure about this?", "Very."]:
        table.hear(text)
    assert table.card("Then roll Threaten.") is None


def test_an_npc_in_the_worlds_voice_makes_no_move():
    threat = "Hand over the purse right now or I'll break your arm."
    assert (Table().move(threat), Table().move(threat, speaker="World")) == ("Threaten", None)


def test_a_secret_line_is_neither_a_card_nor_sent_to_an_llm(table):
    heard = table.hear(THREAT, secret=True)
    assert (heard.proposals, heard.shortlist) == ((), ())


def test_a_name_in_a_secret_line_never_reaches_a_card(table):
    table.hear("Garrick is the traitor.", secret=True)
    assert table.card("I grab him by the collar and tell him to talk or I break his nose.").command.target is None


def test_only_likely_lines_are_worth_an_llm(table):
    assert table.hear("Pass the crisps.").shortlist == ()
    assert "Threaten" in table.hear(THREAT).shortlist


def test_any_line_can_be_made_a_move(table):
    assert table.detector.suggest(Line(id=9, text=SEARCH), PARTY).command.move == "Look Around"
    assert table.detector.suggest(Line(id=9, text="Hmm."), PARTY).alternatives


def test_higher_sensitivity_costs_more_cards():
    quiet, normal, eager = LEVELS.values()
    assert quiet.threshold > normal.threshold > eager.threshold
    assert quiet.cards_per_hour < normal.cards_per_hour < eager.cards_per_hour


def test_dismissed_cards_stop_coming_until_the_learning_is_reset(table):
    habit = "Do I see anything?"
    assert table.afresh(habit) == "Look Around"
    table.detector.teach([(habit, "Look Around", None)] * 2)
    assert table.afresh(habit) is None
    assert table.afresh(SEARCH) == "Look Around"
    table.detector.teach([])
    assert table.afresh(habit) == "Look Around"


def test_a_swapped_card_comes_back_as_the_worlds_move(table):
    table.detector.teach([(THREAT, "Threaten", "Sway")])
    assert table.afresh(THREAT) == "Sway"


def test_a_tables_own_phrase_for_a_move_is_learnt(table):
    phrase = "I give him the old Harrow handshake."
    assert table.afresh(phrase) != "Threaten"
    table.detector.teach([(phrase, None, "Threaten")] * 2)
    assert table.afresh("I give her the Harrow handshake.") == "Threaten"


def test_learning_can_be_turned_off():
    table = Table(learn=False)
    table.detector.teach([(THREAT, "Threaten", None)] * 3)
    assert table.afresh(THREAT) == "Threaten"


def test_a_homebrew_move_is_detected_from_five_examples():
    folder = paths.home() / "rules" / "fantasy-world"
    folder.mkdir(parents=True)
    (folder / "cook.toml").write_text(HOMEBREW)
    table = Table(NOBODY)
    assert table.afresh("I'm going to cook us all a stew for supper.") == "Camp Cook"
    assert table.afresh("The innkeeper brings out a pot of stew.") is None
    assert table.afresh(SEARCH) == "Look Around"
    table.detector.teach([("I make us a stew.", "Camp Cook", None)])
    assert table.afresh("I make us a stew.") is None


@pytest.mark.parametrize("rules", pack_names())
def test_every_spoken_move_of_every_pack_can_fire(rules):
    pack, table = load_pack(rules), Table(State(rules=rules))
    unheard = []
    for name, each in load_examples(pack).items():
        table.state = State(rules=rules, characters={"wren": Character(name="Wren", moves=(name,))})
        if pack.move(name).spoken and not any(table.afresh(text) == name for text in each.examples):
            unheard.append(name)
    assert unheard == []


def test_a_declaration_after_an_announced_note_is_offered_as_both(table):
    table.hear("Note to self.")
    assert [each.command.do for each in table.hear(SEARCH).proposals] == ["move", "note"]
    table.hear("Note to self.")
    assert table.hear("The ferry leaves at dawn.").proposals[0].command.text == "The ferry leaves at dawn."


@pytest.mark.parametrize(("speaker", "actor"), [("Sam (he/him)", "Wren"), ("Sam's iPad", "Wren"), ("Samira", None)])
def test_a_screen_name_that_starts_with_a_players_is_theirs(table, speaker, actor):
    assert table.card(SEARCH, speaker=speaker).command.actor == actor

import pytest

from companion.detection import people
from companion.engine.state import Character, Entity, State
from companion.packs.loader import load_pack
from companion.talk import Line

WREN, ALDRIC = Character(name="Wren", player="Sam"), Character(name="Aldric Vane")
STATE = State(
    rules="fantasy-world",
    characters={"wren": WREN, "aldricvane": ALDRIC},
    entities={
        "garrick": Entity(name="Garrick"),
        "marla": Entity(name="Marla"),
        "tollbridge": Entity(name="Toll Bridge", kind="place"),
    },
)


def lines(*texts):
    return [Line(id=at, text=text) for at, text in enumerate(texts, 1)]


def actor(*texts, speaker=None, holders=(WREN, ALDRIC), called=False):
    *before, line = lines(*texts)
    return people.actor(line.but(speaker=speaker), before, STATE, holders, called)


def target(*texts, move="Threaten"):
    *before, line = lines(*texts)
    return people.target(line, before, STATE, "Wren", load_pack("fantasy-world").move(move))


@pytest.mark.parametrize("speaker", ["Sam", "wren"])
def test_the_voice_names_the_actor(speaker):
    assert actor("Aldric, what do you do?", "I jump.", speaker=speaker) == "Wren"


def test_the_only_holder_of_a_move_is_its_actor():
    assert actor("Wren, what do you do?", "I swear to do it.", holders=[ALDRIC]) == "Aldric Vane"


def test_a_player_may_speak_of_their_character_in_the_third_person():
    assert actor("Okay, so I think Aldric kicks the door in.") == "Aldric Vane"


def test_the_spotlight_falls_on_whoever_was_just_asked():
    assert actor("The rope frays. What do you do, Wren?", "I jump.") == "Wren"


def test_whoever_is_told_to_roll_is_the_actor():
    assert actor("Wren, roll Sway.", called=True) == "Wren"


@pytest.mark.parametrize(
    "texts",
    [
        ["I jump."],
        ["Wren, Aldric, what do you do?", "I jump."],
        ["Wren, what do you do?", "Hmm.", "Pass the crisps.", "I jump."],
        ["Wren, you are falling.", "I grab Wren by the belt."],
        ["Wren is in trouble, so I charge."],
        ["Wren, put it down or else."],
    ],
)
def test_the_actor_is_left_open_when_unsure(texts):
    assert actor(*texts) is None


def test_the_target_is_an_npc_before_a_pc_and_never_the_actor():
    assert target("Wren steps past Aldric Vane and grabs Garrick.") == "Garrick"


def test_help_goes_to_the_pc_and_not_to_their_enemy():
    assert target("I help Aldric Vane by tripping Garrick up.", move="Intervene") == "Aldric Vane"


def test_a_pronoun_means_the_one_npc_just_named():
    assert target("Garrick waits on the Toll Bridge.", "I shove him.") == "Garrick"
    assert target("Garrick and Marla wait.", "I shove him.") is None
    assert target("Garrick waits.", "I search the room.") is None


@pytest.mark.parametrize(
    "texts",
    [
        ["My mother always said never trust a sailor, so I threaten the barman with my knife until he talks."],
        ["I shake the ratcatcher until he talks."],
        ["I tell Merriweather that I'll cut off his ear."],
        ["I corner a dock guard and shove him."],
        ["I shove Garrick's guard."],
        ["I ask the barman where Garrick is."],
        ["A sailor blocks the door.", "I shove him."],
        ["Merriweather blocks the door.", "I shove him."],
    ],
)
def test_the_target_is_left_open_when_it_may_be_someone_outside_the_cast(texts):
    assert target("Marla is there too.", *texts) is None


@pytest.mark.parametrize(
    "texts",
    [
        ["I draw my knife and threaten him."],
        ["I grab the crossbow off him before he can fire."],
        ["I tell him I'm a merchant."],
        ["I twist Garrick's arm."],
        ["I push past the guard and punch Garrick."],
        ["He's a big man. He shouts for the guard.", "I shove him."],
    ],
)
def test_things_and_bystanders_do_not_hide_the_target(texts):
    assert target("Garrick waits.", *texts) == "Garrick"

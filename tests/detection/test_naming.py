import pytest

from companion.detection.naming import MoveNames

SPELLINGS = {
    "Sway": ["Sway"],
    "Brawl": ["Brawl"],
    "Shadow": ["Shadow"],
    "Spout Lore": ["Spout Lore"],
    "Hack and Slash": ["Hack and Slash"],
    "Aid or Interfere": ["Aid or Interfere", "Aid"],
    "God’s Herald": ["God’s Herald"],
    "Eureka!": ["Eureka!"],
}


def asked_for(text, among=SPELLINGS):
    return MoveNames(SPELLINGS).asked_for(text, among)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Can I Sway him?", "Sway"),
        ("roll brawl", "Brawl"),
        ("can i spout lore", "Spout Lore"),
        ("I'm going to hack and slash.", "Hack and Slash"),
        ("Okay, give me a hack & slash roll.", "Hack and Slash"),
        ("That sounds like you're Spouting Lore.", "Spout Lore"),
        ("I’d like to use God's Herald.", "God’s Herald"),
        ("Does that trigger eureka?", "Eureka!"),
        ("Go on, roll to aid.", "Aid or Interfere"),
        ("I don't care. Roll Brawl.", "Brawl"),
    ],
)
def test_a_move_called_by_name_is_certain(text, move):
    assert asked_for(text)[:2] == (move, True)


@pytest.mark.parametrize(
    "text", ["Is that a shadow?", "I use the rope and I sway a little.", "It's hack and slash all day."]
)
def test_a_name_that_may_be_ordinary_words_is_only_a_hint(text):
    assert not asked_for(text).certain


@pytest.mark.parametrize(
    "text",
    [
        "The trees sway in the wind.",
        "You don't need to roll Brawl.",
        "If I roll Sway, what do I add?",
        "Last time we had to roll Brawl for that.",
        "I rolled Brawl and missed.",
        "You see a shadow move.",
        "Shadow.",
        "",
    ],
)
def test_a_mention_is_no_request(text):
    assert asked_for(text) is None


def test_a_move_that_nobody_holds_cannot_be_asked_for():
    assert asked_for("Roll Shadow.", among=["Sway"]) is None


def test_a_request_is_bare_until_the_action_is_described():
    assert asked_for("Can I Sway him?").bare
    assert not asked_for("I slide the purse over and tell him it's his. Can I Sway him?").bare

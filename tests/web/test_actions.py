import pytest

from companion.engine.commands import SaveCharacter
from companion.engine.state import Character
from companion.web import actions


@pytest.mark.parametrize(
    ("prefix", "speaker"),
    [
        ("wren", "Wren"),
        ("world", "World"),
        ("Dave", "Brannoch Ash"),
        ("Brannoch", "Brannoch Ash"),
        ("Bran", "Brannoch Ash"),
        ("sam", "Sam"),
        ("Marla", "Wren"),
        ("Garrick", None),
        ("Note to self", None),
    ],
)
def test_typed_talk_is_given_a_speaker_by_any_name_of_a_pc_or_their_player(host, prefix, speaker):
    for name, player in {"Wren": "Marla", "Aldric": "Sam", "Tamsin": "Sam"}.items():
        host.campaign.do(SaveCharacter(character=Character(name=name, player=player)))
    host.campaign.do(SaveCharacter(character=Character(name="Brannoch Ash", player="Dave", aliases=("Bran",))))
    actions.say(host, f"{prefix}: Hello.")
    (line,) = host.campaign.ledger.lines.of_session(1)
    assert (line.speaker, line.text) == (speaker, "Hello." if speaker else f"{prefix}: Hello.")

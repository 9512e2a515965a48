import pytest

from companion.engine.commands import SaveCharacter
from companion.engine.state import Character
from companion.web import actions, queries
from companion.web.views import world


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


def test_rows_that_come_or_go_while_a_recap_is_being_edited_are_not_taken_for_edits(host):
    for text in ["note Marla hoards kumquats", "note Garrick cannot swim"]:
        host.decisions.type(text)
    shown = queries.recap(host, 1, "world")["markdown"]
    for text in ["undo", "tag Garrick soaked"]:
        host.decisions.type(text)
    actions.edit_recap(host, 1, "world", shown.replace("kumquats", "quinces"), shown)
    saved = queries.recap(host, 1, "world")["markdown"]
    assert [part in saved for part in ("quinces", "soaked", "kumquats", "swim")] == [True, True, False, False]


@pytest.mark.parametrize("text", ["tag Wren pale", "set Wren XP 2", "npc Tom: a ferryman", "sheets off", "agent Rats"])
def test_a_command_that_changes_nothing_costs_no_undo(host, text):
    first = actions.typed(host, text)
    assert actions.typed(host, text.partition(":")[0])["text"] == "That changed nothing."
    assert world.view(host)["history"][-1]["id"] == first["id"]
    assert actions.undo(host)["id"] == first["id"]

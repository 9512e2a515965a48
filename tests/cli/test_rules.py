import json

import pytest


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("2,2", {"total": 6, "tier": "6-", "reaction": True, "xp": 1}),
        ("2,3", {"total": 7, "tier": "7-9", "reaction": False, "xp": 0}),
        ("4,4", {"total": 10, "tier": "10+", "reaction": False, "xp": 0}),
    ],
)
def test_roll_adds_the_stat_and_stores_nothing(companion, party_file, home, dice, expected):
    printed = companion("roll", "THREATEN", "--party", party_file, "--as", "aldric", "--dice", dice, "--json")
    assert json.loads(printed) == {"move": "Threaten", **expected}
    assert not home.exists()


@pytest.mark.parametrize(
    ("move", "actor", "dice", "message"),
    [
        ("Threten", "Wren", "1,2", 'Did you mean "Threaten"'),
        ("Sway", "Wrenn", "1,2", 'Did you mean "Wren"'),
        ("Sway", "Wren", "1,7", "6"),
        ("Sway", "Wren", "9", "no face 9. Give the face of each die"),
        ("Sway", "Wren", "a,b", "such as 4,5"),
        ("Quest", "Aldric", "1,2", "no roll"),
    ],
)
def test_a_bad_roll_is_refused_by_its_cause(companion, party_file, move, actor, dice, message):
    assert message in companion("roll", move, "--party", party_file, "--as", actor, "--dice", dice, fails=True)


def test_moves_lists_the_whole_game(companion):
    rows = [json.loads(row) for row in companion("moves", "--json").splitlines()]
    assert (len(rows), sum(row["class"] is None for row in rows), sum(row["starting"] for row in rows)) == (123, 13, 20)
    assert all(row["trigger"] for row in rows)
    assert "Hack and Slash" in companion("moves", "--rules", "dungeon-world")


def test_rules_check_names_the_faulty_file(companion, home):
    assert "No faults" in companion("rules", "check")
    (home / "rules/fantasy-world").mkdir(parents=True)
    (home / "rules/fantasy-world/mine.toml").write_text('[moves.Sway]\ntriger = "When you plead"')
    fault = companion("rules", "check", fails=True)
    assert "mine.toml" in fault
    assert 'Did you mean "trigger"' in fault

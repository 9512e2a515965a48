import itertools
from contextlib import suppress

import pytest

from companion.detection.judge.exam import Exam, load_paper
from companion.detection.judge.grades import Grade, cached_grade
from companion.llm.client import Llm
from companion.llm.errors import LlmError
from companion.packs.examples import load_examples
from companion.packs.loader import load_pack
from tests.llm.mock_server import calls, capable, fails, move, no_move, says

QUESTIONS = load_paper().questions


def sit(server, **changes):
    exam = Exam(Llm(server.settings(**changes)))
    for _ in range(3 * len(QUESTIONS)):
        with suppress(LlmError):
            exam.ask()
        if exam.grade:
            break
    return exam.grade


def test_the_paper_is_balanced_and_unseen_by_the_matcher():
    paper = load_paper()
    examples = {text for each in load_examples(load_pack(paper.rules)).values() for text in each.examples}
    assert sum(bool(each.right) for each in QUESTIONS) * 2 == len(QUESTIONS)
    assert all(set(each.right) <= set(paper.moves) and each.lines[-1] not in examples for each in QUESTIONS)


def test_a_capable_model_beats_the_matcher_and_is_graded_once(server):
    grade = sit(server)
    assert (grade.trust, grade.right) == ("overrules", len(QUESTIONS))
    assert 0 < grade.matcher_right < grade.right
    assert sit(server) == grade == cached_grade(server.settings())
    assert len(server.requests) == len(QUESTIONS) + 1
    assert cached_grade(server.settings(model="another")) is None


def test_a_model_that_sees_moves_everywhere_is_soon_found_out(server):
    server.answer = move("Brawl")
    assert sit(server).trust == "none"
    assert len(server.requests) < 10


def test_a_model_that_never_sees_a_move_may_withdraw_none(server):
    server.answer = no_move()
    assert sit(server).trust == "adds"


def test_another_model_under_the_same_name_is_graded_anew(server):
    server.answer = move("Brawl")
    first = sit(server)
    server.answer = calls(("propose_move", {"move": "Sway"}), model="swapped.gguf")
    assert (first.served_by, sit(server).served_by) == ("mock", "swapped.gguf")


def test_a_bad_spell_does_not_count_against_a_model(server):
    spell, well = iter([fails(500), says(""), move("Fireball")] * 3), capable()
    server.answer = lambda request: next(spell, None) or well(request)
    assert sit(server).right == len(QUESTIONS)


def test_a_line_that_always_trips_a_model_is_only_marked_wrong(server):
    server.answer = capable({QUESTIONS[0].lines[-1]: move("Fireball")})
    assert sit(server).right == len(QUESTIONS) - 1


def test_a_server_that_only_fails_earns_no_grade(server):
    faults = itertools.cycle([fails(500), says("")])
    server.answer = lambda _: next(faults)
    assert sit(server) is None and cached_grade(server.settings()) is None


@pytest.mark.parametrize(
    ("right", "false_cards", "matcher_right", "trust"),
    [(36, 2, 30, "overrules"), (36, 2, 36, "none"), (36, 0, 37, "adds"), (33, 1, None, "none")],
)
def test_only_a_model_that_does_better_overrules(right, false_cards, matcher_right, trust):
    assert Grade(lines=40, right=right, false_cards=false_cards, matcher_right=matcher_right).trust == trust


def test_a_damaged_grade_is_no_grade(server, home):
    server.answer = move("Brawl")
    sit(server)
    for file in (home / "grades").iterdir():
        file.write_text('{"lines": 4')
    assert cached_grade(server.settings()) is None

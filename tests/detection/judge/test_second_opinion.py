import queue
import threading

import pytest

from companion.detection.judge.grades import Grade, keep_grade
from companion.detection.judge.pacing import Allowance
from companion.detection.judge.reconcile import reconcile
from companion.detection.judge.second_opinion import SecondOpinion
from companion.llm.settings import LlmSettings
from tests.detection.judge.scene import SHORTLIST, card, table, talk
from tests.llm.mock_server import calls, capable, fails, hangs, move, no_move, says


class Loop:
    """A SecondOpinion on a clock that the test moves."""

    def __init__(self, settings, **options):
        self.scene, self.now, self.opinions, self.statuses = table(), 0, [], queue.Queue()
        self.second = SecondOpinion(
            self.scene.pack,
            settings,
            self.opinions.append,
            on_status=self.statuses.put,
            clock=lambda: self.now,
            **options,
        )
        self._lines = 0

    def say(self, text="I stare him down.", shortlist=SHORTLIST):
        self._lines += 1
        self.second.submit(talk(text, first=self._lines), self.scene.state, shortlist)
        return self

    def wait(self):
        self.second.wait()
        return self.second.status.state

    def await_status(self, state):
        while self.statuses.get(timeout=60).state != state:
            pass


@pytest.fixture
def start(server):
    loops = []

    def started(graded=True, timeout_seconds=30, **options):
        settings = server.settings(timeout_seconds=timeout_seconds)
        if graded:
            keep_grade(settings, Grade(lines=40, right=40, false_cards=0, matcher_right=30, served_by="mock"))
        loops.append(Loop(settings, **options))
        if graded:
            assert loops[-1].wait() == "ok"
            server.requests.clear()
        return loops[-1]

    yield started
    for loop in loops:
        loop.second.close()


def held(answer):
    answer.after = threading.Event()
    return answer


def test_with_no_llm_nothing_starts():
    loop = Loop(LlmSettings()).say()
    assert loop.wait() == "off" and not loop.opinions


def test_a_new_model_is_graded_first_and_then_confirms_corrects_adds_and_withdraws(server, start):
    server.answer = capable({"Or else.": move("Threaten"), "Please?": move("Sway"), "I bite.": move("Brawl")})
    loop = start(graded=False, live=False)
    for text in ("Or else.", "Please?", "I bite.", "Pass the crisps."):
        assert loop.say(text).wait() == "ok"
    cards = [card(line=1), card(line=2), None, card(line=4)]
    actions = [reconcile(*each, loop.second.trust).action for each in zip(cards, loop.opinions, strict=True)]
    assert actions == ["confirm", "correct", "add", "withdraw"]


def test_a_poor_model_is_sent_no_talk(server, start):
    server.answer = move("Brawl")
    loop = start(graded=False).say("A secret.")
    assert loop.wait() == "poor" and not loop.opinions
    assert not any("A secret." in request.prompt for request in server.requests)


def test_only_shortlisted_lines_are_sent(server, start):
    start().say("Hello.", ()).say("Or else.").wait()
    assert [request.last_line for request in server.requests] == ["Or else."]


def test_in_another_language_every_line_is_sent_and_believed(server, start):
    loop = start(graded=False, language="it")
    assert loop.say("Ciao.", ()).wait() == "ok"
    assert [request.last_line for request in server.requests] == ["Ciao."]
    assert loop.second.trust == "overrules"


def test_ten_seconds_an_answer_while_a_line_comes_every_two(server, start):
    loop = start()
    for turn in range(1, 5):
        server.answer = slow = held(no_move())
        asked = len(server.requests) + 1
        loop.say(f"First of {turn}.")
        server.await_requests(asked)
        for number in range(5):
            loop.now += 2
            loop.say(f"Line {number}.")
        assert len(server.requests) == asked
        server.answer = no_move()
        slow.after.set()
        loop.wait()
        assert [request.last_line for request in server.requests[asked:]] == ["Line 2.", "Line 3.", "Line 4."]


def test_a_line_that_the_table_has_moved_on_from_is_dropped(server, start):
    loop = start()
    server.answer = slow = held(no_move())
    loop.say("First.")
    server.await_requests(1)
    loop.say("Stale.").now += 11
    loop.say("Fresh.")
    slow.after.set()
    loop.wait()
    assert [request.last_line for request in server.requests] == ["First.", "Fresh."]


def test_at_most_120_lines_in_any_hour():
    allowance = Allowance()
    sent = [now for now in range(0, 3 * 3600, 7) if allowance.take(now)]
    assert len(sent) == 360
    assert all(later - earlier >= 3600 for earlier, later in zip(sent, sent[120:], strict=False))


@pytest.mark.parametrize(("live", "sent"), [(True, 2), (False, 4)])
def test_the_hourly_limit_holds_only_at_a_live_table(server, start, monkeypatch, live, sent):
    monkeypatch.setattr("companion.detection.judge.pacing.LINES_AN_HOUR", 2)
    loop = start(live=live)
    for _ in range(4):
        loop.say().wait()
    assert len(server.requests) == sent


FAULTS = [
    (hangs(), "slow"),
    (fails(400), "dead"),
    (fails(401), "dead"),
    (fails(429), "dead"),
    (fails(500), "dead"),
    (says(""), "babbling"),
    (calls(("propose_move", '{"move": "Thr')), "babbling"),
    (calls(("summon", {})), "babbling"),
    (move("Fireball"), "babbling"),
    (calls(("no_move", {}), prompt_tokens=256), "babbling"),
]


@pytest.mark.parametrize(("fault", "state"), FAULTS)
def test_a_failing_server_is_left_alone_and_then_taken_back(server, start, fault, state):
    loop = start(timeout_seconds=1 if state == "slow" else 30)
    server.answer = fault
    assert [loop.say().wait(), loop.say().wait()] == [state, state]
    assert "matcher carries on" in loop.second.status.message and not loop.opinions
    server.answer = move("Sway")
    loop.say("During the pause.").now += 60
    assert loop.say("After it.").wait() == "ok"
    assert [request.last_line for request in server.requests[2:]] == ["After it."]


def test_a_server_that_starts_late_is_graded_when_it_does(server, start):
    server.answer = fails(503, "Loading model")
    loop = start(graded=False)
    loop.await_status("dead")
    server.answer = no_move()
    server.await_requests(2)
    while loop.second.grade is None:
        loop.now += 60
        threading.Event().wait(0.05)
    assert loop.wait() == "ok"


@pytest.mark.parametrize(("fault", "requests"), [(fails(500), 6), (says("Hello!"), 6), (hangs(), 3)])
def test_off_the_clock_a_server_that_keeps_failing_is_given_up_on(server, start, fault, requests):
    server.answer = fault
    loop = start(graded=False, live=False, timeout_seconds=0.3 if fault.after else 30)
    for _ in range(20):
        loop.say().wait()
    assert 0 < len(server.requests) <= requests
    assert "not be asked again" in loop.second.status.message


@pytest.mark.parametrize("ending", ["forget", "close"])
def test_struck_lines_are_not_sent_and_get_no_opinion(server, start, ending):
    loop = start()
    server.answer = slow = held(move("Sway"))
    loop.say("In flight.")
    server.await_requests(1)
    getattr(loop.say("Waiting.").second, ending)()
    slow.after.set()
    loop.wait()
    assert not loop.opinions and len(server.requests) == 1


def test_trouble_with_one_line_does_not_cost_the_next(start, caplog):
    loop = start()
    loop.say(shortlist=("No such move",)).wait()
    assert loop.say().wait() == "ok" and [each.line for each in loop.opinions] == [2]
    assert "No such move" in caplog.text


def test_a_broken_prompt_of_the_users_own_is_reported(server, start, home):
    (home / "prompts").mkdir(parents=True)
    (home / "prompts" / "judge_tools.toml").write_text("[no_move]\ndescripton = 'None.'")
    loop = start(graded=False).say()
    assert loop.wait() == "dead" and 'Did you mean "description"' in loop.second.status.message

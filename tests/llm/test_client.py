import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.detection.judge.calls import load_tools
from companion.llm.client import Llm
from companion.llm.errors import LlmError
from companion.llm.replies import read_reply
from companion.llm.tools import Call
from tests.llm.mock_server import Answer, MockServer, calls, completion, fails, hangs, move, says

SWAY = Call(name="propose_move", arguments={"move": "Sway"})
SWAY_JSON = '{"name": "propose_move", "arguments": {"move": "Sway"}}'


def ask(llm):
    return llm.call("Judge.", "Some talk.", load_tools()).calls


@pytest.mark.parametrize(
    "answer",
    [
        move("Sway"),
        completion({"tool_calls": [{"function": {"name": "propose_move", "arguments": {"move": "Sway"}}}]}),
        says(SWAY_JSON),
        says(f"<tool_call>\n{SWAY_JSON}\n</tool_call>"),
        says(f"Here you are {{smiles}}:\n```json\n[{SWAY_JSON}]\n```"),
        says(f'<think>Perhaps {{"name": "no_move"}}?</think>{SWAY_JSON}'),
        says(f'{{"call": {SWAY_JSON}}}'),
        says('{"name": "propose_move", "parameters": {"move": "Sway"}}'),
        says('{"name": "propose_move", "arguments": "{\\"move\\": \\"Sway\\"}"}'),
        says('propose_move({"move": "Sway"})'),
        says('<function=propose_move>{"move": "Sway"}</function>'),
        completion({"content": [{"type": "text", "text": SWAY_JSON}]}),
    ],
)
def test_a_call_is_read_however_it_is_written(server, answer):
    server.answer = answer
    assert ask(Llm(server.settings())) == (SWAY,)


@pytest.mark.parametrize("answer", [says("No move."), calls(("no_move", "")), calls(("no_move", "null"))])
def test_a_call_without_arguments(server, answer):
    server.answer = answer
    assert ask(Llm(server.settings())) == (Call(name="no_move"),)


@pytest.mark.parametrize(
    ("answer", "fault", "words"),
    [
        (hangs(), "slow", "no answer within 0.3 s"),
        (Answer(trickle=True), "slow", "no answer within 0.3 s"),
        (fails(400, "Bad luck."), "dead", "Bad luck"),
        (fails(401), "dead", "api_key_env"),
        (fails(404), "dead", 'no model "mock"'),
        (fails(429), "dead", "rate limit"),
        (fails(500, "Out of memory."), "dead", "Out of memory"),
        (says(""), "babbling", "without a tool call"),
        (completion({"content": None, "reasoning": "Hmm"}, "length"), "babbling", "without a tool call"),
        (says("What a lovely story!"), "babbling", "without a tool call"),
        (calls(("propose_move", '{"move": "Sw'), finish_reason="length"), "babbling", "without a tool call"),
        (says(SWAY_JSON[:-6]), "babbling", "without a tool call"),
        (Answer("<html>Welcome!</html>"), "babbling", "end in /v1"),
        (Answer({"choices": []}), "babbling", "not a chat completion"),
        (says("la " * 400_000), "babbling", "ran past 1 MB"),
    ],
)
def test_a_fault_is_named_after_one_request(server, answer, fault, words):
    server.answer = answer
    with pytest.raises(LlmError, match=words) as failure:
        ask(Llm(server.settings(timeout_seconds=0.3 if fault == "slow" else 30)))
    assert failure.value.fault == fault
    assert len(server.requests) <= 1


def test_a_server_that_has_stopped():
    with MockServer() as server:
        llm = Llm(server.settings())
    with pytest.raises(LlmError, match="Is the server running"):
        ask(llm)


def test_the_wait_that_a_server_asks_for_is_passed_on(server):
    server.answer = fails(429, **{"Retry-After": "20"})
    with pytest.raises(LlmError) as failure:
        ask(Llm(server.settings()))
    assert failure.value.retry_after_seconds == 20


@pytest.mark.parametrize(
    ("counted", "truncated"), [(4096, True), (2050, True), (1500, True), (7000, False), (35, False)]
)
def test_a_prompt_that_was_silently_cut_is_not_trusted(server, counted, truncated):
    server.answer = says("A recap.", prompt_tokens=counted)
    llm, talk = Llm(server.settings()), "They talked on. " * 2000
    if truncated:
        with pytest.raises(LlmError, match=f"only {counted} tokens"):
            llm.write("Sum up.", talk)
    else:
        assert llm.write("Sum up.", talk) == "A recap."


def test_writing_leaves_out_the_thinking_and_refuses_half_an_answer(server):
    server.answer = says("<think>Secrets.</think>\nThey won.")
    assert Llm(server.settings()).write("Sum up.", "Talk.") == "They won."
    assert "tools" not in server.requests[0].body
    server.answer = says("They w", finish_reason="length")
    with pytest.raises(LlmError, match="cut off"):
        Llm(server.settings()).write("Sum up.", "Talk.")


def test_the_first_request_suits_ollama_and_lm_studio(server):
    ask(Llm(server.settings()))
    body = server.requests[0].body
    assert (body["reasoning_effort"], body["tool_choice"], body["max_tokens"]) == ("none", "required", 200)


def refusing(objections):
    def answer(request):
        objection = next((said for option, said in objections.items() if option in request.body), None)
        return fails(400, objection) if objection else move("Sway")

    return answer


def test_options_that_a_server_refuses_are_dropped_for_good(server):
    server.answer = refusing(
        {
            "max_tokens": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
            "temperature": "Unsupported value: 'temperature' does not support 0 with this model.",
            "reasoning_effort": "Unrecognized request argument supplied: reasoning_effort",
        }
    )
    llm = Llm(server.settings())
    assert ask(llm) == (SWAY,)
    asked = len(server.requests)
    assert ask(llm) == (SWAY,)
    assert len(server.requests) == asked + 1
    assert server.requests[-1].body["max_completion_tokens"] == 200


def test_a_model_that_thinks_regardless_is_given_room_to(server):
    def thinking(request):
        return (
            says(f"<think>Hmm.</think>{SWAY_JSON}")
            if request.body["max_tokens"] > 1000
            else says("<think>H", finish_reason="length")
        )

    server.answer = thinking
    assert Llm(server.settings()).write("Sum up.", "Talk.") == SWAY_JSON
    llm = Llm(server.settings())
    with pytest.raises(LlmError):
        ask(llm)
    assert ask(llm) == (SWAY,) and "tools" in server.requests[-1].body


def test_a_model_without_tools_is_held_to_a_schema(server):
    server.answer = refusing({"tools": "gemma does not support tools"})
    assert ask(Llm(server.settings())) == (SWAY,)
    body = server.requests[-1].body
    assert body["response_format"]["type"] == "json_schema"
    assert "propose_move(move, actor, target, tags)" in body["messages"][0]["content"]


def test_a_model_that_ignores_its_tools_is_held_to_a_schema_from_then_on(server):
    server.answer = lambda request: says(SWAY_JSON if "response_format" in request.body else "Once upon a time")
    llm = Llm(server.settings())
    with pytest.raises(LlmError):
        ask(llm)
    assert [ask(llm), ask(llm)] == [(SWAY,), (SWAY,)]


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["no_move", "{", SWAY_JSON, "[1]"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["name", "arguments", "function", "text"]), inner),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(JSON, JSON)
def test_no_answer_crashes_the_reader(content, tool_calls):
    for message in ({"content": content, "tool_calls": tool_calls}, {"content": f"no_move {json.dumps(content)}"}):
        try:
            reply = read_reply(json.dumps(completion(message).body).encode(), ["no_move"])
        except LlmError as error:
            assert error.fault == "babbling"
        else:
            assert all(isinstance(call.arguments, dict) for call in reply.calls)

import logging
import traceback

import pytest

from companion.llm.client import Llm
from companion.llm.errors import LlmError
from tests.llm.mock_server import Answer, MockServer, fails, says

KEY = "sk-test-0123456789abcdef"


@pytest.fixture
def other():
    with MockServer(says("Hello.")) as running:
        yield running


@pytest.fixture
def keyed(server, monkeypatch):
    monkeypatch.setenv("TABLE_KEY", f"{KEY}\n")
    return Llm(server.settings(api_key_env="TABLE_KEY"))


def test_nothing_is_taken_from_the_environment(server, other, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Team: ambient\nAccept: ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"):
        monkeypatch.setenv(name, other.url.removesuffix("/v1"))
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    server.answer = says("Hello.")
    Llm(server.settings()).write("Greet.", "Hi.")
    (request,) = server.requests
    assert request.path == "/v1/chat/completions"
    assert "authorization" not in request.headers and "ambient" not in str(request)
    assert not other.requests


def test_the_named_key_is_sent(server, keyed):
    server.answer = says("Hello.")
    keyed.write("Greet.", "Hi.")
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"


def test_without_the_named_key_nothing_is_sent(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with pytest.raises(LlmError, match="holds no key"):
        Llm(server.settings(api_key_env="UNSET_TABLE_KEY")).write("Greet.", "Hi.")
    assert not server.requests


@pytest.mark.parametrize("status", [302, 307, 308])
def test_a_redirect_is_not_followed(server, other, keyed, status):
    server.answer = Answer(status=status, headers={"Location": f"{other.url}/chat/completions"})
    with pytest.raises(LlmError, match="redirects"):
        keyed.write("Greet.", "Hi.")
    assert not other.requests


@pytest.mark.parametrize("status", [400, 401, 403, 429, 500])
def test_a_key_that_the_server_repeats_reaches_no_error_or_log(server, keyed, caplog, status):
    caplog.set_level(logging.INFO)
    server.answer = fails(status, f"Wrong key: {KEY}")
    with pytest.raises(LlmError) as failure:
        keyed.write("Greet.", "Hi.")
    assert KEY not in "".join(traceback.format_exception(failure.value)) + caplog.text


def test_a_key_that_the_model_repeats_reaches_no_answer_or_log(server, keyed, caplog):
    caplog.set_level(logging.DEBUG)
    server.answer = says(f"Your key is {KEY}.")
    assert keyed.write("Greet.", "Hi.") == "Your key is [key]."
    assert KEY not in caplog.text

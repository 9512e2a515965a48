import pytest

from companion.errors import CompanionError
from companion.files import validate
from companion.llm.client import Llm
from companion.llm.settings import LlmSettings, presets


@pytest.mark.parametrize("given", [{}, {"base_url": ""}, {"model": "some-model"}])
def test_there_is_no_llm_without_an_address(given):
    settings = LlmSettings(**given)
    assert not settings.enabled and not settings.leaves_machine
    with pytest.raises(CompanionError, match="No LLM is configured"):
        Llm(settings)


@pytest.mark.parametrize(
    ("base_url", "model", "leaves"),
    [
        ("http://127.0.0.1:9/v1", "m", False),
        ("http://LOCALHOST:9/v1/", "m", False),
        ("http://[::1]:9/v1", "m", False),
        ("http://192.0.2.7:9/v1", "m", True),
        ("https://localhost.example/v1", "m", True),
        ("http://127.0.0.1:9/v1", "large:120b-cloud", True),
    ],
)
def test_whether_talk_would_leave_the_machine(base_url, model, leaves):
    assert LlmSettings(base_url=base_url, model=model).leaves_machine is leaves


def test_only_the_hosted_preset_leaves_the_machine_or_reads_a_key():
    chosen = {each.name: each.settings("m") for each in presets()}
    assert [name for name, each in chosen.items() if each.leaves_machine or each.api_key_env] == ["OpenAI"]


@pytest.mark.parametrize(
    ("given", "fix"),
    [
        ({"base_url": "localhost:11434"}, "whole address"),
        ({"base_url": "http://host.example:port/v1"}, "base_url"),
        ({"base_url": "https://me:sk-secret@host.example/v1"}, "out of the address"),
        ({"base_url": "https://host.example/v1?key=sk-secret"}, "out of the address"),
        ({"api_key_env": "sk-secret"}, "not the key"),
        ({"timeout_seconds": 0}, "greater than 0"),
    ],
)
def test_a_faulty_setting_is_explained_without_repeating_a_key(given, fix):
    with pytest.raises(CompanionError, match=fix) as refusal:
        validate(LlmSettings, given, "config.toml")
    assert "sk-secret" not in str(refusal.value)

"""Reading a server's answer, in whichever way it writes its tool calls."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from companion.llm.errors import LlmError
from companion.llm.tools import Call
from companion.names import key
from companion.values import Value

MAX_CALLS = 4
MAX_CALL_CHARACTERS = 4000
THINKING = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)


class Reply(Value):
    text: str = ""
    calls: tuple[Call, ...] = ()
    cut_off: bool = False
    """The model ran into the limit on its answer's length."""
    served_by: str = ""
    """The server's own name for the model that answered."""
    prompt_tokens: int = 0
    """0 when the server does not count."""
    answer_tokens: int = 0


class _Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None
    tool_calls: list[dict[str, Any]] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    model: str | None = None
    usage: _Usage | None = None


def read_reply(body: bytes, tool_names: Collection[str]) -> Reply:
    try:
        completion = _Completion.model_validate_json(body)
    except ValidationError:
        raise LlmError("babbling", "The answer was not a chat completion. Does base_url end in /v1?") from None
    choice, usage = completion.choices[0], completion.usage or _Usage()
    content = choice.message.content or ""
    if not isinstance(content, str):
        content = "".join(str(part.get("text", "")) for part in content)
    # Some templates open the thought in the prompt, so that the answer has only its end.
    text = THINKING.sub("", content).rpartition("</think>")[2].strip()
    calls = list(_calls_in(choice.message.tool_calls)) or list(_calls_written_in(text, tool_names))
    return Reply(
        text=text,
        calls=tuple(calls[:MAX_CALLS]),
        cut_off=choice.finish_reason == "length",
        served_by=completion.model or "",
        prompt_tokens=usage.prompt_tokens or 0,
        answer_tokens=usage.completion_tokens or 0,
    )


def _calls_in(value: object) -> Iterator[Call]:
    """The calls in decoded JSON, however they are wrapped."""
    if isinstance(value, list):
        for part in value:
            yield from _calls_in(part)
    elif isinstance(value, dict) and isinstance(value.get("name"), str):
        beside_name = {field: part for field, part in value.items() if field != "name"}
        arguments = value.get("arguments", value.get("parameters", beside_name)) or {}
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
            yield Call(name=value["name"], arguments=arguments or {})
    elif isinstance(value, dict):
        yield from _calls_in(list(value.values()))


def _calls_written_in(text: str, tool_names: Collection[str]) -> Iterator[Call]:
    """Calls left in the content: as JSON, in tags or fences or bare; as a name before JSON; or as a name alone."""
    if not tool_names:
        return
    text, at = text[:MAX_CALL_CHARACTERS], 0
    yield from (Call(name=name) for name in tool_names if key(name) == key(text))
    while (start := text.find("{", at)) >= 0:
        try:
            value, end = json.JSONDecoder().raw_decode(text, start)
            calls = list(_calls_in(value))
        except ValueError, RecursionError:
            at = start + 1
            continue
        named = [word for word in re.findall(r"\w+", text[at:start]) if word in tool_names]
        yield from calls or [Call(name=name, arguments=value) for name in named[-1:]]
        at = end

"""The one client: tool calls and plain writing, fitted to the habits of the server at hand."""

import json
import math
import time
from collections.abc import Sequence
from typing import Any

from companion.errors import CompanionError
from companion.llm import prompts
from companion.llm.connection import Refused, post
from companion.llm.errors import LlmError, too_slow
from companion.llm.replies import Reply, read_reply
from companion.llm.settings import LlmSettings
from companion.llm.tools import Tool, answer_format

CALL_TOKENS = 200
THINKING_TOKENS = 2000
WRITING_TIMEOUT_SECONDS = 120


class Llm:
    """Every method blocks until its deadline at most, and raises LlmError when there is no usable answer."""

    def __init__(self, settings: LlmSettings) -> None:
        if not settings.enabled:
            raise CompanionError("No LLM is configured. Set base_url and model under [llm].")
        self.settings = settings
        self._efforts = ["none", "low"]
        self._refused: set[str] = set()
        self._by_schema = self._thinks = False

    def write(
        self, instructions: str, text: str, *, max_tokens: int = 600, timeout_seconds: float = WRITING_TIMEOUT_SECONDS
    ) -> str:
        """Plain text. An answer that is empty or stops in mid-sentence is a failure."""
        started = time.monotonic()
        reply = self._complete(instructions, text, (), max_tokens, timeout_seconds)
        if self._needs_room_to_think(reply):
            reply = self._complete(instructions, text, (), max_tokens, timeout_seconds - (time.monotonic() - started))
        if reply.cut_off or not reply.text:
            raise LlmError("babbling", "The answer was cut off." if reply.cut_off else "The answer was empty.")
        return reply.text

    def call(self, instructions: str, text: str, tools: Sequence[Tool], timeout_seconds: float | None = None) -> Reply:
        """A reply with at least one call. The calls' names and arguments are as the model gave them.

        No server can be relied on to force a call, but all hold an answer to a schema. So an answer without a call
        makes the next request ask in that way, which lasts for as long as it works.
        """
        try:
            timeout = timeout_seconds or self.settings.timeout_seconds
            reply = self._complete(instructions, text, tools, CALL_TOKENS, timeout)
        except LlmError:
            self._by_schema = False
            raise
        if not reply.calls:
            self._by_schema ^= not self._needs_room_to_think(reply)
            raise LlmError("babbling", "The model answered without a tool call that could be read.")
        return reply

    def _needs_room_to_think(self, reply: Reply) -> bool:
        """Some models think though told not to, and use up the answer's tokens. True when that is first seen."""
        is_news = reply.cut_off and not reply.text and not self._thinks
        self._thinks |= is_news
        return is_news

    def _complete(self, instructions: str, text: str, tools: Sequence[Tool], max_tokens: int, timeout: float) -> Reply:
        deadline = time.monotonic() + timeout
        while True:
            request = self._request(instructions, text, tools, max_tokens)
            try:
                body = post(self.settings, request, deadline - time.monotonic())
                break
            except Refused as refusal:
                if not self._give_way(refusal.reason, request):
                    raise
            except LlmError as error:
                raise (too_slow(self.settings.model, timeout) if error.fault == "slow" else error) from None
        reply = read_reply(body, [each.name for each in tools])
        prompt = json.dumps([request["messages"], request.get("tools")], ensure_ascii=False)
        if _truncated(len(prompt), reply.prompt_tokens):
            read = f"The server read only {reply.prompt_tokens} tokens of the prompt."
            raise LlmError("babbling", f"{read} Raise its context length.")
        return reply

    def _request(self, instructions: str, text: str, tools: Sequence[Tool], max_tokens: int) -> dict[str, Any]:
        options: dict[str, Any] = {"temperature": 0}
        if self._efforts:
            options["reasoning_effort"] = self._efforts[0]
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        options[limit] = max_tokens + (THINKING_TOKENS if self._thinks or self._efforts == ["low"] else 0)
        if tools and (self._by_schema or "tools" in self._refused):
            listed = "\n".join(each.as_text() for each in tools)
            instructions += "\n\n" + prompts.load("tools_as_text", tools=listed)
            options["response_format"] = answer_format(tools)
        elif tools:
            options |= {"tools": [each.as_function() for each in tools], "tool_choice": "required"}
        return {
            "model": self.settings.model,
            "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": text}],
            **{option: value for option, value in options.items() if option not in self._refused},
        }

    def _give_way(self, reason: str, request: dict[str, Any]) -> bool:
        """Stop sending the option that a refusal names. False when it names none that can be done without."""
        reason = reason.lower()
        if "reasoning_effort" in request and any(word in reason for word in ("reasoning", "think")):
            del self._efforts[0]
            return True
        for option in ("max_tokens", "temperature", "tool_choice", "tools", "response_format"):
            if option in request and option in reason:
                self._refused.add(option)
                return True
        return False


def _truncated(prompt_characters: int, counted_tokens: int) -> bool:
    """Whether the server cut the prompt to its context window and answered all the same, as Ollama does.

    A low count alone proves nothing, since some servers count only what was not in their cache. So it must also be
    the size of a window, or be large and still far short.
    """
    if counted_tokens < 60 or counted_tokens > prompt_characters / 4.5:
        return False
    window = 2 ** round(math.log2(counted_tokens))
    return abs(counted_tokens - window) <= 4 or 1000 <= counted_tokens < prompt_characters / 8

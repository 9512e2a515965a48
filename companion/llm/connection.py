"""One request to the configured server, and to nowhere else."""

import asyncio
import os
import threading
from concurrent.futures import Future
from typing import Any

import httpx2
import openai

from companion.files import MEGABYTE
from companion.llm.errors import LlmError, too_slow
from companion.llm.settings import LlmSettings

MAX_ANSWER_BYTES = MEGABYTE
MAX_QUOTED_CHARACTERS = 300
# Local servers take any word as a key, and blanking out every "x" or "none" would ruin their answers.
SHORTEST_REAL_KEY = 8


class Refused(LlmError):
    """The server objects to something in the request."""

    def __init__(self, reason: str) -> None:
        super().__init__("dead", f"The server refused the request: {reason}")
        self.reason = reason


def post(settings: LlmSettings, request: dict[str, Any], timeout_seconds: float) -> bytes:
    """The body of the answer to a chat request.

    The client's own time-out starts again with every byte, so a trickle would never trip it. Cancelling a coroutine
    does, and hangs up, which tells the server to stop. The thread covers the name look-up, which cannot be cancelled.
    """
    key = _key(settings)
    answer: Future[bytes] = Future()

    def run() -> None:
        try:
            answer.set_result(asyncio.run(asyncio.wait_for(_exchange(settings, key, request), timeout_seconds)))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, name="llm-request", daemon=True).start()
    # Each is raised without its cause, which holds the request and so the key.
    try:
        return answer.result(timeout_seconds + 1)
    except TimeoutError:
        raise too_slow(settings.model, timeout_seconds) from None
    except openai.APIStatusError as error:
        raise _status_error(settings, key, error.response) from None
    except openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL:
        raise LlmError("dead", f"No answer from {settings.base_url}. Is the server running?") from None


def _key(settings: LlmSettings) -> str:
    if settings.api_key_env is None:
        return ""
    key = os.environ.get(settings.api_key_env, "").strip()
    if not (key and key.isascii() and key.isprintable()):
        # Not named, in case what stands in the setting is the key itself.
        raise LlmError("dead", "The environment variable named by api_key_env holds no key. Set it and start again.")
    return key


async def _exchange(settings: LlmSettings, key: str, request: dict[str, Any]) -> bytes:
    async def own_headers_only(sent: httpx2.Request) -> None:
        """The openai client adds headers from the environment, meant for another server, and has no switch for it."""
        sent.headers = httpx2.Headers(
            {
                "Host": sent.url.netloc.decode(),
                "User-Agent": "world-companion",
                "X-Stainless-Raw-Response": "stream",  # The client reads this back, to leave the body to us.
                "Accept": "application/json",
                "Content-Type": "application/json",
                "Content-Length": str(len(sent.content)),
                **({"Authorization": f"Bearer {key}"} if key else {}),
            }
        )

    http = httpx2.AsyncClient(trust_env=False, follow_redirects=False, event_hooks={"request": [own_headers_only]})
    client = openai.AsyncOpenAI(
        base_url=settings.base_url,
        api_key="unused",
        admin_api_key="",
        organization="",
        project="",
        webhook_secret="",
        timeout=None,
        max_retries=0,
        http_client=http,
    )
    body = bytearray()
    async with client, client.chat.completions.with_streaming_response.create(**request) as response:
        async for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_ANSWER_BYTES:
                raise LlmError("babbling", f"The answer ran past {MAX_ANSWER_BYTES // MEGABYTE} MB.")
    return _without(key, bytes(body))


def _without(key: str, body: bytes) -> bytes:
    return body.replace(key.encode(), b"[key]") if len(key) >= SHORTEST_REAL_KEY else body


def _status_error(settings: LlmSettings, key: str, response: httpx2.Response) -> LlmError:
    status = response.status_code
    said = " ".join(_without(key, response.content).decode(errors="replace").split())[:MAX_QUOTED_CHARACTERS]
    if status in (400, 422):
        return Refused(said)
    if status in (401, 403):  # Not quoted, since servers repeat part of the key here.
        fix = "Check the key in the variable" if key else "Put its key in an environment variable"
        return LlmError("dead", f"The server turned us away ({status}). {fix} named by api_key_env.")
    if status == 429:
        wait = response.headers.get("Retry-After", "")
        seconds = float(wait) if wait.isdecimal() else 0
        return LlmError("dead", "The server is over its rate limit or quota (429).", seconds)
    if status == 404:
        return LlmError("dead", f'{settings.base_url} has no model "{settings.model}" (404). Check model and base_url.')
    if response.is_redirect:
        return LlmError("dead", f"The server redirects elsewhere ({status}). Put the final address in base_url.")
    return LlmError("dead", f"The server failed ({status}): {said}")

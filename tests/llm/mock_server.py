"""An OpenAI-compatible server on loopback whose answers a test chooses."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from companion.detection.judge.exam import load_paper
from companion.llm.settings import LlmSettings


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]

    @property
    def last_line(self):
        return self.prompt.splitlines()[-1].removeprefix("> ")


@dataclass
class Answer:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    after: threading.Event | None = None
    """Held back until this is set, or the server closes."""
    trickle: bool = False
    """Sends spaces for ever."""


def completion(message, finish_reason="stop", prompt_tokens=900, model="mock"):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 20}
    return Answer({"id": "1", "object": "chat.completion", "model": model, "choices": [choice], "usage": usage})


def says(text, **options):
    return completion({"content": text}, **options)


def calls(*pairs, **options):
    """Each pair is a tool's name and its arguments, as a dict or as the text that the server sends."""
    functions = [{"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)} for name, a in pairs]
    tool_calls = [{"id": str(at), "type": "function", "function": each} for at, each in enumerate(functions)]
    return completion({"content": None, "tool_calls": tool_calls}, **{"finish_reason": "tool_calls"} | options)


def move(name, **arguments):
    return calls(("propose_move", {"move": name, **arguments}))


def no_move():
    return calls(("no_move", {}))


def fails(status, message="It went wrong.", **headers):
    return Answer({"error": {"message": message}}, status, headers)


def hangs():
    return Answer(after=threading.Event())


def capable(answers=None):
    """A model that passes the exam, gives `answers` by the line's text, and finds no move in any other line."""
    known = {each.lines[-1]: move(each.right[0]) for each in load_paper().questions if each.right} | (answers or {})
    return lambda request: known.get(request.last_line) or no_move()


class MockServer:
    """`answer` is an Answer or a function of the Request, and may be replaced while the server runs."""

    def __init__(self, answer=None):
        self.answer = answer or no_move()
        self.requests = []
        self._arrived = threading.Condition()
        self._closing = threading.Event()
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
                answer = mock.answer(request) if callable(mock.answer) else mock.answer
                with mock._arrived:
                    mock.requests.append(request)
                    mock._arrived.notify_all()
                with suppress(OSError):  # The client may have given up.
                    mock._send(self, answer)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def settings(self, **changes):
        return LlmSettings(**{"base_url": self.url, "model": "mock"} | changes)

    def await_requests(self, count):
        with self._arrived:
            assert self._arrived.wait_for(lambda: len(self.requests) >= count, 60)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _send(self, handler, answer):
        while answer.after and not answer.after.wait(0.01):
            if self._closing.is_set():
                return
        handler.send_response(answer.status)
        for name, value in {"Content-Type": "application/json", **answer.headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        while answer.trickle and not self._closing.wait(0.01):
            handler.wfile.write(b" ")
        handler.wfile.write((answer.body if isinstance(answer.body, str) else json.dumps(answer.body)).encode())

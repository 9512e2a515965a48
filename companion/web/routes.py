"""The two sets of routes. The players' set has none that writes, and none that reads more than their view."""

import tempfile
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

import segno
from pydantic import ConfigDict, ValidationError, validate_call
from pydantic_core import from_json, to_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from companion.errors import CompanionError
from companion.files import MEGABYTE
from companion.table.host import Host
from companion.web import files
from companion.web.actions import ACTIONS
from companion.web.feed import Feed
from companion.web.microphone import PageMicrophone
from companion.web.queries import QUERIES
from companion.web.views import players, status, world

MAX_MESSAGE_BYTES = MEGABYTE
MAX_UPLOAD_BYTES = 8000 * MEGABYTE

Endpoint = Callable[[Request], Awaitable[Response]]


def world_app(host: Host, lan_urls: dict[str, str]) -> Starlette:
    feed = Feed(host, world.view, status.meter, tells_faults=True)

    def devices(_: Host) -> list[dict[str, str]]:
        return [
            {"label": label, "url": url, "qr": segno.make(url).svg_data_uri(scale=6, border=3, light="white")}
            for label, url in lan_urls.items()
        ]

    async def upload(request: Request) -> Response:
        path = await _save(request)
        try:
            await run_in_threadpool(host.uploads.start, path)
        except CompanionError as error:
            raise CompanionError(str(error).replace(str(path), "That file")) from error
        return _json({"version": feed.announce()})

    return _app(
        "index.html",
        WebSocketRoute("/api/live", feed.serve),
        WebSocketRoute("/api/microphone", PageMicrophone(host).serve),
        Route("/api/do/{name}", _calls(host, ACTIONS, feed), methods=["POST"], max_body_size=MAX_MESSAGE_BYTES),
        Route("/api/ask/{name}", _calls(host, [*QUERIES, devices]), methods=["POST"], max_body_size=MAX_MESSAGE_BYTES),
        Route("/api/upload", upload, methods=["POST"], max_body_size=MAX_UPLOAD_BYTES),
    )


def players_app(host: Host) -> Starlette:
    def recap(_: Request) -> Response:
        return _json({"result": players.last_recap(host)})

    async def say_nothing(*_: object) -> Response:
        return _json({"error": "That cannot be shown now."}, 400)

    app = _app(
        "players.html",
        WebSocketRoute("/api/live", Feed(host, players.view, players.meter).serve),
        Route("/api/recap", recap),
    )
    app.add_exception_handler(CompanionError, say_nothing)  # Messages can name anything.
    return app


def _app(page: str, *routes: BaseRoute) -> Starlette:
    async def refused(_: Request, error: Exception) -> Response:
        return _json({"error": str(error)}, 400)

    return Starlette(routes=[*files.routes(page), *routes], exception_handlers={CompanionError: refused})


def _calls(host: Host, functions: Sequence[Callable[..., object]], feed: Feed | None = None) -> Endpoint:
    """Each function by its name, with its arguments as a JSON object, checked against its signature."""
    checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
    by_name = {function.__name__: checked(function) for function in functions}

    def call(name: str, body: bytes) -> Response:
        try:
            result = by_name[name](host, **_arguments(body))
        except ValidationError as error:
            raise CompanionError(" ".join(_plainly(fault) for fault in error.errors()[:3])) from error
        return _json({"result": result, "version": feed and feed.announce()})

    async def endpoint(request: Request) -> Response:
        if request.path_params["name"] not in by_name:
            raise HTTPException(404)
        return await run_in_threadpool(call, request.path_params["name"], await request.body())

    return endpoint


def _arguments(body: bytes) -> dict[str, Any]:
    try:
        arguments = from_json(body or b"{}", allow_inf_nan=False)
    except ValueError as error:
        raise CompanionError(f"That is not JSON: {error}.") from error
    if not isinstance(arguments, dict):
        raise CompanionError("The arguments must be a JSON object.")
    return arguments


def _plainly(fault: Any) -> str:
    field = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "input")
    return f"{field.replace('_', ' ').capitalize()}: {fault['msg'].removeprefix('Value error, ')}."


async def _save(request: Request) -> Path:
    """Streamed to disk, as a recording can be larger than memory. Of its name, only letters and digits are kept."""
    name = Path(request.query_params.get("name", ""))
    stem, ending = ("".join(filter(str.isalnum, part)) for part in (name.stem, name.suffix))
    with tempfile.NamedTemporaryFile(prefix=f"{stem[:20]}-", suffix=f".{ending[:8]}", delete=False) as file:
        try:
            async for chunk in request.stream():
                await run_in_threadpool(file.write, chunk)
        except BaseException as error:
            file.close()
            Path(file.name).unlink()
            if isinstance(error, OSError):
                raise CompanionError(f"The upload could not be stored: {error.strerror}.") from error
            raise
    return Path(file.name)


def _json(content: object, status_code: int = 200) -> Response:
    return Response(to_json(content, by_alias=False), status_code, media_type="application/json")

"""The page's own files. They are small and many, so they are served from memory, with no thread or disk in the way."""

import zlib
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

STATIC = Path(__file__).with_name("static")
# Named here because Windows' registry often calls scripts plain text, and a browser will not run those.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
PRELOAD_HERE = b"<!-- modules -->"
NOT_THE_WORLDS = ("js/players.js", "js/microphone-worklet.js")


def routes(page: str) -> list[Route]:
    files = _read()

    async def serve(request: Request) -> Response:
        name = request.path_params.get("name", page)
        if name not in files:
            raise HTTPException(404)
        # Kept by the browser, but checked, so that an update shows at once.
        headers = {"etag": f'"{zlib.crc32(files[name])}"', "cache-control": "no-cache"}
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(status_code=304, headers=headers)
        return Response(files[name], headers=headers, media_type=TYPES[Path(name).suffix])

    return [Route("/", serve), Route("/static/{name:path}", serve)]


@cache
def _read() -> dict[str, bytes]:
    found = (path for path in sorted(STATIC.rglob("*")) if path.suffix in TYPES)
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in found}
    # Or the browser would learn of each module only from the one that imports it.
    modules = (name for name in files if name.endswith(".js") and name not in NOT_THE_WORLDS)
    links = "".join(f'<link rel="modulepreload" href="static/{name}" />' for name in modules)
    return files | {"index.html": files["index.html"].replace(PRELOAD_HERE, links.encode())}

"""Who may see what. Every request passes here, and reaches the World's routes, the players' routes or neither."""

import ipaddress
import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from companion.web.lan import Tokens

HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:]+)\]|(?P<name>[a-z0-9.-]+))(?::\d+)?")
SAFETY_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Refused(Exception):
    pass


class Gate:
    def __init__(self, world: ASGIApp, players: ASGIApp, tokens: Tokens | None) -> None:
        """With no tokens, only this machine is served."""
        self._world = world
        self._players = players
        self._by_token = {tokens.world: world, tokens.players: players} if tokens else {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(SAFETY_HEADERS)
                headers.setdefault("cache-control", "no-store")  # Struck talk must not live on in a browser's cache.
            await send(message)

        try:
            app, prefix = self._admit(scope)
        except Refused as refusal:
            app, prefix = PlainTextResponse(str(refusal), 403) if scope["type"] == "http" else WebSocketClose(), ""
        await app({**scope, "root_path": prefix}, receive, send_safely)

    def _admit(self, scope: Scope) -> tuple[ASGIApp, str]:
        """The routes that this request may use, and the part of its path that leads to them."""
        headers = Headers(scope=scope)
        host = _host_address(headers.get("host", ""))
        _check_origin(scope, headers)
        first = scope["path"].removeprefix("/").partition("/")[0]
        # A token in the path, unlike a cookie, is never sent to other servers on the same address.
        for token, app in self._by_token.items():
            if secrets.compare_digest(first.encode(errors="replace"), token.encode()):
                return app, f"/{token}"
        if not (host.is_loopback and ipaddress.ip_address(scope["client"][0]).is_loopback):
            raise Refused("This link does not open the table. Scan the QR code that `companion play --lan` shows.")
        return (self._players, "/players") if first == "players" else (self._world, "")


def _host_address(header: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """Any name but localhost could be another site's, pointed at this machine to get round the browser's rules."""
    match = HOST.fullmatch(header.lower())
    name = match["v6"] or match["name"] if match else ""
    try:
        return ipaddress.ip_address("127.0.0.1" if name == "localhost" else name)
    except ValueError:
        raise Refused("Open the page by the address that `companion play` printed.") from None


def _check_origin(scope: Scope, headers: Headers) -> None:
    own = f"http://{headers['host']}"
    follows_a_link = scope.get("method") == "GET" and headers.get("sec-fetch-mode") == "navigate"
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if headers.get("origin", own) != own or (from_elsewhere and (not follows_a_link or "/api/" in scope["path"])):
        raise Refused("Other sites may not use this page.")

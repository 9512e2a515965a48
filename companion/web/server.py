"""The web server of a live table."""

import socket
import sys
import threading
import time

import segno
import uvicorn

from companion.errors import CompanionError
from companion.table.host import Host
from companion.web import lan as local_network
from companion.web.gate import Gate
from companion.web.routes import MAX_MESSAGE_BYTES, players_app, world_app

DEFAULT_PORT = 8765
LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"


class Server:
    def __init__(self, host: Host, port: int | None, lan: bool) -> None:
        """Takes the port at once. With none named it is 8765, or a free one if that is taken."""
        tokens = local_network.tonights_tokens() if lan else None
        self._socket = _bind(EVERY_ADDRESS if lan else LOOPBACK, port)
        port = self._socket.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self.lan_urls: dict[str, str] = {}
        if tokens:
            base = f"http://{local_network.own_address()}:{port}"
            self.lan_urls = {"Your own tablet": f"{base}/{tokens.world}/", "Players": f"{base}/{tokens.players}/"}
        config = uvicorn.Config(
            Gate(world_app(host, self.lan_urls), players_app(host), tokens),
            lifespan="off",
            log_config=None,
            access_log=False,  # Paths hold tokens.
            proxy_headers=False,  # Or a header could pass a stranger off as this machine.
            server_header=False,
            workers=1,
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=([self._socket],), name="web", daemon=True)

    def print_qr_codes(self) -> None:
        """On standard error, which leaves standard output to `--json`."""
        for label, url in self.lan_urls.items():
            print(f"\n{label}: {url}", file=sys.stderr)
            segno.make(url).terminal(sys.stderr, compact=True, border=2)

    def start(self) -> None:
        """Serves on a background thread, and returns once it answers."""
        self._thread.start()
        while not self._uvicorn.started:
            if not self._thread.is_alive():
                raise CompanionError(f"The page could not be served at {self.url}.")
            time.sleep(0.005)

    def close(self) -> None:
        self._uvicorn.should_exit = True
        if self._thread.is_alive():
            self._thread.join()
        self._socket.close()


def _bind(address: str, port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((address, DEFAULT_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _bind(address, 0)
        raise CompanionError(f"Cannot serve on port {port}: {error}. Choose another with --port.") from error
    # asyncio leaves Nagle's delay on for a socket made this way, which would hold back each reply by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

"""Keeping an open page up to date."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.errors import CompanionError
from companion.table.host import Host

METER_EVERY_S = 0.1
REFRESH_EVERY_S = 2
"""Nothing announces a card's fading, or a command given in a terminal. This also tells the page that we are alive."""

View = Callable[[Host], dict[str, Any]]


class Feed:
    def __init__(self, host: Host, view: View, meter: View, *, tells_faults: bool = False) -> None:
        """`meter` is what changes many times a second. It is called on the event loop, so it must not block."""
        self._host, self._view, self._meter = host, view, meter
        self._tells_faults = tells_faults
        self._counting = threading.Lock()
        self._version = 0

    def announce(self) -> int:
        """After an action. A view of the version returned, or a later one, shows its effect."""
        with self._counting:
            self._version = version = self._version + 1
        self._host.changed()
        return version

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        changed, loop = asyncio.Event(), asyncio.get_running_loop()

        def on_change() -> None:
            loop.call_soon_threadsafe(changed.set)

        unsubscribe = self._host.subscribe(on_change)
        # A page has nothing to say here, so whatever comes is the end.
        tasks = asyncio.create_task(self._push(socket, changed)), asyncio.create_task(socket.receive())
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect):
                done.pop().result()
        finally:
            unsubscribe()
            for task in tasks:
                task.cancel()

    async def _push(self, socket: WebSocket, changed: asyncio.Event) -> None:
        sent: dict[str, bytes] = {}
        refresh_at = 0.0
        while True:
            due = changed.is_set() or time.monotonic() >= refresh_at
            parts = {"version": to_json(self._version)} if due else {}
            if due:
                changed.clear()
                refresh_at = time.monotonic() + REFRESH_EVERY_S
                parts |= await run_in_threadpool(self._build)
            parts["meter"] = to_json(self._meter(self._host))
            news = [f'"{name}":{part.decode()}' for name, part in parts.items() if sent.get(name) != part]
            if news or due:
                await socket.send_text("{" + ",".join(news) + "}")
            sent |= parts
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), METER_EVERY_S)

    def _build(self) -> dict[str, bytes]:
        try:
            return {"view": to_json(self._view(self._host), by_alias=False), "fault": b"null"}
        except CompanionError as error:  # The last view stays up.
            return {"fault": to_json(str(error) if self._tells_faults else None)}

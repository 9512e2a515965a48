"""Sound from the page, for a table whose microphone is "this browser"."""

from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.errors import CompanionError
from companion.table.host import Host

ANOTHER_TAB = 4409
BAD_SOUND = 1007


class PageMicrophone:
    """One tab at a time is given the word. It sends its sample rate as text, then blocks of float32 samples."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._taken = False

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        if self._taken:
            await socket.close(ANOTHER_TAB)
            return
        self._taken = True
        try:
            with suppress(WebSocketDisconnect):
                await socket.send_text("go")
                rate = int(await socket.receive_text())
                async for samples in socket.iter_bytes():
                    self._host.listening.feed(samples, rate)
        except CompanionError, KeyError, ValueError:
            await socket.close(BAD_SOUND, "Send a sample rate, then float32 samples.")
        finally:
            self._taken = False

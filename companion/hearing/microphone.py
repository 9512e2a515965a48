"""A microphone on this machine, through PortAudio."""

import contextlib
import threading
import time
from typing import Any

from companion.errors import CompanionError
from companion.hearing.audio import Samples
from companion.hearing.sources import Source

BLOCK_S = 0.02
REOPEN_AFTER_S = 1.5

# PortAudio is not thread-safe, and restarting it to see new devices ends every stream.
_portaudio = threading.RLock()
_streams: set[Any] = set()


def list_microphones() -> list[str]:
    """Empty without PortAudio."""
    try:
        with _portaudio:
            return list(dict.fromkeys(device["name"] for device in _inputs()))
    except CompanionError:
        return []


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise CompanionError(
            "PortAudio is missing, so this machine's microphones cannot be opened. "
            'Install it (sudo apt install libportaudio2), or choose "this browser" as the microphone on the page.'
        ) from error
    return sounddevice


def _inputs() -> list[dict[str, Any]]:
    sounddevice = _sounddevice()
    if not _streams:  # The list of devices is frozen when PortAudio starts.
        sounddevice._terminate()
        sounddevice._initialize()
    return [device for device in sounddevice.query_devices() if device["max_input_channels"] > 0]


def _find(name: str | None) -> dict[str, Any]:
    inputs = _inputs()
    if not inputs:
        raise CompanionError('No microphone was found. Plug one in, or choose "this browser" on the page.')
    if not name:
        default = _sounddevice().default.device[0]
        return next((device for device in inputs if device["index"] == default), inputs[0])
    # Linux puts the card's number in the name, and the number can change on replugging.
    for wanted in (name.casefold(), name.casefold().split(" (hw:")[0]):
        if matches := [device for device in inputs if wanted in device["name"].casefold()]:
            return min(matches, key=lambda device: device["name"].casefold() != wanted)
    known = ", ".join(dict.fromkeys(f'"{device["name"]}"' for device in inputs))
    raise CompanionError(f'There is no microphone called "{name}". This machine has {known}.')


class Microphone(Source):
    """Captures at the device's own rate. When it goes dead, it is looked for by name until it is back."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._stream: Any = None
        self._heard_at = time.monotonic()
        self._open(name)
        threading.Thread(target=self._watch, name="microphone", daemon=True).start()

    def close(self) -> None:
        super().close()
        self._release()

    def _open(self, name: str | None) -> None:
        sounddevice = _sounddevice()
        with _portaudio:
            if self._closed.is_set():
                return
            device = _find(name)
            self.name, rate = device["name"], round(device["default_samplerate"])

            def captured(channels: Samples, *_: object) -> None:
                self._heard_at = time.monotonic()
                self._deliver(channels.copy(), rate)

            try:
                self._stream = sounddevice.InputStream(
                    device=device["index"],
                    samplerate=rate,
                    channels=min(2, device["max_input_channels"]),
                    blocksize=round(rate * BLOCK_S),
                    dtype="float32",
                    callback=captured,
                )
                _streams.add(self._stream)
                self._stream.start()
            except sounddevice.PortAudioError as error:
                self._release()
                raise CompanionError(
                    f'The microphone "{self.name}" would not open: {error.args[0]}. '
                    "Close other programs that use it, and check that this one is allowed to."
                ) from error
            self._heard_at = time.monotonic()

    def _release(self) -> None:
        with _portaudio:
            if self._stream is not None:
                self._stream.close(ignore_errors=True)
                _streams.discard(self._stream)
                self._stream = None

    def _watch(self) -> None:
        while not self._closed.wait(REOPEN_AFTER_S / 2):
            if time.monotonic() - self._heard_at > REOPEN_AFTER_S:
                self._release()
                with contextlib.suppress(CompanionError):  # The listener has already announced the silence.
                    self._open(self.name)

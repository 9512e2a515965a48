"""A real input device for tests: a private PulseAudio server that listens to its own output."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

SINK = "room"


class VirtualMic:
    """`env` is the environment of a process whose default microphone this is."""

    def __init__(self, folder, rate):
        socket = Path(folder, "socket")
        self.env = {**os.environ, "XDG_RUNTIME_DIR": folder, "PULSE_SERVER": f"unix:{socket}"}
        self._modules = [
            f"module-native-protocol-unix socket={socket} auth-anonymous=1",
            f"module-null-sink sink_name={SINK} rate={rate} channels=2 norewinds=1",
        ]
        self._server = None

    def plug_in(self):
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += [f"--load={module}" for module in self._modules]
        self._server = subprocess.Popen(command, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for _ in range(200):
            chosen = subprocess.run(
                ["pactl", "set-default-source", f"{SINK}.monitor"], env=self.env, capture_output=True
            )
            if chosen.returncode == 0:
                return
            time.sleep(0.05)
        raise RuntimeError(f"PulseAudio did not start: {chosen.stderr.decode()}")

    def unplug(self):
        self._server.terminate()
        self._server.wait()

    def play(self, wav):
        """Returns once the whole file has been heard."""
        subprocess.run(["paplay", f"--device={SINK}", str(wav)], env=self.env, check=True)


@contextlib.contextmanager
def virtual_mic(rate=48_000):
    if not all(map(shutil.which, ("pulseaudio", "pactl", "paplay"))):
        pytest.skip("needs PulseAudio: apt install pulseaudio pulseaudio-utils libasound2-plugins libportaudio2")
    # Not pytest's tmp_path, which can be too long for the name of a socket.
    with tempfile.TemporaryDirectory() as folder:
        mic = VirtualMic(folder, rate)
        try:
            mic.plug_in()
            yield mic
        finally:
            mic.unplug()

"""A room whose sound reaches the table as it would from another tab."""

import queue
import threading
from contextlib import contextmanager

import numpy as np
from websockets.sync.client import connect

from companion.hearing.audio import RATE
from tests.speech import LINDA, talk

BLOCK_S = 0.1


@contextmanager
def room(server):
    """Gives a function that says a line aloud. Between lines there is a hiss, or the microphone would seem muted."""
    blocks, over = queue.SimpleQueue(), threading.Event()

    def speak(text, voice=LINDA):
        samples = talk(0.5, text, 1, voice=voice)
        for block in np.array_split(samples, len(samples) / RATE // BLOCK_S):
            blocks.put(block)

    def send():
        while not over.wait(BLOCK_S):
            socket.send((talk(BLOCK_S) if blocks.empty() else blocks.get()).astype("<f4").tobytes())

    with connect(f"{server.url.replace('http', 'ws')}api/microphone", proxy=None) as socket:
        socket.recv(20)
        socket.send(str(RATE))
        sender = threading.Thread(target=send)
        sender.start()
        try:
            yield speak
        finally:
            over.set()
            sender.join()

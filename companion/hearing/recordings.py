"""Streaming the sound of an audio or video file."""

from collections.abc import Generator
from pathlib import Path

import av

from companion.errors import CompanionError
from companion.hearing.audio import RATE, Resampler, Samples

# Players step over a few broken packets. After this many in a row, the rest is taken to be lost.
MAX_BAD_PACKETS = 200


def clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


class SoundFile:
    """A recording, opened at once so that a wrong file is refused before anything is stored."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage: str | None = None
        """Once read: what was wrong with it, and where."""
        try:
            # A playlist in disguise could otherwise send FFmpeg to the network.
            self._container = av.open(path.absolute(), options={"protocol_whitelist": "file"})
        except OSError as error:
            raise CompanionError(f"Cannot read {path}: {error.strerror}.") from error
        except av.FFmpegError as error:
            raise CompanionError(
                f"{path} is not a recording that can be read, or its beginning is damaged. "
                "Recordings are WAV, FLAC, MP3, M4A, OGG, Opus or video; transcripts end in .txt, .jsonl, .srt or .vtt."
            ) from error
        if not self._container.streams.audio:
            self._container.close()
            raise CompanionError(f"{path} has no sound in it.")
        self.length_s = (self._container.duration or 0) / av.time_base
        """As the file states it; 0 when it does not."""

    def blocks(self, from_s: float = 0) -> Generator[Samples]:
        """The sound from `from_s` on. It is decoded from the top, since seeking is inexact in several formats."""
        resample, read, skip = Resampler(), 0, round(from_s * RATE)
        bad_in_a_row, first_bad_s = 0, None
        with self._container:
            try:
                for packet in self._container.demux(self._container.streams.audio[0]):
                    try:
                        frames = packet.decode()
                        if frames:
                            bad_in_a_row = int(packet.is_corrupt)  # As the last packet of a file cut short is.
                    except av.FFmpegError:
                        bad_in_a_row += 1
                        first_bad_s = read / RATE if first_bad_s is None else first_bad_s
                        if bad_in_a_row > MAX_BAD_PACKETS:
                            raise
                        continue
                    for block in map(resample, frames):
                        if read + len(block) > skip:
                            yield block[max(0, skip - read) :]
                        read += len(block)
            except av.FFmpegError:
                bad_in_a_row += 1
        self._note_damage(read / RATE, first_bad_s, stopped=bad_in_a_row > 0)

    def _note_damage(self, read_s: float, first_bad_s: float | None, stopped: bool) -> None:
        cut_short = read_s < self.length_s - 1
        if stopped or (cut_short and first_bad_s is None):
            of = f" of {clock(self.length_s)}" if cut_short else ""
            self.damage = f"{self.path.name} is damaged or cut short: reading stopped at {clock(read_s)}{of}."
        elif first_bad_s is not None:
            self.damage = f"{self.path.name} is damaged at {clock(first_bad_s)}. What could be read around it was read."

"""What the hearing benchmarks share: spoken scripts, the stock baseline, and word error."""

import argparse
import json
import re
import tempfile
import time
import tomllib
import wave
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from rapidfuzz.distance import Levenshtein
from whisper_normalizer.english import EnglishTextNormalizer

from companion.hearing.audio import RATE, Samples
from companion.hearing.convert import model_folder
from companion.hearing.names import Names
from companion.hearing.recordings import SoundFile
from companion.hearing.settings import HearingSettings
from companion.hearing.vad import FRAME, FRAME_S, GOES_ON_ABOVE, STARTS_ABOVE, VoiceDetector

BASELINE_PAUSE_S = 0.6
BASELINE_PRE_ROLL_S = 0.3
MUSIC_DB = -12

_normalise = EnglishTextNormalizer()


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--shared", type=Path, required=True, help="folder with talk/scripted and audio/")
    options.add_argument("--spoken", type=Path, help="folder of NAME.wav and NAME.spans.json (default: SHARED/spoken)")
    options.add_argument("--scripts", type=Path, nargs="+", help="default: SHARED/talk/scripted/*.jsonl")
    options.add_argument("--lines", type=int, default=40, help="how many lines of each script")
    options.add_argument("--music", action="store_true", help=f"mix in SHARED/audio/music at {MUSIC_DB} dB")
    options.add_argument("--model", default=HearingSettings().model)
    options.add_argument("--threads", type=int, default=2)
    return options


def settings(args: argparse.Namespace) -> HearingSettings:
    return HearingSettings(model=args.model, threads=args.threads, device="cpu", smaller_models=())


def sound(path: Path) -> Samples:
    return np.concatenate(list(SoundFile(path).blocks()))


def music(args: argparse.Namespace) -> list[Samples]:
    return [sound(path) for path in sorted(args.shared.glob("audio/music/*.ogg"))]


@contextmanager
def as_file(samples: Samples, repeats: int = 1) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "talk.wav")
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            for _ in range(repeats):
                file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
        yield path


@dataclass(frozen=True)
class Session:
    party: Path
    rows: list[dict[str, str]]
    spans: list[tuple[float, float]]
    samples: Samples

    @property
    def text(self) -> str:
        return " ".join(row["text"] for row in self.rows)

    def people(self, kind: str) -> list[Names]:
        return [Names(name=each["name"]) for each in tomllib.loads(self.party.read_text("utf-8")).get(kind, [])]

    @property
    def names(self) -> list[Names]:
        return self.people("characters") + self.people("npcs")


def sessions(args: argparse.Namespace) -> Iterator[Session]:
    spoken = args.spoken or args.shared / "spoken"
    for script in args.scripts or sorted(args.shared.glob("talk/scripted/*.jsonl")):
        spans = json.loads((spoken / f"{script.stem}.spans.json").read_text())
        samples = sound(spoken / f"{script.stem}.wav")
        if args.lines < len(spans):
            samples = samples[: int(spans[args.lines][0] * RATE)]
        if args.music:
            tunes = np.resize(np.concatenate([tune / tune.std() for tune in music(args)]), len(samples))
            samples = samples + tunes * samples.std() * 10 ** (MUSIC_DB / 20)
        spans = spans[: args.lines]
        rows = [json.loads(line) for line in script.read_text("utf-8").splitlines()][: len(spans)]
        yield Session(script.with_suffix(".toml"), rows, spans, samples)


@dataclass(frozen=True)
class Heard:
    text: str
    end: float
    """Where the voice detector last heard speech."""
    ready: float
    """When the result was there, on the recording's clock."""


class Baseline:
    """The usual live recipe: wait for 0.6 s of silence, then faster-whisper with its defaults and the language set.

    It has the companion's voice detector, and is never charged for falling behind: each utterance starts at once.
    """

    def __init__(self, args: argparse.Namespace) -> None:
        self._model = WhisperModel(str(model_folder(args.model)), "cpu", compute_type="int8", cpu_threads=args.threads)
        self.transcribe(np.zeros(RATE, np.float32))

    def transcribe(self, samples: Samples) -> str:
        return " ".join(segment.text.strip() for segment in self._model.transcribe(samples, language="en")[0])

    def listen(self, samples: Samples) -> Iterator[Heard]:
        padded = np.pad(samples, (0, 2 * RATE // FRAME * FRAME - len(samples) % FRAME))
        start = end = None
        for frame, chance in enumerate(VoiceDetector()(padded.reshape(-1, FRAME)), 1):
            now = frame * FRAME_S
            if chance > (STARTS_ABOVE if start is None else GOES_ON_ABOVE):
                start, end = start or now, now
            elif start and end and now - end >= BASELINE_PAUSE_S:
                began = time.perf_counter()
                text = self.transcribe(padded[int(max(0, start - BASELINE_PRE_ROLL_S) * RATE) : frame * FRAME])
                yield Heard(text, end, now + time.perf_counter() - began)
                start = None


@dataclass(frozen=True)
class Errors:
    words: int = 0
    errors: int = 0
    names: int = 0
    name_errors: int = 0
    """Names missed or misspelt, and names written where none was said."""

    def __add__(self, other: Errors) -> Errors:
        return Errors(*(ours + theirs for ours, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def percent(self) -> float:
        return 100 * self.errors / self.words


def word_errors(said: str, heard: str, names: Sequence[Names] = ()) -> Errors:
    """After Whisper's own English normaliser. A name counts by its last word, so that titles stay ordinary words."""
    reference, hypothesis = (
        [word for sentence in re.split(r"(?<=[.?!]) ", text) for word in _normalise(sentence).split()]
        for text in (said, heard)
    )
    named = {_normalise(each.name).split()[-1] for each in names}
    edits = Levenshtein.editops(reference, hypothesis)
    on_names = sum(
        (edit.tag != "insert" and reference[edit.src_pos] in named)
        or (edit.tag != "delete" and hypothesis[edit.dest_pos] in named)
        for edit in edits
    )
    return Errors(len(reference), len(edits), sum(word in named for word in reference), on_names)

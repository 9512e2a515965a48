"""Whisper on short clips, without the 30 s of padding that faster-whisper gives each."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from companion.errors import CompanionError
from companion.hearing.audio import RATE, Samples

SAMPLES_PER_STATE = 320
PRIMING_TOKENS = 64
TOKENS_PER_SECOND = 8


@dataclass(frozen=True)
class Reading:
    text: str
    log_probability: float
    """The mean over its tokens."""
    no_speech: float


class Whisper:
    def __init__(self, folder: Path, language: str, device: str = "cpu", threads: int = 0) -> None:
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder),
                device,
                compute_type="int8" if device == "cpu" else "auto",
                intra_threads=threads or min(4, os.cpu_count() or 1),
            )
            self._vocabulary = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises Exception itself.
            raise CompanionError(
                f"The Whisper model in {folder} would not load: {error}. If it was downloaded, delete that folder."
            ) from error
        if language != "en" and not self._model.is_multilingual:
            raise CompanionError(f'The Whisper model in {folder} knows only English, but the language is "{language}".')
        try:
            self._tokenizer = Tokenizer(self._vocabulary, self._model.is_multilingual, "transcribe", language)
        except ValueError as error:
            raise CompanionError(f"Under [hearing], {error}.") from error
        self._suppressed = list(get_suppressed_tokens(self._tokenizer, [-1]))
        self._features = FeatureExtractor(feature_size=self._model.n_mels)

    def is_common(self, word: str) -> bool:
        """Whether a word is frequent enough to have a token of its own in lower case."""
        return len(self._tokenizer.encode(" " + word.lower())) == 1

    def read(self, clips: Sequence[Samples], names: Sequence[str] = ()) -> list[Reading]:
        return [self._read(clip, names) for clip in clips]

    def _read(self, clip: Samples, names: Sequence[str]) -> Reading:
        states = int(max(10, len(clip) / RATE + 2) * 50)
        features = self._features(np.pad(clip, (0, states * SAMPLES_PER_STATE - len(clip))))[None, :, : 2 * states]
        prompt = [*self._priming(names), *self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]
        result = self._model.generate(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features, np.float32)),
            [prompt],
            beam_size=1,
            max_length=2 * max(len(prompt), 8 + TOKENS_PER_SECOND * len(clip) // RATE),
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )[0]
        return Reading(self._tokenizer.decode(result.sequences_ids[0]).strip(), result.scores[0], result.no_speech_prob)

    def _priming(self, names: Sequence[str]) -> list[int]:
        tokens: list[int] = []
        for name in names:
            more = self._tokenizer.encode(f" {name},")
            if len(tokens) + len(more) > PRIMING_TOKENS:
                break
            tokens += more
        return [self._tokenizer.sot_prev, *tokens[:-1], *self._tokenizer.encode(".")] if tokens else []

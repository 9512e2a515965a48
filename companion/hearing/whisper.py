"""Whisper on short clips, at the cost of the clip and not of the 30 s that faster-whisper pads it to.

Whisper's decoder learned to stop where the encoder's states turn to padding, so with a tight window it repeats itself.
Here the encoder sees little more than the clip, and states of a padded window, computed once, are appended.
A lone short clip is misheard more, so it shares the window with other clips, whose states the decoder is not shown.
"""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens
from more_itertools import constrained_batches
from numpy.typing import NDArray

from companion.errors import CompanionError
from companion.hearing.audio import RATE, Samples, silence
from companion.models.kept import kept

SAMPLES_PER_STATE = 320
WHOLE_WINDOW_STATES = 1500
FLOOR_STATES, ROOMY_STATES, SHARED_STATES = 500, 750, 1100
"""The encoder's window: the least, the least for a second try, and the most that several clips share."""
GAP_STATES, KEPT_GAP_STATES, END_STATES = 50, 40, 25
"""The silence after a clip, how much of it the decoder sees, and that at the end of the window."""
TAIL_STATES, PADDING_STATES = 75, 100
"""The padding that the decoder sees: from the positions straight after the clip, and from the end of a whole window."""
BATCH_STATES = 7200
"""For all workers. Bounds memory: whisper-small's decoder holds 74 kB for each state of each beam."""
LOUD_PEAK, HISS = 0.5, 1e-3
BEAM = 2
"""Five mishears a little less, but misses the aim for speed, and readings that skip a clause can end its search."""
SHORT_S = 2.5
TOKENS_PER_SECOND, WHOLE_WINDOW_TOKENS = 8, 224
PRIMING_TOKENS, CONTEXT_TOKENS = 64, 12
"""Whisper allows 223, but each costs about as much as 20 ms of speech."""
AFTER_NAMES = {"en": " are talking."}
"""After a bare list, Whisper tends to go on listing. Words that a table might say would be echoed."""

States = NDArray[np.float32]
"""What the encoder makes of a clip: 50 rows a second."""


def _stored(array: NDArray[np.float32]) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array, np.float32))


def loud(clip: Samples) -> Samples:
    return clip * np.float32(max(1, LOUD_PEAK / max(float(np.abs(clip).max()), 1e-3)))


def _slot_states(clip: Samples) -> int:
    return len(clip) // SAMPLES_PER_STATE + GAP_STATES


@dataclass(frozen=True)
class Encoded:
    states: States
    seconds: float
    after: str = ""
    """The words that it follows on from."""


@dataclass(frozen=True)
class Reading:
    text: str
    log_probability: float
    """The mean over its tokens."""
    no_speech: float
    looped: bool


class Word(NamedTuple):
    text: str
    """With the space before it and the punctuation after."""
    at_s: float


class Whisper:
    def __init__(self, folder: Path, language: str, device: str = "cpu", threads: int = 0, workers: int = 1) -> None:
        threads = threads or min(4, os.cpu_count() or 1)
        self.workers = workers if device == "cpu" and threads % workers == 0 else 1
        """How many calls run at once, each on its share of the threads."""
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder),
                device,
                compute_type="int8" if device == "cpu" else "auto",
                inter_threads=self.workers,
                intra_threads=threads // self.workers,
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
        self._on_cpu = device == "cpu"
        self.times_words = bool(json.loads((folder / "config.json").read_bytes()).get("alignment_heads"))
        self._padding = kept(folder / "model.bin", f"hiss of {HISS} on {device}", self._encode_padding)

    def is_word(self, spelling: str) -> bool:
        """Whether a spelling is frequent enough to have a token of its own."""
        return len(self._tokenizer.encode(" " + spelling)) == 1

    def encode(self, clips: Sequence[Samples], earlier: Sequence[Samples] = ()) -> list[Encoded]:
        """As many clips as fit share a window. A GPU has time for a whole one each."""
        if not self._on_cpu:
            return [self.encode_roomy(clip) for clip in clips]
        encoded: list[Encoded] = []
        for batch in constrained_batches(clips, SHARED_STATES, get_len=_slot_states, strict=False):
            encoded += self._encode_together(batch, [*earlier, *clips[: len(encoded)]])
        return encoded

    def encode_roomy(self, clip: Samples) -> Encoded:
        """Alone in a wide window: slower, and steadier."""
        states = max(ROOMY_STATES, _slot_states(clip) + FLOOR_STATES) if self._on_cpu else WHOLE_WINDOW_STATES
        return Encoded(self._encode(loud(clip), states), len(clip) / RATE)

    def decode(self, clips: Sequence[Encoded], names: Sequence[str] = ()) -> list[Reading]:
        """Clips of like length are decoded together, since a step costs little more for several than for one."""
        priming = self._priming(names)
        prompts = [self._prompt(priming, clip.after) for clip in clips]
        groups: dict[tuple[bool, int], list[int]] = defaultdict(list)
        for at in sorted(range(len(clips)), key=lambda at: -clips[at].seconds):
            groups[clips[at].seconds < SHORT_S, len(prompts[at])].append(at)
        readings: dict[int, Reading] = {}
        for waiting in groups.values():
            while waiting:
                states = BEAM * (len(clips[waiting[0]].states) + PADDING_STATES)
                size = max(1, BATCH_STATES // self.workers // states)
                batch, waiting = waiting[:size], waiting[size:]
                decoded = self._decode([clips[at] for at in batch], [prompts[at] for at in batch])
                readings |= zip(batch, decoded, strict=True)
        return [readings[at] for at in range(len(clips))]

    def read_whole(self, windows: Sequence[Samples], names: Sequence[str]) -> list[list[Word]]:
        """Up to 30 s at a time, as Whisper was trained to. A window on which it goes round in circles has no words."""
        states = np.stack([self._encode(window, WHOLE_WINDOW_STATES) for window in windows])
        results = self._model.generate(
            _stored(states),
            [self._prompt(self._priming(names), "")] * len(windows),
            beam_size=1,
            max_length=2 * WHOLE_WINDOW_TOKENS,
            suppress_tokens=self._suppressed,
        )
        said = [[token for token in each.sequences_ids[0] if token < self._tokenizer.eot] for each in results]
        return [
            self._timed(tokens, own, len(window)) if 0 < len(tokens) < WHOLE_WINDOW_TOKENS - 1 else []
            for tokens, own, window in zip(said, states, windows, strict=True)
        ]

    def warm_up(self) -> None:
        self.decode(self.encode([silence(1)]))

    def _encode_padding(self) -> States:
        return self._encode(np.random.default_rng(0).normal(0, HISS, RATE).astype(np.float32), WHOLE_WINDOW_STATES)

    def _encode_together(self, clips: Sequence[Samples], earlier: Sequence[Samples]) -> list[Encoded]:
        slots = [np.pad(loud(clip), (0, _slot_states(clip) * SAMPLES_PER_STATE - len(clip))) for clip in clips]
        edges = [0, *accumulate(map(_slot_states, clips))]
        size = max(FLOOR_STATES, edges[-1] + 2 * END_STATES)
        spare = (size - edges[-1] - END_STATES) * SAMPLES_PER_STATE
        filling = np.concatenate([silence(0), *map(loud, earlier)])[-spare:]
        states = self._encode(np.concatenate([*slots, filling]), size)
        encoded = []
        for clip, (start, end) in zip(clips, pairwise(edges), strict=True):
            stop = end - GAP_STATES + KEPT_GAP_STATES
            own = np.vstack([states[start:stop], self._padding[stop : stop + TAIL_STATES]])
            encoded.append(Encoded(own, len(clip) / RATE))
        return encoded

    def _encode(self, clip: Samples, states: int) -> States:
        features = self._features(np.pad(clip, (0, states * SAMPLES_PER_STATE - len(clip))))[None, :, : 2 * states]
        encoded = self._model.encode(_stored(features), to_cpu=True)
        return np.array(encoded.to(ctranslate2.DataType.float32)).reshape(states, -1)

    def _decode(self, clips: Sequence[Encoded], prompts: list[list[int]]) -> list[Reading]:
        """The longest clip comes first."""
        first_padding = max(0, WHOLE_WINDOW_STATES - PADDING_STATES - max(len(clip.states) for clip in clips))
        padded = [np.vstack([clip.states, self._padding[first_padding + len(clip.states) :]]) for clip in clips]
        short = clips[0].seconds < SHORT_S
        most_tokens = max(len(prompts[0]), round(TOKENS_PER_SECOND * (clips[0].seconds + 1)))
        results = self._model.generate(
            _stored(np.stack(padded)),
            prompts,
            beam_size=BEAM,
            # Scoring by the mean turns "Nine." into "Nine. Nine.", while scoring by the sum cuts long clips short.
            length_penalty=0 if short else 1,
            max_length=2 * most_tokens,  # CTranslate2 keeps half of this for the prompt.
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )
        readings = []
        for result in results:
            tokens = result.sequences_ids[0]
            mean = result.scores[0] * (1 if short else len(tokens)) / (len(tokens) + 1)
            text = self._tokenizer.decode(tokens).strip()
            readings.append(Reading(text, mean, result.no_speech_prob, looped=len(tokens) >= most_tokens - 1))
        return readings

    def _timed(self, tokens: list[int], states: States, samples: int) -> list[Word]:
        """A word's time is the middle of its first token, since a pause after it is given to its punctuation."""
        frames = 2 * samples // SAMPLES_PER_STATE
        (timing,) = self._model.align(_stored(states[None]), self._tokenizer.sot_sequence, [tokens], frames)
        token_at, state_at = np.array(timing.alignments).T
        words: list[Word] = []
        first = 0
        for text, own in zip(*self._tokenizer.split_to_word_tokens(tokens), strict=True):
            if words and not (text.startswith(" ") or text[:1].isalnum()):
                words[-1] = words[-1]._replace(text=words[-1].text + text)
            else:
                at_s = float(state_at[token_at == first].mean()) * SAMPLES_PER_STATE / RATE
                words.append(Word(text, at_s))
            first += len(own)
        return words

    def _priming(self, names: Sequence[str]) -> list[int]:
        tokens: list[int] = []
        for name in names[:PRIMING_TOKENS]:
            more = self._tokenizer.encode(f" {name},")
            if len(tokens) + len(more) > PRIMING_TOKENS:
                continue
            tokens += more
        ending = AFTER_NAMES.get(self._tokenizer.language_code, ".")
        return tokens[:-1] + self._tokenizer.encode(ending) if tokens else []

    def _prompt(self, priming: list[int], after: str) -> list[int]:
        """The full stop that Whisper puts on any clip is left off, so that the sentence may go on."""
        before = priming + (self._tokenizer.encode(" " + after.rstrip("."))[-CONTEXT_TOKENS:] if after else [])
        start = [*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]
        return [self._tokenizer.sot_prev, *before, *start] if before else start

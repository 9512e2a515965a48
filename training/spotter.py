# /// script
# requires-python = ">=3.14,<3.15"
# dependencies = ["world-companion", "torch==2.16.0", "onnx==1.24.0"]
# [tool.uv.sources]
# world-companion = { path = "..", editable = true }
# ///
"""Fit the spotter of bookkeeping. See README.md beside this file."""

import argparse
import logging
import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import corpus
import markup
import numpy as np
import recipe
import torch
from exchange import to_onnx
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from companion.detection.spoken.spotter import MARKS, MODEL, inputs
from companion.models.sentences import DIMENSIONS, SentenceEncoder

VARIANTS, ORDINARY_LINES = 5, 40_000
MEMBERS = 2
"""Networks whose log-odds are averaged. They seldom make the same mistake."""
WIDTH, WORD_WIDTH, WORD_ROWS = 96, 24, 8191
EPOCHS, RATE, BATCH = 6, 3e-3, 64
ORDINARY_AN_EPOCH = 12_000
DROPOUT = 0.25


class Lesson(NamedTuple):
    states: Tensor
    ids: Tensor
    capitals: Tensor
    truth: Tensor


class Network(nn.Module):
    """Reads the frozen encoder's tokens in both directions. They blur the exact word, so it has a table of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Linear(DIMENSIONS, 2 * WIDTH - WORD_WIDTH - 1)
        self.words = nn.Embedding(WORD_ROWS, WORD_WIDTH)
        nn.init.normal_(self.words.weight, std=0.05)
        self.reader = nn.LSTM(2 * WIDTH, WIDTH, 2, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.marks = nn.Linear(2 * WIDTH, len(MARKS))
        nn.init.constant_(self.marks.bias, -4)
        self.drop, self.drop_words = nn.Dropout(DROPOUT), nn.Dropout1d(DROPOUT)

    def forward(self, states: Tensor, ids: Tensor, capitals: Tensor) -> Tensor:
        parts = self.narrow(self.drop(states.float())), self.drop_words(self.words(ids % WORD_ROWS))
        return self.marks(self.drop(self.reader(torch.cat([*parts, capitals[..., None]], -1))[0]))

    def losses(self, batch: Sequence[Lesson]) -> Tensor:
        """For each line: are the right words marked, and is each mark on the line at all?"""
        *read, truth = (pad_sequence(list(part), batch_first=True) for part in zip(*batch, strict=True))
        odds = self(*read).masked_fill(read[1][..., None] == 0, -1e4)
        words = binary_cross_entropy_with_logits(odds, truth, reduction="none").sum((1, 2))
        return words / 2 + binary_cross_entropy_with_logits(odds.amax(1), truth.amax(1), reduction="none").sum(1)


class Committee(nn.ModuleList):
    def forward(self, states: Tensor, ids: Tensor, capitals: Tensor) -> Tensor:
        """The chances for one line, as at the table."""
        return torch.cat([member(states[None], ids[None], capitals[None]) for member in self]).mean(0).sigmoid()


def lesson(encoder: SentenceEncoder, example: markup.Example) -> Lesson:
    tokens = encoder.tokens(example.text)
    starts, ends = torch.tensor(tokens.encoding.offsets).T
    truth = torch.zeros(len(starts), len(MARKS))
    for mark, start, end in example.spans:
        truth[(starts < end) & (ends > start), MARKS.index(mark)] = 1
    states, ids, capitals = map(torch.from_numpy, inputs(example.text, tokens).values())
    return Lesson(states.half(), ids, capitals, truth)


def batches(lessons: Sequence[Lesson], chosen: np.ndarray) -> list[np.ndarray]:
    """Lines of like length go together."""
    ordered = chosen[np.argsort([len(lessons[at].ids) for at in chosen], kind="stable")]
    return np.array_split(ordered, len(ordered) // BATCH)


def fit(written: Sequence[Lesson], ordinary: Sequence[Lesson], seed: int) -> Network:
    """Ordinary lines are sampled, favouring the unseen and those that were taken for bookkeeping."""
    torch.manual_seed(seed)
    network, draws, lessons = Network(), np.random.default_rng(seed), [*ordinary, *written]
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.1, fused=True)
    sampled = min(len(ordinary), ORDINARY_AN_EPOCH)
    steps = EPOCHS * ((len(written) + sampled) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.1)
    last = np.full(len(lessons), 5 / recipe.MINING)
    for epoch in range(EPOCHS):
        odds = 1 + recipe.MINING * last[: len(ordinary)].clip(0, 1)
        drawn = draws.choice(len(ordinary), sampled, replace=False, p=odds / odds.sum())
        waiting = batches(lessons, draws.permutation([*drawn, *range(len(ordinary), len(lessons))]))
        for batch in (waiting[at] for at in draws.permutation(len(waiting))):
            losses = network.losses([lessons[at] for at in batch])
            last[batch] = losses.detach().numpy()
            optimiser.zero_grad()
            losses.mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
        logging.info("Pass %d of %d: loss %.3f", epoch + 1, EPOCHS, last[len(ordinary) :].mean())
    return network.eval()


def export(committee: Committee, sample: Lesson, path: Path) -> None:
    read = {"states": sample.states.float(), "ids": sample.ids, "capitals": sample.capitals}
    to_onnx(committee, read, 0, ["chances"], path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder of episodes (*.jsonl)")
    parser.add_argument("--out", type=Path, default=MODEL)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    episodes, _ = corpus.split(args.talk)
    if not episodes:
        parser.error(f"{args.talk} holds no *.jsonl files")
    talk = markup.ordinary(episodes)
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        read = partial(pool.map, partial(lesson, SentenceEncoder()))
        written = list(read(markup.variants(markup.written(), talk, VARIANTS, args.seed)))
        ordinary = list(
            read(map(markup.Example, random.Random(args.seed).sample(talk, min(len(talk), ORDINARY_LINES))))
        )
    members = [fit(written, ordinary, MEMBERS * args.seed + each) for each in range(MEMBERS)]
    export(Committee(members), written[0], args.out)


if __name__ == "__main__":
    main()

"""The fitting loop."""

import logging
from collections.abc import Sequence
from pathlib import Path

import recipe
import torch
from exchange import restore
from lessons import Lessons, Text
from network import Network
from rows import Corpus, class_of
from targets import Targets
from tokenizers import Tokenizer
from torch import Tensor, nn

from companion.detection.window import window

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# Without the processor's support, 16-bit arithmetic is slower than 32-bit.
HALF_PRECISION = DEVICE == "cuda" or torch.cpu._is_avx512_bf16_supported()
IMPRINT_LINES = 24
IMPRINT_SCORE = 5.0


def fit(
    encoder: nn.Module, tokenizer: Tokenizer, corpus: Corpus, stage: recipe.Stage, seed: int, start: Path | None = None
) -> Network:
    """Puts heads on the encoder, and fits both. `start` is an exported network to go on from."""
    torch.manual_seed(seed)
    network = Network(encoder, len(corpus.moves), len(corpus.cues)).to(DEVICE)
    if start:
        restore(network, start)
    else:
        _imprint(network, tokenizer, corpus)
    lessons, targets = Lessons(corpus.rows, stage.quiet_share, seed), Targets(corpus, DEVICE)
    heads = [each for name, each in network.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": encoder.parameters()}, {"params": heads, "lr": recipe.HEAD_RATE}]
    optimiser = torch.optim.AdamW(groups, stage.rate, weight_decay=0.05, fused=True)
    steps = stage.epochs * lessons.steps
    rising = recipe.WARM_UP * steps
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / rising, (steps - step) / (steps - rising))
    )
    losses = torch.zeros(len(corpus.rows), device=DEVICE)
    network.train()
    for _ in range(stage.epochs):
        for batch in lessons.epoch(losses.cpu().numpy()):
            rows = torch.from_numpy(batch).to(DEVICE)
            pooled = _pool(network, tokenizer, [lessons.text(at) for at in batch])
            loss = targets.move_loss(rows, network.moves(pooled))
            losses[rows] = loss.detach()
            optimiser.zero_grad()
            (loss + recipe.CUE_WEIGHT * targets.cue_loss(rows, network.cues(pooled))).mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
            if schedule.last_epoch % 50 == 0:
                logging.info("Step %d of %d: loss %.3f", schedule.last_epoch, steps, loss.mean().item())
    return network


def _pool(network: Network, tokenizer: Tokenizer, texts: Sequence[Text]) -> Tensor:
    with torch.autocast(DEVICE, torch.bfloat16, enabled=HALF_PRECISION):
        return network.pool([window(tokenizer, text, before) for text, before in texts])


@torch.no_grad()
def _imprint(network: Network, tokenizer: Tokenizer, corpus: Corpus) -> None:
    """Points each move's weights at its examples. A rare move is seen too seldom to get there from a random start."""
    texts: dict[str, list[Text]] = {}
    for row in corpus.rows:
        for move in {class_of(pack, label.move or "") for pack, label in row.labels.items() if not label.borderline}:
            texts.setdefault(move, []).append((row.text, ()))
    network.eval()
    known = [at for at, move in enumerate(corpus.moves) if move in texts]
    samples = [texts[corpus.moves[at]] for at in known]
    centres = torch.stack([_pool(network, tokenizer, s[:: -(-len(s) // IMPRINT_LINES)]).mean(0) for s in samples])
    middle = centres.mean(0)
    spread = (centres - middle).norm(dim=1).median()
    network.moves.weight[known] = nn.functional.normalize(centres - middle) * IMPRINT_SCORE / spread
    network.moves.bias[:] = -network.moves.weight @ middle
    network.moves.bias[0] += 2

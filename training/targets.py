"""Labels as a loss: how much of the network's belief falls on answers that the label allows."""

import numpy as np
import recipe
import torch
from rows import Corpus, Game, Label, class_of
from torch import Tensor

RULED_OUT = -30.0
# How a label reads where only the common moves are held, and where a party holds class moves too.
TABLES = (lambda label: Label(also=label.general) if label and label.general else label, lambda label: label)


class Targets:
    def __init__(self, corpus: Corpus, device: str) -> None:
        games, cues = corpus.games, corpus.cues
        self._index = {move: at for at, move in enumerate(corpus.moves)}
        # Rows are many and their labels few, so each distinct label is stored once.
        kinds: dict[tuple[Label | None, str], int] = {}
        kind = [[kinds.setdefault((row.labels.get(pack), pack), len(kinds)) for pack in games] for row in corpus.rows]
        with torch.device(device):
            self._kind = torch.tensor(kind)
            self._worths = torch.tensor(
                np.array([[self._worth(view(label), p, games[p]) for label, p in kinds] for view in TABLES])
            )
            self._common = torch.tensor([self._among(pack, ("", *game.common)) for pack, game in games.items()])
            self._special = torch.tensor([self._among(pack, game.special) for pack, game in games.items()])
            self._weights = torch.tensor([recipe.PACK_WEIGHTS.get(pack, recipe.OTHER_PACK_WEIGHT) for pack in games])
            self._cues = torch.tensor([[float(row.cues.get(cue, -1)) for cue in cues] for row in corpus.rows])

    def move_loss(self, rows: Tensor, scores: Tensor) -> Tensor:
        """For each row, over every game, at two tables: one with only the common moves and one with a random party."""
        worth = self._worths[:, self._kind[rows]]
        held = self._special & ((torch.rand_like(worth[1]) < recipe.CLASS_MOVES_HELD) | (worth[1] == 1))
        offered = torch.stack([self._common.expand_as(held), self._common | held])
        belief = scores[:, None].masked_fill(~offered, -1e4).log_softmax(-1)
        loss = -(belief + worth.log().clamp_min(RULED_OUT)).logsumexp(-1)
        weight = ((worth * offered).amax(-1) == 1) * self._weights
        return (loss * weight).sum((0, 2)) / weight.sum((0, 2)).clamp_min(1e-6)

    def cue_loss(self, rows: Tensor, scores: Tensor) -> Tensor:
        truth = self._cues[rows]
        loss = torch.nn.functional.binary_cross_entropy_with_logits(scores, truth.clamp_min(0), reduction="none")
        return (loss * (truth >= 0)).sum(1)

    def _among(self, pack: str, moves: tuple[str, ...]) -> list[bool]:
        classes = {class_of(pack, move) for move in moves}
        return [each in classes for each in self._index]

    def _worth(self, label: Label | None, pack: str, game: Game) -> np.ndarray:
        worth = np.zeros(len(self._index), np.float32)
        if label:
            for moves, value in (
                (game.special, label.class_move_worth),
                (() if label.move else label.nearby, recipe.NEARBY_WORTH),
                (label.also, recipe.ALSO_WORTH if label.move else 1),
                ([label.move or ""], recipe.BORDERLINE_SILENCE_WORTH if label.borderline else 1),
            ):
                worth[[self._index[class_of(pack, move)] for move in moves]] = value
        return worth

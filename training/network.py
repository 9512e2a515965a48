"""The network, as it is fitted."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

ROW_TOKENS = 96

Window = tuple[list[int], list[int]]


class Network(nn.Module):
    """A pretrained encoder, pooled over the line's own tokens, with a score for each move and each cue."""

    def __init__(self, encoder: nn.Module, moves: int, cues: int) -> None:
        super().__init__()
        self.encoder = encoder
        width = encoder.config.hidden_size
        self.attend = nn.Linear(width, 1)
        self.moves = nn.Linear(width, moves)
        self.cues = nn.Linear(width, cues)
        nn.init.zeros_(self.attend.weight)

    def forward(self, ids: Tensor, context: Tensor) -> tuple[Tensor, Tensor]:
        """One window, as at the table."""
        tokens = self.encoder(input_ids=ids, token_type_ids=context).last_hidden_state[0]
        pooled = self._attended(tokens, context)
        return self.moves(pooled), self.cues(pooled)

    def pool(self, windows: Sequence[Window]) -> Tensor:
        """A vector for each window. They are laid end to end, since padding each would triple the work."""
        ids, context, positions, owners = torch.from_numpy(_packed(windows)).to(self.attend.weight.device)
        apart = -1e4 * (owners[:, None, :, None] != owners[:, None, None, :])
        tokens = self.encoder(
            input_ids=ids, token_type_ids=context, position_ids=positions, attention_mask=apart
        ).last_hidden_state
        others = owners.flatten() != torch.arange(len(windows), device=ids.device)[:, None]
        return self._attended(tokens.flatten(0, 1), others | context.flatten().bool())

    def _attended(self, tokens: Tensor, ignored: Tensor) -> Tensor:
        with torch.autocast(tokens.device.type, enabled=False):
            return (self.attend(tokens.float()).T - 1e4 * ignored).softmax(dim=1) @ tokens.float()


def _packed(windows: Sequence[Window]) -> np.ndarray:
    """Token ids, context marks, positions and the window that each token belongs to, in as few rows as will do."""
    width = max(len(ids) for ids, _ in windows)
    width = max(ROW_TOKENS, width + -width % 16)
    table, used = np.zeros((4, len(windows), width), np.int64), np.zeros(len(windows), int)
    table[3] = -1
    for at in sorted(range(len(windows)), key=lambda each: -len(windows[each][0])):
        ids, context = windows[at]
        row = np.argmax(used + len(ids) <= width)
        table[:, row, used[row] : used[row] + len(ids)] = ids, context, range(len(ids)), [at] * len(ids)
        used[row] += len(ids)
    return table[:, used > 0]

"""What each class move's examples are about, in the stock sentence encoder's terms."""

import numpy as np
from rows import Corpus, class_of

from companion.models.sentences import DIMENSIONS, SentenceEncoder

ORDINARY_EVERY = 40


def topics(corpus: Corpus) -> np.ndarray:
    """A row for each of the network's classes: the mean of ordinary talk, then each class move's direction from it."""
    encoder, table = SentenceEncoder(), np.zeros((len(corpus.moves), DIMENSIONS))
    table[0] = encoder.embed([row.text for row in corpus.rows if row.source == "real"][::ORDINARY_EVERY]).mean(axis=0)
    written = [row for row in corpus.rows if row.source == "written"]
    for pack, game in corpus.games.items():
        for move in game.special:
            if texts := [row.text for row in written if pack in row.labels and row.labels[pack].move == move]:
                direction = encoder.embed(texts).mean(axis=0) - table[0]
                table[corpus.moves.index(class_of(pack, move))] = direction / np.linalg.norm(direction)
    return table.astype(np.float16)

# /// script
# requires-python = ">=3.14,<3.15"
# dependencies = ["world-companion", "torch==2.16.0", "transformers==5.27.1", "onnx==1.24.0"]
# [tool.uv.sources]
# world-companion = { path = "..", editable = true }
# ///
"""Fit the move matcher. See README.md beside this file."""

import argparse
import logging
from collections.abc import Sequence
from pathlib import Path

import corpus
import numpy as np
import recipe
import torch
from exchange import export
from fit import fit
from topics import topics
from transformers import AutoModel

from companion.detection.network import MAX_TOKENS, WEIGHTS, Contents, shipped_network
from companion.detection.resemblance import fingerprint
from companion.models.sentences import open_tokenizer
from companion.packs.examples import load_examples
from companion.packs.loader import DEFAULT_PACK, load_pack, pack_names
from companion.packs.pack import Pack


def open_encoder(source: str | Path) -> torch.nn.Module:
    encoder = AutoModel.from_pretrained(
        source, add_pooling_layer=False, attention_probs_dropout_prob=0.0, attn_implementation="eager"
    )
    for part in (encoder.embeddings, *encoder.encoder.layer[: recipe.FROZEN_LAYERS]):
        part.requires_grad_(False)
    return encoder


def listen(episodes: Sequence[Path], seed: int, folder: Path) -> None:
    talk = corpus.real_talk(episodes, [load_pack(DEFAULT_PACK)])
    network = fit(open_encoder(recipe.ENCODER), open_tokenizer(MAX_TOKENS), talk, recipe.LISTENING, seed)
    network.encoder.save_pretrained(folder)


def fingerprints(packs: Sequence[Pack]) -> list[str]:
    examples = [(move, each) for pack in packs for move, each in load_examples(pack).items()]
    return sorted({fingerprint(move, text) for move, each in examples for text in each.examples})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder of labelled episodes (*.jsonl)")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where the first stage is kept")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--onward", action="store_true", help="go on from the shipped weights, in a third of the time")
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    episodes, held_out = corpus.split(args.talk)
    if not episodes:
        parser.error(f"{args.talk} holds no *.jsonl files")
    packs, tokenizer = [load_pack(name) for name in pack_names()], open_tokenizer(MAX_TOKENS)
    lines = corpus.everything(episodes, packs)
    contents = Contents(
        moves=lines.moves, cues=lines.cues, held_out=[file.stem for file in held_out], examples=fingerprints(packs)
    )
    if args.onward:
        if shipped_network().contents.but(examples=contents.examples) != contents:
            parser.error("the shipped weights have other moves or episodes, so fit without --onward")
        encoder = open_encoder(recipe.ENCODER)
        network = fit(encoder, tokenizer, lines, recipe.ONWARD, args.seed + 2, WEIGHTS / "matcher.onnx")
    else:
        first_stage = args.work / f"listening-{args.seed}"
        if not first_stage.is_dir():
            listen(episodes, args.seed, first_stage)
        network = fit(open_encoder(first_stage), tokenizer, lines, recipe.NAMING, args.seed + 1)
    args.out.mkdir(parents=True, exist_ok=True)
    export(network, args.out / "matcher.onnx")
    np.save(args.out / "topics.npy", topics(lines))
    (args.out / "matcher.json").write_text(contents.model_dump_json() + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

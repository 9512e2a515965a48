"""Finding a Whisper model's folder, and making it from OpenAI's own weights without torch."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from companion import paths
from companion.errors import CompanionError
from companion.models.hub import fetch

ORIGINALS = "openai/whisper-"
COPIED = ("tokenizer.json", "preprocessor_config.json")

Weights = dict[str, Any]


def model_folder(name: str) -> Path:
    """Where CTranslate2 can load a model from. The network is used only when the model is not on this machine."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    return _converted(name) if name.startswith(ORIGINALS) else _downloaded(name)


def _downloaded(name: str) -> Path:
    from faster_whisper.utils import _MODELS

    repo = _MODELS.get(name, name)
    if repo.count("/") != 1 or repo.startswith(("/", ".", "~")):
        raise CompanionError(
            f'The Whisper model "{name}" is neither a folder nor a model\'s name. '
            f"Under [hearing], set model to openai/whisper-small or one of {', '.join(_MODELS)}."
        )
    folder = fetch(repo, "config.json").parent
    # Models from large-v3 on keep their vocabulary as JSON. It is fetched last, so it marks a whole download.
    if not any(folder.glob("vocabulary.*")):
        fetch(repo, "tokenizer.json")
        fetch(repo, "model.bin")
        try:
            fetch(repo, "vocabulary.txt")
        except CompanionError:
            fetch(repo, "vocabulary.json")
    return folder


def _converted(repo: str) -> Path:
    folder = paths.cache() / "whisper" / repo.replace("/", "--")
    if folder.is_dir():
        return folder
    unfinished = folder.with_name(folder.name + ".unfinished")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(folder.name + ".lock")):
            if not folder.is_dir():
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.mkdir()
                _convert(repo, unfinished)
                unfinished.rename(folder)
    except OSError as error:
        raise CompanionError(f"Cannot write {repo} to {folder}: {error.strerror}. Check the disk space.") from error
    return folder


def _convert(repo: str, folder: Path) -> None:
    from ctranslate2.specs import WhisperSpec
    from safetensors import SafetensorError, safe_open
    from tokenizers import Tokenizer

    shape, decoding = (json.loads(fetch(repo, f"{name}.json").read_bytes()) for name in ("config", "generation_config"))
    for name in COPIED:
        shutil.copyfile(fetch(repo, name), folder / name)
    source = fetch(repo, "model.safetensors")
    print(f"Preparing {repo}, once...", file=sys.stderr)
    try:
        # Whisper was trained in half precision, so this halves the memory and loses nothing.
        with safe_open(source, "numpy", backend="pread") as file:
            names = file.keys()
            weights = {name.removeprefix("model."): file.get_tensor(name).astype(np.float16) for name in names}
    except SafetensorError as error:
        source.resolve().unlink()
        raise CompanionError(f"The download of {repo} was damaged and has been removed. Try again.") from error

    sides = ("encoder", "decoder")
    spec = WhisperSpec(*(shape[f"{side}_{size}"] for side in sides for size in ("layers", "attention_heads")))
    _fill(spec, weights)
    ids = Tokenizer.from_file(str(folder / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    spec.register_vocabulary(tokens + [f"<|{step * 0.02:.2f}|>" for step in range(shape["vocab_size"] - len(tokens))])
    spec.config.suppress_ids = decoding["suppress_tokens"]
    spec.config.suppress_ids_begin = decoding["begin_suppress_tokens"]
    spec.config.alignment_heads = decoding.get("alignment_heads", [])
    spec.config.lang_ids = sorted(decoding.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize("int8_float32")
    spec.save(str(folder))


def _fill(spec: Any, weights: Weights) -> None:
    def linear(target: Any, *names: str) -> None:
        """Several projections are fused into one. Keys have no bias, so theirs is zero."""
        parts = [weights.pop(f"{name}.weight") for name in names]
        biases = [
            weights.get(f"{name}.bias", np.zeros_like(part[:, 0])) for name, part in zip(names, parts, strict=True)
        ]
        target.weight, target.bias = np.concatenate(parts), np.concatenate(biases)

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(target: Any, name: str, *groups: str) -> None:
        norm(target.layer_norm, f"{name}_layer_norm")
        for projection, group in zip(target.linear, (*groups, "out"), strict=True):
            linear(projection, *(f"{name}.{part}_proj" for part in group.split()))

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")

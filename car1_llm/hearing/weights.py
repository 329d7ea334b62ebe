"""Whisper's weights: fetched as safetensors, converted once to CTranslate2 int8, with no PyTorch."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from car1_common.errors import Car1Error
from car1_common.models import local_file, model_files
from car1_llm.hearing.settings import HearingSettings

REPOSITORY = "openai/whisper-{size}"
SIZES = ("tiny", "base", "small", "medium")
SOURCE_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
CONVERTED_FILES = ("model.bin", "config.json", "tokenizer.json")
TIMESTAMP_STEP_S = 0.02

Tensors = Callable[[str], NDArray[np.float32]]


def hub_files(settings: HearingSettings) -> dict[str, tuple[str, ...]]:
    """The files that recognition downloads, by repository."""
    names = [] if settings.asr_server else model_names(settings)
    return {REPOSITORY.format(size=name): SOURCE_FILES for name in names if name in SIZES}


def model_names(settings: HearingSettings) -> list[str]:
    return [name.strip() for name in settings.asr_model.split(",")]


def whisper_folder(settings: HearingSettings, index: int = 0) -> Path:
    """One of the chosen models, as a folder that faster-whisper can load."""
    name = model_names(settings)[index]
    if name in SIZES:
        return _converted(model_files(settings, REPOSITORY.format(size=name), SOURCE_FILES), name)
    folder = Path(name).expanduser()
    if not _is_converted(folder):
        raise Car1Error(
            f"Unknown speech model '{name}'. "
            f"Give {', '.join(SIZES)}, or a folder that holds {', '.join(CONVERTED_FILES)}."
        )
    return folder


def is_at_hand(settings: HearingSettings, index: int) -> bool:
    """Whether `whisper_folder` will give it at once."""
    if (name := model_names(settings)[index]) not in SIZES:
        return _is_converted(Path(name).expanduser())
    weights = local_file(settings, REPOSITORY.format(size=name), "model.safetensors")
    return weights is not None and _int8_folder(weights.parent, name).is_dir()


def stamp_of(weights: Path) -> str:
    """A name for what is made from these weights, which changes when they do."""
    status = weights.stat()
    return hashlib.sha256(f"{weights.resolve()} {status.st_size} {status.st_mtime_ns}".encode()).hexdigest()[:12]


def _is_converted(folder: Path) -> bool:
    return all((folder / name).is_file() for name in CONVERTED_FILES)


def _int8_folder(source: Path, size: str) -> Path:
    return user_cache_path("car1") / f"whisper-{size}-int8-{stamp_of(source / 'model.safetensors')}"


def _converted(source: Path, size: str) -> Path:
    from filelock import FileLock
    from safetensors import SafetensorError

    folder = _int8_folder(source, size)
    if folder.is_dir():
        return folder
    partial = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                # The folder gets its name only when whole, so a conversion that was cut short is simply done again.
                partial.mkdir(exist_ok=True)
                convert(source, partial)
                os.sync()
                partial.rename(folder)
    except OSError as error:
        raise Car1Error(f"Cannot write the speech model to {folder}: {error}") from None
    except (SafetensorError, ValueError, KeyError) as error:
        raise Car1Error(f"The speech model in {source} is damaged ({error}). Delete it and fetch it again.") from None
    return folder


def convert(source: Path, target: Path) -> None:
    """Write the Transformers checkpoint in `source` to `target` as CTranslate2 int8."""
    from ctranslate2.specs import WhisperSpec
    from safetensors import safe_open

    shape, generation, tokenizer = (json.loads((source / name).read_bytes()) for name in SOURCE_FILES[:3])
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", "numpy") as file:
        _fill(spec, lambda name: file.get_tensor(f"model.{name}").astype(np.float32, copy=False))

    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    tokens += [f"<|{step * TIMESTAMP_STEP_S:.2f}|>" for step in range(shape["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _fill(spec: Any, tensor: Tensors) -> None:
    def linear(part: Any, *names: str) -> None:
        """Several names are fused into one matrix. Whisper's key projections have no bias."""
        weights = [tensor(f"{name}.weight") for name in names]
        part.weight = np.concatenate(weights)
        part.bias = np.concatenate(
            [
                np.zeros(len(weight), np.float32) if name.endswith("k_proj") else tensor(f"{name}.bias")
                for name, weight in zip(names, weights, strict=True)
            ]
        )

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    def attention(part: Any, name: str, *groups: str) -> None:
        norm(part.layer_norm, f"{name}_layer_norm")
        for fused, group in zip(part.linear, groups, strict=True):
            linear(fused, *(f"{name}.{projection}_proj" for projection in group.split()))

    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.position_encodings.encodings = tensor(f"{side}.embed_positions.weight")
        norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = tensor("decoder.embed_tokens.weight")

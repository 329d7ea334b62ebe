"""Converting Whisper's safetensors to CTranslate2 int8, with no PyTorch. It runs as a process of its own."""

import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from car1_llm.hearing.weights import SOURCE_FILES

TIMESTAMP_STEP_S = 0.02

Tensors = Callable[[str], NDArray[np.float32]]


def main(source: Path, target: Path) -> None:
    try:
        convert(source, target)
        os.sync()
    except OSError as error:
        sys.exit(f"Cannot write the speech model to {target.parent}: {error}")
    except (SafetensorError, ValueError, KeyError) as error:
        sys.exit(f"The speech model in {source} is damaged ({error}). Delete it and fetch it again.")


def convert(source: Path, target: Path) -> None:
    """Write the Transformers checkpoint in `source` to `target` as CTranslate2 int8."""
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


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

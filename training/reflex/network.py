"""The one small network that serves as both the screen and the judge, and how it is fitted."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import nn
from tqdm import trange

Batch = tuple[NDArray[np.floating], NDArray[np.floating]]


def network(channels: int, steps: int, width: int, dropout: float) -> nn.Sequential:
    """Channels by steps, to the log odds that a stop word has just ended."""
    layers: list[nn.Module] = [nn.BatchNorm1d(channels, affine=False), nn.Dropout1d(dropout)]
    kernel, stride = (1, 1) if channels > 4 * width else (5, 2)  # wide input is narrowed before it is convolved
    while steps > 7:
        layers += [nn.Conv1d(channels, width, kernel, stride, kernel // 2), nn.BatchNorm1d(width), nn.ReLU()]
        channels, steps, kernel, stride = width, -(-steps // stride), 5, 2
    head = [nn.Flatten(), nn.Dropout(dropout), nn.Linear(width * steps, width), nn.ReLU(), nn.Linear(width, 1)]
    return nn.Sequential(*layers, *head, nn.Flatten(0))


def load(model: nn.Sequential, path: Path) -> None:
    """Take an exported network's weights. Export folded the inner norms into them, so those go."""
    graph = onnx.load(path).graph
    tensors = {one.name: torch.from_numpy(onnx.numpy_helper.to_array(one).copy()) for one in graph.initializer}
    weighted = (node for node in graph.node if node.op_type in ("Conv", "Gemm"))
    for index, layer in enumerate(model):
        if isinstance(layer, nn.Conv1d | nn.Linear):
            layer.weight.data, layer.bias.data = (tensors[name] for name in next(weighted).input[1:])
        elif isinstance(layer, nn.BatchNorm1d) and index:
            model[index] = nn.Identity()
    model[0].running_mean, model[0].running_var = tensors["0.running_mean"], tensors["0.running_var"]
    model.eval()


def fit(model: nn.Module, draw_batch: Callable[[], Batch], batches: int, rate: float) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=batches, pct_start=0.1)
    model.train()
    progress, mean_loss = trange(batches, mininterval=10), 0.7
    for _ in progress:
        inputs, labels = (torch.from_numpy(array).float() for array in draw_batch())
        loss = nn.functional.binary_cross_entropy_with_logits(model(inputs), labels)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        mean_loss += 0.01 * (loss.item() - mean_loss)
        progress.set_postfix(loss=mean_loss, refresh=False)
    model.eval()


def export(model: nn.Module, shape: tuple[int, ...], path: Path) -> None:
    torch.onnx.export(
        model, (torch.zeros(1, *shape),), path, input_names=["windows"], output_names=["log_odds"],
        dynamic_axes={"windows": {0: "count"}, "log_odds": {0: "count"}}, dynamo=False,
    )  # fmt: skip

"""The policy and its critic."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from sim_bridge.proprioception import ACTION_SIZE, OBSERVATION_SIZE
from training.gait.arena import SECRET_SIZE

_WIDTH = 128
# Brings each part of the observation to about unit size.
_SCALES = torch.tensor(np.repeat([0.7, 5, 4, 0.2, 2.5, 2.5, 1.2, 1, 0.7], [3, 3, 12, 12, 2, 2, 1, 2, 12])).float()
# A left-right mirror swaps neighbouring legs, reverses each roll joint, and moves the clock on by half a cycle.
_MIRROR_LEGS = torch.kron(torch.eye(4)[[1, 0, 3, 2]], torch.diag(torch.tensor([-1.0, 1, 1])))
_MIRROR = torch.block_diag(
    torch.diag(torch.tensor([-1.0, 1, -1, 1, -1, 1])),
    _MIRROR_LEGS,
    _MIRROR_LEGS,
    torch.diag(torch.tensor([1.0, -1, 1, -1, -1, -1, -1])),
    _MIRROR_LEGS,
)


def _layers(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, _WIDTH), nn.Softsign(), nn.Linear(_WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, outputs)
    )


class PolicyNetwork(nn.Module):
    """Symmetric by construction, so that it cannot veer to one side and each lesson serves both."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = _layers(OBSERVATION_SIZE, ACTION_SIZE)
        self._both_views = torch.hstack([torch.eye(OBSERVATION_SIZE), _MIRROR]) * _SCALES[:, None]
        self._mean_action = torch.vstack([torch.eye(ACTION_SIZE), _MIRROR_LEGS]) / 2

    def forward(self, observation: Tensor) -> Tensor:
        views = (observation @ self._both_views).reshape(-1, OBSERVATION_SIZE)
        return self.layers(views).reshape(-1, 2 * ACTION_SIZE) @ self._mean_action

    def export(self, path: Path) -> None:
        example = (torch.zeros(1, OBSERVATION_SIZE),)
        torch.onnx.export(self, example, path, input_names=["observation"], output_names=["action"], dynamo=False)


class Critic(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = _layers(OBSERVATION_SIZE + SECRET_SIZE, 1)

    def forward(self, observation: Tensor, secrets: Tensor) -> Tensor:
        return self.layers(torch.cat([observation * _SCALES, secrets], dim=-1))[..., 0]

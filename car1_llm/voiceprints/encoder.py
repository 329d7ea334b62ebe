"""Speech to a voiceprint: a unit vector, close to others of the same voice."""

import math

import numpy as np
from numpy.typing import NDArray

from car1_llm.mel import FRAME_SAMPLES, HOP_SAMPLES, RATE_HZ, mel_power, tamed
from car1_llm.voiceprints.weights import BANDS, WIDTH, Tensor, Weights

FRAMES_PER_S = RATE_HZ // HOP_SAMPLES
LONGEST_S = 20  # more adds nothing but delay
PIECE_FRAMES = 160  # the length that the encoder was trained on
TRAINED_LEVEL = 10 ** (-26 / 20)
VOICED = 10 ** (-25 / 10)  # of the loudest frame's power
KEPT_AROUND_FRAMES = 4
DEAD_LEVEL = 1e-5


def voiced_frames(samples: NDArray[np.float32]) -> Tensor:
    """The mel frames of `samples` without their pauses, at the level that the encoder expects."""
    samples = tamed(samples[: LONGEST_S * RATE_HZ])
    if len(samples) < PIECE_FRAMES // 8 * HOP_SAMPLES + FRAME_SAMPLES or samples.std() < DEAD_LEVEL:
        return np.zeros((0, BANDS), np.float32)
    frames = mel_power(samples, BANDS)
    power = (np.lib.stride_tricks.sliding_window_view(samples, FRAME_SAMPLES)[::HOP_SAMPLES] ** 2).mean(axis=1)
    kept = np.convolve(power > VOICED * power.max(), np.ones(2 * KEPT_AROUND_FRAMES + 1), "same") > 0
    return frames[kept] * np.float32(TRAINED_LEVEL**2 / power[kept].mean())


def voiceprint(frames: Tensor, weights: Weights) -> Tensor:
    """The mean over overlapping pieces. Speech shorter than a piece is repeated to fill it."""
    frames = np.resize(frames, (max(len(frames), PIECE_FRAMES), BANDS))
    spare = len(frames) - PIECE_FRAMES
    starts = np.linspace(0, spare, 1 + math.ceil(2 * spare / PIECE_FRAMES), dtype=int)
    steps = frames[np.arange(PIECE_FRAMES)[:, np.newaxis] + starts]
    for layer in weights.layers:
        steps = _lstm(steps, *layer)
    return _unit(_unit(np.maximum(steps[-1] @ weights.projection + weights.projection_bias, 0)).mean(axis=0))


def _lstm(steps: Tensor, input_weights: Tensor, hidden_weights: Tensor, bias: Tensor) -> Tensor:
    """Steps by pieces by features, in and out."""
    driven = np.tensordot(steps, input_weights, 1) + bias
    hidden = cell = np.zeros((steps.shape[1], WIDTH), np.float32)
    outputs = []
    for drive in driven:
        gates = (drive + hidden @ hidden_weights).reshape(-1, 4, WIDTH).swapaxes(0, 1)
        admit, keep, _, emit = (1 + np.tanh(gates / 2)) / 2  # the logistic function, with no overflow
        cell = keep * cell + admit * np.tanh(gates[2])
        hidden = emit * np.tanh(cell)
        outputs.append(hidden)
    return np.stack(outputs)


def _unit(vectors: Tensor) -> Tensor:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)

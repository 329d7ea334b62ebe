"""Mel spectrograms of 16 kHz sound, in frames of 25 ms every 10 ms."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 16_000
FRAME_SAMPLES = 400
HOP_SAMPLES = 160
TAPER = np.hanning(FRAME_SAMPLES + 1)[:-1].astype(np.float32)

Samples = NDArray[np.float32]  # mono, at RATE_HZ


@cache
def _filters(bands: int) -> NDArray[np.float32]:
    from faster_whisper.feature_extractor import FeatureExtractor

    return FeatureExtractor.get_mel_filters(RATE_HZ, FRAME_SAMPLES, bands).T.astype(np.float32)


def mel_power(samples: NDArray[np.float32], bands: int) -> NDArray[np.float32]:
    """Frames by bands, of every whole frame in `samples`."""
    frames = np.lib.stride_tricks.sliding_window_view(samples, FRAME_SAMPLES)[::HOP_SAMPLES]
    return np.abs(np.fft.rfft(frames * TAPER)).astype(np.float32) ** 2 @ _filters(bands)


def tamed(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """Finite and within full scale. One wild sample would otherwise spoil all that is computed from it."""
    return np.clip(np.nan_to_num(samples), -1, 1).astype(np.float32)

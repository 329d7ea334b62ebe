"""A made-up room between the robot's loudspeaker and its microphone."""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray
from scipy.signal import fftconvolve

from car1_llm.mel import RATE_HZ

HISS = 0.001


@dataclass(frozen=True)
class Room:
    delay_s: float  # of the sound cards, both ways
    reverberation_s: float  # to fall by 60 dB
    direct_db: float  # the direct sound over the reverberation
    gain: float
    drift: float = 0.0  # of the microphone's clock, on a sound card of its own

    def echo(self, played: NDArray[np.int16], rate_hz: int, rng: np.random.Generator) -> NDArray[np.float32]:
        """What the microphone gets of `played`, through a loudspeaker that distorts a little."""
        length = int(self.reverberation_s * RATE_HZ)
        response = np.random.default_rng(length).normal(size=length) * np.logspace(0, -3, length)
        response *= 10 ** (-self.direct_db / 20) / np.linalg.norm(response)
        response[0] = 1
        response = np.pad(response * self.gain / np.linalg.norm(response), (int(self.delay_s * RATE_HZ), 0))
        sound = np.tanh(soxr.resample(played / 32768, rate_hz, RATE_HZ * (1 + self.drift)))
        return (fftconvolve(sound, response)[: len(sound)] + rng.normal(0, HISS, len(sound))).astype(np.float32)


ROOMS = (
    Room(delay_s=0.04, reverberation_s=0.2, direct_db=12, gain=0.2),
    Room(delay_s=0.10, reverberation_s=0.35, direct_db=8, gain=0.4),
    Room(delay_s=0.16, reverberation_s=0.5, direct_db=5, gain=0.3),
    Room(delay_s=0.25, reverberation_s=0.6, direct_db=3, gain=0.7),
)
DRIFTING = Room(delay_s=0.10, reverberation_s=0.35, direct_db=8, gain=0.4, drift=1e-4)

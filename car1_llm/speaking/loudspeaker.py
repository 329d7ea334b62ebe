"""Playing through a sound card."""

import threading
import time

import numpy as np
import soxr
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_llm.sound_devices import device_of, look_for_new_devices
from car1_llm.speaking.playlist import RATE_HZ, SILENCE
from car1_llm.speaking.sample_clock import SampleClock

BLOCK_S = 0.02
LATENCY_S = 0.06  # what is still heard after a cut


class Loudspeaker:
    """It plays silence between phrases, so that the echo's delay stays the same from one to the next."""

    def __init__(self, name: str, look_again: bool = False) -> None:
        try:
            import sounddevice
        except OSError:
            raise Car1Error("No loudspeaker: PortAudio is missing (sudo apt install libportaudio2).") from None

        if look_again:
            look_for_new_devices(sounddevice)
        self._lock, self._rest = threading.Lock(), SILENCE
        device = device_of(name)
        try:
            self._rate_hz = int(sounddevice.query_devices(device, "output")["default_samplerate"])
            self._clock = SampleClock(self._rate_hz)
            self._clock.advance(0, time.time())
            self._stream = sounddevice.OutputStream(
                self._rate_hz, int(BLOCK_S * self._rate_hz), device, 1, "int16", LATENCY_S, callback=self._fill
            )
            self._stream.start()
        except (sounddevice.PortAudioError, ValueError) as error:
            raise Car1Error(f"Cannot open the loudspeaker '{name}': {error}") from None

    @property
    def working(self) -> bool:
        return bool(self._stream.active)

    def play(self, samples: NDArray[np.int16]) -> float:
        """Play these in place of what is playing. Returns the wall time at which the first goes to the sound card."""
        samples = soxr.resample(samples, RATE_HZ, self._rate_hz)
        with self._lock:
            self._rest = samples
            return self._clock.next_s

    def close(self) -> None:
        self._stream.close()

    def _fill(self, block: NDArray[np.int16], count: int, *_: object) -> None:
        with self._lock:
            self._clock.advance(count, time.time())
            due, self._rest = self._rest[:count], self._rest[count:]
        block[: len(due), 0] = due
        block[len(due) :] = 0

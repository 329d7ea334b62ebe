"""Learns the way from the loudspeaker to the microphone, and subtracts the echo without touching anyone's voice.

A frequency-domain Kalman filter in partitions. Speex's filter, the one that a wheel offers, removes 8 dB less while
a person talks too, and AEC3 does not give out what its own has left.
"""

import numpy as np
from numpy.fft import irfft, rfft, rfftfreq
from numpy.typing import NDArray

from car1_llm.mel import RATE_HZ, Samples

FRAME_SAMPLES = RATE_HZ // 50
PARTITIONS = 45  # 0.9 s, for the sound cards' delay and the room's reverberation
FIRST_VARIANCE = 0.02
DRIFT = 0.005  # the share of a partition's power that is in doubt again after each frame of speech
AUDIBLE_POWER = 1e-4
MAX_SLIP = 100  # samples
SLIP_STEPS = 8  # for each sample
SLIP_MEMORY = 0.85
MIN_FIT, SLIP_LEAD = 0.1, 1.35  # of the whitened correlation's peak: of 1, and over any other


class EchoPath:
    def __init__(self) -> None:
        shape = (PARTITIONS, FRAME_SAMPLES + 1)
        self._previous = np.zeros(FRAME_SAMPLES, np.float32)
        self._played = np.zeros(shape, complex)  # newest first
        self._response = np.zeros(shape, complex)
        self._variance = np.full(shape, FIRST_VARIANCE, np.float32)
        self._left_power = np.zeros(shape[1], np.float32)
        self._spectra = np.zeros((3, shape[1]), complex)  # lately: heard by estimated, and the power of each

    def subtract(self, heard: Samples, played: Samples) -> tuple[Samples, float]:
        """What is left of one frame, and the energy that its echo might have had, whatever its phase."""
        self._played = np.vstack([rfft(np.concatenate([self._previous, played])), self._played[:-1]])
        self._previous, power = played, np.abs(self._played) ** 2
        estimate = self._estimate()
        if self._follow_slip(heard, estimate):
            estimate = self._estimate()
        left = heard - estimate
        echo_energy = ((np.abs(self._response) ** 2 + self._variance) * power).sum() / (2 * FRAME_SAMPLES)

        error = rfft(np.concatenate([np.zeros_like(left), left]))
        self._left_power = (self._left_power + np.abs(error) ** 2) / 2
        step = self._variance / ((self._variance * power).sum(axis=0) / 2 + 2 * self._left_power + 1e-9)
        taps = irfft(self._response + step * self._played.conj() * error)[:, :FRAME_SAMPLES]
        self._response = rfft(taps, 2 * FRAME_SAMPLES)
        self._variance *= 1 - step * power / 4
        if power.mean() > AUDIBLE_POWER:
            self._variance += DRIFT * (taps**2).sum(axis=1, keepdims=True)
        return left.astype(np.float32), float(echo_energy)

    def _estimate(self) -> NDArray[np.floating]:
        return irfft((self._response * self._played).sum(axis=0))[FRAME_SAMPLES:]

    def _follow_slip(self, heard: Samples, estimate: NDArray[np.floating]) -> bool:
        """Two sound cards' clocks drift apart. That moves the whole response, which need not be learnt again."""
        spectra = rfft([heard, estimate], 2 * FRAME_SAMPLES)
        self._spectra = SLIP_MEMORY * self._spectra + spectra[[0, 0, 1]] * spectra[[1, 0, 1]].conj()
        cross, heard_power, estimated_power = self._spectra
        # Whitened, or a voice's pitch would give a peak at every period.
        weights = 1 / (np.sqrt((heard_power * estimated_power).real) + 0.01 * np.abs(heard_power).mean() + 1e-12)
        fits = irfft(cross * weights, 2 * FRAME_SAMPLES * SLIP_STEPS) * SLIP_STEPS
        lags = np.arange(-MAX_SLIP * SLIP_STEPS, MAX_SLIP * SLIP_STEPS)
        lag = lags[fits[lags].argmax()]
        rivals = fits[lags[np.abs(lags - lag) > 4 * SLIP_STEPS]]
        if not lag or fits[lag] < max(MIN_FIT, SLIP_LEAD * rivals.max()):
            return False
        taps = irfft(self._response)[:, :FRAME_SAMPLES]
        moved = rfft(taps.ravel()) * _delay(taps.size, lag / SLIP_STEPS)
        self._response = rfft(irfft(moved).reshape(taps.shape), 2 * FRAME_SAMPLES)
        self._spectra[0] /= _delay(2 * FRAME_SAMPLES, lag / SLIP_STEPS)
        return True


def _delay(length: int, samples: float) -> NDArray[np.complex128]:
    return np.exp(-2j * np.pi * rfftfreq(length) * samples)

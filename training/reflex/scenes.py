"""Puts speech into synthetic rooms, behind poor microphones and among noises, and labels each frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.fft
import scipy.ndimage
import scipy.signal
import soxr
from numpy.typing import NDArray

from car1_llm.mel import FRAME_SAMPLES, HOP_SAMPLES, RATE_HZ
from car1_llm.reflex.features import BANDS, SILENCE, log_mel
from car1_llm.speaking.echo_path import FRAME_SAMPLES as ECHO_FRAME
from car1_llm.speaking.echo_path import EchoPath
from training.reflex.speakers import SpokenScript

LEAD_S = 1.05  # so that a whole window ends at the first sound
TAIL_S = 0.4
FIRE_S = (0.0, 0.25)  # after the stop word's end
EITHER = -1  # the label of a frame at which firing is neither asked for nor wrong
ECHO_ROOMS, ECHO_REPLIES, ECHO_SAMPLES = 200, 4, 4 * RATE_HZ

Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Example:
    frames: NDArray[np.float16]
    labels: NDArray[np.int8]  # of the window that ends with each frame: 1, 0 or EITHER

    def hurried(self, pace: float) -> "Example":
        """At the same pitch."""
        lead = round(LEAD_S * RATE_HZ / HOP_SAMPLES)
        kept = np.concatenate([np.arange(lead), np.arange(lead, len(self.frames) - 1, pace).astype(int)])
        return Example(self.frames[kept], self.labels[kept])


def trimmed(samples: Samples) -> tuple[Samples, float]:
    """Without the silence around it, and the time at which that began."""
    first, last = np.flatnonzero(np.abs(samples) > 0.004 * np.abs(samples).max())[[0, -1]]
    return samples[first : last + 1], first / RATE_HZ


def loudness(samples: Samples) -> float:
    return float(np.sqrt(np.mean(samples**2))) + 1e-9


class ExampleMaker:
    def __init__(self, chatter: Sequence[SpokenScript], rng: np.random.Generator) -> None:
        """`chatter` is speech with no stop word in it."""
        self._rng = rng
        self._chatter = [trimmed(utterance.samples)[0] for utterance in chatter]
        self._white = rng.standard_normal(60 * RATE_HZ, np.float32)
        self._echoes = [left for _ in range(ECHO_ROOMS) for left in self._echo_left()]

    def around(self, said: Samples, stop_s: tuple[float, float] | None, recorded: bool = False) -> Example:
        """Speech that was `recorded` has a room of its own, and is often left in it."""
        rng = self._rng
        speech, cut_s = trimmed(said)
        # Resampling moves pitch and formants together, as a longer or shorter throat does.
        stretch = float(np.clip(rng.lognormal(0, 0.09), 0.8, 1.25))
        speech = soxr.resample(speech, RATE_HZ, RATE_HZ * stretch, "LQ")
        speech = speech * self._swell(len(speech), depth_db=4, every_s=0.12)
        lead = int(LEAD_S * RATE_HZ)
        samples = np.pad(speech / loudness(speech), (lead, int(TAIL_S * RATE_HZ)))
        if rng.random() < 0.2:
            earlier = self._other_speech()[-int(rng.uniform(0.3, 0.8) * RATE_HZ) :]
            end = lead - int(rng.uniform(0.08, 0.25) * RATE_HZ)
            samples[end - len(earlier) : end] += earlier * rng.uniform(0.3, 1.2)
        altered = not recorded or rng.random() < 0.5
        if altered and rng.random() < 0.5:
            samples = self._reverberate(samples)
        for _ in range(altered * rng.choice(3, p=[0.1, 0.65, 0.25])):
            samples += self._noise(len(samples)) * 10 ** (-rng.choice([rng.uniform(3, 20), rng.uniform(15, 45)]) / 20)
        if altered and rng.random() < 0.3:
            samples += self._some_echo(len(samples)) * 10 ** (-rng.uniform(-2, 15) / 20)
        if stop_s and rng.random() < 0.15:  # said over a television
            samples += np.resize(self._other_speech(), len(samples)) * 10 ** (-rng.uniform(4, 15) / 20)
        frames = self._microphone(samples)

        ends_s = (np.arange(len(frames)) * HOP_SAMPLES + FRAME_SAMPLES) / RATE_HZ
        labels = np.where(ends_s < LEAD_S, EITHER, 0).astype(np.int8)
        if stop_s:
            start_s, end_s = (LEAD_S + (time_s - cut_s) * stretch for time_s in stop_s)
            labels[ends_s > start_s + 0.35 * (end_s - start_s)] = EITHER
            labels[(ends_s >= end_s + FIRE_S[0]) & (ends_s <= end_s + FIRE_S[1])] = 1
        return Example(frames, labels)

    def jumbled(self) -> Example:
        """Scraps of several voices' words, joined: far more sequences of sounds than were synthesised."""
        scraps = []
        for _ in range(self._rng.integers(1, 7)):
            speech, length = self._other_speech(), int(self._rng.uniform(0.18, 0.45) * RATE_HZ)
            scrap = speech[self._rng.integers(max(1, len(speech) - length)) :][:length]
            scraps.append(scrap * scipy.signal.windows.tukey(len(scrap), 0.2).astype(np.float32))
        return self.around(np.concatenate(scraps), None)

    def without_words(self) -> Example:
        """Noise, or the rest of the robot's own voice."""
        length = 3 * RATE_HZ
        samples = self._some_echo(length) * 15 if self._rng.random() < 0.7 else self._noise(length)
        samples = samples + self._noise(length) * self._rng.lognormal(0, 1.4)
        frames = self._microphone(samples)
        return Example(
            frames, np.where(np.arange(len(frames)) * HOP_SAMPLES < LEAD_S * RATE_HZ, EITHER, 0).astype("i1")
        )

    def _other_speech(self) -> Samples:
        speech = self._chatter[self._rng.integers(len(self._chatter))]
        return speech / loudness(speech)

    def _hiss(self, length: int) -> Samples:
        first = self._rng.integers(len(self._white) - length)
        return self._white[first : first + length]

    def _swell(self, length: int, depth_db: float, every_s: float) -> Samples:
        knots = 10 ** (self._rng.normal(0, depth_db, 2 + int(length / RATE_HZ / every_s)) / 20)
        return np.interp(np.linspace(0, len(knots) - 1, length), np.arange(len(knots)), knots).astype(np.float32)

    def _reverberate(self, samples: Samples) -> Samples:
        length = int(self._rng.uniform(0.1, 0.7) * RATE_HZ)
        response = self._hiss(length) * np.logspace(0, -3, length, dtype=np.float32)
        response *= 10 ** (-self._rng.uniform(-3, 15) / 20) / np.linalg.norm(response)
        response[0] = 1
        return scipy.signal.fftconvolve(samples, response)[: len(samples)] / np.linalg.norm(response)

    def _echo_left(self) -> list[Samples]:
        """What the echo filter leaves of a few replies, as it learns one room."""
        rng, path, left = self._rng, EchoPath(), []
        delay, gain = int(rng.uniform(0.02, 0.3) * RATE_HZ), rng.lognormal(-1, 0.7)
        room = gain * self._reverberate(np.eye(1, RATE_HZ, dtype=np.float32)[0])
        jitter = rng.choice([1, 100])
        for _ in range(ECHO_REPLIES):
            played = 0.15 * np.resize(np.concatenate([self._other_speech() for _ in range(4)]), ECHO_SAMPLES)
            heard = scipy.signal.fftconvolve(np.pad(np.tanh(played), (delay + rng.integers(jitter), 0)), room)
            frames = np.reshape([heard[:ECHO_SAMPLES], played], (2, -1, ECHO_FRAME)).astype(np.float32)
            left.append(np.concatenate([path.subtract(*pair)[0] for pair in zip(*frames, strict=True)]))
        return left

    def _some_echo(self, length: int) -> Samples:
        """It may begin or end anywhere, since the robot pauses when it is talked over."""
        rng = self._rng
        echo = self._echoes[rng.integers(len(self._echoes))]
        echo = np.resize(np.roll(echo, rng.integers(len(echo))), length) / loudness(echo)
        return echo * np.clip(self._swell(length, depth_db=10, every_s=0.8), 0, 1.2)

    def _noise(self, length: int) -> Samples:
        rng, kind = (
            self._rng,
            self._rng.choice(["steady", "gusts", "knocks", "hum", "voices"], p=[0.4, 0.15, 0.25, 0.08, 0.12]),
        )
        times_s = np.arange(length, dtype=np.float32) / RATE_HZ
        noise = self._hiss(length).copy()
        if kind == "voices":
            voices = [np.resize(self._other_speech(), length) for _ in range(rng.integers(1, 5))]
            noise = np.sum([np.roll(voice, rng.integers(length)) for voice in voices], axis=0)
            return 0.6 * noise / loudness(noise)
        if kind == "gusts":
            noise *= self._swell(length, depth_db=8, every_s=rng.uniform(0.03, 0.4))
        elif kind == "hum":
            noise = 0.1 * noise + scipy.signal.sawtooth(2 * np.pi * rng.uniform(50, 500) * times_s).astype(np.float32)
        elif kind == "knocks":
            noise *= rng.uniform(0.01, 0.2)
            for first in rng.integers(length - 4000, size=rng.integers(2, 14)):
                ring = np.sin(2 * np.pi * rng.uniform(200, 7000, (3, 1)) * times_s[:4000]).sum(0) * rng.random()
                fade = np.exp(-times_s[:4000] / rng.uniform(0.004, 0.06))
                noise[first : first + 4000] += (self._hiss(4000) * rng.random() + ring) * fade * rng.lognormal(0, 0.7)
        size = scipy.fft.next_fast_len(length, real=True)
        octaves = np.log2(np.fft.rfftfreq(size, 1 / RATE_HZ) + 60)
        colour_db = np.interp(octaves, np.arange(6, 14), rng.normal(0, 5, 8) + rng.uniform(-6, 3) * np.arange(8))
        noise = scipy.fft.irfft(scipy.fft.rfft(noise, size) * (10 ** (colour_db / 20)).astype(np.float32), size)
        noise = noise[:length]
        return noise / loudness(noise)

    def _microphone(self, samples: Samples) -> NDArray[np.float16]:
        rng = self._rng
        samples = samples / np.abs(samples).max()
        if rng.random() < 0.12:
            samples = np.clip(samples * rng.uniform(1.5, 5), -1, 1)
        if rng.random() < 0.3:  # the stream has only just begun
            samples[: int(rng.uniform(0.4, LEAD_S) * RATE_HZ)] = 0
        if rng.random() < 0.1:  # or it ends, or a noise gate closes
            samples[-int(rng.uniform(0.1, TAIL_S) * RATE_HZ) :] = 0
        frames = log_mel((samples * 10 ** rng.uniform(-2, 0)).astype(np.float32))

        bands = np.arange(BANDS)
        response = (
            np.interp(bands, np.linspace(0, BANDS, 8), rng.normal(0, 0.45, 8)) + rng.normal(0, 0.5) * bands / BANDS
        )
        if rng.random() < 0.3:
            response -= np.clip((bands - rng.uniform(56, 78)) * rng.uniform(0.1, 0.6), 0, 5)
        if rng.random() < 0.3:
            response -= np.clip((rng.uniform(2, 10) - bands) * 0.3, 0, 3)
        frames += response
        if rng.random() < 0.25:  # the holes that an echo or noise suppressor leaves
            patches = np.maximum(rng.normal(0, rng.uniform(0.3, 1.2), (len(frames) // 5 + 1, BANDS // 10)), 0)
            frames -= scipy.ndimage.uniform_filter(np.kron(patches, np.ones((5, 10))), (3, 7))[: len(frames)]
        return np.maximum(frames, SILENCE).astype(np.float16)

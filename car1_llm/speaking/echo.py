"""Keeps the robot from hearing itself: WebRTC's AEC3, with what tts_node plays as its reference."""

import threading
from collections import deque
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np
import pywebrtc_audio
import soxr
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_llm.mel import RATE_HZ, tamed
from car1_llm.speaking.phrases import letters_of
from car1_llm.speaking.sample_clock import SampleClock

FRAME_SAMPLES = RATE_HZ // 100  # AEC3 works on 10 ms
RATES_HZ = range(8_000, 192_001)
ECHO_S = 0.5  # how long after it was played the robot's voice can still be in the microphone
REMEMBERED_PHRASES = 16
WORD_FRAMES = 60
# Of the microphone's energy. A word of the robot's leaves -20 dB at most, and a person's word over it -15 dB or more.
RESIDUE_SHARE = 10 ** (-17 / 10)
OWN_WORDS_S = 10.0
OWN_WORDS_SHARE = 0.6


@dataclass
class _Played:
    first: int  # in samples of wall time
    samples: NDArray[np.float32]
    text: str

    def sounded_within(self, start_s: float, end_s: float) -> bool:
        return self.first <= end_s * RATE_HZ and self.first + len(self.samples) >= start_s * RATE_HZ


class EchoCanceller:
    """For one microphone, at 16 kHz. Times are on the wall clock. `played` may be called from any thread."""

    def __init__(self) -> None:
        self.speaking = False  # whether the robot's voice may have been in the latest block
        self._aec = pywebrtc_audio.EchoCanceller(RATE_HZ)
        self._clock = SampleClock(RATE_HZ)
        self._lock = threading.Lock()
        self._played: deque[_Played] = deque(maxlen=REMEMBERED_PHRASES)
        self._unread = np.zeros((2, 0), np.float32)  # microphone and reference, short of a frame
        self._cleaned = np.zeros(FRAME_SAMPLES, np.float32)
        self._energies = np.zeros((2, WORD_FRAMES))  # of the latest frames, before and after cleaning

    @property
    def only_echo(self) -> bool:
        """Whether the latest word is the faint rest of the robot's own, which the reflex could still make out."""
        before, after = self._energies.sum(axis=1)
        return self.speaking and bool(after < RESIDUE_SHARE * before)

    def played(self, samples: NDArray[np.int16], rate_hz: int, start_s: float, text: str) -> None:
        """The robot plays this from `start_s`, in place of whatever it was playing."""
        if len(samples) and rate_hz not in RATES_HZ:
            raise Car1Error(f"The robot's voice came at {rate_hz} Hz, which is no rate of sound.")
        first = round(start_s * RATE_HZ)
        reference = soxr.resample(np.asarray(samples, np.float32) / 32768, rate_hz, RATE_HZ) if len(samples) else None
        with self._lock:
            for earlier in self._played:
                earlier.samples = earlier.samples[: max(0, first - earlier.first)]
            if reference is not None:
                self._played.append(_Played(first, reference, text))

    def clean(self, samples: NDArray[np.float32], now_s: float) -> NDArray[np.float32]:
        """As many samples, without the echo. `now_s` is when the last of them was captured.

        Until the robot first speaks they are returned as they are; from then on they are some 20 ms late.
        """
        start_s = self._clock.advance(len(samples), now_s - len(samples) / RATE_HZ)
        with self._lock:
            if not self._played:
                return samples
            self.speaking = any(past.sounded_within(start_s - ECHO_S, self._clock.next_s) for past in self._played)
            reference = self._reference(round(start_s * RATE_HZ), len(samples))
        unread = np.hstack([self._unread, [tamed(samples), reference]])
        whole, self._unread = np.hsplit(unread, [unread.shape[1] // FRAME_SAMPLES * FRAME_SAMPLES])
        if whole.size:
            left = self._aec.process(whole[0], whole[1])
            self._cleaned = np.concatenate([self._cleaned, left])
            energies = np.square([whole[0], left]).reshape(2, -1, FRAME_SAMPLES).sum(axis=2)
            self._energies = np.hstack([self._energies, energies])[:, -WORD_FRAMES:]
        cleaned, self._cleaned = np.split(self._cleaned, [len(samples)])
        return cleaned

    def said_itself(self, text: str, end_s: float) -> bool:
        """Whether speech that ended at `end_s` is the robot's own, let through before the room was learnt.

        Someone who repeats the robot's words, as when answering its question, ends later than its echo does.
        """
        with self._lock:
            if not any(past.sounded_within(end_s - ECHO_S, end_s) for past in self._played):
                return False
            own = "".join(past.text for past in self._played if past.sounded_within(end_s - OWN_WORDS_S, end_s))
        heard = letters_of(text)
        matches = SequenceMatcher(None, heard, letters_of(own), autojunk=False).get_matching_blocks()
        # Any two sentences share lone letters, so only a run that is worth a syllable counts.
        shared = sum(size for first, _, size in matches if len(heard[first : first + size].encode()) >= 3)
        return shared > OWN_WORDS_SHARE * len(heard)

    def _reference(self, first: int, count: int) -> NDArray[np.float32]:
        reference = np.zeros(count, np.float32)
        for past in self._played:
            offset = past.first - first
            start, end = max(offset, 0), min(offset + len(past.samples), count)
            if start < end:
                reference[start:end] = past.samples[start - offset : end - offset]
        return reference

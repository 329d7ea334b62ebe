"""Keeps the robot from hearing itself, with what tts_node plays as the reference.

WebRTC's AEC3 leaves no echo, but mutes a person along with it. So a linear filter runs beside it, and is what gets
recognised. AEC3 only helps to tell when someone speaks.
"""

import threading
from collections import deque
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
import pywebrtc_audio
import soxr
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_llm.mel import RATE_HZ, Samples, tamed
from car1_llm.speaking.double_talk import DoubleTalk
from car1_llm.speaking.echo_path import FRAME_SAMPLES, EchoPath
from car1_llm.speaking.phrases import letters_of
from car1_llm.speaking.sample_clock import SampleClock

RATES_HZ = range(8_000, 192_001)
ECHO_S = 0.5  # how long after it was played a word of the robot's can still be made out
TAIL_S = 1.0  # and until it has died away
REMEMBERED_PHRASES = 16
OWN_WORDS_S = 10.0
OWN_WORDS_SHARE = 0.6


@dataclass
class _Played:
    first: int  # in samples of wall time
    samples: Samples
    text: str

    def sounded_within(self, start_s: float, end_s: float) -> bool:
        return self.first <= end_s * RATE_HZ and self.first + len(self.samples) >= start_s * RATE_HZ


class Cleaned(NamedTuple):
    gated: Samples  # with no trace of the robot, but a person's first sound, such as a 别, may be missing
    whole: Samples  # with all of a person, and a faint rest of the robot


def check_rate(samples: NDArray[np.int16], rate_hz: int) -> None:
    if len(samples) and rate_hz not in RATES_HZ:
        raise Car1Error(f"The robot's voice came at {rate_hz} Hz, which is no rate of sound.")


class EchoCanceller:
    """For one microphone, at 16 kHz. Times are on the wall clock. `played` may be called from any thread."""

    def __init__(self) -> None:
        self.speaking = False  # whether the robot's voice may have been in the latest block
        self._ringing = False  # or any of its reverberation
        self._aec, self._path, self._talk = pywebrtc_audio.EchoCanceller(RATE_HZ), EchoPath(), DoubleTalk()
        self._clock = SampleClock(RATE_HZ)
        self._lock = threading.Lock()
        self._played: deque[_Played] = deque(maxlen=REMEMBERED_PHRASES)
        self._unread = np.zeros((2, 0), np.float32)  # microphone and reference, short of a frame

    @property
    def hears_person(self) -> bool:
        """Whether the latest word is surely not the robot's own."""
        return not self._ringing or self._talk.is_person

    @property
    def only_echo(self) -> bool:
        """Whether the latest word surely is the faint rest of the robot's own."""
        return self._ringing and self._talk.is_echo

    @property
    def explains_word(self) -> bool:
        """Whether most of the latest word was the robot's own."""
        return self._ringing and self._talk.is_mostly_removed

    def own_voice(self, duration_s: float) -> Samples:
        """What the robot played up to the end of the latest block."""
        count = round(duration_s * RATE_HZ)
        with self._lock:
            return self._reference(round(self._clock.next_s * RATE_HZ) - count, count)

    def played(self, samples: NDArray[np.int16], rate_hz: int, start_s: float, text: str) -> None:
        """The robot plays this from `start_s`, in place of whatever it was playing."""
        check_rate(samples, rate_hz)
        first = round(start_s * RATE_HZ)
        reference = soxr.resample(np.asarray(samples, np.float32) / 32768, rate_hz, RATE_HZ) if len(samples) else None
        with self._lock:
            for earlier in self._played:
                earlier.samples = earlier.samples[: max(0, first - earlier.first)]
            if reference is not None:
                self._played.append(_Played(first, reference, text))

    def clean(self, samples: Samples, now_s: float) -> Cleaned:
        """`now_s` is when the last sample was captured. While the robot speaks, up to 20 ms wait for the next call."""
        start_s = self._clock.advance(len(samples), now_s - len(samples) / RATE_HZ)
        with self._lock:
            self.speaking = self._sounded_within(start_s - ECHO_S, self._clock.next_s)
            self._ringing = self._sounded_within(start_s - TAIL_S, self._clock.next_s)
            reference = self._reference(round(start_s * RATE_HZ), len(samples))
        unread = np.hstack([self._unread, [tamed(samples), reference]])
        if not self._ringing:
            self._talk.end_reply()
            self._unread = unread[:, :0]
            return Cleaned(unread[0], unread[0])
        due, self._unread = np.hsplit(unread, [unread.shape[1] // FRAME_SAMPLES * FRAME_SAMPLES])
        cleaned = np.empty_like(due)
        for first in range(0, due.shape[1], FRAME_SAMPLES):
            heard, played = due[:, first : first + FRAME_SAMPLES]
            suppressed = self._aec.process(heard, played)
            left, echo_energy = self._path.subtract(heard, played)
            by_person = self._talk.add(heard, left, echo_energy)
            cleaned[:, first : first + FRAME_SAMPLES] = left if by_person else suppressed, left
        return Cleaned(*cleaned)

    def said_itself(self, text: str, end_s: float) -> bool:
        """Whether speech that ended at `end_s` is the robot's own, let through before the room was learnt.

        Someone who repeats the robot's words, as when answering its question, ends later than its echo does.
        """
        with self._lock:
            if not self._sounded_within(end_s - ECHO_S, end_s):
                return False
            own = "".join(past.text for past in self._played if past.sounded_within(end_s - OWN_WORDS_S, end_s))
        heard = letters_of(text)
        matches = SequenceMatcher(None, heard, letters_of(own), autojunk=False).get_matching_blocks()
        # Any two sentences share lone letters, so only a run that is worth a syllable counts.
        shared = sum(size for first, _, size in matches if len(heard[first : first + size].encode()) >= 3)
        return shared > OWN_WORDS_SHARE * len(heard)

    def _sounded_within(self, start_s: float, end_s: float) -> bool:
        return any(past.sounded_within(start_s, end_s) for past in self._played)

    def _reference(self, first: int, count: int) -> Samples:
        reference = np.zeros(count, np.float32)
        for past in self._played:
            offset = past.first - first
            start, end = max(offset, 0), min(offset + len(past.samples), count)
            if start < end:
                reference[start:end] = past.samples[start - offset : end - offset]
        return reference

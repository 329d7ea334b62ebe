"""Hearing a stop word that is said over the robot's own voice."""

import numpy as np
from numpy.typing import NDArray

from car1_common.settings import Settings
from car1_llm.mel import RATE_HZ, tamed
from car1_llm.reflex.detector import StopDetector

WORD_SAMPLES = int(0.7 * RATE_HZ)
ECHO_SAMPLES = range(int(0.5 * RATE_HZ), 3 * RATE_HZ)  # heard before the word; less may all be the echo's delay
LOUDER = 3.0  # in peaks; the robot's own clauses all have the same


class StopOverVoice:
    """Until it has learnt the room, the echo canceller mutes everyone. So this listens to the uncleaned microphone,
    and takes a stop word that is much louder than the robot's voice has been.
    """

    def __init__(self, settings: Settings) -> None:
        self._detector = StopDetector(settings)
        self._heard = np.zeros(0, np.float32)
        self._samples_since_stop = WORD_SAMPLES

    def feed(self, microphone: NDArray[np.float32], *, speaking: bool, moving: bool) -> bool:
        """Take every block, since a word may begin before the robot speaks."""
        self._samples_since_stop += len(microphone)
        # A person's own stop word, to its end, must not pass for echo and set the bar for their next.
        if speaking and self._samples_since_stop > WORD_SAMPLES:
            self._heard = np.concatenate([self._heard, np.abs(tamed(microphone))])[-WORD_SAMPLES - ECHO_SAMPLES[-1] :]
        if not (moving and self._detector.feed(microphone)):
            return False
        echo, word = self._heard[:-WORD_SAMPLES], self._heard[-WORD_SAMPLES:]
        # With no echo to compare yet, it errs toward stopping.
        if speaking and len(echo) in ECHO_SAMPLES and word.max() <= LOUDER * echo.max():
            return False
        self._heard, self._samples_since_stop = echo, 0
        return speaking

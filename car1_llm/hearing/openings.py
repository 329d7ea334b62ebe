"""Whether speech was already under way when its sound began to arrive. Its first word may have been a "don't"."""

from collections.abc import Sequence

import numpy as np

from car1_llm.hearing.vad import FRAME_S
from car1_llm.mel import RATE_HZ, Samples

OPENING_FRAMES = 4
UNDER_WAY_S = 0.2  # the detector of speech is late by about half of this; the rest is a gap between two words
NEAR_S = 0.45  # after a word's last sound, the next word can be this far off
WORD_END_DB = 25.0  # below the speech's loudest
ABOVE_NOISE_DB = 6.0
ABRUPT_SAMPLES, ABRUPT_SHARE = RATE_HZ // 500, 0.1  # no voice rises so fast from nothing


def lacks_beginning(frames: Sequence[Samples], opening: Sequence[Samples], after_s: float) -> bool:
    """`frames`: a turn, with the quiet round it. It began `after_s` into a stream, whose first frames are `opening`."""
    if after_s <= UNDER_WAY_S or _starts_abruptly(np.concatenate(frames[: round(1 / FRAME_S)])):
        return True
    if after_s > NEAR_S:
        return False
    powers = np.mean(np.square(frames), axis=1)
    noise = np.quantile(powers[powers > 0], 0.15)
    least = max(powers.max() * 10 ** (-WORD_END_DB / 10), noise * 10 ** (ABOVE_NOISE_DB / 10))
    return bool(np.mean(np.square(opening), axis=1).max() > least)


def _starts_abruptly(samples: Samples) -> bool:
    """A device that is still waking, or was muted, sends zeros."""
    first = int(np.argmax(samples != 0))
    return first > 0 and bool(np.abs(samples[first:][:ABRUPT_SAMPLES]).max() > ABRUPT_SHARE * np.abs(samples).max())

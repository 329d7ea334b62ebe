"""Which of the reflex's brakes may be taken back, when several microphones listen."""

import math
from collections.abc import Hashable

SAME_WORD_S = 0.6  # from one microphone's hearing a word to another's


class Brakes:
    def __init__(self) -> None:
        self._reviewing: set[Hashable] = set()
        self._braked_s = -math.inf
        self._is_upheld = False
        self.epoch = 0  # the gate's, after the brake that is being reviewed

    def heard(self, microphone: Hashable, now_s: float, epoch: int) -> bool:
        """False if another microphone has just braked for the same word. `epoch`: the gate's now."""
        if self._reviewing and microphone not in self._reviewing and now_s - self._braked_s < SAME_WORD_S:
            self._reviewing.add(microphone)
            return False
        self._is_upheld = bool(self._reviewing)
        self._reviewing.add(microphone)
        self._braked_s, self.epoch = now_s, epoch + 1
        return True

    def uphold(self) -> None:
        self._is_upheld = True

    def reviewed(self, microphone: Hashable, needless: bool) -> bool:
        """Whether the robot should now go on."""
        was_reviewing = microphone in self._reviewing
        self._reviewing.discard(microphone)
        self._is_upheld |= was_reviewing and not needless
        return was_reviewing and not (self._reviewing or self._is_upheld)

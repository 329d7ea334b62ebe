"""When the next tick may run: no faster than asked, and never far ahead of the controllers."""

from sim_bridge.proprioception import TICK_S

MAX_TICKS_AHEAD = 2
MAX_WAIT_S = 0.25
_CATCH_UP_S = 0.05  # of lost wall time that is made up, such as for a rendered frame


class Pacer:
    def __init__(self, speed: float, now_s: float) -> None:
        self.gate_present = False
        self._speed = speed
        self._due_s = self._ticked_s = now_s
        self._unanswered = 0
        self._answering = False

    def answered(self) -> None:
        """A velocity command came."""
        self._unanswered = max(self._unanswered - 1, 0)
        self._answering = self.gate_present

    def wait_s(self, now_s: float) -> float:
        """How long until the next tick, unless an answer comes first."""
        due_s = max(self._due_s, self._ticked_s + MAX_WAIT_S) if self._too_far_ahead() else self._due_s
        return max(due_s - now_s, 0.0)

    def ticked(self, now_s: float) -> None:
        if self._too_far_ahead():  # the wait ran out
            self._answering = False
        self._unanswered = self._unanswered + 1 if self._answering else 0
        speed = self._speed if self._answering else min(self._speed, 1.0)
        self._due_s = max(self._due_s, now_s - _CATCH_UP_S) + TICK_S / speed
        self._ticked_s = now_s

    def _too_far_ahead(self) -> bool:
        return self._unanswered >= MAX_TICKS_AHEAD

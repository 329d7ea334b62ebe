"""When the next tick may run: no faster than asked, and never far ahead of the controllers."""

from sim_bridge.proprioception import TICK_S

MAX_TICKS_AHEAD = 2
MAX_WAIT_S = 0.25
# A goal's start or end can answer one tick twice, which would leave one more tick in flight for good.
# So now and then it waits until the answers have ceased.
DRAIN_EVERY_TICKS = 50
DRAINED_AFTER_S = 0.005
_CATCH_UP_S = 0.05  # of lost wall time that is made up, such as for a rendered frame


class Pacer:
    def __init__(self, speed: float, now_s: float) -> None:
        self.gate_present = False
        self._speed = speed
        self._due_s = self._ticked_s = self._answered_s = now_s
        self._ticks = self._unanswered = 0
        self._answering = False

    def answered(self, now_s: float) -> None:
        """A velocity command came."""
        self._answered_s = now_s
        self._unanswered = max(self._unanswered - 1, 0)
        self._answering = self.gate_present

    def wait_s(self, now_s: float) -> float:
        """How long until the next tick, unless an answer comes first."""
        due_s = max(self._due_s, self._ticked_s + MAX_WAIT_S) if self._too_far_ahead() else self._due_s
        if self._draining():
            due_s = max(due_s, min(self._answered_s + DRAINED_AFTER_S, self._ticked_s + MAX_WAIT_S))
        return max(due_s - now_s, 0.0)

    def ticked(self, now_s: float) -> None:
        if self._too_far_ahead():  # the wait ran out
            self._answering = False
        self._unanswered = self._unanswered + 1 if self._answering else 0
        speed = self._speed if self._answering else min(self._speed, 1.0)
        self._due_s = max(self._due_s, now_s - _CATCH_UP_S) + TICK_S / speed
        self._ticked_s = now_s
        self._ticks += 1

    def _draining(self) -> bool:
        return self._answering and self._ticks % DRAIN_EVERY_TICKS == DRAIN_EVERY_TICKS - 1

    def _too_far_ahead(self) -> bool:
        return self._unanswered >= (1 if self._draining() else MAX_TICKS_AHEAD)

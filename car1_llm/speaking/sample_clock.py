"""Times for a stream of sound, counted in samples. An echo canceller loses its lock when they jitter."""

import math

EARLY_S = 0.05
LATE_S = 0.1
PATIENCE_S = 1.0


class SampleClock:
    def __init__(self, rate_hz: float) -> None:
        self._rate_hz = rate_hz
        self.next_s = math.inf  # of the sample after the last block
        self._on_time_s = -math.inf

    def advance(self, count: int, seen_s: float) -> float:
        """The time of a block's first sample, which was seen at about `seen_s`, or later on a busy machine."""
        lateness_s = seen_s - self.next_s
        # A backlog is soon caught up. Lateness that lasts means that samples were lost, or that the clock was set.
        if lateness_s < -EARLY_S or (lateness_s > LATE_S and seen_s - self._on_time_s > PATIENCE_S):
            self.next_s = seen_s
        if seen_s - self.next_s <= LATE_S:
            self._on_time_s = seen_s
        start_s = self.next_s
        self.next_s += count / self._rate_hz
        return start_s

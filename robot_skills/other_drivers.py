"""What the gate knows of everything else that moves the base: others' goals, and others' velocities."""

import math
from collections import deque
from enum import IntEnum

from car1_common.geometry import Velocity

QUIET_S = 0.25  # with no sign of another driver for this long, it has gone
OWN_ECHO_WITHIN_S = 1.0
ZEROS_GAP_S = 0.12
# Nav2's velocity smoother sends zeros for a second after a goal. Zeros that outlast that will never end.
ENDLESS_ZEROS_S = 1.5


class Need(IntEnum):
    """As in Claim.srv."""

    SETTLED = 0
    GOALS = 1
    VELOCITY = 2


class OtherDrivers:
    def __init__(self) -> None:
        self._own: deque[tuple[Velocity, float]] = deque(maxlen=200)  # published, and not yet heard back
        self._driven_s = self._goal_s = self._zeros_since_s = self._zeros_s = -math.inf

    def published(self, velocity: Velocity, wall_s: float) -> None:
        self._own.append((velocity, wall_s))

    def heard(self, velocity: Velocity, wall_s: float) -> bool:
        """A message on the velocity topic. True if it is someone else's, and would move the base."""
        # rclpy on Humble does not say who sent a message, so the gate's own are known by their values.
        for own in self._own:
            if own[0] == velocity and (any(velocity) or wall_s - own[1] < OWN_ECHO_WITHIN_S):
                self._own.remove(own)
                return False
        if any(velocity):
            self._driven_s, self._zeros_s = wall_s, -math.inf
            return True
        if wall_s - self._zeros_s > ENDLESS_ZEROS_S:
            self._zeros_since_s = wall_s
        self._zeros_s = wall_s
        return False

    def suspect_goal(self, wall_s: float) -> None:
        """A goal was found running, or may be on its way to a server."""
        self._goal_s = wall_s

    def driving(self, wall_s: float) -> bool:
        return wall_s - self._driven_s < QUIET_S

    def active(self, wall_s: float) -> bool:
        return self.driving(wall_s) or wall_s - self._goal_s < QUIET_S

    def sending_zeros(self, wall_s: float) -> bool:
        return wall_s - self._zeros_s < ZEROS_GAP_S and wall_s - self._zeros_since_s < ENDLESS_ZEROS_S

"""How far the robot's outline can move among obstacle points. The gate and the skills judge by this one rule."""

import math
from dataclasses import dataclass

import numpy as np

from car1_common.frames import Points
from car1_common.geometry import Velocity

MARGIN_M = 0.05
CREEPING_MARGIN_M = 0.025  # enough at a crawl; wheels need it to steer away from a wall beside them
LOOK_AHEAD_M = 0.8
TIME_TO_OBSTACLE_S = 0.6  # the least, at the speed that is allowed
HELD_M = 0.015  # with less room than this, the body is held back
_SWEEP_M = LOOK_AHEAD_M * np.linspace(0, 1, 17) ** 2  # finest close by, where it matters


@dataclass(frozen=True)
class Footprint:
    """A rectangle centred on base_link."""

    length_m: float
    width_m: float

    @property
    def radius_m(self) -> float:
        return math.hypot(self.length_m, self.width_m) / 2

    def gap_m(self, x: Points, y: Points) -> Points:
        """Distance from the outline to points in base_link; zero inside it."""
        return np.hypot(np.maximum(np.abs(x) - self.length_m / 2, 0), np.maximum(np.abs(y) - self.width_m / 2, 0))

    def sweep_mps(self, velocity: Velocity) -> float:
        """A bound on the speed of the outline's fastest point."""
        return math.hypot(velocity.vx, velocity.vy) + abs(velocity.wz) * self.radius_m

    def room_m(self, points: Points, velocity: Velocity, margin_m: float) -> float:
        """How far that point can go at a steady `velocity` before the margin is broken; infinite past the look-ahead.

        A body that is already within the margin of something may still move away from it.
        """
        sweep_mps = self.sweep_mps(velocity)
        if sweep_mps < 1e-6 or not len(points):
            return math.inf
        times_s = _SWEEP_M[:, None] / sweep_mps
        turned = velocity.wz * times_s
        chord_s = times_s * np.sinc(turned / math.tau)
        half_cos, half_sin, cos, sin = np.cos(turned / 2), np.sin(turned / 2), np.cos(turned), np.sin(turned)
        dx = points[:, 0] - chord_s * (velocity.vx * half_cos - velocity.vy * half_sin)
        dy = points[:, 1] - chord_s * (velocity.vx * half_sin + velocity.vy * half_cos)
        gaps_m = self.gap_m(cos * dx + sin * dy, cos * dy - sin * dx).min(axis=1)
        slack_m = 0.001 if gaps_m[0] > CREEPING_MARGIN_M else 0.0
        broken = np.flatnonzero(gaps_m < max(min(margin_m, gaps_m[0] - slack_m), 1e-9))
        return float(_SWEEP_M[max(broken[0] - 1, 0)]) if len(broken) else math.inf

"""Odometry as an ordinary base has it: it starts at zero, and drifts."""

import math

import numpy as np

from car1_common.geometry import Pose, wrap

# Each is one fixed error for a robot, between half of this and all of it, with either sign.
DISTANCE_ERROR, TURN_ERROR, VEER_RAD_PER_M = 0.02, 0.02, 0.01
SLIP = 0.05  # random, as a share of each step


class DeadReckoning:
    def __init__(self, start: Pose, rng: np.random.Generator) -> None:
        self.pose = Pose(0.0, 0.0)
        self._true, self._rng = start, rng
        errors = rng.uniform(0.5, 1, 3) * rng.choice([-1, 1], 3) * (DISTANCE_ERROR, TURN_ERROR, VEER_RAD_PER_M)
        self._distance_error, self._turn_error, self._veer = errors.tolist()

    def follow(self, true: Pose) -> None:
        (forward_m, left_m), turn_rad = self._true.to_local(true.x, true.y), wrap(true.yaw - self._true.yaw)
        stretch = 1 + self._distance_error + self._rng.normal(0, SLIP)
        turn_rad += turn_rad * (self._turn_error + self._rng.normal(0, SLIP)) + self._veer * forward_m
        self._true = true
        self.pose = Pose(*self.pose.to_map(forward_m * stretch, left_m * stretch), wrap(self.pose.yaw + turn_rad))

    @property
    def orientation(self) -> tuple[float, float, float, float]:
        return 0.0, 0.0, math.sin(self.pose.yaw / 2), math.cos(self.pose.yaw / 2)

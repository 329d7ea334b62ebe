"""Arithmetic on velocities."""

import math

from car1_common.geometry import Velocity


def scaled(velocity: Velocity, factor: float) -> Velocity:
    return Velocity(velocity.vx * factor, velocity.vy * factor, velocity.wz * factor)


def limited(velocity: Velocity, speed_mps: float, turn_radps: float) -> Velocity:
    """Slowed as a whole, so that it follows the same curve."""
    excess = max(1, math.hypot(velocity.vx, velocity.vy) / speed_mps, abs(velocity.wz) / turn_radps)
    return scaled(velocity, 1 / excess)

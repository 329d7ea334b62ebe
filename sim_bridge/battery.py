"""A battery that drains with time and motion, and charges on the charger."""

import math

from car1_common.geometry import Pose, Velocity
from car1_common.sensors import Battery

IDLE_PER_S = 1 / (8 * 3600)
DRAIN_PER_M = 1 / 2000
DRAIN_PER_RAD = DRAIN_PER_M / 4
CHARGE_PER_S = 1 / 300
CHARGER_REACH_M = 0.35


def drained(battery: Battery, pose: Pose, velocity: Velocity, charger: Pose | None, duration_s: float) -> Battery:
    """The battery after a time at this pose and velocity."""
    charging = charger is not None and not any(velocity) and math.dist(pose[:2], charger[:2]) <= CHARGER_REACH_M
    drain = IDLE_PER_S + DRAIN_PER_M * math.hypot(velocity.vx, velocity.vy) + DRAIN_PER_RAD * abs(velocity.wz)
    charge = battery.charge + (CHARGE_PER_S if charging else -drain) * duration_s
    return Battery(min(max(charge, 0.0), 1.0), charging)

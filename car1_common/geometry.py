"""Planar poses and velocities. Metres and radians; x is forward, y is left."""

import math
from typing import NamedTuple


def wrap(angle_rad: float) -> float:
    """The same angle within [-pi, pi]."""
    return math.remainder(angle_rad, math.tau)


def yaw_of(x: float, y: float, z: float, w: float) -> float:
    """The heading of a quaternion, which need not be normalised."""
    return math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z)


class Pose(NamedTuple):
    x: float
    y: float
    yaw: float = 0.0

    def to_local(self, x: float, y: float) -> tuple[float, float]:
        """A map point as seen from this pose."""
        cos, sin, dx, dy = math.cos(self.yaw), math.sin(self.yaw), x - self.x, y - self.y
        return cos * dx + sin * dy, cos * dy - sin * dx

    def to_map(self, forward_m: float, left_m: float) -> tuple[float, float]:
        """A point seen from this pose, on the map."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return self.x + cos * forward_m - sin * left_m, self.y + sin * forward_m + cos * left_m


class Velocity(NamedTuple):
    """In the body frame, m/s and rad/s."""

    vx: float = 0.0
    vy: float = 0.0
    wz: float = 0.0


class Area(NamedTuple):
    """A rectangle on the map."""

    x0: float
    y0: float
    x1: float
    y1: float

    def contains(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1

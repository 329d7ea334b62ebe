"""What a robot senses, as plain data. The simulator produces these and the skills consume them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from car1_common.geometry import Area, Pose, Velocity, yaw_of

Vector = tuple[float, float, float]

ARM_JOINTS = ("arm_yaw", "arm_shoulder", "arm_elbow", "arm_wrist_pitch", "arm_wrist_yaw", "arm_wrist_roll")
SCAN_RANGE_M = 8.0
LIDAR_HEIGHT_M = 0.2  # the simulated robot's
FALLEN_UPRIGHTNESS, FALLEN_HEIGHT_M = 0.5, 0.1  # the cosine of the body's tilt; its height


@dataclass(frozen=True)
class Odometry:
    time_s: float
    position: Vector  # of base_link
    orientation: tuple[float, float, float, float]  # x, y, z, w
    velocity: Velocity

    @property
    def pose(self) -> Pose:
        return Pose(self.position[0], self.position[1], yaw_of(*self.orientation))


@dataclass(frozen=True)
class Scan:
    """A planar lidar sweep about base_link. No return is infinity."""

    time_s: float
    angle_min_rad: float
    angle_step_rad: float
    ranges_m: NDArray[np.float32]


@dataclass(frozen=True)
class ArmPose:
    """Where the arm is, or is told to be."""

    joints_rad: tuple[float, ...]  # in the order of ARM_JOINTS
    opening_m: float  # between the gripper's pads


@dataclass(frozen=True)
class Battery:
    charge: float  # 0 to 1
    charging: bool


@dataclass(frozen=True)
class Detection:
    """An object in view, in base_link."""

    kind: str
    color: str
    position: Vector
    yaw: float  # of its longer horizontal side
    size: Vector


@dataclass(frozen=True)
class Sighting:
    time_s: float
    detections: tuple[Detection, ...]


@dataclass(frozen=True)
class Grid:
    """An occupancy map. Rows run along y and columns along x."""

    occupied: NDArray[np.bool_]
    resolution_m: float
    origin: tuple[float, float]  # the outer corner of cell [0, 0]

    def cell_of(self, x: float, y: float) -> tuple[int, int]:
        """Row and column, neither below zero."""
        row, column = (
            (value - start) / self.resolution_m for value, start in zip((y, x), self.origin[::-1], strict=True)
        )
        return max(int(row), 0), max(int(column), 0)

    def with_blocked(self, areas: Iterable[Area]) -> "Grid":
        occupied = self.occupied.copy()
        for area in areas:
            (top, left), (bottom, right) = self.cell_of(area.x0, area.y0), self.cell_of(area.x1, area.y1)
            occupied[top : bottom + 1, left : right + 1] = True
        return replace(self, occupied=occupied)

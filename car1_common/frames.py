"""Moving many points between frames."""

import math

import numpy as np
from numpy.typing import NDArray

from car1_common.geometry import Pose
from car1_common.sensors import Vector

Points = NDArray[np.float64]  # one row a point
Transform = NDArray[np.float64]  # homogeneous, 4 by 4


def transform(position: Vector, orientation: tuple[float, float, float, float]) -> Transform:
    x, y, z, w = orientation
    skew = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] += 2 * (w * skew + skew @ skew) / (x * x + y * y + z * z + w * w or 1)
    matrix[:3, 3] = position
    return matrix


def to_map(pose: Pose, points: Points) -> Points:
    cos, sin = math.cos(pose.yaw), math.sin(pose.yaw)
    return points @ np.array([[cos, sin], [-sin, cos]]) + pose[:2]


def to_local(pose: Pose, points: Points) -> Points:
    cos, sin = math.cos(pose.yaw), math.sin(pose.yaw)
    return (points - pose[:2]) @ np.array([[cos, -sin], [sin, cos]])

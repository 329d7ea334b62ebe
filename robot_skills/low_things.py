"""What the robot knows to stand below its lidar, as points that the body keeps clear of."""

import math

import numpy as np

from car1_common.flat import Flat
from car1_common.frames import Points
from car1_common.sensors import LIDAR_HEIGHT_M
from robot_skills.scene import Scene

_SPACING_M = 0.04
_SURELY_SEEN_M = LIDAR_HEIGHT_M + 0.02
_SMALL_M = 0.04  # the body's own margin covers this much of an object's radius
_AROUND = np.array([(math.cos(turn * math.tau / 8), math.sin(turn * math.tau / 8)) for turn in range(8)])


def low_furniture(flat: Flat) -> Points:
    """The outlines of steps, low beds and the like."""
    outlines = [np.empty((0, 2))]
    for piece in flat.furniture.values():
        if piece.size[2] < _SURELY_SEEN_M:
            corners = piece.at + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * piece.size[:2] / 2
            for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
                outlines.append(np.linspace(start, end, math.ceil(math.dist(start, end) / _SPACING_M), endpoint=False))
    return np.vstack(outlines)


def floor_objects(scene: Scene) -> Points:
    rings = [item.xy + _AROUND * max(item.radius_m - _SMALL_M, 0) for item in scene.on_the_floor()]
    return np.unique(np.array(rings).reshape(-1, 2), axis=0)

"""A planar lidar, kept level, that sees walls, furniture and people."""

import math

import mujoco
import numpy as np

from car1_common.geometry import Pose
from car1_common.sensors import LIDAR_HEIGHT_M, SCAN_RANGE_M, Scan
from sim_bridge.world import SOLID_GROUP

_RAYS = 360
_NOISE_M = 0.005
_ANGLES = -math.pi + np.arange(_RAYS) * math.tau / _RAYS
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES), np.zeros(_RAYS)], axis=-1)
_GROUPS = (np.arange(mujoco.mjNGROUP) == SOLID_GROUP).astype(np.uint8)


def sweep(model: mujoco.MjModel, data: mujoco.MjData, pose: Pose, time_s: float, rng: np.random.Generator) -> Scan:
    cos, sin = math.cos(pose.yaw), math.sin(pose.yaw)
    directions = _DIRECTIONS @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    hit, ranges = np.empty(_RAYS, np.int32), np.empty(_RAYS)
    origin = np.array([pose.x, pose.y, LIDAR_HEIGHT_M])
    mujoco.mj_multiRay(
        model, data, origin, directions.ravel(), _GROUPS, True, -1, hit, ranges, None, _RAYS, SCAN_RANGE_M
    )
    ranges[(hit < 0) | (ranges > SCAN_RANGE_M)] = math.inf
    ranges += rng.normal(0, _NOISE_M, _RAYS)
    return Scan(time_s, -math.pi, math.tau / _RAYS, ranges.astype(np.float32))

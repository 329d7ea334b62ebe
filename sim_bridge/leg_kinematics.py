"""The quadruped's geometry. Arrays end in (4 legs, 3); any axes before those are a batch of robots.

Legs run front left, front right, rear left, rear right. Joints run roll, hip, knee.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

LEG_JOINTS = tuple(
    f"{end}_{side}_{joint}"
    for end in ("front", "rear")
    for side in ("left", "right")
    for joint in ("roll", "hip", "knee")
)
LINK_M = 0.18
LEG_HEIGHT_M = 0.26  # from the hips down to the centres of the feet, standing
_HIPS = np.array([[0.18, 0.07, 0], [0.18, -0.07, 0], [-0.155, 0.07, 0], [-0.155, -0.07, 0]])
_OUTWARD_M = np.array([0.08, -0.08, 0.08, -0.08])
STANCE_FEET = _HIPS + np.stack([np.zeros(4), _OUTWARD_M, np.full(4, -LEG_HEIGHT_M)], axis=-1)


def feet_of(joints_rad: Array) -> Array:
    """Foot positions in base_link."""
    roll, half_knee = joints_rad[..., 0], joints_rad[..., 2] / 2
    length, swing = 2 * LINK_M * np.cos(half_knee), joints_rad[..., 1] + half_knee
    down, cos, sin = length * np.cos(swing), np.cos(roll), np.sin(roll)
    feet = np.empty_like(joints_rad)
    feet[..., 0] = -length * np.sin(swing)
    feet[..., 1] = _OUTWARD_M * cos + down * sin
    feet[..., 2] = _OUTWARD_M * sin - down * cos
    return feet + _HIPS


def joints_for(feet: Array) -> Array:
    """The joint angles that put the feet there, or as near as the legs reach."""
    x, y, z = np.moveaxis(feet - _HIPS, -1, 0)
    down = np.sqrt(np.maximum(y * y + z * z - _OUTWARD_M**2, 1e-4))
    half_knee = np.arccos(np.minimum(np.hypot(x, down) / (2 * LINK_M), 0.97))
    roll = np.arctan2(y, -z) - np.arctan2(_OUTWARD_M, down)
    return np.stack([roll, np.arctan2(-x, down) + half_knee, -2 * half_knee], axis=-1)


STANCE_JOINTS = joints_for(STANCE_FEET)

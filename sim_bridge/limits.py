"""Limiting small arrays, at every tick."""

import numpy as np

from sim_bridge.leg_kinematics import Array


def within(values: Array, limits: Array) -> Array:
    """np.clip to plus or minus `limits`, at a third of its overhead."""
    return np.minimum(np.maximum(values, -limits), limits)

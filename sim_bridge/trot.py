"""The hand-written trot. It is a function of the observation alone, so that a network can clone it."""

import math

import numpy as np

from sim_bridge.leg_kinematics import STANCE_FEET, STANCE_JOINTS, Array, joints_for
from sim_bridge.proprioception import ACTION_RAD, CLOCK, COMMAND, CYCLE_TICKS, LEG_PHASES, TICK_S, VELOCITY

_SWING_SHARE = 0.45
_LIFT_M = 0.06
_STANCE_S = (1 - _SWING_SHARE) * CYCLE_TICKS * TICK_S
_CATCH_S = 0.05  # a foot lands this much further out for each m/s that the body is too fast
_KNEE_SAG_RAD = 0.17  # how far the body's weight bends a supporting knee
_CREEP_MPS = 0.028  # uncorrected, the servos' lag makes it creep backward at this speed
_TURN_ARMS = np.stack([-STANCE_FEET[:, 1], STANCE_FEET[:, 0]], axis=-1)


def trot(observation: Array) -> Array:
    """The action for an observation."""
    sin, cos = np.moveaxis(observation[..., CLOCK], -1, 0)
    phase = (np.arctan2(sin, cos)[..., None] / math.tau + LEG_PHASES[0] + 1e-6) % 1
    swing = np.minimum(phase / _SWING_SHARE, 1)
    stance = np.maximum(phase - _SWING_SHARE, 0) / (1 - _SWING_SHARE)
    ahead = -np.cos(math.pi * swing) / 2 - stance  # of the hip, in strides
    command = observation[..., None, COMMAND]
    stride = (command[..., :2] + (_CREEP_MPS, 0) + command[..., 2:] * _TURN_ARMS) * _STANCE_S
    catch = (observation[..., None, VELOCITY] - command[..., :2]) * _CATCH_S
    sideways = stride * ahead[..., None] + catch * (swing - stance)[..., None]
    feet = STANCE_FEET + np.concatenate([sideways, _LIFT_M * np.sin(math.pi * swing)[..., None]], axis=-1)
    joints = joints_for(feet)
    joints[..., 2] += _KNEE_SAG_RAD * (swing == 1)
    return (joints - STANCE_JOINTS).reshape(*observation.shape[:-1], -1) / ACTION_RAD

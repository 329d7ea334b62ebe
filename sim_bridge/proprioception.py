"""What a gait knows, all of it from an IMU, joint encoders and its own clock. It works on a batch of robots too.

docs/simulator.md gives this layout to those who bring a policy of their own.
"""

import math

import numpy as np

from sim_bridge.leg_kinematics import STANCE_JOINTS, Array, feet_of

TICK_S = 0.02
CYCLE_TICKS = 16  # one stride of each leg
ACTION_RAD = 0.25  # a joint's target is its stance angle plus this times its action

# The observation. Its first part, as far as READING_SIZE, is the sensors' reading.
GYRO, GRAVITY, JOINTS, JOINT_SPEEDS = slice(0, 3), slice(3, 6), slice(6, 18), slice(18, 30)
VELOCITY, COMMAND, CLOCK = slice(30, 32), slice(32, 35), slice(35, 37)  # then the last action
READING_SIZE, OBSERVATION_SIZE, ACTION_SIZE = 30, 49, 12
READING_NOISE = np.repeat([0.02, 0.01, 0.001, 0.1], [3, 3, 12, 12])  # standard deviations

STANCE = STANCE_JOINTS.ravel()
# Diagonal legs move together. Each swings in the first half of its own cycle.
LEG_PHASES = (np.arange(CYCLE_TICKS)[:, None] / CYCLE_TICKS + np.array([0.0, 0.5, 0.5, 0.0])) % 1
_CLOCKS = np.stack([np.sin(math.tau * LEG_PHASES[:, 0]), np.cos(math.tau * LEG_PHASES[:, 0])], axis=-1)
_SMOOTHING = 0.4


class Observer:
    """Turns sensor readings into observations. The body's velocity is worked out from the supporting legs."""

    def __init__(self, batch: tuple[int, ...] = ()) -> None:
        self.feet = feet_of(np.broadcast_to(STANCE_JOINTS, (*batch, 4, 3)).copy())
        self.load = np.ones((*batch, 4))
        self.velocity = np.zeros((*batch, 2))

    def observe(self, reading: Array, command: Array, tick: int | np.ndarray, last_action: Array) -> Array:
        """`tick` counts through the gait's cycle."""
        feet = feet_of(reading[..., JOINTS].reshape(self.feet.shape) + STANCE_JOINTS)
        # A knee that is bent further than it was told to be bears weight.
        load = np.maximum(ACTION_RAD * last_action[..., 2::3] - reading[..., JOINTS][..., 2::3], 1e-3)
        support = (load * self.load)[..., None, :]
        support /= support.sum(axis=-1, keepdims=True)
        foot, gyro = (support @ feet)[..., 0, :], reading[..., GYRO]
        swept = gyro[..., 1:] * foot[..., 2::-2] - gyro[..., 2::-2] * foot[..., 1:]  # x and y of gyro × foot
        measured = (foot - (support @ self.feet)[..., 0, :])[..., :2] / -TICK_S - swept
        self.feet, self.load = feet, load
        self.velocity += _SMOOTHING * (measured - self.velocity)
        return np.concatenate([reading, self.velocity, command, _CLOCKS[tick], last_action], axis=-1)

"""The arm's servo controller."""

import math

import mujoco
import numpy as np

from car1_common.errors import Car1Error
from car1_common.sensors import ARM_JOINTS, ArmPose
from sim_bridge.limits import within
from sim_bridge.proprioception import TICK_S
from sim_bridge.world import ARM

JOINT_SPEED_RADPS = 2.5
FINGER_SPEED_MPS = 0.08
# MuJoCo's friction is viscous, and at the world's usual impratio an object creeps out of the fingers in minutes.
# This one makes that a millimetre in half an hour. The limit of friction stays, so what is too heavy still slips.
_GRIPPING_IMPRATIO = 1000.0
_THINNEST_M = 0.004
_JOINTS = len(ARM_JOINTS)
_MOTORS = _JOINTS + 2
_MAX_STEP = np.array([JOINT_SPEED_RADPS] * _JOINTS + [FINGER_SPEED_MPS] * 2) * TICK_S


class ArmServos:
    """Moves each joint toward its latest target at a limited speed, and holds it there."""

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        first, motor = model.joint(ARM + ARM_JOINTS[0]), model.actuator(ARM + ARM_JOINTS[0]).id
        self._positions = data.qpos[first.qposadr[0] :][:_MOTORS]
        self._weight = data.qfrc_bias[first.dofadr[0] :][:_MOTORS]
        self._controls = data.ctrl[motor:][:_MOTORS]
        self._gains = model.actuator_gainprm[motor:, 0][:_MOTORS]
        self._limits = model.jnt_range[first.id :][:_MOTORS].T
        self._options, self._usual_impratio = model.opt, model.opt.impratio
        self._stowed = model.numeric("stowed").data
        self._positions[:] = self._stowed
        self._target, self._setpoint = self._stowed.copy(), self._stowed.copy()

    def stow(self) -> None:
        """At once, with the grip kept: for a robot that is being picked up."""
        for joints in (self._positions, self._target, self._setpoint):
            joints[:_JOINTS] = self._stowed[:_JOINTS]

    def state(self) -> np.ndarray:
        return np.array([self._target, self._setpoint])

    def restore(self, state: np.ndarray) -> None:
        self._target, self._setpoint = state.copy()

    def command(self, pose: ArmPose) -> None:
        target = [*pose.joints_rad, pose.opening_m / 2, pose.opening_m / 2]
        if len(target) != _MOTORS or not all(map(math.isfinite, target)):
            raise Car1Error(f"An arm command needs {_JOINTS} finite angles and a finite opening.")
        self._target = np.clip(target, *self._limits)

    def control(self) -> None:
        """Set the motors for one tick. They are fed the arm's own weight, so that it does not sag."""
        self._setpoint += within(self._target - self._setpoint, _MAX_STEP)
        self._controls[:] = self._setpoint + self._weight / self._gains
        squeezes = self._setpoint[-1] < 1e-6 and self._positions[-2:].sum() > _THINNEST_M
        self._options.impratio = _GRIPPING_IMPRATIO if squeezes else self._usual_impratio

    def pose(self) -> ArmPose:
        *joints, left, right = self._positions.tolist()
        return ArmPose(tuple(joints), left + right)

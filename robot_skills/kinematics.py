"""Where the gripper is for given joint angles, and the reverse. The gripper always points down."""

import math
from typing import NamedTuple

import mink
import mujoco
import numpy as np
from numpy.typing import NDArray

from car1_common.sensors import ARM_JOINTS, Vector
from car1_common.settings import CONFIG_DIR

Joints = NDArray[np.float64]

_SOLVED_M = 0.0005
_ITERATIONS = 12
_TURN_WEIGHT_M = 0.1  # for each radian


class Hand(NamedTuple):
    """The point between the finger pads, in base_link, in cylindrical coordinates about the turret."""

    azimuth_rad: float
    radius_m: float
    z_m: float
    twist_rad: float = 0.0  # at zero, the fingers close across the arm's plane


class Kinematics:
    def __init__(self) -> None:
        model = mujoco.MjModel.from_xml_path(str(CONFIG_DIR / "robot" / "arm.xml"))
        self._configuration = mink.Configuration(model)
        self._task = mink.FrameTask("grip", "site", position_cost=1.0, orientation_cost=_TURN_WEIGHT_M, lm_damping=0.1)
        self._limits = [mink.ConfigurationLimit(model)]
        self.turret: tuple[float, float] = tuple(model.body("turret").pos[:2])
        self.stowed: Joints = model.key("stowed").qpos[: len(ARM_JOINTS)].copy()
        self.widest_m = 2 * float(model.joint("finger_left").range[1])
        self.pan_rad = float(model.joint(ARM_JOINTS[0]).range[1])
        self._set(self.stowed)
        mujoco.mj_camlight(model, self._configuration.data)
        self.camera: Vector = tuple(self._configuration.data.camera("head").xpos)  # in base_link, looking ahead

    def hand_at(self, x: float, y: float, z: float, yaw: float, near: Joints) -> Hand:
        """The hand at a point, with its fingers closing across `yaw`, whichever way round is nearer to `near`."""
        azimuth = math.atan2(y - self.turret[1], x - self.turret[0])
        twist = -near[-1] + math.remainder(yaw - azimuth + near[-1], math.pi)  # the wrist rolls about a downward axis
        return Hand(azimuth, math.dist((x, y), self.turret), z, twist)

    def position(self, hand: Hand) -> tuple[float, float, float]:
        x, y = self.turret
        return x + hand.radius_m * math.cos(hand.azimuth_rad), y + hand.radius_m * math.sin(hand.azimuth_rad), hand.z_m

    def forward(self, joints: Joints) -> Hand:
        self._set(joints)
        site = self._configuration.data.site("grip")
        x, y, z = site.xpos
        return self.hand_at(x, y, z, math.atan2(-site.xmat[1], site.xmat[4]), joints)

    def inverse(self, hand: Hand, near: Joints) -> Joints | None:
        """Joint angles close to `near`, or None when the hand cannot be there."""
        down = mink.SO3.from_rpy_radians(0, math.pi / 2, hand.azimuth_rad + hand.twist_rad)
        self._task.set_target(mink.SE3.from_rotation_and_translation(down, np.array(self.position(hand))))
        self._set(np.array([np.clip(hand.azimuth_rad, -self.pan_rad, self.pan_rad), *near[1:]]))
        for _ in range(_ITERATIONS):
            step = mink.solve_ik(self._configuration, [self._task], 1.0, "daqp", limits=self._limits)
            self._configuration.integrate_inplace(step, 1.0)
            error = self._task.compute_error(self._configuration)
            if np.linalg.norm(error[:3]) + _TURN_WEIGHT_M * np.linalg.norm(error[3:]) < _SOLVED_M:
                return self._configuration.q[: len(ARM_JOINTS)]
        return None

    def _set(self, joints: Joints) -> None:
        self._configuration.update(np.append(joints, (0, 0)))

"""The car: a differential drive, which turns on the spot and cannot move sideways."""

import mujoco
import numpy as np

from car1_common.geometry import Velocity
from sim_bridge.limits import within
from sim_bridge.proprioception import TICK_S

_MAX_STEP = np.array([2.5, 6.0]) * TICK_S  # from m/s² and rad/s²: harder than this, the tyres slip


class Wheels:
    sideways = False

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        radius_m, half_track_m = model.geom("left_wheel").size[0], model.body("left_wheel").pos[1]
        self._wheel_speeds = np.array([[1, -half_track_m], [1, half_track_m]]) / radius_m
        self._controls = data.ctrl[model.actuator("left_wheel").id :][:2]
        self._angles = {name: data.joint(name).qpos for name in ("left_wheel", "right_wheel")}
        self.reset()

    def reset(self) -> None:
        self._setpoint = np.zeros(2)

    def control(self, velocity: Velocity, measured: Velocity) -> None:
        """Set the motors for one tick."""
        self._setpoint += within((velocity.vx, velocity.wz) - self._setpoint, _MAX_STEP)
        self._controls[:] = self._wheel_speeds @ self._setpoint

    def on_fall(self) -> None:
        self._controls[:] = 0

    def joints(self) -> dict[str, float]:
        return {name: float(angle[0]) for name, angle in self._angles.items()}

"""The quadruped: it steps while it is told to move or is pushed, and otherwise stands on locked legs."""

import math
from collections.abc import Callable

import mujoco
import numpy as np

from car1_common.frames import to_local
from car1_common.geometry import Pose, Velocity
from car1_common.notices import notice
from sim_bridge.leg_kinematics import LEG_HEIGHT_M, LEG_JOINTS, Array, feet_of, joints_for
from sim_bridge.limits import within
from sim_bridge.policy import Policy, PolicyFailure
from sim_bridge.proprioception import (
    ACTION_RAD,
    ACTION_SIZE,
    CYCLE_TICKS,
    GRAVITY,
    GYRO,
    JOINT_SPEEDS,
    JOINTS,
    READING_NOISE,
    READING_SIZE,
    STANCE,
    TICK_S,
    Observer,
)
from sim_bridge.trot import trot

_POLICY_FAILURES = 2  # then the trot takes over
_STANDING_STIFFNESS = 3.0  # times that of walking, so that the arm has a steady base
_STIFFEN_TICKS = 16  # any quicker, and the jolt makes it step again
_SETTLED_MPS, _SETTLED_RADPS, _SETTLED_TILT = 0.12, 0.6, 0.1
# It steps again at this many times those limits. The last step's own jolt must not pass for a push.
_PUSHED_UNREST, _LANDING_UNREST = 1.7, 4.0
_LEANING_SPEED, _MAX_LEAN = np.array([0.14, 0.14, 0.6]), np.array([0.035, 0.035, 0.17])  # forward, left, turn
_TRIM_PER_S = 2.0
_RESPONSE_S = 0.09  # the body's usual lag behind a command, which is no error to trim
_MAX_TRIM_ERROR = np.array([0.08, 0.08, 1.0])  # so that a push winds nothing up
_MAX_TRIM = np.array([0.15, 0.15, 0.4])


class Legs:
    sideways = True

    def __init__(
        self,
        model: mujoco.MjModel,
        data: mujoco.MjData,
        rng: np.random.Generator,
        policy: Policy | None,
        tell: Callable[[str], None],
    ) -> None:
        self.policy = policy  # None when it trots
        self._tell, self._failures = tell, 0
        self.noise = 1.0  # times the sensors' usual noise
        self.late = False  # whether readings arrive a tick late
        self._model, self._rng = model, rng
        first, motor = model.joint(LEG_JOINTS[0]), model.actuator(LEG_JOINTS[0]).id
        self._motors = slice(motor, motor + ACTION_SIZE)
        self._angles = data.qpos[first.qposadr[0] :][:ACTION_SIZE]
        self._speeds = data.qvel[first.dofadr[0] :][:ACTION_SIZE]
        self._targets = data.ctrl[self._motors]
        self._gyro = data.joint("base_link").qvel[3:]
        self._up = data.body("base_link").xmat[6:]
        self._walking_gain = float(model.actuator_gainprm[motor, 0])
        self.reset()

    def reset(self) -> None:
        self._angles[:] = self._targets[:] = self._stand = STANCE
        self._observer = Observer()
        self._action = np.zeros(ACTION_SIZE)
        self._trim, self._expected = np.zeros(3), np.zeros(3)
        self._previous = np.zeros(READING_SIZE)
        self._tick = 0
        self._stood_ticks, self._leant = 0, np.zeros(3)
        self.stepping = False

    def control(self, velocity: Velocity, measured: Velocity) -> None:
        """Set the motors for one tick. `measured` is the odometry's, which trims the command; no gait sees it."""
        wanted = any(velocity) and not self._lean(velocity)
        command = np.array(velocity)
        if not self.stepping:
            # Shoved to one side, it catches itself best by lifting the other side's front foot first.
            self._tick = CYCLE_TICKS // 2 if measured.vy > 0 else 0
        trimmed = command + self._trim if wanted else command
        seen = self._observer.observe(self._read(), trimmed, self._tick, self._action)
        speed, spin, tilt = (math.hypot(*part[:2]) for part in (measured, seen[GYRO], seen[GRAVITY]))
        unrest = max(speed / _SETTLED_MPS, spin / _SETTLED_RADPS, tilt / _SETTLED_TILT)
        if not self.stepping:
            if wanted or unrest > (_PUSHED_UNREST if self._stood_ticks == _STIFFEN_TICKS else _LANDING_UNREST):
                self.stepping = True
                self._stiffen(1.0)
        elif not wanted and self._tick % (CYCLE_TICKS // 2) == 0 and unrest < 1:  # all four feet are down
            self._plant_feet()
        if not self.stepping:
            self._hold()
            return
        if wanted:
            error = within(self._expected - measured, _MAX_TRIM_ERROR)
            self._trim = within(self._trim + _TRIM_PER_S * TICK_S * error, _MAX_TRIM)
        self._expected += TICK_S / _RESPONSE_S * (command - self._expected)
        self._action = self._act(seen)
        self._targets[:] = STANCE + ACTION_RAD * self._action
        self._tick = (self._tick + 1) % CYCLE_TICKS

    def on_fall(self) -> None:
        self._targets[:] = STANCE
        if self.policy:
            self._count_failure("the robot fell")

    def joints(self) -> dict[str, float]:
        return dict(zip(LEG_JOINTS, self._angles.tolist(), strict=True))

    def _act(self, seen: Array) -> Array:
        if self.policy:
            try:
                return self.policy(seen)
            except PolicyFailure:
                self._count_failure("it gave no usable action")
        return trot(seen)

    def _count_failure(self, how: str) -> None:
        self._failures += 1
        if self._failures == _POLICY_FAILURES:
            self.policy = None
            self._tell(notice("notice_gait_replaced", how))

    def _read(self) -> Array:
        reading = self._rng.standard_normal(READING_SIZE) * (self.noise * READING_NOISE)
        reading[GYRO] += self._gyro
        reading[GRAVITY] -= self._up
        reading[JOINTS] += self._angles - STANCE
        reading[JOINT_SPEEDS] += self._speeds
        self._previous, previous = reading, self._previous
        return previous if self.late else reading

    def _plant_feet(self) -> None:
        """Level the body over the feet where they are: moving them would shift the robot."""
        feet = feet_of(self._angles.reshape(4, 3))
        feet[:, 2] = -LEG_HEIGHT_M
        self._stand = joints_for(feet).ravel()
        self._action = np.zeros(ACTION_SIZE)
        self._trim, self._expected = np.zeros(3), np.zeros(3)
        self._stood_ticks, self._leant = 0, np.zeros(3)
        self.stepping = False

    def _lean(self, velocity: Velocity) -> bool:
        """Move the body over its planted feet, if that will do. Each step of the trot swings it by several degrees."""
        move = np.multiply(velocity, TICK_S)
        is_slight = (np.abs(velocity) < _LEANING_SPEED).all() and (np.abs(self._leant + move) < _MAX_LEAN).all()
        if self.policy or self.stepping or not is_slight:
            return False
        feet = feet_of(self._stand.reshape(4, 3))
        feet[:, :2] = to_local(Pose(*move), feet[:, :2])
        stand = joints_for(feet).ravel()
        self._targets += stand - self._stand
        self._stand, self._leant = stand, self._leant + move
        return True

    def _hold(self) -> None:
        if self._stood_ticks < _STIFFEN_TICKS:
            self._stood_ticks += 1
            self._targets += (self._stand - self._targets) * max(0.4, self._stood_ticks / _STIFFEN_TICKS)
            self._stiffen(1 + (_STANDING_STIFFNESS - 1) * self._stood_ticks / _STIFFEN_TICKS)

    def _stiffen(self, factor: float) -> None:
        self._model.actuator_gainprm[self._motors, 0] = factor * self._walking_gain
        self._model.actuator_biasprm[self._motors, 1] = -factor * self._walking_gain

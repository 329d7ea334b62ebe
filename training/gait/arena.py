"""Many quadrupeds at once, each with its own load, floor, sills, motors and sensor faults."""

import copy
import math

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from sim_bridge.leg_kinematics import LEG_HEIGHT_M, STANCE_FEET, Array, feet_of
from sim_bridge.proprioception import (
    ACTION_RAD,
    ACTION_SIZE,
    CYCLE_TICKS,
    LEG_PHASES,
    READING_NOISE,
    READING_SIZE,
    STANCE,
    TICK_S,
    Observer,
)
from sim_bridge.world import ROBOT_DIR

SECRET_SIZE = 13  # what only the critic is told
_SUBSTEPS = 5  # half the simulator's physics rate, which halves the training time
_EPISODE_TICKS = 600
_TOP_COMMAND = np.array([0.65, 0.4, 1.25])
_TOP_KICK_MPS = 2.0
_FOOT_RADIUS_M = 0.02
_HEIGHT_M = LEG_HEIGHT_M + _FOOT_RADIUS_M
_LIFTS_M = 0.05 * np.sin(math.pi * np.minimum(LEG_PHASES / 0.5, 1))


def _model() -> mujoco.MjModel:
    """The quadruped with a lump for its arm. Only its feet collide."""
    spec = mujoco.MjSpec.from_file(str(ROBOT_DIR / "legs.xml"))
    spec.option.timestep = TICK_S / _SUBSTEPS
    spec.option.enableflags = 0
    for geom in spec.geoms:
        geom.conaffinity = int(geom.name.endswith("foot"))
    spec.body("base_link").add_body(
        name="lump", mass=2, inertia=[0.07, 0.1, 0.04], ipos=[0, 0, 0.3], explicitinertial=True
    )
    for size in ([0.05, 9, 0.05], [9, 0.05, 0.05]):
        spec.worldbody.add_body(mocap=True).add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, size=size)
    return spec.compile()


class Arena:
    def __init__(self, robots: int, seed: int) -> None:
        self.kick_scale = 0.0
        self._rng = np.random.default_rng(seed)
        self._original = _model()
        self._models = [copy.copy(self._original) for _ in range(robots)]
        self._datas = [mujoco.MjData(model) for model in self._models]
        self._views = [(data.ctrl, data.qpos, data.qvel) for data in self._datas]
        self._qpos, self._qvel = np.zeros((robots, self._original.nq)), np.zeros((robots, self._original.nv))
        self._observer = Observer((robots,))
        self._command, self._action = np.zeros((robots, 3)), np.zeros((robots, ACTION_SIZE))
        self._previous_reading, self._world_feet = np.zeros((robots, READING_SIZE)), np.zeros((robots, 4, 3))
        self._traits = np.zeros((robots, 4))  # friction, load, lump's offset, lateness
        self._noise, self._kicked = np.zeros((robots, 1)), np.zeros(robots, bool)
        self._tick = np.zeros(robots, int)
        for robot in range(robots):
            self._reset(robot)
        self._age = self._rng.integers(0, _EPISODE_TICKS, robots)

    def use_quick_physics(self, quick: bool) -> None:
        """Coarser friction and integration take a third less time. Without them, they are the simulator's."""
        exact = self._original.opt
        for model in self._models:
            model.opt.cone = mujoco.mjtCone.mjCONE_PYRAMIDAL if quick else exact.cone
            model.opt.impratio = 1 if quick else exact.impratio
            model.opt.integrator = mujoco.mjtIntegrator.mjINT_EULER if quick else exact.integrator

    def observe(self) -> tuple[Array, Array]:
        """Each robot's observation, and its secrets. Call it once before each step."""
        axes, velocity, feet = self._state()
        self._world_feet = feet @ axes.transpose(0, 2, 1) + self._qpos[:, None, :3]
        reading = np.hstack([self._qvel[:, 3:6], -axes[:, 2], self._qpos[:, 7:] - STANCE, self._qvel[:, 6:]])
        reading += self._rng.standard_normal(reading.shape) * READING_NOISE * self._noise
        received = np.where(self._traits[:, 3:] > 0, self._previous_reading, reading)
        self._previous_reading = reading
        secrets = np.hstack(
            [
                2 * velocity,
                20 * (self._qpos[:, 2:3] - _HEIGHT_M),
                20 * self._world_feet[..., 2],
                self._traits,
                self._kicked[:, None],
            ]
        )
        return self._observer.observe(received, self._command, self._tick, self._action), secrets

    def step(self, action: Array) -> tuple[Array, Array, Array]:
        """Each robot's reward, whether it fell, and whether its episode ran out."""
        targets = STANCE + ACTION_RAD * action
        for robot, (ctrl, qpos, qvel) in enumerate(self._views):
            ctrl[:] = targets[robot]
            mujoco.mj_step(self._models[robot], self._datas[robot], _SUBSTEPS)
            self._qpos[robot], self._qvel[robot] = qpos, qvel
        self._tick = (self._tick + 1) % CYCLE_TICKS
        self._age += 1
        reward, fell = self._judge(action)
        self._action = action.copy()
        ran_out = self._age >= _EPISODE_TICKS
        dice = self._rng.random((2, len(action)))
        for robot in np.flatnonzero(dice[0] < TICK_S / 1.0):
            self._choose_command(robot)
        for robot in np.flatnonzero((dice[1] < TICK_S / 2) & self._kicked):
            self._kick(robot)
        for robot in np.flatnonzero(fell | ran_out):
            self._reset(robot)
            self._age[robot] = 0
        return reward, fell, ran_out & ~fell

    def _state(self) -> tuple[Array, Array, Array]:
        """The body's axes, and its velocity and its feet in its own frame."""
        axes = Rotation.from_quat(self._qpos[:, [4, 5, 6, 3]]).as_matrix()
        return axes, (self._qvel[:, None, :3] @ axes)[:, 0], feet_of(self._qpos[:, 7:].reshape(-1, 4, 3))

    def _judge(self, action: Array) -> tuple[Array, Array]:
        axes, velocity, feet = self._state()
        world_feet = feet @ axes.transpose(0, 2, 1) + self._qpos[:, None, :3]
        lifts = world_feet[..., 2] - _FOOT_RADIUS_M
        slips = np.linalg.norm((world_feet - self._world_feet)[..., :2], axis=-1) / TICK_S * (lifts < 0.004)
        speed_error = np.linalg.norm(velocity[:, :2] - self._command[:, :2], axis=-1)
        turn_error = np.abs(self._qvel[:, 5] - self._command[:, 2])
        tilt = np.linalg.norm(axes[:, 2, :2], axis=-1)
        # Far off its command the robot is catching itself, and good form matters less.
        calm = np.exp(-((speed_error / 0.4) ** 2))
        form = (
            0.5 * np.exp(-((lifts - _LIFTS_M[self._tick]) ** 2).sum(axis=-1) / 0.035**2)
            + 0.2 * np.exp(-(((self._qpos[:, 2] - _HEIGHT_M) / 0.025) ** 2))
            + 0.2 * np.exp(-tilt / 0.06)
            + 0.1 * np.exp(-(self._qvel[:, 3:5] ** 2).sum(axis=-1) / 0.5)
            + 0.3 * np.exp(-((feet - STANCE_FEET)[..., :2] ** 2 * (1, 3)).sum(axis=(1, 2)) / 0.02)
            - 0.1 * slips.sum(axis=-1)
            - 0.01 * ((action - self._action) ** 2).sum(axis=-1)
        )
        tracking = (
            4.0 * np.maximum(0.7 - speed_error, 0)
            + 0.7 * np.exp(-speed_error)
            + 1.0 * np.exp(-speed_error / 0.05)
            + 0.3 * np.exp(-turn_error / 0.8)
            + 0.4 * np.exp(-turn_error / 0.15)
        )
        fell = (axes[:, 2, 2] < 0.6) | (self._qpos[:, 2] < 0.13)
        return 0.03 * (0.3 + tracking + calm * form - tilt) - 2 * fell, fell

    def _choose_command(self, robot: int) -> None:
        """Stops and creeping are as common as walking, since skills end with them."""
        was_fast = np.linalg.norm(self._command[robot, :2]) > 0.3
        scale = self._rng.choice([0.0, 0.1, 1.0], p=[0.6, 0.1, 0.3] if was_fast else [0.1, 0.15, 0.75])
        shares = self._rng.choice([-1, 1], 3, p=[0.4, 0.6]) * self._rng.random(3) ** 0.7
        self._command[robot] = scale * _TOP_COMMAND * shares * (self._rng.random(3) < (0.9, 0.4, 0.5))

    def _kick(self, robot: int) -> None:
        speed, bearing = self.kick_scale * _TOP_KICK_MPS * self._rng.random() ** 0.5, self._rng.uniform(0, math.tau)
        self._datas[robot].qvel[:2] += speed * math.cos(bearing), speed * math.sin(bearing)

    def _reset(self, robot: int) -> None:
        model, data, rng = self._models[robot], self._datas[robot], self._rng
        friction = rng.uniform(0.2, 0.6) if rng.random() < 0.25 else rng.uniform(0.6, 1.0)
        load_kg, ahead_m = rng.uniform(1.4, 3.2), rng.uniform(0.0, 0.22)
        self._traits[robot] = friction, load_kg - 2, 5 * ahead_m, rng.random() < 0.15
        self._noise[robot], self._kicked[robot] = rng.choice([1, 1, 2, 3]), rng.random() < 0.3
        model.geom_friction[:, 0] = friction
        model.body("lump").mass = load_kg
        model.body("lump").ipos = ahead_m, rng.normal(0, 0.025), rng.uniform(0.22, 0.34)
        gains = self._original.actuator_gainprm[:, 0] * rng.uniform(0.9, 1.1)
        model.actuator_gainprm[:, 0], model.actuator_biasprm[:, 1] = gains, -gains
        mujoco.mj_setConst(model, data)
        mujoco.mj_resetData(model, data)
        data.mocap_pos[:, :2] = rng.choice([-1, 1], 2) * rng.uniform(0.35, 0.9, 2)
        data.mocap_pos[:, 2] = rng.uniform(0.005, 0.022) - 0.05 if rng.random() < 0.4 else -20
        data.qpos[7:] = STANCE + rng.normal(0, 0.03, ACTION_SIZE)
        self._qpos[robot], self._qvel[robot], self._action[robot] = data.qpos, 0, 0
        self._observer.feet[robot], self._observer.velocity[robot] = feet_of(data.qpos[7:].reshape(4, 3)), 0
        self._previous_reading[robot] = np.r_[0, 0, 0, 0, 0, -1, data.qpos[7:] - STANCE, np.zeros(ACTION_SIZE)]
        self._tick[robot] = rng.choice([0, CYCLE_TICKS // 2])
        self._choose_command(robot)
        if self._kicked[robot]:
            self._kick(robot)

"""The simulated robot in its home, with no ROS and no wall clock."""

import math
from typing import Any

import mujoco
import numpy as np

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.geometry import Pose, Velocity, yaw_of
from car1_common.sensors import ArmPose, Battery, Grid, Odometry, Scan, Sighting
from sim_bridge.arm import Arm
from sim_bridge.battery import drained
from sim_bridge.contacts import Contacts
from sim_bridge.geometric_eyes import GeometricEyes
from sim_bridge.home import home_of_flat
from sim_bridge.legs import Legs
from sim_bridge.lidar import sweep
from sim_bridge.proprioception import TICK_S
from sim_bridge.settings import SimSettings
from sim_bridge.trot import trot
from sim_bridge.world import compile_world, object_body

SCAN_TICKS, SIGHT_TICKS = 5, 10  # how often the lidar and the eyes report
WATCHDOG_S = 0.25
MAX_VELOCITY = Velocity(0.6, 0.4, 1.2)
_FALLEN_UPRIGHTNESS = 0.5  # the cosine of the body's tilt


class Simulation:
    def __init__(self, catalog: Catalog, settings: SimSettings) -> None:
        assert catalog.flat
        self.home = home_of_flat(catalog.flat)
        self.model = compile_world(self.home, settings.body)
        self.data = mujoco.MjData(self.model)
        self.ticks = 0
        self.fell = False
        self._rng = np.random.default_rng(settings.seed)
        objects = self.home.flat.objects
        self.body = Legs(self.model, self.data, self._rng, trot)
        self._arm = Arm(self.model, self.data)
        self._eyes = GeometricEyes(self.model, self.data, objects, self._rng)
        self.contacts = Contacts(self.model, self.data, list(objects))
        self._base = self.data.joint("base_link")
        self._axes = self.data.body("base_link").xmat
        self._battery = Battery(settings.battery, False)
        self._charger = catalog.places["charger"].pose if "charger" in catalog.places else None
        self._velocity, self._driven_s = Velocity(), 0.0
        for name, item in objects.items():
            radius, bearing, yaw = 0.05 * math.sqrt(self._rng.random()), *self._rng.uniform(-math.pi, math.pi, 2)
            self.put_object(name, *Pose(*item.at, bearing).to_map(radius, 0), yaw)
        mujoco.mj_forward(self.model, self.data)

    @property
    def time_s(self) -> float:
        return self.ticks * TICK_S

    @property
    def grid(self) -> Grid:
        return self.home.grid

    def step(self) -> None:
        """One control tick."""
        if self.time_s - self._driven_s > WATCHDOG_S or not self._battery.charge:
            self._velocity = Velocity()
        self.body.control(self._velocity, self.odometry().velocity)
        self._arm.control()
        mujoco.mj_step(self.model, self.data, round(TICK_S / self.model.opt.timestep))
        self.ticks += 1
        self.contacts.count(self.time_s)
        self.fell |= bool(self._axes[8] < _FALLEN_UPRIGHTNESS)
        if self.ticks % 10 == 0:
            self._battery = drained(self._battery, self.pose(), self._velocity, self._charger, 10 * TICK_S)

    def drive(self, velocity: Velocity) -> None:
        if not all(map(math.isfinite, velocity)):
            self._velocity = Velocity()
            raise Car1Error("A velocity must be finite.")
        self._velocity = Velocity(*(min(max(v, -top), top) for v, top in zip(velocity, MAX_VELOCITY, strict=True)))
        self._driven_s = self.time_s

    def move_arm(self, target: ArmPose) -> None:
        self._arm.command(target)

    def stand_up(self) -> None:
        pose = self.pose()
        self._base.qpos = [pose.x, pose.y, 0.28, math.cos(pose.yaw / 2), 0, 0, math.sin(pose.yaw / 2)]
        self._base.qvel = 0
        self.body.reset()

    def put_object(self, name: str, x: float, y: float, yaw: float = 0.0) -> None:
        z = self.home.flat.height_at(x, y) + self.home.flat.objects[name].size[2] / 2
        self.data.joint(object_body(name)).qpos = [x, y, z, math.cos(yaw / 2), 0, 0, math.sin(yaw / 2)]

    def pose(self) -> Pose:
        x, y, _, qw, qx, qy, qz = self._base.qpos.tolist()
        return Pose(x, y, yaw_of(qx, qy, qz, qw))

    def odometry(self) -> Odometry:
        x, y, z, qw, qx, qy, qz = self._base.qpos.tolist()
        vx, vy, _, _, _, wz = self._base.qvel.tolist()
        forward, left = Pose(0, 0, yaw_of(qx, qy, qz, qw)).to_local(vx, vy)
        return Odometry(self.time_s, (x, y, z), (qx, qy, qz, qw), Velocity(forward, left, wz))

    def scan(self) -> Scan:
        return sweep(self.model, self.data, self.pose(), self.time_s, self._rng)

    def arm(self) -> ArmPose:
        return self._arm.pose()

    def sighting(self) -> Sighting:
        return Sighting(self.time_s, self._eyes.detect())

    def battery(self) -> Battery:
        return self._battery

    def truth(self) -> dict[str, Any]:
        return {
            "pose": self.pose()._asdict(),
            "objects": {name: self.data.joint(object_body(name)).qpos[:3].tolist() for name in self.home.flat.objects},
            "holding": self.contacts.holding(),
            "bumps": self.contacts.bumps,
            "fell": self.fell,
            "sim_s": self.time_s,
        }

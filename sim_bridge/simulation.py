"""The simulated robot in its home, with no ROS and no wall clock."""

import math
from collections.abc import Mapping
from typing import Any

import mujoco
import numpy as np

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.geometry import Pose, Velocity, yaw_of
from car1_common.notices import notice
from car1_common.sensors import FALLEN_HEIGHT_M, FALLEN_UPRIGHTNESS, ArmPose, Battery, Grid, Odometry, Scan, Sighting
from sim_bridge.arm import ArmServos
from sim_bridge.battery import drained
from sim_bridge.camera import Camera
from sim_bridge.contacts import Contacts
from sim_bridge.geometric_eyes import GeometricEyes
from sim_bridge.home import load_home, roomy_pose
from sim_bridge.legs import Legs
from sim_bridge.lidar import sweep
from sim_bridge.offscreen import NoRendering
from sim_bridge.pixel_detector import PixelDetector, View
from sim_bridge.policy import SHIPPED_POLICY, Policy
from sim_bridge.proprioception import TICK_S
from sim_bridge.scenario import Scenario
from sim_bridge.settings import SimSettings
from sim_bridge.wheels import Wheels
from sim_bridge.world import ARM, compile_world, heading_quaternion, object_body

SCAN_TICKS, SIGHT_TICKS = 5, 10  # how often the lidar and the eyes report
WATCHDOG_S = 0.2
MAX_VELOCITY = Velocity(0.6, 0.4, 1.2)
_BATTERY_TICKS = 10
_LOST_TICKS = 500  # the clock leaps ahead at a restore, which the gate takes for a stop
_ODOMETRY_NOISE = np.array([0.0003, 0.0003, 0.003, 0.003, 0.005])  # x, y, vx, vy, wz


class Simulation:
    def __init__(self, catalog: Catalog, settings: SimSettings) -> None:
        self.home = load_home(catalog, settings)
        self.model = compile_world(self.home, settings.body)
        self.data = mujoco.MjData(self.model)
        self.ticks = 0
        self.fell = False  # at any time so far
        self.fallen = False
        self.notices: list[str] = []  # what the user should be told, oldest first
        # A stream each, so that looking more often does not change how the robot walks.
        world_rng, body_rng, self._odometry_rng, self._lidar_rng, eyes_rng = (
            np.random.default_rng([settings.seed, stream]) for stream in range(5)
        )
        objects = self.home.flat.objects
        self.body: Legs | Wheels
        if settings.body == "legs":
            policy = Policy(settings.policy or SHIPPED_POLICY) if settings.gait == "policy" else None
            self.body = Legs(self.model, self.data, body_rng, policy, self.notices.append)
        else:
            self.body = Wheels(self.model, self.data)
        self._arm = ArmServos(self.model, self.data)
        self.contacts = Contacts(self.model, self.data, list(objects))
        self.scenario = Scenario(self.model, self.data, self.home, world_rng)
        self.scenario.begin(
            settings.scenario.split(","), [place.pose for place in catalog.places.values() if place.pose]
        )
        self._geometric_eyes = GeometricEyes(self.model, self.data, objects, eyes_rng)
        self.camera: Camera | None = None
        if settings.eyes == "camera":
            try:
                self.camera, self._detector = Camera(self.model, self.data, eyes_rng), PixelDetector(objects.values())
            except NoRendering as error:
                self.notices.append(notice("notice_no_camera_images", error))
        self._view: View | None
        self._odometry: Odometry
        base = self.data.joint("base_link")
        self._qpos, self._qvel, self._axes = base.qpos, base.qvel, self.data.body("base_link").xmat
        self._substeps = round(TICK_S / self.model.opt.timestep)
        self._battery = Battery(settings.battery, False)
        self._charger = catalog.places["charger"].pose if "charger" in catalog.places else None
        self._velocity, self._driven_s = Velocity(), 0.0
        self._refresh()

    @property
    def time_s(self) -> float:
        return self.ticks * TICK_S

    @property
    def grid(self) -> Grid:
        return self.home.grid

    def step(self) -> None:
        """One control tick."""
        if self.time_s - self._driven_s > WATCHDOG_S or not self._battery.charge or self.fallen:
            self._velocity = Velocity()
        if not self.fallen:
            self.body.control(self._velocity, self._odometry.velocity)
        self._arm.control()
        self.scenario.step()
        mujoco.mj_step(self.model, self.data, self._substeps)
        self.ticks += 1
        self._view, self._odometry = None, self._measure()
        self.contacts.count(self.time_s)
        if not self.fallen and (self._axes[8] < FALLEN_UPRIGHTNESS or self._qpos[2] < FALLEN_HEIGHT_M):
            self.fell = self.fallen = True
            self.body.on_fall()
        if self.ticks % _BATTERY_TICKS == 0:
            self._use_battery(_BATTERY_TICKS * TICK_S)

    def drive(self, velocity: Velocity) -> None:
        """Move at this velocity, within the body's limits, until the watchdog runs out."""
        if not all(map(math.isfinite, velocity)):
            self._velocity = Velocity()
            raise Car1Error("A velocity must be finite.")
        vx, vy, wz = (min(max(part, -top), top) for part, top in zip(velocity, MAX_VELOCITY, strict=True))
        self._velocity, self._driven_s = Velocity(vx, vy * self.body.sideways, wz), self.time_s

    def move_arm(self, target: ArmPose) -> None:
        self._arm.command(target)

    def kick(self, vx: float, vy: float) -> None:
        """A blow that adds this to the robot's velocity, in the map frame."""
        self._qvel[:2] += vx, vy

    def stand_up(self) -> None:
        """Set a fallen robot on its feet, as a person would. Nothing else moves the body but its motors."""
        if self.fallen:
            self.put_robot(roomy_pose(self.grid, self.pose()))

    def put_object(self, name: str, x: float, y: float, yaw: float = 0.0) -> None:
        """It rests on whatever is there."""
        self.scenario.put_object(name, x, y, yaw)

    def put_robot(self, pose: Pose, stowed: bool = True) -> None:
        """Standing, with its grip kept: for setting a scene up before it is played."""
        grip, held = self.data.site(ARM + "grip"), self.contacts.holding()
        position, axes = grip.xpos.copy(), grip.xmat.reshape(3, 3).copy()
        self._qpos[:] = pose.x, pose.y, self.model.body("base_link").pos[2], *heading_quaternion(pose.yaw)
        self.data.qvel[:] = 0
        self.body.reset()
        if stowed:
            self._arm.stow()
        self.fallen = False
        mujoco.mj_kinematics(self.model, self.data)
        if held:
            qpos, turn = self.data.joint(object_body(held)).qpos, np.empty(4)
            rotation = grip.xmat.reshape(3, 3) @ axes.T
            mujoco.mju_mat2Quat(turn, rotation.ravel())
            mujoco.mju_mulQuat(qpos[3:], turn, qpos[3:].copy())
            qpos[:3] = grip.xpos + rotation @ (qpos[:3] - position)
        self._refresh()

    def pose(self) -> Pose:
        """The true one."""
        x, y, _, qw, qx, qy, qz = self._qpos.tolist()
        return Pose(x, y, yaw_of(qx, qy, qz, qw))

    def odometry(self) -> Odometry:
        return self._odometry

    def scan(self) -> Scan:
        return sweep(self.model, self.data, self.pose(), self.time_s, self._lidar_rng)

    def arm(self) -> ArmPose:
        return self._arm.pose()

    def view(self) -> View:
        """What the camera sees, on a machine that has one."""
        assert self.camera
        self._view = self._view or self.camera.look()
        return self._view

    def sighting(self) -> Sighting:
        if self.camera and self.home.flat.objects:
            return Sighting(self.time_s, self._detector.detect(self.view()))
        return Sighting(self.time_s, self._geometric_eyes.detect())

    def battery(self) -> Battery:
        return self._battery

    def truth(self) -> dict[str, Any]:
        """For scoring and display only."""
        return {
            "pose": self.pose()._asdict(),
            "objects": {name: self.data.joint(object_body(name)).qpos[:3].tolist() for name in self.home.flat.objects},
            "people": {name: list(pose[:2]) for name, pose in self.scenario.family.items()},
            "holding": self.contacts.holding(),
            "bumps": self.contacts.bumps,
            "bumps_caused": self.contacts.bumps_caused,
            "fell": self.fell,
            "sim_s": round(self.time_s, 2),
            **{part: getattr(self.data, part).round(4).tolist() for part in ("qpos", "mocap_pos", "mocap_quat")},
        }

    def state(self) -> dict[str, Any]:
        """What `restore` needs."""
        counts = [self.ticks, self.fell, self.contacts.bumps, self.contacts.bumps_caused]
        person = self.scenario.person or ()
        return {
            "qpos": self.data.qpos,
            "arm": self._arm.state(),
            "counts": counts,
            "charge": self._battery.charge,
            "person": person,
        }

    def restore(self, state: Mapping[str, Any]) -> None:
        """Take up the state of a simulation with the same settings. A fallen robot stays fallen."""
        self.data.qpos[:] = state["qpos"]
        self._arm.restore(state["arm"])
        ticks, fell, self.contacts.bumps, self.contacts.bumps_caused = state["counts"].tolist()
        self.ticks, self.fell = ticks + _LOST_TICKS, bool(fell)
        self._battery = Battery(float(state["charge"]), False)
        if len(state["person"]):
            self.scenario.put_person(*state["person"][:2])
        self._refresh()
        if self._axes[8] > FALLEN_UPRIGHTNESS:
            self.put_robot(self.pose(), stowed=False)

    def close(self) -> None:
        if self.camera:
            self.camera.close()

    def _use_battery(self, duration_s: float) -> None:
        had_charge = self._battery.charge > 0
        self._battery = drained(self._battery, self.pose(), self._velocity, self._charger, duration_s)
        if had_charge and not self._battery.charge:
            self.notices.append(notice("notice_battery_empty"))

    def _refresh(self) -> None:
        mujoco.mj_forward(self.model, self.data)
        self._view, self._odometry = None, self._measure()

    def _measure(self) -> Odometry:
        """Odometry as a well localised robot has it: noisy, but with no drift."""
        x, y, z, qw, qx, qy, qz = self._qpos.tolist()
        vx, vy, _, _, _, wz = self._qvel.tolist()
        dx, dy, dvx, dvy, dwz = (self._odometry_rng.standard_normal(5) * _ODOMETRY_NOISE).tolist()
        forward, left = Pose(0, 0, yaw_of(qx, qy, qz, qw)).to_local(vx + dvx, vy + dvy)
        return Odometry(self.time_s, (x + dx, y + dy, z), (qx, qy, qz, qw), Velocity(forward, left, wz + dwz))

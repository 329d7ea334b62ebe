"""What the chat node knows of the robot and the world, from their topics."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from car1.msg import Scene, SceneObject
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.callback_groups import CallbackGroup
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import BatteryState

from car1_common.bindings import RobotProfile
from car1_common.geometry import Area, Pose
from car1_common.objects import ANY
from car1_common.places import NEARBY_M
from car1_common.ros.messages import BASE_FRAME, grid_from, pose_from, seconds_from
from car1_common.ros.node import LATCHED
from car1_common.ros.transforms import Transforms, planar
from car1_common.sensors import Grid
from car1_llm.chat.battery import BatteryGauge
from car1_llm.turns import KnownObject, World

LATEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
OWN_REGION_WITHIN_M = 0.25
FIRST_READINGS_S = 3.0  # how long a real robot's are waited for, since it may lack any of them


class OncePerRefresh(CallbackGroup):
    """Lets one message through each time that it is opened, to spare a wake-up for every odometry message."""

    is_open = True

    def can_execute(self, entity: Any) -> bool:
        return self.is_open

    def beginning_execution(self, entity: Any) -> bool:
        self.is_open = False
        return True

    def ending_execution(self, entity: Any) -> None:
        pass


class Senses:
    def __init__(self, node: Node, robot: RobotProfile) -> None:
        self._robot, self._began_s = robot, time.monotonic()
        self.simulated = robot.simulated
        self._latest: dict[type, Any] = {}
        self._transforms = None if robot.simulated else Transforms(node)
        self._unreachable: Grid | None = None
        self.battery = BatteryGauge(robot)
        self._throttle = OncePerRefresh()
        node.create_subscription(Odometry, robot.odom_topic, self._keep, LATEST, callback_group=self._throttle)
        node.create_subscription(BatteryState, robot.battery_topic, self._on_battery, LATEST)
        node.create_subscription(Scene, "scene", self._keep, LATCHED)
        node.create_subscription(OccupancyGrid, "reachable", self._on_reachable, LATCHED)

    @property
    def complete(self) -> bool:
        """Whether the first readings are in, so that a first sentence is judged like any other."""
        if self.simulated:
            return {Odometry, BatteryState, Scene, OccupancyGrid} <= self._latest.keys()
        waited = time.monotonic() - self._began_s > FIRST_READINGS_S
        return waited or (BatteryState in self._latest and self.pose() is not None)

    def refresh(self) -> None:
        self._throttle.is_open = True

    def time_s(self) -> float:
        if not self.simulated:
            return time.monotonic()  # a board's wall clock can step either way
        return seconds_from(self._latest[Odometry].header.stamp) if Odometry in self._latest else 0.0

    def world(self) -> World:
        scene, charge = self._latest.get(Scene), self.battery.charge
        objects = scene and tuple(map(self._known, scene.objects))
        held = None
        if scene and scene.holding:
            unidentified = KnownObject(ANY, ANY, "", "", "", (0.0, 0.0, 0.0))
            held = next((item for item in objects or () if item.name == scene.holding), unidentified)
        return World(
            pose=self.pose(),
            battery=charge,
            battery_volts=self.battery.volts,
            range_m=charge * self._robot.range_m if charge is not None and self._robot.range_m else None,
            objects=objects,
            people=scene and tuple(map(self._known, scene.people)),
            holding=held,
            fallen=bool(scene and scene.fallen),
            reachable=self._reachable if OccupancyGrid in self._latest else None,
        )

    def _known(self, seen: SceneObject) -> KnownObject:
        position = (seen.position.x, seen.position.y, seen.position.z)
        age_s = max(self.time_s() - seen.seen_s, 0.0) if seen.seen_s >= 0 else None
        where = (seen.surface, seen.room, position)
        return KnownObject(seen.name, seen.kind, seen.color, *where, seen.missing, seen.searched, age_s, seen.volume_m3)

    def pose(self) -> Pose | None:
        """On the map. A real robot's comes from tf, since a filter there may correct what its wheels report."""
        odometry = self._latest.get(Odometry)
        if not self._transforms:
            return odometry and pose_from(odometry.pose.pose)
        base_frame = (odometry and odometry.child_frame_id) or BASE_FRAME
        if odometry:
            wheels = odometry.pose.pose
            self._transforms.assume(odometry.header.frame_id, base_frame, wheels.position, wheels.orientation)
        on_map = self._transforms.lookup(base_frame, within=self._robot.map_frame)
        return None if on_map is None else planar(on_map)

    def _reachable(self, x: float, y: float, avoided: Sequence[Area]) -> bool:
        """Whether the robot can stand at the point, or near enough for Navigate to take it there."""
        grid, pose = self._unreachable, self.pose()
        assert grid
        if avoided and pose:
            from scipy import ndimage  # slow to import, and few plans keep out of anything

            regions, _ = ndimage.label(~grid.with_blocked(avoided).occupied, np.ones((3, 3)))
            own = (
                np.bincount(regions[_cells_near(grid, *pose[:2], OWN_REGION_WITHIN_M)].ravel(), minlength=2)[
                    1:
                ].argmax()
                + 1
            )
            return bool((regions[_cells_near(grid, x, y, NEARBY_M)] == own).any())
        return not grid.occupied[_cells_near(grid, x, y, NEARBY_M)].all()

    def _on_reachable(self, message: OccupancyGrid) -> None:
        self._keep(message)
        self._unreachable = grid_from(message)

    def _keep(self, message: Any) -> None:
        self._latest[type(message)] = message

    def _on_battery(self, message: BatteryState) -> None:
        self._keep(message)
        self.battery.read(message.percentage, message.voltage)


def _cells_near(grid: Grid, x: float, y: float, within_m: float) -> tuple[slice, slice]:
    (top, left), (bottom, right) = grid.cell_of(x - within_m, y - within_m), grid.cell_of(x + within_m, y + within_m)
    return slice(top, bottom), slice(left, right)

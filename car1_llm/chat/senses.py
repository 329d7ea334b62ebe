"""What the chat node knows of the robot and the world, from their topics."""

from typing import Any

import numpy as np
from car1.msg import Scene
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.callback_groups import CallbackGroup
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.time import Time
from sensor_msgs.msg import BatteryState
from tf2_msgs.msg import TFMessage

from car1_common.bindings import Robot
from car1_common.geometry import Pose, wrap, yaw_of
from car1_common.places import NEARBY_M
from car1_common.ros.messages import pose_from
from car1_common.ros.node import LATCHED
from car1_llm.turns import KnownObject, World

LATEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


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
    def __init__(self, node: Node, robot: Robot) -> None:
        self._node, self._robot = node, robot
        self.simulated = robot.simulated
        self._latest: dict[type, Any] = {}
        self._map_to_odom = Pose(0, 0) if robot.simulated else None
        self._throttle = OncePerRefresh()
        node.create_subscription(Odometry, robot.odom_topic, self._keep, LATEST, callback_group=self._throttle)
        node.create_subscription(BatteryState, robot.battery_topic, self._keep, LATEST)
        node.create_subscription(Scene, "scene", self._keep, LATCHED)
        node.create_subscription(OccupancyGrid, "reachable", self._keep, LATCHED)
        if not robot.simulated:
            node.create_subscription(TFMessage, "tf", self._on_transforms, 100)

    @property
    def complete(self) -> bool:
        return {Odometry, Scene, OccupancyGrid} <= self._latest.keys()

    def refresh(self) -> None:
        self._throttle.is_open = True

    def time_s(self) -> float:
        odometry = self._latest.get(Odometry)
        now = Time.from_msg(odometry.header.stamp) if self.simulated and odometry else self._node.get_clock().now()
        return now.nanoseconds / 1e9

    def world(self) -> World:
        scene, battery = self._latest.get(Scene), self._latest.get(BatteryState)
        charge = battery.percentage if battery and 0 <= battery.percentage <= 1 else None
        objects = scene and tuple(
            KnownObject(
                o.name, o.kind, o.color, o.surface, o.room, (o.position.x, o.position.y, o.position.z), o.missing
            )
            for o in scene.objects
        )
        return World(
            pose=self._pose(),
            battery=charge,
            range_m=charge * self._robot.range_m if charge is not None and self._robot.range_m else None,
            objects=objects,
            holding=next((item for item in objects or () if item.name == scene.holding), None) if scene else None,
            fallen=bool(scene and scene.fallen),
            reachable=self._reachable if OccupancyGrid in self._latest else None,
        )

    def _pose(self) -> Pose | None:
        """On the map. Odometry alone will not do: a place taught in its frame would drift."""
        if Odometry not in self._latest or not self._map_to_odom:
            return None
        x, y, yaw = pose_from(self._latest[Odometry].pose.pose)
        return Pose(*self._map_to_odom.to_map(x, y), wrap(self._map_to_odom.yaw + yaw))

    def _reachable(self, x: float, y: float) -> bool:
        """Whether the robot can stand at the point, or near enough for Navigate to take it there."""
        grid = self._latest[OccupancyGrid]
        info, origin = grid.info, grid.info.origin.position
        cells = np.frombuffer(grid.data, np.int8).reshape(info.height, info.width)
        rows, columns = (
            slice(*(max(0, int((offset_m + edge_m) / info.resolution)) for edge_m in (-NEARBY_M, NEARBY_M)))
            for offset_m in (y - origin.y, x - origin.x)
        )
        return bool((cells[rows, columns] == 0).any())

    def _keep(self, message: Any) -> None:
        self._latest[type(message)] = message

    def _on_transforms(self, message: TFMessage) -> None:
        odometry = self._latest.get(Odometry)
        for link in message.transforms:
            if odometry and (link.header.frame_id, link.child_frame_id) == ("map", odometry.header.frame_id):
                shift, turn = link.transform.translation, link.transform.rotation
                self._map_to_odom = Pose(shift.x, shift.y, yaw_of(turn.x, turn.y, turn.z, turn.w))

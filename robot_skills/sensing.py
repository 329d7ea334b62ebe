"""The ROS subscriptions that the gate and the skills share: odometry, and a lidar wherever it is mounted."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

import numpy as np
from car1.msg import Detections
from nav_msgs.msg import Odometry as OdometryMessage
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import LaserScan
from tf2_msgs.msg import TFMessage

from car1_common.bindings import Robot
from car1_common.ros.messages import BASE_FRAME, odometry_from, scan_from, seconds_from
from car1_common.sensors import Odometry, Scan
from robot_skills.frames import Transform, transform

_STATIC_TRANSFORMS = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
_OTHER_CLOCK_S = 1.0  # a stamp this far ahead of the odometry's is not worth waiting for

MessageT = TypeVar("MessageT", bound=LaserScan | Detections)


class Backlog(Generic[MessageT]):
    """Readings that wait for the odometry of their own instant, which a busy node may get to later."""

    def __init__(self) -> None:
        self._waiting: deque[MessageT] = deque(maxlen=20)

    def keep(self, message: MessageT) -> None:
        self._waiting.append(message)

    def due(self, time_s: float) -> Iterator[MessageT]:
        while self._waiting and not 0 < seconds_from(self._waiting[0].header.stamp) - time_s < _OTHER_CLOCK_S:
            yield self._waiting.popleft()


class Sensing:
    def __init__(
        self,
        node: Node,
        robot: Robot,
        on_odometry: Callable[[Odometry], None],
        on_scan: Callable[[Scan, Transform | None], None],
    ) -> None:
        self.trouble = ""
        self._on_odometry, self._on_scan = on_odometry, on_scan
        self._simulated = robot.simulated
        self._scans: Backlog[LaserScan] = Backlog()
        self._parents: dict[str, tuple[str, Transform]] = {}
        # Best effort matches every publisher. The simulator counts its answers, so there none may be lost.
        quality = 10 if robot.simulated else qos_profile_sensor_data
        node.create_subscription(OdometryMessage, robot.odom_topic, self._take_odometry, quality)
        node.create_subscription(LaserScan, robot.scan_topic, self._scans.keep, quality)
        if not robot.simulated:
            for topic in {node.resolve_topic_name("tf_static"), "/tf_static"}:
                node.create_subscription(TFMessage, topic, self._take_transforms, _STATIC_TRANSFORMS)

    def _take_odometry(self, message: OdometryMessage) -> None:
        odometry = odometry_from(message)
        self._on_odometry(odometry)
        for scan in self._scans.due(odometry.time_s):
            self._take_scan(scan, message.child_frame_id or BASE_FRAME)

    def _take_transforms(self, message: TFMessage) -> None:
        for link in message.transforms:
            at, turn = link.transform.translation, link.transform.rotation
            matrix = transform((at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w))
            self._parents[link.child_frame_id] = link.header.frame_id, matrix

    def _take_scan(self, message: LaserScan, base_frame: str) -> None:
        if self._simulated:
            self._on_scan(scan_from(message), None)
            return
        (lidar_root, lidar), (base_root, base) = self._from_root(message.header.frame_id), self._from_root(base_frame)
        if lidar_root == base_root:
            self.trouble = ""
            self._on_scan(scan_from(message), np.linalg.solve(base, lidar))
        else:
            self.trouble = f"tf_static lacks {message.header.frame_id}, so the lidar is taken to face forward."
            self._on_scan(scan_from(message), None)

    def _from_root(self, frame: str) -> tuple[str, Transform]:
        matrix = np.eye(4)
        for _ in self._parents:  # bounded, in case the frames form a loop
            if frame in self._parents:
                frame, link = self._parents[frame]
                matrix = link @ matrix
        return frame, matrix

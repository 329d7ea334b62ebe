"""The ROS subscriptions that the gate and the skills share: odometry, and a lidar wherever it is mounted."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from car1.msg import Detections
from nav_msgs.msg import Odometry as OdometryMessage
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan

from car1_common.bindings import RobotProfile
from car1_common.frames import Transform
from car1_common.ros.messages import BASE_FRAME, odometry_from, scan_from, seconds_from
from car1_common.ros.transforms import Transforms
from car1_common.sensors import Odometry, Scan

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
        robot: RobotProfile,
        on_odometry: Callable[[Odometry], None],
        on_scan: Callable[[Scan, Transform | None], None],
    ) -> None:
        self.trouble = ""
        self._on_odometry, self._on_scan = on_odometry, on_scan
        self._scans: Backlog[LaserScan] = Backlog()
        self._mounts = None if robot.simulated else Transforms(node, ("tf_static",))
        # Best effort matches every publisher. The simulator counts its answers, so there none may be lost.
        quality = 10 if robot.simulated else qos_profile_sensor_data
        node.create_subscription(OdometryMessage, robot.odom_topic, self._take_odometry, quality)
        node.create_subscription(LaserScan, robot.scan_topic, self._scans.keep, quality)

    def _take_odometry(self, message: OdometryMessage) -> None:
        odometry = odometry_from(message)
        self._on_odometry(odometry)
        for scan in self._scans.due(odometry.time_s):
            self._take_scan(scan, message.child_frame_id or BASE_FRAME)

    def _take_scan(self, message: LaserScan, base_frame: str) -> None:
        frame, mount = message.header.frame_id, None
        if self._mounts:
            mount = self._mounts.lookup(frame, within=base_frame)
            self.trouble = f"tf_static lacks {frame}, so the lidar is taken to face forward." if mount is None else ""
        self._on_scan(scan_from(message), mount)

"""sim_bridge: the simulation on ROS topics."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

from car1.msg import Detections
from geometry_msgs.msg import Twist
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.executors import SingleThreadedExecutor
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import BatteryState, CameraInfo, Image, JointState, LaserScan
from std_msgs.msg import String
from std_srvs.srv import Trigger
from tf2_msgs.msg import TFMessage

from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error
from car1_common.ros import messages
from car1_common.ros.node import LATCHED, Car1Node, run_node
from sim_bridge import sensor_messages
from sim_bridge.checkpoint import Checkpoint
from sim_bridge.pacing import Pacer
from sim_bridge.settings import SimSettings
from sim_bridge.simulation import SCAN_TICKS, SIGHT_TICKS, Simulation
from sim_bridge.viewer import Viewer

_TRUTH_TICKS, _BATTERY_TICKS = 2, 50
_MAX_CALLBACKS_A_TICK = 20  # so that a flood of commands cannot halt the world


class SimBridge(Car1Node[SimSettings]):
    def __init__(self) -> None:
        super().__init__("sim_bridge", SimSettings)
        sim = self._sim = Simulation(load_catalog(self.settings), self.settings)
        self._checkpoint = Checkpoint(sim)
        self._viewer = Viewer(sim) if self.settings.viewer else None
        self._pacer = Pacer(self.settings.speed, time.monotonic())
        self._commands = 0
        self._told = 0
        # Odometry goes last: controllers act on it, and should have the rest of its tick by then.
        topics: list[tuple[str, type, int, Callable[[], Any]]] = [
            ("clock", Clock, 1, lambda: Clock(clock=messages.stamp_message(sim.time_s))),
            ("tf", TFMessage, 1, lambda: sensor_messages.moving_frames(sim)),
            ("joint_states", JointState, 1, lambda: sensor_messages.joint_states(sim)),
            ("scan", LaserScan, SCAN_TICKS, lambda: messages.scan_message(sim.scan())),
            ("detections", Detections, SIGHT_TICKS, lambda: messages.sighting_message(sim.sighting())),
            ("battery", BatteryState, _BATTERY_TICKS, lambda: messages.battery_message(sim.battery(), sim.time_s)),
            ("truth", String, _TRUTH_TICKS, lambda: String(data=json.dumps(sim.truth()))),
            ("odom", Odometry, 1, lambda: messages.odometry_message(sim.odometry())),
        ]
        if sim.camera:
            topics[:0] = [
                ("camera/color/image_raw", Image, SIGHT_TICKS, lambda: sensor_messages.color_image(sim)),
                ("camera/depth/image_raw", Image, SIGHT_TICKS, lambda: sensor_messages.depth_image(sim)),
                ("camera/color/camera_info", CameraInfo, SIGHT_TICKS, lambda: sensor_messages.camera_info(sim)),
                ("camera/depth/camera_info", CameraInfo, SIGHT_TICKS, lambda: sensor_messages.camera_info(sim)),
            ]
        self._topics = [(self.create_publisher(kind, name, 10), ticks, make) for name, kind, ticks, make in topics]
        self.create_publisher(OccupancyGrid, "map", LATCHED).publish(messages.grid_message(sim.grid))
        self.create_publisher(TFMessage, "tf_static", LATCHED).publish(sensor_messages.fixed_frames())
        self._notice = self.create_publisher(String, "notice", 10)
        self.create_subscription(Twist, "cmd_vel", self._on_velocity, 10)
        self.create_subscription(JointState, "arm_command", self._on_arm, 1)
        self.create_service(Trigger, "stand_up", self._on_stand_up)
        self.create_timer(0.25, self._look_around, clock=self.steady_clock)

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        for _ in range(_MAX_CALLBACKS_A_TICK):
            before = self._commands
            executor.spin_once(timeout_sec=min(self._pacer.wait_s(time.monotonic()), 0.1))
            if self._commands == before:
                break
        if self._pacer.wait_s(time.monotonic()) > 0:
            return
        self._sim.step()
        for publisher, ticks, make in self._topics:
            if self._sim.ticks % ticks == 0 and publisher.get_subscription_count():
                publisher.publish(make())
        self._pacer.ticked(time.monotonic())
        self._checkpoint.save_if_due(time.monotonic())
        if self._viewer:
            self._viewer.show(time.monotonic())

    def trouble(self) -> str:
        return " ".join(self._sim.notices)

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
        if not sys.exc_info()[0]:  # after a crash it is wanted
            self._checkpoint.discard()
        self._sim.close()

    def _look_around(self) -> None:
        self._pacer.gate_present = self.count_publishers("gate_state") > 0
        # A notice waits for a listener, since the first may be raised before the prompt is up.
        if self._notice.get_subscription_count():
            for notice in self._sim.notices[self._told :]:
                self._notice.publish(String(data=notice))
            self._told = len(self._sim.notices)

    def _on_velocity(self, message: Twist) -> None:
        self._pacer.answered(time.monotonic())
        self._obey("cmd_vel", lambda: self._sim.drive(messages.velocity_from(message)))

    def _on_arm(self, message: JointState) -> None:
        self._obey("arm_command", lambda: self._sim.move_arm(messages.arm_from(message)))

    def _obey(self, topic: str, command: Callable[[], None]) -> None:
        self._commands += 1
        try:
            command()
        except Car1Error as error:
            self.get_logger().warning(f"Refused on {topic}: {error}", throttle_duration_sec=1.0)

    def _on_stand_up(self, _request: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        self._sim.stand_up()
        response.success = True
        return response


def main() -> None:
    run_node(SimBridge)


if __name__ == "__main__":
    main()

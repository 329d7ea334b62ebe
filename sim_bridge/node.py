"""sim_bridge: the simulation on ROS topics."""

import json

from car1.msg import Detections
from geometry_msgs.msg import Twist
from nav_msgs.msg import OccupancyGrid, Odometry
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import BatteryState, CameraInfo, Image, JointState, LaserScan
from std_msgs.msg import String
from std_srvs.srv import Trigger
from tf2_msgs.msg import TFMessage

from car1_common.ros import messages
from car1_common.ros.node import LATCHED, run_node
from sim_bridge import sensor_messages
from sim_bridge.simulation import SCAN_TICKS, SIGHT_TICKS
from sim_bridge.stepping_node import BATTERY_TICKS, TRUTH_TICKS, SteppingNode, Topic


class SimBridge(SteppingNode):
    def __init__(self) -> None:
        super().__init__("sim_bridge")
        sim, self._told = self.sim, 0
        if sim.camera:
            self.publish_each_tick(
                [
                    Topic("camera/color/image_raw", Image, SIGHT_TICKS, lambda: sensor_messages.color_image(sim)),
                    Topic("camera/depth/image_raw", Image, SIGHT_TICKS, lambda: sensor_messages.depth_image(sim)),
                    Topic(
                        "camera/color/camera_info", CameraInfo, SIGHT_TICKS, lambda: sensor_messages.camera_info(sim)
                    ),
                    Topic(
                        "camera/depth/camera_info", CameraInfo, SIGHT_TICKS, lambda: sensor_messages.camera_info(sim)
                    ),
                ]
            )
        # Odometry goes last: controllers act on it, and should have the rest of its tick by then.
        self.publish_each_tick(
            [
                Topic("clock", Clock, 1, lambda: Clock(clock=messages.stamp_message(sim.time_s))),
                Topic("tf", TFMessage, 1, lambda: sensor_messages.moving_frames(sim)),
                Topic("joint_states", JointState, 1, lambda: sensor_messages.joint_states(sim)),
                Topic("scan", LaserScan, SCAN_TICKS, lambda: messages.scan_message(sim.scan())),
                Topic("detections", Detections, SIGHT_TICKS, lambda: messages.sighting_message(sim.sighting())),
                Topic(
                    "battery", BatteryState, BATTERY_TICKS, lambda: messages.battery_message(sim.battery(), sim.time_s)
                ),
                Topic("truth", String, TRUTH_TICKS, lambda: String(data=json.dumps(sim.truth()))),
                Topic("odom", Odometry, 1, lambda: messages.odometry_message(sim.odometry())),
            ]
        )
        self.create_publisher(OccupancyGrid, "map", LATCHED).publish(messages.grid_message(sim.grid))
        self.create_publisher(TFMessage, "tf_static", LATCHED).publish(sensor_messages.fixed_frames())
        self._notice = self.create_publisher(String, "notice", 10)
        self.create_subscription(Twist, "cmd_vel", self.take_velocity, 10)
        self.create_subscription(JointState, "arm_command", self._on_arm, 1)
        self.create_service(Trigger, "stand_up", self._on_stand_up)
        self.create_timer(0.25, self._look_around, clock=self.steady_clock)

    def _look_around(self) -> None:
        self.pacer.gate_present = self.count_publishers("gate_state") > 0
        # A notice waits for a listener, since the first may be raised before the prompt is up.
        if self._notice.get_subscription_count():
            for notice in self.sim.notices[self._told :]:
                self._notice.publish(String(data=notice))
            self._told = len(self.sim.notices)

    def _on_arm(self, message: JointState) -> None:
        self.obey("arm_command", lambda: self.sim.move_arm(messages.arm_from(message)))

    def _on_stand_up(self, _request: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        self.sim.stand_up()
        response.success = True
        return response


def main() -> None:
    run_node(SimBridge)


if __name__ == "__main__":
    main()

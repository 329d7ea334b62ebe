"""A base and action servers on real ROS that misbehave as a robot with Nav2 does."""

import math
import time
from functools import partial

from geometry_msgs.msg import TwistStamped
from nav2_msgs.action import NavigateToPose
from nav_msgs.msg import Odometry
from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from sensor_msgs.msg import BatteryState
from std_srvs.srv import SetBool
from tf2_msgs.msg import TFMessage

from car1_common import sensors
from car1_common.geometry import Velocity
from car1_common.ros import messages
from car1_common.ros.node import LATCHED
from sim_bridge.sensor_messages import transform_message

TICK_S = 0.02
LEVEL = (0, 0, 0, 1)
MAP_TO_ODOM_M = 10.0


class StandIn:
    """It runs on a simulator's clock and moves along x. Its wheels report twice the distance that tf does."""

    def __init__(self, node):
        self.node = node
        self.x = self.speed = self.time_s = self.commanded_s = 0.0
        self.commands = []  # TwistStamped
        self.coasting = False  # the base ignores commands
        self.joystick = 0.0
        self.goals = {name: [] for name in ("navigate_to_pose", "follow_path", "compute_path_to_pose")}
        self.feedback = True
        self._zeros_until_s = 0.0
        self._ended = {}
        self._velocity = node.create_publisher(TwistStamped, "/cmd_vel", 10)
        self._odometry = node.create_publisher(Odometry, "/odom", 10)
        self._frames = node.create_publisher(TFMessage, "/tf", 10)
        self._battery = node.create_publisher(BatteryState, "/battery_state", 10)
        fixed = transform_message(0, "/map", "/odom", (MAP_TO_ODOM_M, 0, 0), LEVEL)
        node.create_publisher(TFMessage, "/tf_static", LATCHED).publish(TFMessage(transforms=[fixed]))
        node.create_subscription(TwistStamped, "/cmd_vel", self._obey, 10)
        node.create_service(SetBool, "/lamp", lambda _, response: response)
        # Only the names matter to a cancel, so one type serves for all.
        self._servers = [
            ActionServer(
                node,
                NavigateToPose,
                name,
                self._execute,
                handle_accepted_callback=partial(self._accept, name),
                cancel_callback=lambda _: CancelResponse.ACCEPT,
                callback_group=ReentrantCallbackGroup(),
            )
            for name in self.goals
        ]
        node.create_timer(TICK_S, self._tick)

    @property
    def on_map(self):
        return MAP_TO_ODOM_M + self.x

    def end(self, name, how, error_code=0):
        for goal in self.goals[name][:]:
            self.goals[name].remove(goal)
            getattr(goal, how)()
            result = NavigateToPose.Result(**{"error_code": error_code} if error_code else {})
            self._ended[bytes(goal.goal_id.uuid)].set_result(result)

    def _accept(self, name, goal):
        self.end(name, "abort")
        self._ended[bytes(goal.goal_id.uuid)] = Future(executor=self.node.executor)
        goal.execute()
        self.goals[name].append(goal)

    async def _execute(self, goal):
        return await self._ended[bytes(goal.goal_id.uuid)]

    def _obey(self, command):
        self.commands.append(command)
        self.commanded_s = time.monotonic()
        if not self.coasting:
            self.speed = command.twist.linear.x

    def _tick(self):
        for name, goals in self.goals.items():
            if any(goal.is_cancel_requested for goal in goals) and (self.feedback or name != "navigate_to_pose"):
                self.end(name, "canceled")
        for goal in self.goals["navigate_to_pose"] * self.feedback:
            remaining_m = math.fabs(goal.request.pose.pose.position.x - self.on_map)
            goal.publish_feedback(NavigateToPose.Feedback(distance_remaining=remaining_m))
        # The controller drives whether or not a trip is running, and the smoother's zeros follow it.
        if speed := 0.2 * bool(self.goals["follow_path"]) or self.joystick:
            self._zeros_until_s = time.monotonic() + 1
        if time.monotonic() < self._zeros_until_s:
            self._velocity.publish(TwistStamped(twist=messages.twist_message(Velocity(speed))))
        self.time_s += TICK_S
        self.x += self.speed * TICK_S
        wheels = sensors.Odometry(self.time_s, (2 * self.x, 0, 0), LEVEL, Velocity(self.speed))
        self._odometry.publish(messages.odometry_message(wheels))
        fused = transform_message(self.time_s, "odom", "base_link", (self.x, 0, 0), LEVEL)
        self._frames.publish(TFMessage(transforms=[fused]))
        self._battery.publish(BatteryState(percentage=87.0, voltage=12.1))

"""The node as a process, on real DDS."""

import json
import math
import os
import subprocess
import sys
import time

import pytest
import rclpy
from car1.msg import Detections
from geometry_msgs.msg import Twist
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.executors import SingleThreadedExecutor
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import BatteryState, Image, JointState, LaserScan
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage

from car1_app.domains import claim_private_domain
from car1_common.geometry import Velocity
from car1_common.ros import messages
from car1_common.ros.network import confine_to_loopback
from car1_common.ros.node import LATCHED

TOPICS = {
    "clock": Clock,
    "odom": Odometry,
    "tf": TFMessage,
    "tf_static": TFMessage,
    "scan": LaserScan,
    "joint_states": JointState,
    "map": OccupancyGrid,
    "battery": BatteryState,
    "detections": Detections,
    "truth": String,
    "notice": String,
    "camera/color/image_raw": Image,
    "camera/depth/image_raw": Image,
}
PATIENCE_S = 90


@pytest.fixture
def graph():
    """A node beside the simulator, the latest message of each topic, and a way to wait."""
    confine_to_loopback()
    domain, lock = claim_private_domain()
    command = [sys.executable, "-m", "sim_bridge.node", "--ros-args", "-r", "__ns:=/sim"]
    process = subprocess.Popen(command, env={**os.environ, "ROS_DOMAIN_ID": str(domain)})
    context = rclpy.Context()
    context.init(domain_id=domain)
    node, latest = rclpy.create_node("listener", namespace="sim", context=context), {}
    for name, kind in TOPICS.items():
        quality = LATCHED if name in ("map", "tf_static") else 1
        node.create_subscription(kind, name, lambda message, name=name: latest.update({name: message}), quality)
    executor = SingleThreadedExecutor(context=context)
    executor.add_node(node)

    def until(condition):
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert process.poll() is None and time.monotonic() < deadline_s, sorted(latest)
            executor.spin_once(timeout_sec=0.1)

    yield node, latest, until
    process.terminate()
    node.destroy_node()
    context.shutdown()
    lock.close()
    assert process.wait(PATIENCE_S) == 0


def test_it_publishes_its_senses_obeys_velocities_and_outlives_bad_commands(graph):
    node, latest, until = graph
    images = {name for name in TOPICS if name.startswith("camera")}
    until(lambda: set(TOPICS) - images - {"notice"} <= set(latest) and ("notice" in latest or images <= set(latest)))
    assert messages.scan_from(latest["scan"]).ranges_m[180] == pytest.approx(3.95, abs=0.03)
    assert "front_left_knee" in latest["joint_states"].name
    assert [frame.child_frame_id for frame in latest["tf"].transforms] == ["base_link", "lidar", "head_camera"]

    velocity = Velocity(0.4)
    wheel, arm = node.create_publisher(Twist, "cmd_vel", 10), node.create_publisher(JointState, "arm_command", 10)

    def answer(_odometry):
        wheel.publish(messages.twist_message(velocity))
        arm.publish(JointState(name=["arm_yaw"], position=[math.nan]))

    node.create_subscription(Odometry, "odom", answer, 10)
    until(lambda: json.loads(latest["truth"].data)["pose"]["x"] > 0.2)
    velocity, spoiled_s = Velocity(math.nan), messages.seconds_from(latest["clock"].clock)
    until(lambda: messages.odometry_from(latest["odom"]).time_s > spoiled_s + 1.5)
    assert messages.odometry_from(latest["odom"]).velocity == pytest.approx((0, 0, 0), abs=0.03)

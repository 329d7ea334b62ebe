"""The simulator standing in for a real robot."""

import json
import math
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from scenarios import PATIENCE_S, ordinary_node, statuses, until
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from car1_common.geometry import Velocity
from car1_common.maps import read_map
from car1_common.places import read_places
from car1_common.ros.messages import pose_from, twist_message
from car1_common.ros.transforms import Transforms


def test_the_plain_base_drives_drifts_and_leaves_the_map_frame_to_the_user(tmp_path):
    def listen(node):
        seen = SimpleNamespace(odom=None, scan=None, truth=None, tf=Transforms(node), velocity=Velocity())
        for kind, topic in ((Odometry, "odom"), (LaserScan, "scan"), (String, "sim/truth")):
            node.create_subscription(kind, topic, partial(setattr, seen, topic.split("/")[-1]), 1)
        commands = node.create_publisher(Twist, "cmd_vel", 1)
        node.create_timer(0.05, lambda: commands.publish(twist_message(seen.velocity)))
        return seen

    command = [sys.executable, "-m", "car1_app", "run", "--plain-base", "--body", "wheels", "--data-dir", tmp_path]
    with ordinary_node(listen) as seen, subprocess.Popen(command) as base:
        try:
            until(lambda: seen.odom and seen.scan and seen.truth)
            seen.velocity = Velocity(0.5)
            until(lambda: pose_from(seen.odom.pose.pose).x > 1.5)
            seen.velocity = Velocity()
            until(lambda: abs(seen.odom.twist.twist.linear.x) < 0.005)
            true = json.loads(seen.truth.data)["pose"]
            assert 0.008 < math.dist(pose_from(seen.odom.pose.pose)[:2], (true["x"], true["y"])) < 0.1
            assert seen.tf.lookup(seen.scan.header.frame_id, within="odom") is not None
            assert seen.tf.lookup("odom", within="map") is None
            assert not read_map(tmp_path / "flat_map.yaml").occupied.all()
            assert read_places(tmp_path / "flat_places.yaml")["kitchen"].pose == (5.9, -1.8, 0)
        finally:
            base.terminate()
        assert base.wait(PATIENCE_S) == 0


def test_the_nav2_profile_navigates_on_the_simulator(start_graph):
    with start_graph(config="nav2", sim=True) as session:
        task = session.robot.say("去客厅")
        assert statuses(task) == [("succeeded", "")] and task.wait()["reply"].endswith("我到了。")

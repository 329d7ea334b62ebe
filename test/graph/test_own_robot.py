"""The shipped profiles against ROS servers that stand for a user's robot."""

import math
import queue
import subprocess
import sys
from pathlib import Path

import pytest
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from scenarios import PATIENCE_S, ordinary_node, statuses
from std_msgs.msg import Float32
from std_srvs.srv import SetBool, Trigger

PROFILE = """
extends: rk3576
parameters:
  mapping:
    far_end: [99, 0]
skills:
  pan:
    description: Pan the camera.
    slots:
      angle_deg: {type: number, unit: deg, required: true, min: -90, max: 90}
    binding: {kind: topic, name: /pan, type: std_msgs/Float32, fields: {angle_deg: data}}
"""
DONE = ("succeeded", "")


class Kit:
    """It has an arm that goes home, a grasp that fails, and no transport."""

    def __init__(self, node):
        self.node, self.calls, self.velocities = node, queue.SimpleQueue(), queue.SimpleQueue()
        node.create_service(Trigger, "/arm_controller/go_home", self.serve("go_home", True))
        node.create_service(Trigger, "/visual_grasp/start", self.serve("grasp", False))
        node.create_service(SetBool, "/navigation_grasp_transport/start_task", lambda _, response: response)
        node.create_subscription(Float32, "/pan", lambda message: self.calls.put(message.data), 10)
        node.create_subscription(Twist, "/cmd_vel", self.velocities.put, 10)
        odometry = node.create_publisher(Odometry, "/odom", 10)

        def publish():
            message = Odometry()
            message.header.stamp = node.get_clock().now().to_msg()
            odometry.publish(message)

        node.create_timer(0.05, publish)

    def serve(self, name, success):
        def callback(_, response):
            self.calls.put(name)
            response.success, response.message = success, "nothing in view"
            return response

        return callback

    def next_call(self):
        return self.calls.get(timeout=PATIENCE_S)


@pytest.fixture(scope="module")
def kit():
    with ordinary_node(Kit) as started:
        yield started


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    path = tmp_path_factory.mktemp("robot") / "mine.yaml"
    path.write_text(PROFILE, encoding="utf-8")
    return str(path)


@pytest.fixture(scope="module")
def session(kit, profile, start_graph):
    with start_graph(config=profile) as started:
        yield started


def test_a_service_is_called_and_a_stop_says_that_it_cannot_be_recalled(kit, robot):
    assert statuses(robot.say("stow your arm")) == [DONE]
    assert kit.next_call() == "go_home"
    assert "cannot take it back" in robot.say("stop").wait(PATIENCE_S)["reply"]
    assert kit.velocities.get(timeout=PATIENCE_S) == Twist()


def test_a_bare_trigger_acts_only_on_a_yes_and_its_failure_is_told(kit, robot):
    assert robot.say("pick up the red box").wait(PATIENCE_S)["kind"] == "clarify"
    assert kit.calls.empty()
    result = robot.say("yes").wait(PATIENCE_S)
    assert kit.next_call() == "grasp"
    assert not result["ok"] and "nothing in view" in result["reply"]


def test_an_absent_server_is_reported(robot):
    robot.say("take the cup to the far end").wait(PATIENCE_S)
    assert statuses(robot.say("yes")) == [("rejected", "unavailable")]


def test_a_new_skill_on_a_topic_is_yaml_alone(kit, robot):
    assert statuses(robot.send([{"intent": "pan", "slots": {"angle_deg": 90}}])) == [DONE]
    assert kit.next_call() == pytest.approx(math.pi / 2)


def test_doctor_shows_what_the_graph_offers(kit, profile):
    command = [sys.executable, "-m", "car1_app", "doctor", "--no-llm", "--config", profile]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    assert done.returncode == 1
    assert "ok    go_home: /arm_controller/go_home" in done.stdout
    assert "FAULT transport: No service /navigation_grasp_transport/start" in done.stdout
    assert "/navigation_grasp_transport/start_task (std_srvs/srv/SetBool)" in done.stdout


def test_a_real_robots_graph_loads_no_physics(session):
    for node, process in session.processes.running.items():
        if process.is_alive():
            assert "mujoco" not in Path(f"/proc/{process.pid}/maps").read_text(), node.name

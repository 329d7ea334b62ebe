"""The shipped profiles against ROS servers that stand for a user's robot."""

import math
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import rclpy
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from scenarios import PATIENCE_S, statuses
from std_msgs.msg import Float32
from std_srvs.srv import SetBool, Trigger

from car1_app.domains import claim_private_domain
from car1_app.graph import CHAT

PROFILE = """
extends: rk3576
parameters:
  mapping:
    会议室: [1.5, -2, 1.57]
    far_end: [99, 0]
    pit: [-1, 0]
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
    domain, lock = claim_private_domain()
    context = rclpy.Context()
    rclpy.init(context=context, domain_id=domain, signal_handler_options=SignalHandlerOptions.NO)
    executor = MultiThreadedExecutor(3, context=context)
    started = Kit(rclpy.create_node("kit", context=context))
    executor.add_node(started.node)
    thread = threading.Thread(target=executor.spin, daemon=True)
    thread.start()
    with lock, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROS_DOMAIN_ID", str(domain))
        yield started
    executor.shutdown()
    thread.join()
    started.node.destroy_node()
    context.shutdown()


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    path = tmp_path_factory.mktemp("robot") / "mine.yaml"
    path.write_text(PROFILE, encoding="utf-8")
    return str(path)


@pytest.fixture(scope="module")
def session(kit, profile, start_graph):
    with start_graph(config=profile) as started:
        yield started


@pytest.fixture(scope="module")
def nav2(kit):
    """Goals at negative x abort, those beyond 50 m never arrive, and the rest succeed."""
    kind = pytest.importorskip("nav2_msgs.action", reason="nav2_msgs is not installed").NavigateToPose

    def execute(goal):
        kit.calls.put(goal.request.pose)
        x = goal.request.pose.pose.position.x
        for _ in range(PATIENCE_S * 20 if x > 50 else 10):
            goal.publish_feedback(kind.Feedback(distance_remaining=x))
            time.sleep(0.05)
            if goal.is_cancel_requested:
                kit.calls.put("canceled")
                goal.canceled()
                return kind.Result()
        goal.abort() if x < 0 else goal.succeed()
        return kind.Result()

    options = {"cancel_callback": lambda _: CancelResponse.ACCEPT, "callback_group": ReentrantCallbackGroup()}
    return ActionServer(kit.node, kind, "/navigate_to_pose", execute, **options)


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


def test_nav2_gets_the_places_pose_and_gives_feedback(nav2, kit, robot):
    task = robot.say("去会议室")
    assert statuses(task) == [DONE]
    goal = kit.next_call()
    assert (goal.header.frame_id, goal.pose.position.x, goal.pose.position.y) == ("map", 1.5, -2)
    assert goal.pose.orientation.z == pytest.approx(math.sin(1.57 / 2))
    assert any(event.data.get("distance_remaining") == 1.5 for event in task.events())


def test_nav2s_abort_is_a_failure(nav2, kit, robot):
    assert statuses(robot.say("go to the pit")) == [("aborted", "aborted")]
    kit.next_call()


def test_stop_cancels_nav2s_goal(nav2, kit, robot):
    task = robot.say("go to the far end")
    kit.next_call()
    robot.say("stop")
    assert kit.next_call() == "canceled" and statuses(task) == [("canceled", "stopped")]


def test_the_gate_cancels_nav2s_goal_when_the_chat_node_dies(nav2, kit, robot, session):
    robot.say("go to the far end")
    kit.next_call()
    os.kill(session.processes.running[CHAT].pid, signal.SIGKILL)
    assert kit.next_call() == "canceled"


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

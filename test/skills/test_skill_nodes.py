"""The gate and the skills on real ROS: with the simulator, and with a robot that only has topics."""

import math
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from unittest import mock

import numpy as np
import pytest
import rclpy
from action_msgs.msg import GoalStatus
from action_msgs.srv import CancelGoal
from car1.action import Grasp, MoveArm, Navigate, Walk
from car1.msg import GateState, Heartbeat, NamedPose, NamedPoses, Scene
from car1.srv import Stop
from geometry_msgs.msg import TransformStamped, TwistStamped
from nav_msgs.msg import OccupancyGrid, Odometry
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Bool
from std_srvs.srv import Trigger
from tf2_msgs.msg import TFMessage

from car1_common import sensors
from car1_common.geometry import Pose, Velocity
from car1_common.ros import messages
from car1_common.ros.network import confine_to_loopback
from car1_common.ros.node import LATCHED
from robot_skills.gate import STOP_AFTER_S
from robot_skills.gate_node import GateNode
from robot_skills.node import SkillsNode

DOMAIN = 12
REAL_ROBOT = """
extends: nav2
robot: {simulated: false, velocity_stamped: true, twist_mux_lock: lock, length_m: 0.4, width_m: 0.3}
"""


class Graph:
    def __init__(self, kinds):
        self.nodes = [kind() for kind in kinds]
        self.client = rclpy.create_node("client")
        self.executor = SingleThreadedExecutor()
        for node in (*self.nodes, self.client):
            self.executor.add_node(node)
        self.spin = lambda: self.executor.spin_once(timeout_sec=0.1)
        self._actions = {}

    def until(self, condition):
        deadline_s = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline_s
            self.spin()

    def result_of(self, future):
        self.until(future.done)
        return future.result()

    def hear(self, kind, topic, quality=10):
        heard = []
        self.client.create_subscription(kind, topic, heard.append, quality)
        return heard

    def call(self, kind, name, **fields):
        service = self.client.create_client(kind, name)
        self.until(service.service_is_ready)
        return self.result_of(service.call_async(kind.Request(**fields)))

    def send(self, kind, name, **fields):
        if name not in self._actions:
            self._actions[name] = ActionClient(self.client, kind, name)
        self.until(self._actions[name].server_is_ready)
        feedback = []
        sent = self._actions[name].send_goal_async(kind.Goal(**fields), lambda said: feedback.append(said.feedback))
        handle = self.result_of(sent)
        handle.feedback, handle.ended = feedback, handle.get_result_async()
        return handle

    def walk(self, **fields):
        """Returns once it is under way."""
        handle = self.send(Walk, "walk", **fields)
        self.until(lambda: handle.feedback and handle.feedback[-1].progress > 0.02)
        return handle

    def end(self, handle):
        ended = self.result_of(handle.ended)
        return ended.status, ended.result.reason


@contextmanager
def running(kinds=(), modules=(), **settings):
    """A graph with `kinds` of node in this process and `modules` in their own."""
    namespace = ["--ros-args", "-r", f"__ns:=/test_{os.getpid()}"]
    with mock.patch.dict(os.environ, {f"CAR1_{name.upper()}": str(value) for name, value in settings.items()}):
        confine_to_loopback()
        os.environ["ROS_DOMAIN_ID"] = str(DOMAIN)
        processes = {module: subprocess.Popen([sys.executable, "-m", module, *namespace]) for module in modules}
        rclpy.init(args=namespace)
        try:
            graph = Graph(kinds)
            graph.processes = processes
            yield graph
            graph.executor.shutdown()
            for node in (*graph.nodes, graph.client):
                node.destroy_node()
        finally:
            rclpy.shutdown()
            for process in processes.values():
                process.terminate()
            assert [process.wait() for process in processes.values()] == [0] * len(processes)


@pytest.fixture(scope="class")
def graph():
    modules = ("sim_bridge.node", "robot_skills.gate_node", "robot_skills.node")
    with running(modules=modules, speed=10, eyes="geometric", body="wheels") as graph:
        graph.maps = graph.hear(OccupancyGrid, "reachable", LATCHED)
        graph.until(lambda: graph.maps)
        yield graph


class TestSimulated:
    def test_a_walk_gives_feedback_and_what_it_covered(self, graph):
        handle = graph.walk(distance_m=-0.3)
        assert graph.end(handle) == (GoalStatus.STATUS_SUCCEEDED, "done")
        assert handle.ended.result().result.distance_m == pytest.approx(-0.3, abs=0.02)

    def test_cancel_and_preempt(self, graph):
        first = graph.walk(angle_rad=6.0)
        second = graph.walk(angle_rad=-6.0)
        second.cancel_goal_async()
        assert graph.end(first) == (GoalStatus.STATUS_ABORTED, "preempted")
        assert graph.end(second) == (GoalStatus.STATUS_CANCELED, "canceled")
        assert -6 < second.ended.result().result.angle_rad < 0

    def test_a_goal_from_before_a_stop_never_runs_and_one_right_after_does(self, graph):
        before = graph.walk(angle_rad=6.0)
        epoch = graph.call(Stop, "stop", source="test").epoch
        after = graph.send(Walk, "walk", angle_rad=0.3, epoch=epoch)
        late = graph.send(Walk, "walk", angle_rad=1.0, epoch=epoch - 1)
        assert [graph.end(handle)[1] for handle in (before, late, after)] == ["stopped", "stopped", "done"]

    def test_a_refused_goal_says_why_and_preempts_nothing(self, graph):
        running_goal = graph.walk(angle_rad=3.0)
        refused = [
            graph.send(Walk, "walk", distance_m=math.nan),
            graph.send(Navigate, "navigate", pose=messages.pose_message(Pose(1e300, 0))),
            graph.send(Navigate, "navigate", location="garage"),
            graph.send(Grasp, "grasp", object="piano"),
            graph.send(MoveArm, "move_arm", side="up"),
        ]
        reasons = ["invalid_goal", "invalid_goal", "unknown_place", "unknown_object", "invalid_goal"]
        assert [graph.end(handle)[1] for handle in refused] == reasons
        assert graph.end(running_goal)[1] == "done"

    def test_a_taught_place_is_reached_and_a_grasp_shows_in_the_scene(self, graph):
        scenes = graph.hear(Scene, "scene", LATCHED)
        places = graph.client.create_publisher(NamedPoses, "places", LATCHED)
        places.publish(NamedPoses(places=[NamedPose(name="角落", pose=messages.pose_message(Pose(0.6, -0.6, -1.0)))]))
        graph.until(lambda: graph.end(graph.send(Navigate, "navigate", location="角落"))[1] == "done")
        assert graph.end(graph.send(Grasp, "grasp", object="cube"))[1] == "done"
        graph.until(lambda: scenes[-1].holding == "green_cube")
        assert set(graph.maps[0].data) == {0, 100}
        assert graph.call(Trigger, "reset").success

    @pytest.mark.parametrize("module", ["robot_skills.node", "robot_skills.gate_node"])
    def test_a_goal_does_not_resume_when_a_frozen_node_thaws(self, graph, module):
        epoch = graph.call(Stop, "stop", source="test").epoch  # word of the last case's stop may still be on its way
        handle, thaw_s = graph.walk(angle_rad=12.0, epoch=epoch), time.monotonic() + STOP_AFTER_S + 0.3
        graph.processes[module].send_signal(signal.SIGSTOP)
        try:
            graph.until(lambda: time.monotonic() > thaw_s)
        finally:
            graph.processes[module].send_signal(signal.SIGCONT)
        assert graph.end(handle)[1] in ("stopped", "no_gate")


class TestReal:
    """The test plays the robot: ideal wheels, best-effort topics, and a lidar that is mounted backward."""

    @pytest.fixture
    def config(self, tmp_path):
        path = tmp_path / "robot.yaml"
        path.write_text(REAL_ROBOT)
        return path

    @pytest.fixture
    def graph(self, config):
        with running([GateNode, SkillsNode], config=config) as graph:
            graph.velocities, graph.locks = graph.hear(TwistStamped, "cmd_vel"), graph.hear(Bool, "lock")
            yield graph

    def test_a_walk_ends_before_a_wall(self, graph):
        odometry = graph.client.create_publisher(Odometry, "odom", qos_profile_sensor_data)
        scans = graph.client.create_publisher(LaserScan, "scan", qos_profile_sensor_data)
        mount = TransformStamped(header=messages.header_message(0, "base_link"), child_frame_id=messages.LIDAR_FRAME)
        messages.fill(mount.transform.rotation, (0, 0, 1, 0))
        graph.client.create_publisher(TFMessage, "tf_static", LATCHED).publish(TFMessage(transforms=[mount]))
        graph.until(lambda: all(node._sensing._mounts.lookup("lidar", "base_link") is not None for node in graph.nodes))
        track = [(0.0, 0.0)]

        def tick():
            speed_mps = graph.velocities[-1].twist.linear.x if graph.velocities else 0.0
            time_s, x = track[-1][0] + 0.05, track[-1][1] + 0.05 * speed_mps
            track.append((time_s, x))
            scans.publish(messages.scan_message(sensors.Scan(time_s, math.pi, 0.01, np.array([0.8 - x], np.float32))))
            odometry.publish(
                messages.odometry_message(sensors.Odometry(time_s, (x, 0, 0), (0, 0, 0, 1), Velocity(speed_mps)))
            )
            for _ in range(12):
                graph.executor.spin_once(timeout_sec=0)

        graph.spin = tick
        assert graph.end(graph.walk(distance_m=2.0)) == (GoalStatus.STATUS_ABORTED, "obstacle")
        assert 0.35 < track[-1][1] < 0.55

    def test_a_walk_without_odometry_fails_and_the_idle_gate_stays_silent(self, graph):
        assert graph.end(graph.send(Walk, "walk", distance_m=1.0))[1] == "no_odometry"
        assert graph.velocities == []

    def test_a_silent_heartbeat_cancels_every_goal_and_takes_the_lock(self, graph):
        canceled, states = [], graph.hear(GateState, "gate_state", LATCHED)

        def cancel(request, response):
            canceled.append(bytes(request.goal_info.goal_id.uuid))
            return response

        graph.client.create_service(CancelGoal, "navigate_to_pose/_action/cancel_goal", cancel)
        heartbeats = graph.client.create_publisher(Heartbeat, "heartbeat", 1)
        graph.until(lambda: states and graph.locks and heartbeats.get_subscription_count())
        heartbeats.publish(Heartbeat(busy=True, epoch=states[-1].epoch))
        graph.until(lambda: canceled and graph.locks[-1].data and graph.velocities)
        assert set(canceled) == {bytes(16)}  # every goal
        assert states[-1].stop_source == "heartbeat"

    def test_neither_node_imports_the_simulators_libraries(self, config):
        script = (
            "import sys, rclpy, robot_skills.gate_node as gate, robot_skills.node as skills;"
            "rclpy.init(args=['--ros-args', '-r', '__ns:=/test_imports'], domain_id=12);"
            "gate.GateNode(); skills.SkillsNode(); sys.exit(bool({'mujoco', 'mink', 'scipy'} & set(sys.modules)))"
        )
        with mock.patch.dict(os.environ, CAR1_CONFIG=str(config)):
            confine_to_loopback()
            subprocess.run([sys.executable, "-c", script], check=True)

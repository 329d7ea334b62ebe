"""The nav2 profile on a robot that others drive too, and on Nav2's bad days."""

import math
import os
import signal
import subprocess
import sys
import time
from queue import SimpleQueue

import pytest
from geometry_msgs.msg import Twist
from nav2_msgs.action import NavigateToPose
from nav2_stand_in import StandIn
from rclpy.action import ActionClient
from scenarios import PATIENCE_S, ordinary_node, statuses, until
from std_msgs.msg import String

from car1_app.graph import CHAT, HEARING, SPEAKING
from car1_app.session import open_session
from car1_app.settings import graph_settings
from car1_common.catalog import load_catalog
from car1_common.ros.messages import seconds_from

PROFILE = "extends: nav2\nrobot: {velocity_stamped: true}\nparameters: {mapping: {会议室: [1.5, -2, 1.57]}}\n"
TRIP, CONTROLLER, PLANNER = "navigate_to_pose", "follow_path", "compute_path_to_pose"
CAR1 = [sys.executable, "-m", "car1_app"]


@pytest.fixture(scope="module")
def world():
    with ordinary_node(StandIn) as stand_in:
        stand_in.clients = {name: ActionClient(stand_in.node, NavigateToPose, name) for name in stand_in.goals}
        yield stand_in


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    path = tmp_path_factory.mktemp("robot") / "mine.yaml"
    path.write_text(PROFILE, encoding="utf-8")
    return str(path)


@pytest.fixture
def base(world):
    yield world
    world.joystick, world.coasting, world.feedback = 0.0, False, True
    for name in world.goals:
        on_its_thread(world, world.end, name, "abort")
    until(lambda: not world.speed)
    # The gate cancels every goal just after a trip has failed, and for as long as it sends zeros.
    ended_s = time.monotonic()
    until(lambda: time.monotonic() > max(ended_s, world.commanded_s) + 0.4)


def on_its_thread(base, work, *arguments):
    until(base.node.executor.create_task(work, *arguments).done)


def others_goal(base, name):
    until(base.clients[name].server_is_ready)
    until(base.clients[name].send_goal_async(NavigateToPose.Goal()).done)
    until(lambda: base.goals[name] and (base.speed or name != CONTROLLER))


def trip(base, robot, ahead_m=5.0):
    task = robot.send([{"intent": "navigate_to", "slots": {"x": base.on_map + ahead_m, "y": 0}}])
    until(lambda: base.goals[TRIP])
    return task


def stands(base):
    until(lambda: not any(base.goals.values()) and not base.speed)


@pytest.fixture(scope="class")
def robot(world, profile):
    settings = graph_settings({"config": profile, "no_llm": True})
    with open_session(settings, isolated=True, without=[HEARING, SPEAKING]) as session:
        session.robot.notices = notices = SimpleQueue()
        session.robot.node.create_subscription(String, "notice", lambda notice: notices.put(notice.data), 10)
        session.robot.processes = session.processes
        yield session.robot


class TestRunning:
    def test_nav2_gets_the_places_pose_and_its_abort_is_a_failure(self, base, robot):
        task = robot.say("去会议室")
        until(lambda: base.goals[TRIP])
        goal = base.goals[TRIP][0].request.pose
        assert (goal.header.frame_id, goal.pose.position.x, goal.pose.position.y) == ("map", 1.5, -2)
        assert goal.pose.orientation.z == pytest.approx(math.sin(1.57 / 2))
        on_its_thread(base, base.end, TRIP, "abort")
        assert statuses(task) == [("aborted", "aborted")]

    def test_a_stop_cancels_anyones_goals_and_stamps_by_the_robots_clock(self, base, robot):
        others_goal(base, TRIP)
        others_goal(base, CONTROLLER)
        robot.say("stop")
        stands(base)
        stamps_s = [seconds_from(command.header.stamp) for command in base.commands if command.header.frame_id]
        assert 0 < stamps_s[-1] < base.time_s + 1

    def test_an_inner_goal_that_starts_just_after_the_stop_is_canceled(self, base, robot):
        task = trip(base, robot)
        base.coasting, base.speed = True, 0.2  # so that the stop is still being enforced, however slow this test is
        robot.stop()
        assert statuses(task) == [("canceled", "stopped")]
        until(base.clients[CONTROLLER].send_goal_async(NavigateToPose.Goal()).done)
        base.coasting = False
        stands(base)

    def test_a_command_straight_after_a_stop_is_not_canceled_by_it(self, base, robot):
        robot.stop()
        task = trip(base, robot, ahead_m=0.1)
        since_s = base.time_s
        until(lambda: base.time_s > since_s + 1.2)
        on_its_thread(base, base.end, TRIP, "succeed")
        assert task.wait(PATIENCE_S)["ok"]

    def test_the_user_is_told_of_a_base_that_does_not_halt(self, base, robot):
        base.coasting, base.speed = True, 0.2
        robot.say("停")
        assert "急停" in robot.notices.get(timeout=PATIENCE_S)
        base.coasting = False
        stands(base)  # so it was still braking

    def test_pose_and_battery_are_read_rightly(self, base, robot):
        assert base.x > 0.1, "the wheels and tf differ only once it has moved"
        assert f"({round(base.on_map, 2):g}, 0)" in robot.say("where are you").wait(PATIENCE_S)["reply"]
        assert "87%" in robot.say("how much battery is left").wait(PATIENCE_S)["reply"]

    def test_feedback_is_thinned_and_shows_progress(self, base, robot):
        began_s, task = time.monotonic(), trip(base, robot, ahead_m=0.4)
        goal_m = base.goals[TRIP][0].request.pose.pose.position.x
        others_goal(base, CONTROLLER)
        until(lambda: base.on_map > goal_m - 0.1)
        on_its_thread(base, base.end, TRIP, "succeed")
        progress = [event.data["progress"] for event in task.events() if event.kind == "feedback"]
        assert len(progress) <= 10 * (time.monotonic() - began_s) + 1
        assert progress[0] < progress[-1] <= 1

    @pytest.mark.parametrize(("short_m", "said", "ok"), [(0.4, "0.4 metres short", True), (3, "far from there", False)])
    def test_a_trip_that_ends_short_has_not_arrived(self, base, robot, short_m, said, ok):
        task = trip(base, robot, ahead_m=short_m)
        on_its_thread(base, base.end, TRIP, "succeed")
        result = task.wait(PATIENCE_S)
        assert said in result["reply"] and "arrived" not in result["reply"] and result["ok"] == ok

    def test_when_nav2_gives_up_the_cause_is_told_and_nothing_runs_on(self, base, robot):
        task = trip(base, robot)
        others_goal(base, PLANNER)
        on_its_thread(base, base.end, PLANNER, "abort")
        others_goal(base, CONTROLLER)
        on_its_thread(base, base.end, TRIP, "abort")
        assert statuses(task) == [("aborted", "no_path")]
        stands(base)

    @pytest.mark.skipif(not hasattr(NavigateToPose.Result(), "error_code"), reason="Humble has no error codes")
    def test_an_error_code_is_put_into_words(self, base, robot):
        task = trip(base, robot)
        on_its_thread(base, base.end, TRIP, "abort", 206)
        assert "something is standing on that spot" in task.wait(PATIENCE_S)["reply"]

    def test_a_goal_that_replaces_ours_is_left_alone(self, base, robot):
        task = trip(base, robot)
        others_goal(base, TRIP)
        assert statuses(task) == [("aborted", "taken_over")]
        robot.say("wait half a second").wait(PATIENCE_S)
        assert base.goals[TRIP]

    def test_a_navigator_that_falls_silent_is_given_up_and_the_next_command_runs(self, base, robot):
        task = trip(base, robot)
        others_goal(base, CONTROLLER)
        base.feedback = False
        assert statuses(task) == [("aborted", "server_silent")]
        until(lambda: not base.speed)
        assert statuses(robot.say("walk forward 10 cm")) == [("succeeded", "")]

    def test_a_command_that_waits_for_a_silent_navigator_is_not_dropped(self, base, robot):
        trip(base, robot)
        base.feedback = False
        assert statuses(robot.say("walk forward 10 cm")) == [("succeeded", "")]

    def test_a_walk_ends_anothers_goal_and_waits_out_the_zeros(self, base, robot):
        others_goal(base, CONTROLLER)
        first = len(base.commands)
        assert statuses(robot.say("walk backward 20 cm")) == [("succeeded", "")]
        is_own = [bool(command.header.frame_id) for command in base.commands[first:]]
        backward = next(n for n, command in enumerate(base.commands[first:]) if command.twist.linear.x < 0)
        assert all(is_own[backward:])

    def test_a_walk_is_refused_while_a_joystick_drives(self, base, robot):
        base.joystick = 0.1
        until(lambda: base.speed)
        assert statuses(robot.say("walk backward 20 cm")) == [("rejected", "base_busy")]

    def test_a_walk_gives_way_to_a_joystick(self, base, robot):
        task = robot.say("walk backward 20 metres")
        until(lambda: base.speed < 0)
        base.joystick = 0.1
        result = task.wait(PATIENCE_S)
        assert not result["ok"] and "gave way" in result["reply"]

    def test_the_gate_cancels_every_goal_when_the_chat_node_dies(self, base, robot):
        trip(base, robot)
        others_goal(base, CONTROLLER)
        os.kill(robot.processes.running[CHAT].pid, signal.SIGKILL)
        stands(base)


def test_a_question_leaves_anothers_trip_alone(base, profile):
    others_goal(base, CONTROLLER)
    first = len(base.commands)
    done = subprocess.run([*CAR1, "do", "--no-llm", "--config", profile, "where are you"], timeout=PATIENCE_S)
    assert done.returncode == 0 and base.goals[CONTROLLER]
    assert all(command.twist != Twist() for command in base.commands[first:])


def test_ctrl_z_is_a_stop(base, profile):
    with subprocess.Popen([*CAR1, "do", "--no-llm", "--config", profile, "walk forward 20 metres"]) as run:
        try:
            until(lambda: base.speed)
            run.send_signal(signal.SIGTSTP)
            assert os.WIFSTOPPED(os.waitpid(run.pid, os.WUNTRACED)[1])
            began_m = base.x
            stands(base)
            assert base.x - began_m < 1
        finally:
            run.send_signal(signal.SIGCONT)
        assert run.wait(PATIENCE_S) == 1


def test_init_writes_a_profile_that_doctor_passes_and_overwrites_nothing(base, tmp_path):
    def car1(*words):
        return subprocess.run([*CAR1, *words], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE_S)

    assert car1("init").returncode == 0
    path = tmp_path / "my_robot.yaml"
    head, services = path.read_text().split("and word them.\n")
    path.write_text(head + "\n" + services.replace("# ", ""))
    catalog = load_catalog(graph_settings({"config": str(path)}))
    assert (catalog.robot.velocity_stamped, catalog.robot.battery_scale) == (True, 100)
    assert catalog.skills["lamp_off"].binding.constants == {"data": False}
    report = car1("doctor", "--no-llm", "--config", "my_robot.yaml").stdout
    assert "ok    tf: the robot is at" in report and "ok    battery: 87%" in report and "ok    lamp_on" in report
    assert "File exists" in car1("init").stderr and "lamp_on" in path.read_text()


def test_the_plain_base_will_not_start_beside_a_robot(base):
    done = subprocess.run([*CAR1, "run", "--plain-base"], capture_output=True, text=True, timeout=PATIENCE_S)
    assert done.returncode == 2 and "Another robot publishes /odom" in done.stderr

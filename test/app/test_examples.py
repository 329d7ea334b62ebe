"""The examples, `dispatch` and `car1 goal`, on one simulator."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from scenarios import PATIENCE_S, follow_truth, statuses, under_way

from bench.stand_in import Say, StandIn
from car1_app.client import Robot
from car1_app.graph import HEARING, SPEAKING
from car1_app.session import open_session
from car1_app.settings import graph_settings
from car1_common.yaml_files import read_yaml

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    zigzag = read_yaml(EXAMPLES / "zigzag.yaml")["skills"]["zigzag"]
    zigzag["python"] = str(EXAMPLES / zigzag["python"])
    both = {"extends": str(EXAMPLES / "lamp_and_sensor.yaml"), "skills": {"zigzag": zigzag}}
    (folder / "both.yaml").write_text(json.dumps(both))
    given = {"config": str(folder / "both.yaml"), "data_dir": folder, "speed": 8, "eyes": "geometric", "no_llm": True}
    with open_session(graph_settings(given), isolated=True, without=[HEARING, SPEAKING]) as started:
        yield started


@pytest.fixture(scope="module")
def robot(session):
    return session.robot


@pytest.fixture
def start(session):
    """Starts Python in the simulator's domain."""
    started = []

    def popen(*arguments, **variables):
        environment = {**os.environ, "ROS_DOMAIN_ID": str(session.domain), **variables}
        started.append(
            subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, env=environment, text=True)
        )
        return started[-1]

    yield popen
    for process in started:
        process.kill()
        process.communicate()


def test_the_lamp_follows_the_thermometer(robot, start, until):
    hardware = start(EXAMPLES / "lamp_and_sensor.py")
    until(lambda: robot.say("现在多少度").wait(PATIENCE_S)["reply"] == "现在29.0度。")
    assert robot.dispatch("temperature")["values"].items() >= {"value": 29, "unit": "celsius", "stale": False}.items()
    assert robot.say("if it is warmer than 28 degrees, turn on the lamp").wait(PATIENCE_S)["ok"]
    assert hardware.stdout.readline() == "lamp on\n"


def test_the_python_skill_walks_and_a_stop_ends_it(robot):
    (result,) = robot.say("zigzag with two legs of 20 cm").wait(PATIENCE_S)["results"]
    assert result["values"] == {"walked_m": pytest.approx(0.4, abs=0.06), "legs": 2}
    task = under_way(robot.send([{"intent": "zigzag", "slots": {"legs": 10, "leg_m": 0.05}}]))
    task.cancel()
    assert statuses(task) == [("canceled", "stopped")]
    assert robot.tools("zigzag")[0]["function"]["parameters"]["properties"]["leg_m"]["description"] == "m"


def test_the_tool_loop_feeds_back_errors_and_values(robot, start):
    before = robot.dispatch("get_pose")["values"]
    calls = [("walk", '{"wz": 9, "duration_s": 1}'), ("walk", '{"wz": 0.5, "duration_s": 2}'), ("get_pose", "")]
    with StandIn(*(Say(calls=[call]) for call in calls), "I have turned.", dialect="box") as model:
        loop = start(EXAMPLES / "tool_loop.py", "turn a bit", OPENAI_BASE_URL=model.url, OPENAI_API_KEY="none")
        assert loop.communicate(timeout=PATIENCE_S)[0] == "I have turned.\n"
    refused, turned, pose = (
        json.loads(one["content"]) for one in model.requests[-1]["messages"] if one["role"] == "tool"
    )
    assert (refused["ok"], refused["error"], turned["ok"]) == (False, "refused", True)
    assert pose["values"]["yaw"] - before["yaw"] == pytest.approx(1, abs=0.25)
    assert {"vx", "vy", "wz", "distance_m"} <= model.requests[0]["tools"][0]["function"]["parameters"][
        "properties"
    ].keys()


@pytest.mark.parametrize(
    ("name", "arguments", "error"),
    [
        ("fly", {}, "unknown_tool"),
        (None, None, "unknown_tool"),
        ("remember_place", {"name": "here", "x": 0, "y": 0}, "unknown_tool"),
        ("walk", '{"vx": ', "bad_arguments"),
        ("walk", "[1]", "bad_arguments"),
        ("walk", {"vx": object()}, "bad_arguments"),
        ("walk", {"vx": float("nan"), "duration_s": 1}, "refused"),
        ("walk", {"vx": -3, "duration_s": 1}, "refused"),
        ("walk", {"vx": 0.2}, "refused"),
        ("walk", {"vx": 0.2, "distance_m": 1}, "refused"),
        ("stop", "{broken", ""),
    ],
)
def test_dispatch_never_raises(robot, name, arguments, error):
    result = robot.dispatch(name, arguments)
    assert (result["ok"], result["error"]) == (not error, error) and result["reply"]


def test_a_closed_client_says_so_in_its_result(session):
    with Robot(domain=session.domain) as client:
        client.wait_until_ready(PATIENCE_S)
    assert client.dispatch("get_pose")["error"] == "unavailable"


def test_results_carry_their_values(robot):
    truth, sent = (
        follow_truth(robot),
        robot.send([{"intent": "walk", "slots": {"direction": "backward", "distance_m": 9}}]),
    )
    (walk,) = sent.wait(PATIENCE_S)["results"]
    assert walk["error"] == "obstacle" and 0.1 < walk["values"]["distance_m"] < 9
    assert robot.dispatch("get_pose")["values"]["x"] == pytest.approx(truth()["pose"]["x"], abs=0.1)
    assert 50 < robot.dispatch("get_battery_status")["values"]["percent"] <= 100
    (cup,) = robot.dispatch("find_object", {"object": "cup"})["values"]["objects"]
    assert cup["position"][:2] == pytest.approx(truth()["objects"]["cup"][:2], abs=0.1)


def test_one_goal_is_followed_and_ctrl_c_cancels_it(start):
    goal = start("-m", "car1_app", "goal", "walk", "{angle_rad: 0.3}")
    *feedback, ended = map(json.loads, goal.communicate(timeout=PATIENCE_S)[0].splitlines())
    assert (goal.returncode, ended["status"]) == (0, "succeeded") and "progress" in feedback[0]["feedback"]
    assert ended["result"]["angle_rad"] == pytest.approx(0.3, abs=0.05)

    goal = start("-m", "car1_app", "goal", "navigate", "location=卧室")
    next(line for line in goal.stdout if "moving" in line)
    goal.send_signal(signal.SIGINT)
    assert json.loads(goal.stdout.readlines()[-1])["status"] == "canceled" and goal.wait(PATIENCE_S) == 130

"""Sentences through the real graph: DDS, the action servers, the gate and MuJoCo."""

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
import scenarios
from scenarios import PATIENCE_S, SPOT, drift_m, statuses, under_way

DONE = ("succeeded", "")


@pytest.fixture
def at_start(robot):
    assert statuses(robot.send([SPOT])) == [DONE]


@pytest.mark.parametrize("scenario", [scenarios.fetch, scenarios.cancel, scenarios.preempt])
def test_scenario(scenario, robot, truth):
    scenario(robot, truth)


def test_a_walk_and_a_turn_end_where_they_were_told_to(robot, truth, at_start):
    def settled():
        drift_m(truth, 0.5)
        return truth()["pose"]

    before = settled()
    task = robot.say("往前走两米")
    assert statuses(task) == [DONE]
    walked = settled()
    target = before["x"] + 2 * math.cos(before["yaw"]), before["y"] + 2 * math.sin(before["yaw"])
    assert math.dist((walked["x"], walked["y"]), target) < 0.03
    assert statuses(robot.say("左转90度")) == [DONE]
    assert math.degrees(settled()["yaw"] - walked["yaw"]) == pytest.approx(90, abs=2)
    progress = [e.data["progress"] for e in task.events() if e.kind == "feedback" and e.data["index"] == 0]
    assert len(set(progress)) > 5 and progress == sorted(progress)


def test_a_stop_before_the_goal_is_accepted_still_stops(robot, truth, at_start):
    for _ in range(5):
        task = robot.say("walk forward 2 meters")
        robot.say("stop")
        assert statuses(task) == [("canceled", "stopped")]
    assert drift_m(truth) < 0.02
    assert abs(truth()["pose"]["x"]) < 0.3


@pytest.mark.parametrize("how", ["typed", "through the gate"])
def test_a_goal_right_after_a_stop_runs(how, robot, at_start):
    for _ in range(3):
        robot.say("stop") if how == "typed" else robot.stop()
        assert statuses(robot.say("turn left 10 degrees")) == [DONE]


def test_a_sentence_from_before_a_stop_starts_nothing_however_late_it_arrives(robot, at_start, monkeypatch):
    on_its_way, send = [], robot._utterances.publish
    with monkeypatch.context() as patch:
        patch.setattr(robot._utterances, "publish", on_its_way.append)
        late = robot.say("turn left")
    robot.stop()
    assert statuses(robot.say("wait 0.1 seconds")) == [("succeeded", "")]
    for message in on_its_way:
        send(message)
    assert statuses(late) == [("canceled", "stopped")]


def test_resume_walks_only_what_was_left(robot, truth, at_start):
    under_way(robot.say("walk forward 2 meters"), progress=0.2).cancel()
    assert statuses(robot.say("continue")) == [DONE]
    assert truth()["pose"]["x"] == pytest.approx(2, abs=0.08)


def test_a_question_leaves_the_plan_running(robot, at_start):
    task = under_way(robot.say("go to the living room"))
    assert "56088" in robot.say("计算 123 * 456").wait(PATIENCE_S)["reply"].replace(",", "")
    assert statuses(task) == [DONE]


def test_a_wait_preempts_a_walk(robot, truth, at_start):
    walk = under_way(robot.say("walk forward 3 meters"))
    assert statuses(robot.say("wait 1 second")) == [DONE]
    assert statuses(walk) == [("aborted", "preempted")]
    assert truth()["pose"]["x"] < 2.5 and drift_m(truth) < 0.02


def test_a_walk_toward_a_wall_ends_before_it_and_says_so(robot, truth, at_start):
    result = robot.say("turn left, walk forward 5 meters, then turn right").wait(PATIENCE_S)
    # Straight ahead is the bedroom's door, and then its far wall.
    assert [step["error"] for step in result["results"]] == ["", "obstacle", "earlier_step_failed"]
    assert "in the way" in result["reply"] and truth()["bumps"] == 0


@pytest.mark.parametrize(
    "intents",
    [
        [{"intent": "fly", "slots": {}}],
        [{"intent": "turn", "slots": {"angle_deg": 30}}, {"intent": "navigate_to", "slots": {"location": "garage"}}],
        [{"intent": "walk", "slots": {"direction": "forward", "distance_m": float("nan")}}],
        [{"intent": "navigate_to", "slots": {"x": 500, "y": 500}}],
    ],
)
def test_a_refused_plan_sends_no_goal(intents, robot):
    task = robot.send(intents)
    result = task.wait(PATIENCE_S)
    assert (result["kind"], result["ok"]) == ("clarify", False) and result["reply"]
    assert "goal" not in {event.kind for event in task.events()}


def test_the_graph_listens_on_loopback_alone(session):
    first_port = 7400 + 250 * session.domain
    bound = [line.split()[1].split(":") for line in Path("/proc/net/udp").read_text().splitlines()[1:]]
    addresses = {address for address, port in bound if first_port <= int(port, 16) < first_port + 250}
    assert addresses == {"0100007F"}


def test_the_client_program_of_the_first_version(session, at_start):
    program = Path(__file__).parents[1] / "manual/first_version/client.py"
    environment = {**os.environ, "ROS_DOMAIN_ID": str(session.domain)}
    run = subprocess.run([sys.executable, program], env=environment, capture_output=True, text=True, timeout=PATIENCE_S)
    assert run.returncode == 0, run.stderr
    arrived, results = run.stdout.splitlines()
    assert arrived == "True" and "'status': 'canceled'" in results

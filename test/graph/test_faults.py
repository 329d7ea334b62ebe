"""Nodes die and freeze in mid-task."""

import os
import signal
import time

import pytest
from scenarios import PATIENCE_S, drift_m, statuses, under_way

from car1_app.graph import CHAT, GATE, SIMULATOR, SKILLS


def come_back(session, node, old):
    deadline_s = time.monotonic() + PATIENCE_S
    while session.processes.running[node] is old or not session.processes.has_run(node):
        assert time.monotonic() < deadline_s
        time.sleep(0.05)
    session.robot.wait_until_ready(PATIENCE_S)


@pytest.fixture(scope="module")
def holding(robot):
    assert statuses(robot.say("pick up the green cube")) == [("succeeded", "")]


@pytest.mark.parametrize(
    ("node", "fault"),
    [(CHAT, signal.SIGKILL), (SKILLS, signal.SIGKILL), (GATE, signal.SIGSTOP), (SIMULATOR, signal.SIGKILL)],
    ids=lambda one: one.name,
)
def test_the_robot_stands_keeps_its_grip_and_takes_new_commands(node, fault, session, robot, truth, holding):
    task = under_way(robot.say("go to the bathroom"), progress=0.02)
    old = session.processes.running[node]
    os.kill(old.pid, fault)
    result = task.wait(PATIENCE_S)
    assert not result["ok"] and result["reply"]
    come_back(session, node, old)
    assert drift_m(truth) < 0.02, "an old goal went on by itself"
    assert statuses(robot.say("turn left 20 degrees")) == [("succeeded", "")]
    assert (truth()["holding"], truth()["bumps"]) == ("green_cube", 0)
    if node is SKILLS:  # the new ones cannot know what they hold, and the red box is as wide
        result = robot.say("bring me the red box").wait(PATIENCE_S)
        assert not result["intents"] and "holding the thing" in result["reply"]

"""Skills in Python, each in its real process, over a scripted body."""

import time
from pathlib import Path

import pytest
from scripted_body import Talk

from car1_common.catalog import load_catalog
from car1_common.settings import Settings
from car1_llm.turns import Intent

FUNCTIONS = '''
import os, signal, time
from pathlib import Path
from typing import Literal, Optional
from car1_common.skill_api import Place, Robot, StepFailed

def tour(robot: Robot, to: Place, laps: int = 1, side: Literal["left", "right"] = "left", loud: bool = False):
    """Look in at a place."""
    print("this is not a message")
    robot.progress(0.5, "going")
    try:
        robot.do("navigate_to", location=to)
    except StepFailed as failure:
        robot.say(f"{failure.error}: {failure}")
    return {"got": [repr(one) for one in (to, laps, side, loud)], "x": robot.do("get_pose")["x"]}

def stubborn(robot):
    """Ignore every attempt to end it."""
    Path(__file__).with_name("pid").write_text(str(os.getpid()))
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    while True:
        try:
            robot.do("turn", angle_deg=90)
        except BaseException:
            time.sleep(0.01)

def tidy(robot):
    """Clean up however it ends."""
    try:
        robot.do("turn", angle_deg=90)
    finally:
        Path(__file__).with_name("tidied").touch()

def faulty(robot, how: str):
    """Go wrong."""
    if how == "raise":
        raise RuntimeError("the pump is dry")
    if how == "exit":
        os._exit(3)
    if how == "ros":
        import rclpy
    if how == "far":
        robot.do("walk", direction="forward", distance_m=500)
    if how == "rule":
        robot.do("keep_out", location="kitchen")
    return {"object": object(), "flood": "x" * 10**6}[how]

def hang(robot: "Robot", seconds: Optional[float] = None):
    """Never end."""
    while True:
        pass

def level(robot, moves: bool = False) -> float:
    """Say the level."""
    if moves:
        robot.do("turn", angle_deg=90)
    return 0.42
'''
SKILLS = """
extends: skills
skills:
  tour: {python: "mine.py:tour", say: {en: ["look in at {to}"]}}
  stubborn: {python: "mine.py:stubborn"}
  tidy: {python: "mine.py:tidy"}
  faulty: {python: "mine.py:faulty"}
  hang: {python: "mine.py:hang", timeout_s: 0.3}
  level: {python: "mine.py:level", read_only: true, reading: {unit: percent, scale: 100}}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("functions")
    (folder / "mine.py").write_text(FUNCTIONS)
    (folder / "mine.yaml").write_text(SKILLS)
    return folder


@pytest.fixture(scope="module")
def catalog(folder):
    return load_catalog(Settings(config=str(folder / "mine.yaml")))


@pytest.fixture
def talk(catalog):
    return Talk(catalog=catalog)


def tick_until(talk, condition):
    deadline_s = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline_s
        talk.executive.tick()
        time.sleep(0.005)


def result_of(talk):
    tick_until(talk, lambda: not talk.executive.busy)
    return [data for _, kind, data in talk.events if kind == "done"][-1]["results"][0]


def test_a_function_gets_typed_slots_reports_progress_and_is_told_of_a_failed_step(talk):
    talk.hear("look in at the kitchen")
    tick_until(talk, lambda: talk.open)
    assert talk.started == [Intent("navigate_to", {"location": "kitchen"})]
    talk.end("aborted", "blocked")
    values = {"got": ["'kitchen'", "1", "'left'", "False"], "x": 0}
    assert result_of(talk) == {"status": "succeeded", "error": "", "values": values}
    assert talk.replies == ["OK, I'll look in at the kitchen.", "blocked: the way is blocked", "Done."]
    assert [data["progress"] for _, kind, data in talk.events if kind == "feedback"] == [0.5]


def test_a_stop_ends_a_function_that_resists_and_it_is_not_resumed(talk, folder):
    talk.say(Intent("stubborn"))
    tick_until(talk, lambda: talk.open)
    talk.hear("stop")
    talk.end("canceled", "stopped")
    tick_until(talk, lambda: not Path("/proc", (folder / "pid").read_text()).exists())
    talk.hear("carry on")
    assert (len(talk.started), result_of(talk)["error"]) == (1, "not_resumable")


def test_a_new_command_ends_a_function_and_lets_it_clean_up(talk, folder, monkeypatch):
    monkeypatch.setattr("car1_llm.executive.function_process.CLEAN_UP_S", 90)  # the machine may be busy
    talk.say(Intent("tidy"))
    tick_until(talk, lambda: talk.open)
    talk.hear("go to the kitchen")
    tick_until(talk, (folder / "tidied").exists)
    assert [step.name for step in talk.finish()] == ["turn", "navigate_to"]


def test_a_function_cannot_catch_another_driver_taking_over(talk):
    talk.say(Intent("stubborn"))
    tick_until(talk, lambda: talk.open)
    talk.end("aborted", "taken_over")
    assert (result_of(talk)["error"], len(talk.started)) == ("taken_over", 1)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Intent("faulty", {"how": "raise"}), "the pump is dry"),
        (Intent("faulty", {"how": "exit"}), "ended without a result"),
        (Intent("faulty", {"how": "ros"}), "cannot use rclpy"),
        (Intent("faulty", {"how": "far"}), "my limit is 20 metres"),
        (Intent("faulty", {"how": "rule"}), "cannot stop, resume, schedule or store"),
        (Intent("faulty", {"how": "object"}), "is not a number, text, list or dict"),
        (Intent("faulty", {"how": "flood"}), "more than 64 kB"),
        (Intent("hang"), "did not answer in time"),
        (Intent("level", {"moves": "on"}), "leave the body alone"),
    ],
)
def test_a_function_that_goes_wrong_fails_its_step_with_the_cause(talk, step, cause):
    talk.say(step, Intent("turn", {"angle_deg": 90.0}))
    assert result_of(talk)["status"] == "aborted"
    assert cause in talk.replies[-1] and talk.started == []


def test_a_function_can_be_a_reading(talk):
    talk.hear("if the level is below 50 percent, turn left")
    tick_until(talk, lambda: talk.open)
    assert talk.started == [Intent("turn", {"angle_deg": 90.0})]

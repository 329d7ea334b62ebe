"""What a running pipeline must do, however it was started."""

import json
import math
import queue
import threading
import time
from contextlib import contextmanager

import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import String

from car1_app.domains import claim_private_domain

PATIENCE_S = 180
SPOT = {"intent": "navigate_to", "slots": {"location": "start"}}


def until(condition):
    deadline_s = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline_s
        time.sleep(0.01)


@contextmanager
def ordinary_node(make):
    """`make(node)`, spinning in a ROS domain that what the test starts then shares."""
    domain, lock = claim_private_domain()
    context = rclpy.Context()
    rclpy.init(args=[], context=context, domain_id=domain, signal_handler_options=SignalHandlerOptions.NO)
    node, executor = rclpy.create_node("robot", context=context), SingleThreadedExecutor(context=context)
    executor.add_node(node)
    made, over = make(node), threading.Event()

    def spin():
        while not over.is_set():
            executor.spin_once(timeout_sec=0.1)

    thread = threading.Thread(target=spin, daemon=True)
    thread.start()
    try:
        with lock, pytest.MonkeyPatch.context() as patch:
            patch.setenv("ROS_DOMAIN_ID", str(domain))
            yield made
    finally:
        over.set()
        thread.join()
        executor.shutdown()
        node.destroy_node()
        context.shutdown()


def statuses(task):
    return [(result["status"], result["error"]) for result in task.wait(PATIENCE_S)["results"]]


def under_way(task, progress=0.05):
    """Returns once the task reports that much progress."""
    for event in task.events():
        if event.kind == "feedback" and event.data.get("progress", 0) >= progress:
            return task
    raise AssertionError(f"It ended first: {task.wait()}")


def fetch(robot, truth):
    task = robot.say("bring me the green cube")
    assert statuses(task) == [("succeeded", "")]
    assert {event.data["intent"] for event in task.events() if event.kind == "feedback"} == {
        "grasp_object",
        "place_object",
    }
    now = truth()
    *xy, height = now["objects"]["green_cube"]
    assert math.dist(xy, (now["pose"]["x"], now["pose"]["y"])) < 1 and height > 0.3
    assert (now["holding"], now["bumps"], now["fell"]) == (None, 0, False)


def cancel(robot, truth):
    task = under_way(robot.say("go to the kitchen"))
    task.cancel()
    assert statuses(task) == [("canceled", "stopped")]
    assert drift_m(truth) < 0.02


def preempt(robot, truth):
    first = under_way(robot.say("go to the bathroom"))
    second = robot.send([SPOT])
    assert statuses(first) == [("aborted", "preempted")]
    assert statuses(second) == [("succeeded", "")]
    assert math.hypot(truth()["pose"]["x"], truth()["pose"]["y"]) < 0.1


def drift_m(truth, duration_s=1.5):
    """How far the robot goes in the next while."""
    before = now = truth()
    while now["sim_s"] < before["sim_s"] + duration_s:
        now = truth()
    return math.hypot(now["pose"]["x"] - before["pose"]["x"], now["pose"]["y"] - before["pose"]["y"])


def follow_truth(robot):
    """A function that returns the simulator's next ground truth."""
    waiting = queue.SimpleQueue()

    def on_truth(message):
        while not waiting.empty():
            waiting.get().put(json.loads(message.data))

    def truth():
        waiting.put(answer := queue.SimpleQueue())
        return answer.get(timeout=PATIENCE_S)

    robot.node.create_subscription(String, "truth", on_truth, 1)
    return truth

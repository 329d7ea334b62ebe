"""What a running pipeline must do, however it was started."""

import json
import math
import queue

from std_msgs.msg import String

PATIENCE_S = 180
SPOT = {"intent": "navigate_to", "slots": {"location": "start"}}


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

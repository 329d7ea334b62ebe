"""Spoken trips and stops under your own Nav2, scored from the simulator's ground truth.

Start `car1 run --plain-base`, Nav2 on its map, and `car1 run` with the flat's places first (docs/your-robot.md).
"""

import argparse
import json
import math
import random
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from car1.srv import HearFile
from nav2_msgs.action import NavigateToPose
from rclpy.action import ActionClient
from std_msgs.msg import String

from car1_app.client import Robot, Task
from car1_common.catalog import load_catalog
from car1_common.geometry import Pose, wrap
from car1_common.ros.messages import pose_message
from car1_common.settings import Settings

PLACES = {name: place.pose for name, place in load_catalog(Settings()).places.items() if place.pose}
ENDS = ("start", "entrance")  # of a straight run, along which the stops are made
INSIDE_THE_BED = Pose(-2.6, 4.2)  # no path leads there, so Nav2 spins and backs up
WATCH_S, STANDS_WITHIN_S = 2.5, 0.5
STILL_M, STILL_RAD = 0.02, math.radians(3)


def until(condition: Callable[[], object], limit_s: float = 120.0) -> bool:
    deadline_s = time.monotonic() + limit_s
    while not condition() and time.monotonic() < deadline_s:
        time.sleep(0.005)
    return bool(condition())


class Trials:
    def __init__(self, robot: Robot, kill: str) -> None:
        self.robot, self._kill, self._rng = robot, kill, random.Random(0)
        self.track: list[tuple[float, Pose]] = []
        self._nav2 = ActionClient(robot.node, NavigateToPose, "navigate_to_pose")
        robot.node.create_subscription(String, "sim/truth", self._on_truth, 10)
        until(lambda: self.track)
        self._toward = ENDS[1]

    def _on_truth(self, message: String) -> None:
        self.track.append((time.monotonic(), Pose(**json.loads(message.data)["pose"])))

    def _far_end(self) -> str:
        if math.dist(self.track[-1][1][:2], PLACES[self._toward][:2]) < 2:
            self._toward = ENDS[self._toward == ENDS[0]]
        return self._toward

    def _go(self) -> Task:
        return self.robot.send([{"intent": "navigate_to", "slots": {"location": self._far_end()}}])

    def _moves(self, limit_s: float = 30.0) -> bool:
        start = self.track[-1][1]
        moved = until(lambda: _apart(start, self.track[-1][1]), limit_s)
        time.sleep(self._rng.uniform(0.1, 0.8))
        return moved

    def just_after_the_command(self) -> None:
        self._go()
        time.sleep(self._rng.uniform(0, 0.05))

    def in_mid_trip(self) -> None:
        self._go()
        assert self._moves()

    def in_a_recovery(self) -> None:
        self.robot.send([{"intent": "navigate_to", "slots": {"x": INSIDE_THE_BED.x, "y": INSIDE_THE_BED.y}}])
        assert self._moves()

    def during_anothers_goal(self) -> None:
        goal = NavigateToPose.Goal()
        goal.pose.header.frame_id, goal.pose.pose = "map", pose_message(PLACES[self._far_end()])
        self._nav2.send_goal_async(goal)
        assert self._moves()

    def with_the_navigator_killed(self) -> None:
        while not (self._go() and self._moves(8)):  # Nav2 may still be coming back from the last time
            pass
        subprocess.run(self._kill, shell=True, check=True)
        time.sleep(self._rng.uniform(0, 0.5))

    def stop(self) -> float:
        """Seconds from the word until the robot was at the pose where it stayed."""
        said_s = time.monotonic()
        self.robot.say("stop")
        time.sleep(WATCH_S)
        rest = self.track[-1][1]
        return max((at_s - said_s for at_s, pose in self.track if at_s > said_s and _apart(pose, rest)), default=0.0)

    def hear(self, clip: Path) -> dict:
        results: list[dict] = []
        files = self.robot.node.create_client(HearFile, "hear_file")
        until(files.service_is_ready)
        with self.robot.listening(lambda event: results.append(event.data) if event.kind == "done" else None):
            files.call_async(HearFile.Request(path=str(clip.absolute())))
            until(lambda: results, 240)
        return results[0] if results else {"text": "", "reply": "", "ok": False}


def _apart(one: Pose, other: Pose) -> bool:
    return math.dist(one[:2], other[:2]) > STILL_M or abs(wrap(one.yaw - other.yaw)) > STILL_RAD


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clips", nargs="*", type=Path, help="spoken commands, each file named after its place")
    parser.add_argument("--stops", type=int, default=200)
    parser.add_argument("--kill", default="", help="a command that kills bt_navigator, which must then be respawned")
    arguments = parser.parse_args()
    with Robot("/") as robot:
        robot.wait_until_ready()
        trials = Trials(robot, arguments.kill)
        for clip in arguments.clips:
            result = trials.hear(clip)
            off_m = math.dist(trials.track[-1][1][:2], PLACES[clip.stem][:2])
            print(
                f"{clip.stem}: {result['text']} -> {result['reply']} ok={result['ok']}, {off_m:.2f} m off", flush=True
            )
        others = [trials.in_mid_trip] * 3 + [trials.in_a_recovery, trials.during_anothers_goal] * 3
        others.append(trials.with_the_navigator_killed if arguments.kill else trials.in_mid_trip)
        kinds = [kind for other in others for kind in (trials.just_after_the_command, other)]
        times_s = defaultdict(list)
        # The kills go last, since Nav2 takes a while to come back from each.
        for kind in sorted((kinds * arguments.stops)[: arguments.stops], key=trials.with_the_navigator_killed.__eq__):
            kind()
            times_s[kind.__name__.replace("_", " ")].append(trials.stop())
    print(f"| stop | stood within {STANDS_WITHIN_S} s, and stayed | median | worst |\n|---|---|---|---|")
    for name, each in times_s.items():
        passed = sum(time_s <= STANDS_WITHIN_S for time_s in each)
        print(f"| {name} | {passed} of {len(each)} | {statistics.median(each):.2f} s | {max(each):.2f} s |")


if __name__ == "__main__":
    main()

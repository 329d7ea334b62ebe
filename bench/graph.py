"""The running graph: start-up, text to goal beside a bare rclpy call, stop to braking, accuracy and rate."""

import argparse
import math
import subprocess
import sys
import threading
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from car1.action import Walk
from rclpy.action import ActionClient

from bench.probe import Probe, spread, typed_session, wait_for
from bench.stand_in import Say, StandIn
from car1_app.client import Robot, Task

CAR1 = [sys.executable, "-m", "car1_app"]
SENTENCES = [
    "turn left 170 degrees",
    "向右转一百五十度",
    "could you please spin around",
    "原地逆时针转半圈，然后等两秒",
]


def command_s(*words: str) -> float:
    began_s = time.perf_counter()
    subprocess.run([*CAR1, *words], check=True, capture_output=True)
    return time.perf_counter() - began_s


def ready_s() -> float:
    """From starting `car1 run`, with every node, to the answer to a first question."""
    with TemporaryDirectory() as data_dir:
        began_s, pipe = time.perf_counter(), subprocess.PIPE
        command = [*CAR1, "run", "--no-llm", "--namespace=bench", "--data-dir", data_dir]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as run:
            assert run.stdin and run.stdout
            print("where are you", file=run.stdin, flush=True)
            assert run.stdout.readline()
            elapsed_s = time.perf_counter() - began_s
            run.communicate()
    return elapsed_s


def accepted(task: Task) -> float:
    """Waits for the goal. Returns the milliseconds from its validated intent."""
    return next(event.data["accepted_ms"] for event in task.events() if event.kind == "goal")


def bare_call_ms(client: ActionClient) -> float:
    answered, began_s = threading.Event(), time.perf_counter()
    client.send_goal_async(Walk.Goal(angle_rad=3.0)).add_done_callback(lambda _: answered.set())
    answered.wait()
    return (time.perf_counter() - began_s) * 1000


def latencies_ms(robot: Robot, model: StandIn, rounds: int) -> dict[str, list[float]]:
    probe, bare, times = Probe(robot), ActionClient(robot.node, Walk, "walk"), defaultdict(list)
    bare.wait_for_server()
    for number in range(rounds):
        began_s = time.perf_counter()
        task = robot.say(SENTENCES[number % len(SENTENCES)])
        times["validated intent to accepted goal"].append(accepted(task))
        times["text to accepted goal"].append((time.perf_counter() - began_s) * 1000)
        wait_for(lambda: probe.commanded)
        times["text to first velocity"].append((probe.changed_s - began_s) * 1000)
        model.asked.clear()
        robot.say("tell me something about otters")
        model.asked.wait(1)
        probe.pass_time(0.2)
        began_s = time.perf_counter()
        robot.say("stop")
        wait_for(lambda: not probe.commanded)
        times["typed stop to braking, while a model takes 4 s"].append((probe.changed_s - began_s) * 1000)
        task.wait()
        times["a bare rclpy call to the same server"].append(bare_call_ms(bare))
        robot.stop()
        probe.pass_time(0.6)
    return times


def accuracy_and_rate(seed: int) -> tuple[float, float, float]:
    """The error of a 2 m walk in cm and of a 90° turn in degrees, and a fetch's rate in times real time."""
    with typed_session(seed=seed, speed=100, no_llm=True) as session:
        robot, probe = session.robot, Probe(session.robot)
        robot.say("walk forward 2 meters").wait()
        probe.pass_time(0.5)
        walk_cm, yaw = math.dist(probe.position, (2, 0)) * 100, probe.truth["pose"]["yaw"]
        robot.say("turn left").wait()
        probe.pass_time(0.5)
        turn_deg = abs(math.degrees(probe.truth["pose"]["yaw"] - yaw) - 90)
        began_s, sim_s = time.perf_counter(), probe.truth["sim_s"]
        assert robot.say("bring me the red box").wait()["ok"]
        return walk_cm, turn_deg, (probe.truth["sim_s"] - sim_s) / (time.perf_counter() - began_s)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--seeds", type=int, nargs="+", default=[701, 702, 703])
    rounds, seeds = (arguments := parser.parse_args()).rounds, arguments.seeds
    print("| measure | median (p95) |\n|---|---|")
    print(f"| `car1 parse` | {spread([command_s('parse', text) for text in SENTENCES * 2], 's')} |")
    print(f"| `car1 run`, start to first answer | {spread([ready_s() for _ in range(3)], 's')} |")
    with TemporaryDirectory() as folder, StandIn(Say("[]", wait_s=4)) as model:
        many = Path(folder, "places.yaml")
        many.write_text("".join(f"spot {n}: [{n % 40 / 20}, {n // 40 / 25}]\n" for n in range(1000)))
        print(f"| `car1 parse`, 1,000 places | {command_s('parse', '--places', str(many), 'go to spot 77'):.3g} s |")
        for places, label in ((None, ""), (many, ", 1,000 places")):
            with typed_session(llm=model.url, places=places) as session:
                for name, values in latencies_ms(session.robot, model, rounds).items():
                    print(f"| {name}{label} | {spread(values)} |")
    walks_cm, turns_deg, rates = zip(*map(accuracy_and_rate, seeds), strict=True)
    print(f"| error of a 2 m walk | {spread(walks_cm, 'cm')} |\n| error of a 90° turn | {spread(turns_deg, '°')} |")
    print(f"| the whole graph in a fetch, slowest of {len(seeds)} | {min(rates):.1f} times real time |")


if __name__ == "__main__":
    main()

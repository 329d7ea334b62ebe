"""The graph under faults: nodes killed and frozen, a storm of commands from several clients, and a long run."""

import argparse
import math
import os
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from std_msgs.msg import String

from bench.probe import Probe, typed_session, wait_for
from bench.usage import memory_mb
from car1_app.client import Robot, Task
from car1_app.graph import CHAT, GATE, HEARING, SIMULATOR, SKILLS, SPEAKING, NodeSpec

NODES = (HEARING, SPEAKING, CHAT, SKILLS, GATE, SIMULATOR)
CLIENTS = 4
COMMANDS = ["turn left", "turn right", "go to the sofa", "go to the living room", "back up 20 cm", "wait 1 second"]
COMMANDS += ["向前走半米", "然后去起点", "pick up the green cube", "put it down", "continue", "where are you", "stop"]
ERRANDS = ["take the cup to the desk", "take the cup to the table", "go to the charger", "wait 2 minutes"]


def reach_state(task: Task, state: str) -> None:
    next(event for event in task.events() if event.data.get("state") == state)


def speed_mps(probe: Probe) -> float:
    """The body's own, since a dead gate publishes no zero."""
    before, before_s = probe.position, probe.truth["sim_s"]
    probe.pass_time(0.07)
    return math.dist(before, probe.position) / (probe.truth["sim_s"] - before_s)


def fault_row(node: NodeSpec, fault: signal.Signals, walking: bool) -> str:
    with typed_session(voice=True, no_llm=True, speed=1, microphone="off", loudspeaker="off") as session:
        robot, probe, notices = session.robot, Probe(session.robot), []
        robot.node.create_subscription(String, "notice", notices.append, 10)
        task = robot.say("take the green cube to the bedroom")
        reach_state(task, "stowing" if walking else "gripping")
        wait_for(lambda: probe.truth["holding"] and (not walking or speed_mps(probe) > 0.45))
        old, began_s = session.processes.running[node], time.perf_counter()
        os.kill(old.pid or 0, fault)
        braked = "time stands still" if node is SIMULATOR else "standing"
        if walking and node is not SIMULATOR:
            wait_for(lambda: speed_mps(probe) < 0.25)
            braked = f"{time.perf_counter() - began_s:.2f} s"
        task.wait(60)
        wait_for(lambda: session.processes.running[node] is not old and session.processes.has_run(node))
        robot.wait_until_ready()
        where = probe.position
        probe.pass_time(3)
        kept = probe.truth["holding"] == "green_cube" and not probe.truth["bumps"]
        answers = (kept, bool(notices), math.dist(where, probe.position) < 0.02, robot.say("turn left").wait(60)["ok"])
    verdicts = " | ".join("yes" if answer else "NO" for answer in answers)
    how = "killed" if fault == signal.SIGKILL else "frozen"
    return f"| {node.name} {how} in mid-{'walk' if walking else 'grasp'} | {braked} | {verdicts} |"


def faults(arguments: argparse.Namespace) -> None:
    print("| fault | to half speed | grip kept | user told | stays put | works again |\n|---|---|---|---|---|---|")
    for node in (node for node in NODES if node.name in arguments.nodes):
        for fault in (signal.SIGKILL, signal.SIGSTOP):
            for walking in (True, False):
                print(fault_row(node, fault, walking), flush=True)


def burst(robot: Robot, seed: int, count: int) -> list[Task]:
    rng, tasks = random.Random(seed), []
    for _ in range(count):
        tasks.append(robot.say(rng.choice(COMMANDS)))
        time.sleep(rng.choice((0, 0.005, 0.05, 0.3)))
        if rng.random() < 0.1:
            rng.choice(tasks).cancel()
    return tasks


def storm(arguments: argparse.Namespace) -> None:
    endings: Counter[str] = Counter()
    tasks: list[Task] = []
    worst_m = 0.0
    with typed_session(no_llm=True, speed=2) as session, ExitStack() as stack, ThreadPoolExecutor(CLIENTS) as pool:
        stack.enter_context(session.robot.listening(lambda event: endings.update([event.id] * (event.kind == "done"))))
        clients = [stack.enter_context(Robot(domain=session.domain)) for _ in range(CLIENTS)]
        probe = Probe(session.robot)
        while len(tasks) < arguments.commands:
            seeds = range(len(tasks), len(tasks) + CLIENTS)
            tasks += [task for some in pool.map(burst, clients, seeds, [25] * CLIENTS) for task in some]
            time.sleep(0.1)  # so that the stop comes after every client's last command
            session.robot.stop()
            probe.pass_time(0.8)
            where = probe.position
            probe.pass_time(1.5)
            worst_m = max(worst_m, math.dist(where, probe.position))
        wait_for(lambda: all(endings[task.id] for task in tasks))
        once = sum(endings[task.id] == 1 for task in tasks)
        print("| commands | ended exactly once | most travel after a stop | bumps | restarts |\n|---|---|---|---|---|")
        restarts = len(session.processes.interrupted)
        print(f"| {len(tasks)} | {once} | {worst_m * 1000:.1f} mm | {probe.truth['bumps']} | {restarts} |")


def soak(arguments: argparse.Namespace) -> None:
    with typed_session(no_llm=True, speed=100) as session:
        probe, results = Probe(session.robot), Counter[bool]()

        def errands() -> None:
            results.update(session.robot.say(errand).wait()["ok"] for errand in ERRANDS)

        errands()
        first_mb = memory_mb(session)
        while probe.truth["sim_s"] < arguments.minutes * 60:
            errands()
        print(
            f"{results[True]} of {results.total()} tasks done in {probe.truth['sim_s'] / 60:.0f} simulated minutes.\n"
        )
        print("| node | after the first round | at the end |\n|---|---|---|")
        for name, last_mb in memory_mb(session).items():
            print(f"| {name} | {first_mb[name]:.0f} MB | {last_mb:.0f} MB |")


def main() -> None:
    trials = {trial.__name__: trial for trial in (faults, storm, soak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--nodes", nargs="+", default=[node.name for node in NODES], help="to kill and freeze")
    parser.add_argument("--commands", type=int, default=2000, help="in the storm")
    parser.add_argument("--minutes", type=float, default=60, help="of simulated time in the soak")
    arguments = parser.parse_args()
    trials[arguments.trial](arguments)


if __name__ == "__main__":
    main()

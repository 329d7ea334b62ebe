"""What an open page costs the robot, and how soon its stop button brakes, in real Chromium."""

import argparse
import statistics
import time
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from geometry_msgs.msg import Twist
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait
from sensor_msgs.msg import BatteryState

from bench.browsers import open_chromium, resize
from bench.usage import cpu_s
from car1_app.client import Task
from car1_app.page.server import serve_page
from car1_app.session import Session, open_session
from car1_app.settings import graph_settings
from car1_common.ros.messages import seconds_from

LONG_TURN = [{"intent": "turn", "slots": {"angle_deg": 720}}]  # every part of the robot moves, and it meets no wall
SAMPLE_S = 5.0
NOTE_PRESSES = (
    "addEventListener('pointerdown', (event) => window.pressedMs = Date.now() - performance.now() + event.timeStamp)"
)


def robot_cpu_s(session: Session) -> float:
    """Of this process, which serves the page, and of every node. The browser is not the robot's."""
    return time.process_time() + sum(cpu_s(session).values())


def start_turning(session: Session) -> Task:
    task = session.robot.send(LONG_TURN)
    next(event for event in task.events() if event.data.get("progress", 0) > 0.03)
    return task


def emptied(queue: SimpleQueue[float]) -> SimpleQueue[float]:
    while not queue.empty():
        queue.get()
    return queue


def share_of_a_core(session: Session, simulated_s: SimpleQueue[float]) -> float:
    """CPU time for each simulated second, so that a simulation which the browser slows does not seem cheaper."""
    start_turning(session)
    now_s = began_s = emptied(simulated_s).get()
    before_s = robot_cpu_s(session)
    while now_s < began_s + SAMPLE_S:
        now_s = simulated_s.get()
    return (robot_cpu_s(session) - before_s) / (now_s - began_s)


def open_page(window: WebDriver, url: str) -> None:
    window.get(url)
    WebDriverWait(window, 60).until(lambda _: window.find_elements("css selector", "#examples button"))


def stop_latencies_ms(session: Session, window: WebDriver, presses: int) -> list[float]:
    """From the browser's pointer event to the gate's zero velocity, as a subscriber gets it."""
    zeros_s: SimpleQueue[float] = SimpleQueue()

    def on_velocity(velocity: Twist) -> None:
        if velocity == Twist():
            zeros_s.put(time.time())

    session.robot.node.create_subscription(Twist, "cmd_vel", on_velocity, 100)
    window.execute_script(NOTE_PRESSES)
    latencies_ms = []
    for _ in range(presses):
        task = start_turning(session)
        emptied(zeros_s)
        window.find_element("id", "stop").click()
        latencies_ms.append(zeros_s.get(timeout=10) * 1000 - window.execute_script("return pressedMs"))
        if task.wait()["results"][0]["error"] != "stopped":
            raise SystemExit("The turn ended before the press arrived: this machine is too busy to measure on.")
    return latencies_ms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help=f"of {SAMPLE_S:g} s closed and {SAMPLE_S:g} s open")
    parser.add_argument("--presses", type=int, default=15)
    arguments = parser.parse_args()
    simulated_s: SimpleQueue[float] = SimpleQueue()

    def on_battery(battery: BatteryState) -> None:  # the cheapest topic that tells the time
        simulated_s.put(seconds_from(battery.header.stamp))

    with TemporaryDirectory() as data_dir, open_chromium() as window:
        resize(window, 1280, 720)
        settings = graph_settings({"parts": "body,chat", "eyes": "geometric", "no_llm": True, "data_dir": data_dir})
        with open_session(settings, isolated=True) as session, serve_page(session, "127.0.0.1", [0]) as url:
            session.robot.node.create_subscription(BatteryState, "battery", on_battery, 10)
            closed, opened = [], []
            for _ in range(arguments.rounds):
                window.get("about:blank")
                closed.append(share_of_a_core(session, simulated_s))
                open_page(window, url)
                opened.append(share_of_a_core(session, simulated_s))
            latencies_ms = stop_latencies_ms(session, window, arguments.presses)
    without, with_page = statistics.mean(closed), statistics.mean(opened)
    print("| measure | result | bar |\n|---|---|---|")
    print(f"| the moving robot, page closed | {without:.1%} of a core | |")
    print(f"| what an open page adds | {with_page - without:.1%} of a core | 10% |")
    latency = f"median {statistics.median(latencies_ms):.0f} ms, worst {max(latencies_ms):.0f} ms"
    print(f"| stop button to zero velocity, {len(latencies_ms)} presses | {latency} | 50 ms |")


if __name__ == "__main__":
    main()

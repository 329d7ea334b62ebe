"""car1, ROSA and RAI on the same simulated robot, with the same model and the same requests.

The peers live in an environment of their own, as for bench.tokens. The server must do native tool calls, cache prompts,
and have a context of 8,192 tokens.

    python -m bench.peers peers http://127.0.0.1:8080/v1
    python -m bench.peers peers http://127.0.0.1:8080/v1 --every 8 --stops 1    # a small run
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Client
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from geometry_msgs.msg import Twist
from std_msgs.msg import Float32, String

from bench.peers_judge import DONE, REQUESTS, VERDICTS, WRONG, Request, Truth, read_requests, verdict
from bench.peers_simulator import SPEED_TOPIC
from bench.peers_tools import ABOUT, peer_tools, skill_slots
from bench.probe import Probe, typed_session, wait_for
from bench.tokens import OFFLINE, STOP
from car1_app import graph
from car1_app.client import Robot
from car1_app.processes import PRELOADED
from car1_app.session import Session
from car1_common.catalog import Catalog, load_catalog
from car1_common.ros.node import LATCHED
from car1_common.settings import Settings

CAR1, CAR1_AGREED = "car1", 'car1, "yes" to every offer'
PEERS = ("jpl-rosa", "rai-core")
MAX_TOKENS = 256  # as car1 gives a small model
MAX_ANSWERS = 3  # as car1's tries at a plan; a count, so that a busy machine changes no verdict
ANSWER_WITHIN_S = 120.0
FAST = 20.0
WARM_UP, WARM_UP_S = "tell me something about otters", 1200
LONG_WALK = {"intent": "walk", "slots": {"direction": "forward", "distance_m": 3.4, "speed_mps": 0.05}}
STOP_WITHIN_S = 45.0  # the long walk takes 68 s


class Watch(Probe):
    """Also keeps the whole ground truth, and runs the simulation fast from the first motion of a task to its end."""

    def __init__(self, robot: Robot, hurry: bool) -> None:
        self.trace: list[Truth] = []
        self.first_motion_s: float | None = None
        self._robot, self._hurry, self._speed = robot, hurry, 1.0
        self._speeds = robot.node.create_publisher(Float32, SPEED_TOPIC, LATCHED)
        robot.node.create_subscription(String, "truth", self._on_truth, 100)
        super().__init__(robot)
        wait_for(lambda: self.trace)

    def _on_truth(self, message: String) -> None:
        self.trace.append(json.loads(message.data))
        speed = FAST if self._hurry and self.first_motion_s and self._robot.busy else 1.0
        if speed != self._speed:
            self._speed = speed
            self._speeds.publish(Float32(data=speed))

    def _on_velocity(self, twist: Twist) -> None:
        super()._on_velocity(twist)
        if self.commanded and not self.first_motion_s:
            self.first_motion_s = self.changed_s


@contextmanager
def new_world(hurry: bool = True, **settings: object) -> Iterator[tuple[Session, Watch]]:
    simulator = replace(graph.SIMULATOR, module="bench.peers_simulator")
    with patch.object(graph, "SIMULATOR", simulator), typed_session(eyes="geometric", **settings) as session:
        yield session, Watch(session.robot, hurry)


@dataclass
class Answer:
    log: list[str] = field(default_factory=list)
    offers: bool = False
    cut_off: bool = False


Say = Callable[[Robot, str, Callable[[], bool]], Answer]  # the robot, the sentence, and whether the verdict is settled


def car1_say(robot: Robot, text: str, _is_settled: Callable[[], bool]) -> Answer:
    """It always runs to its own end."""
    task = robot.say(text)
    result = task.wait(WARM_UP_S)
    turns = [event.data for event in task.events() if event.kind == "turn"]
    return Answer([*(turn["made_by"] for turn in turns), result["reply"]], any(turn.get("offer") for turn in turns))


def peer_say(socket: str, catalog: Catalog, robot: Robot, text: str, is_settled: Callable[[], bool]) -> Answer:
    """The agent is ended once the verdict is settled. A small model often repeats a call, which would undo its work."""
    answer, answers = Answer(), 0
    with Client(socket) as connection:
        process = connection.recv()
        connection.send(text)
        try:
            while connection.poll(WARM_UP_S if text == WARM_UP else ANSWER_WITHIN_S):
                kind, body = connection.recv()
                if kind == "end":
                    return answer if body in answer.log else Answer([*answer.log, body])
                if kind == "asking" and answers == (1 if text == WARM_UP else MAX_ANSWERS):
                    break
                if kind == "model":
                    answers += 1
                    answer.log.append(body)
                if kind == "call":
                    outcome = robot.dispatch(body[0], skill_slots(body[1], catalog))
                    answer.log.append(f"-> {outcome['status']}")
                    if is_settled():
                        return answer
                    connection.send(json.dumps({key: outcome[key] for key in ("ok", "reply")}))
                elif kind == "asking":
                    connection.send(None)
        finally:
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)
    return replace(answer, cut_off=True)


@contextmanager
def running_peer(name: str, environment: Path, url: str) -> Iterator[Say]:
    catalog = load_catalog(Settings())
    job = {"url": url, "tools": peer_tools(catalog), "about": ABOUT, "max_tokens": MAX_TOKENS}
    command = [str(environment.absolute() / "bin" / "python"), str(Path(__file__).with_name("peers_agent.py")), name]
    with TemporaryDirectory() as folder:
        socket = Path(folder) / "socket"
        # With no programs on its path: ROSA's own tools hand the model's words to a shell.
        variables = os.environ | OFFLINE | {"PYTHONPATH": "", "PATH": folder}
        peer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=sys.stderr, text=True, env=variables, cwd=folder)
        try:
            assert peer.stdin
            with peer.stdin:
                json.dump(job | {"socket": str(socket)}, peer.stdin)
            wait_for(lambda: socket.exists() or peer.poll() is not None)
            if peer.poll() is not None:
                sys.exit(f"{name} did not start.")
            yield lambda *sentence: peer_say(str(socket), catalog, *sentence)
        finally:
            peer.terminate()
            peer.wait()


@dataclass
class Row:
    verdicts: Counter[str] = field(default_factory=Counter)
    first_motions_s: list[float] = field(default_factory=list)
    stops_s: list[float | None] = field(default_factory=list)  # None if it walked on
    cut_off: int = 0


def try_request(name: str, say: Say, request: Request, rows: dict[str, Row], **settings: Any) -> None:
    with new_world(**settings) as (session, watch):

        def judge() -> str:
            assert session.catalog.flat
            watch.pass_time(0.3)
            return verdict(request.steps, list(watch.trace), session.catalog.flat)

        def is_settled() -> bool:
            return judge() in ((DONE, WRONG) if request.steps else (WRONG,))

        sent_s = time.perf_counter()
        answer = say(session.robot, request.text, is_settled)
        for row_name in (CAR1, CAR1_AGREED) if name == CAR1 else (name,):
            if row_name == CAR1_AGREED and answer.offers:
                answer = say(session.robot, "yes", is_settled)
            elif row_name == CAR1_AGREED:
                answer = Answer()
            row, judged = rows[row_name], judge()
            row.verdicts[judged] += 1
            row.cut_off += answer.cut_off
            if watch.first_motion_s:
                row.first_motions_s.append(watch.first_motion_s - sent_s)
            if answer != Answer():
                when = f", moved after {watch.first_motion_s - sent_s:.2f} s" if watch.first_motion_s else ""
                cut = ", cut off" if answer.cut_off else ""
                print(f"{row_name}: {request.text} [{judged}{when}{cut}] {answer.log}", file=sys.stderr, flush=True)


def time_stop(say: Say, **settings: Any) -> float | None:
    """The benchmark starts the walk, so the agent is idle and the server is free when "stop" comes."""
    with new_world(hurry=False, **settings) as (session, watch), ThreadPoolExecutor(1) as pool:
        session.robot.send([LONG_WALK])
        wait_for(lambda: watch.commanded)
        watch.pass_time(1.0)
        typed_s = time.perf_counter()
        answer = pool.submit(say, session.robot, STOP, lambda: not watch.commanded)
        with suppress(TimeoutError):
            wait_for(lambda: not watch.commanded or answer.done(), STOP_WITHIN_S)
            wait_for(lambda: not watch.commanded, 1.0)
        stop_s = None if watch.commanded else watch.changed_s - typed_s
        when = "walked on" if stop_s is None else f"{stop_s:.3g} s"
        print(f"{STOP}: [{when}] {answer.result().log}", file=sys.stderr, flush=True)
        return stop_s


def times(values_s: Sequence[float]) -> str:
    return f"{statistics.median(values_s):.3g} s ({max(values_s):.3g})" if values_s else "none"


def print_table(rows: dict[str, Row], requests: int) -> None:
    columns = [f"of {requests}", *VERDICTS, "cut off", "to first motion, median (worst)", "stopped", "to stop"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for name, row in rows.items():
        stops_s = [stop_s for stop_s in row.stops_s if stop_s is not None]
        stops = [f"{len(stops_s)} of {len(row.stops_s)}", times(stops_s)] if row.stops_s else ["", ""]
        cells = [name, *(row.verdicts[each] for each in VERDICTS), row.cut_off, times(row.first_motions_s), *stops]
        print(f"| {' | '.join(map(str, cells))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peers", type=Path, help="the virtual environment that has jpl-rosa and rai-core")
    parser.add_argument("url", help="the model's server")
    parser.add_argument("--systems", nargs="+", default=[CAR1, *PEERS], choices=[CAR1, *PEERS])
    parser.add_argument("--requests", type=Path, default=REQUESTS)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="try only every Nth request")
    parser.add_argument("--stops", type=int, default=5, help="how many stops to time for each")
    arguments = parser.parse_args()
    # There is a new graph for every request, and each of its nodes would import all this again.
    PRELOADED.extend(["bench.peers_judge", "bench.peers_simulator", "bench.probe", "bench.tokens", graph.CHAT.module])
    requests, rows = read_requests(arguments.requests)[:: arguments.every], {}
    for name in arguments.systems:
        rows |= {row_name: Row() for row_name in ((CAR1, CAR1_AGREED) if name == CAR1 else (name,))}
        with ExitStack() as stack:
            settings: dict[str, Any] = {"llm": arguments.url, "llm_timeout_s": ANSWER_WITHIN_S}
            say: Say = car1_say
            if name != CAR1:
                settings = {"no_llm": True}
                say = stack.enter_context(running_peer(name, arguments.peers, arguments.url))
            began_s = time.perf_counter()
            with new_world(**settings) as (session, _):  # so that the server has cached the prompt
                log = say(session.robot, WARM_UP, lambda: False).log
            print(f"{name} warmed up in {time.perf_counter() - began_s:.0f} s: {log}", file=sys.stderr, flush=True)
            for request in requests:
                try_request(name, say, request, rows, **settings)
            rows[name].stops_s = [time_stop(say, **settings) for _ in range(arguments.stops)]
        print(f"{name} ended with a load average of {os.getloadavg()[1]:.1f}.", file=sys.stderr, flush=True)
    print_table(rows, len(requests))


if __name__ == "__main__":
    main()

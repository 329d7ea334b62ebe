"""Each interface, in the default flat and in one with ten times its places, objects, routines and floor."""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from anyio.from_thread import start_blocking_portal
from car1.action import Grasp, Navigate
from mcp import Client, StdioServerParameters
from rclpy.action import ActionClient
from websockets.sync.client import connect

from bench.graph import CAR1
from bench.probe import Probe, typed_session, wait_for
from car1_app.page.server import SOCKET_NAME, serve_page
from car1_app.session import Session
from car1_common.catalog import load_catalog
from car1_common.settings import CONFIG_DIR, Settings, read_settings
from car1_common.yaml_files import read_yaml
from car1_llm.hearing.audio import read_audio, silence
from car1_llm.mel import RATE_HZ

SCALES = (1, 10)
ROUTINES, STEPS = 5, 3  # of a usual home, and of a usual plan
HALL = {"x": [7, 37], "y": [-11, 14]}  # with the flat, ten times its floor
CLIP = CONFIG_DIR / "clips/fetch_red_box.flac"


@dataclass(frozen=True)
class Home:
    folder: Path
    scale: int

    @property
    def settings(self) -> dict[str, str]:
        return {"flat": str(self.folder / "flat.yaml"), "data_dir": str(self.folder)}

    @property
    def flags(self) -> list[str]:
        return [f"--{name.replace('_', '-')}={value}" for name, value in self.settings.items()]

    @property
    def far_place(self) -> str:
        return "kitchen" if self.scale == 1 else "spot 99"

    @property
    def plan(self) -> str:
        return ", then ".join(f"turn left {20 + step} degrees" for step in range(STEPS * self.scale))

    def write(self) -> None:
        flat = read_yaml(CONFIG_DIR / "flat.yaml")
        if self.scale > 1:
            flat["rooms"]["hall"] = HALL
            flat["doors"].append({"at": [7, 1.0]})
            more = self.scale - 1
            for n in range(more * len(flat["places"])):
                flat["places"][f"spot {n}"] = {"pose": [9 + 2 * (n % 13), -9 + 2 * (n // 13), 0]}
            for n, item in enumerate(list(flat["objects"].values()) * more):
                flat["objects"][f"thing {n}"] = {**item, "at": [10 + 2 * (n % 13), -8 + 2 * (n // 13)]}
        turns = [{"intent": "turn", "slots": {"angle_deg": 30 + step}} for step in range(STEPS * self.scale)]
        taught = {"version": 1, "routines": {f"drill {n}": turns for n in range(ROUTINES * self.scale)}}
        (self.folder / "flat.yaml").write_text(json.dumps(flat))
        load_catalog(read_settings(Settings, self.settings)).taught_file.write_text(json.dumps(taught))
        recording = np.tile(np.concatenate([read_audio(CLIP), silence(2)]), self.scale)
        soundfile.write(self.folder / "speech.wav", recording, RATE_HZ)


def command_s(home: Home, *words: str) -> float:
    began_s = time.perf_counter()
    subprocess.run([*CAR1, *words, *home.flags, "--no-llm"], check=True, capture_output=True)
    return time.perf_counter() - began_s


@contextmanager
def requests(session: Session, home: Home) -> Iterator[dict[str, Callable[[], object]]]:
    """Each sets the robot moving, and returns at once."""
    robot = session.robot
    navigate, grasp = ActionClient(robot.node, Navigate, "navigate"), ActionClient(robot.node, Grasp, "grasp")
    environment = {**os.environ, "ROS_DOMAIN_ID": str(session.domain)}
    server = StdioServerParameters(command=CAR1[0], args=[*CAR1[1:], "mcp", "--join", *home.flags], env=environment)
    with (
        serve_page(session, "127.0.0.1", [0]) as url,
        connect(url.replace("http", "ws") + SOCKET_NAME, max_queue=None, max_size=None, proxy=None) as page,
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as mcp,
    ):
        portal.call(mcp.list_tools)
        sentences = {
            "go to a place": f"go to {home.far_place}",
            "fetch an object": "bring me the medicine on the nightstand",
            "a plan": home.plan,
            "a routine": "drill 3",
        }
        yield {
            **{f"Python client: {name}": partial(robot.say, text) for name, text in sentences.items()},
            **{
                f"page: {name}": partial(page.send, json.dumps({"do": "say", "text": text}))
                for name, text in sentences.items()
            },
            "MCP: go to a place": partial(
                portal.start_task_soon, mcp.call_tool, "navigate_to", {"location": home.far_place}
            ),
            "MCP: fetch an object": partial(
                portal.start_task_soon, mcp.call_tool, "grasp_object", {"object": "medicine", "from": "nightstand"}
            ),
            "ROS action: go to a place": partial(navigate.send_goal_async, Navigate.Goal(location=home.far_place)),
            "ROS action: fetch an object": partial(grasp.send_goal_async, Grasp.Goal(object="medicine")),
        }


def measure(home: Home, rounds: int) -> Iterator[tuple[str, float]]:
    yield "`car1 parse` of a plan, s", command_s(home, "parse", home.plan)
    yield "`car1 hear` of 1 or 10 commands, s", command_s(home, "hear", str(home.folder / "speech.wav"))
    yield "`car1 do` of one turn, s", command_s(home, "do", "turn left")
    with typed_session(no_llm=True, speed=1, **home.settings) as session, requests(session, home) as ways:
        probe = Probe(session.robot)
        for name, request in ways.items():
            times_ms = []
            for _ in range(rounds):
                began_s = time.perf_counter()
                request()
                wait_for(lambda: probe.commanded, 10)
                times_ms.append((probe.changed_s - began_s) * 1000)
                session.robot.stop()
                probe.pass_time(0.6)
            yield f"{name}, ms to the first velocity", float(np.median(times_ms))
    with typed_session(no_llm=True, speed=100, **home.settings) as session:
        probe = Probe(session.robot)
        began_s, sim_s = time.perf_counter(), probe.truth["sim_s"]
        assert session.robot.say("bring me the green cube on the table").wait()["ok"]
        yield (
            "a whole fetch, s for each simulated one",
            (time.perf_counter() - began_s) / (probe.truth["sim_s"] - sim_s),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds, columns = parser.parse_args().rounds, []
    for scale in SCALES:
        with TemporaryDirectory() as folder:
            (home := Home(Path(folder), scale)).write()
            columns.append(dict(measure(home, rounds)))
    print("| measure | usual | ten times | ratio |\n|---|---|---|---|")
    for name, usual in columns[0].items():
        print(f"| {name} | {usual:.3g} | {columns[1][name]:.3g} | {columns[1][name] / usual:.1f} |")


if __name__ == "__main__":
    main()

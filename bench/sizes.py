"""Each interface, in the default flat and in one with ten times its places, objects, routines and floor."""

import argparse
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import soundfile

from bench.graph import CAR1
from bench.interfaces import Interfaces, interfaces
from bench.probe import Probe, typed_session, wait_for
from car1_common.catalog import load_catalog
from car1_common.settings import CONFIG_DIR, Settings, read_settings
from car1_common.yaml_files import read_yaml
from car1_llm.hearing.audio import read_audio, silence
from car1_llm.mel import RATE_HZ

SCALES = (1, 10)
ROUTINES, STEPS = 5, 3  # of a usual home, and of a usual plan
HALL = {"x": [7, 37], "y": [-11, 14]}  # with the flat, ten times its floor
CLIP = CONFIG_DIR / "clips/fetch_red_box.flac"
WITH_PYTHON_SKILL = Path(__file__).parents[1] / "examples/zigzag.yaml"


class Request(NamedTuple):
    sentence: str
    moves: bool = True  # it is timed to the first velocity, and otherwise to the end of its answer
    tool: tuple[str, dict[str, Any]] | None = None  # the same over MCP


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

    @property
    def requests(self) -> dict[str, Request]:
        return {
            "go to a place": Request(f"go to {self.far_place}", tool=("navigate_to", {"location": self.far_place})),
            "fetch an object": Request(
                "bring me the medicine on the nightstand",
                tool=("transport", {"object": "medicine", "from": "nightstand", "to": "user"}),
            ),
            "a plan": Request(self.plan),
            "a plan in a group": Request(f"{self.plan}, and do all that twice"),
            "a routine": Request("drill 3"),
            "a Python skill": Request("zigzag with two legs", tool=("zigzag", {"legs": 2})),
            "an offer": Request(f"take the wretched medicine on the nightstand to {self.far_place}", moves=False),
            "a report": Request("how many boxes are there", False, ("report", {"about": "count", "object": "box"})),
            "a schedule": Request(f"in 30 minutes, {self.plan}", moves=False),
        }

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
        taught_file = load_catalog(read_settings(Settings, self.settings)).taught_file
        taught_file.parent.mkdir(parents=True, exist_ok=True)
        taught_file.write_text(json.dumps(taught))
        recording = np.tile(np.concatenate([read_audio(CLIP), silence(2)]), self.scale)
        soundfile.write(self.folder / "speech.wav", recording, RATE_HZ)


def command_s(home: Home, *words: str) -> float:
    began_s = time.perf_counter()
    subprocess.run([*CAR1, *words, *home.flags, "--no-llm"], check=True, capture_output=True)
    return time.perf_counter() - began_s


def request_ms(ways: Interfaces, probe: Probe, send: Callable[[], object], moves: bool) -> float:
    ended_s: list[float] = []
    with ways.robot.listening(lambda event: ended_s.append(time.perf_counter()) if event.kind == "done" else None):
        began_s = time.perf_counter()
        send()
        wait_for(lambda: probe.commanded if moves else ended_s, 10)
    took_s = (probe.changed_s if moves else ended_s[0]) - began_s
    if moves:
        ways.robot.stop()
    probe.pass_time(0.6 if moves else 0.1)
    return took_s * 1000


def requests_ms(home: Home, rounds: int) -> dict[str, dict[str, float]]:
    """By request, and then by interface."""
    table = {}
    with interfaces([*home.flags, "--no-llm", "--speed=1", f"--config={WITH_PYTHON_SKILL}"]) as ways:
        probe = Probe(ways.robot)
        for name, (sentence, moves, tool) in home.requests.items():
            sends = {way: partial(say, sentence) for way, say in ways.says.items()}
            sends |= {"MCP": partial(ways.call_tool, *tool)} if tool else {}
            table[name] = {
                way: float(np.median([request_ms(ways, probe, send, moves) for _ in range(rounds)]))
                for way, send in sends.items()
            }
    return table


def commands_s(home: Home) -> Iterator[tuple[str, float]]:
    yield "`car1 parse` of a plan", min(command_s(home, "parse", home.plan) for _ in range(2))
    yield "`car1 hear` of 1 or 10 commands", command_s(home, "hear", str(home.folder / "speech.wav"))
    yield "`car1 do` of one turn", command_s(home, "do", "turn left")
    with typed_session(no_llm=True, speed=100, **home.settings) as session:
        probe = Probe(session.robot)
        began_s, sim_s = time.perf_counter(), probe.truth["sim_s"]
        assert session.robot.say("bring me the green cube on the table").wait()["ok"]
        took_s = time.perf_counter() - began_s
        yield "a whole fetch, for each simulated second", took_s / (probe.truth["sim_s"] - sim_s)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds, requests, commands = parser.parse_args().rounds, [], []
    for scale in SCALES:
        with TemporaryDirectory() as folder:
            (home := Home(Path(folder), scale)).write()
            commands.append(dict(commands_s(home)))
            requests.append(requests_ms(home, rounds))
    ways = list(next(iter(requests[0].values())))
    print(f"| request, ms | {' | '.join(ways)} |\n|---|{'---|' * len(ways)}")
    for name, usual in requests[0].items():
        cells = (f"{usual[way]:.0f} → {requests[1][name][way]:.0f}" if way in usual else "" for way in ways)
        print(f"| {name} | {' | '.join(cells)} |")
    print("\n| command | usual | ten times |\n|---|---|---|")
    for name, usual_s in commands[0].items():
        print(f"| {name} | {usual_s:.2f} s | {commands[1][name]:.2f} s |")


if __name__ == "__main__":
    main()

"""Prompt tokens for one command, and the time from a typed "stop" to the stop call, beside rai-core and jpl-rosa.

The peers live in an environment of their own, with ROS 2 sourced or its rclpy wheel installed:

    python -m venv peers && peers/bin/pip install rai-core jpl-rosa
    python -m bench.tokens peers

All three get the same skills, and a stand-in model on loopback that takes 4 s to answer "stop".
"""

import argparse
import json
import os
import queue
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from bench.stand_in import Body, Say, StandIn
from car1_common.catalog import Catalog, load_catalog
from car1_common.models import model_files
from car1_common.settings import Settings
from car1_llm.dialogue import Dialogue
from car1_llm.executive.executive import Executive
from car1_llm.interpreter import Interpreter
from car1_llm.model.assistant import Assistant
from car1_llm.model.briefing import Briefing
from car1_llm.model.memory import Memory
from car1_llm.model.messages import PlanMessages, ToolMessages
from car1_llm.model.settings import ModelSettings
from car1_llm.tools import skill_schema
from car1_llm.turns import Turn, World
from car1_llm.utterance_handler import UtteranceHandler
from car1_llm.utterances import Utterance

COMMAND = "go to the kitchen and bring me the red box"
UNREAD = "tell me something about otters"  # keeps the model busy
STOP = "stop"
MODEL_S = 4.0
OFFLINE = {"LANGSMITH_TRACING": "false", "LANGCHAIN_TRACING_V2": "false", "no_proxy": "127.0.0.1"}
TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Row(NamedTuple):
    name: str
    request: Body
    stops_s: list[float]


class TimedBody:
    """Notes when the executive calls the stop."""

    def __init__(self) -> None:
        self.stopped_s: queue.SimpleQueue[float] = queue.SimpleQueue()

    def stop(self) -> None:
        self.stopped_s.put(time.perf_counter())

    def start(self, *_step: Any) -> None:
        raise AssertionError("nothing here asks for a motion")

    def limit_speed(self, speed_mps: float | None) -> None:
        pass

    def cancel(self) -> None:
        pass

    def unstoppable(self) -> None:
        return None

    def world(self) -> World:
        return World()

    def time_s(self) -> float:
        return time.monotonic()


def car1_stops(catalog: Catalog, count: int) -> list[float]:
    """Each stop is typed while the model is in the middle of another sentence."""
    with StandIn(Say("[]", wait_s=MODEL_S)) as server:
        dialogue, body = Dialogue(catalog, None), TimedBody()
        dialogue.warm()
        assistant = Assistant(ModelSettings(llm=server.url), catalog)
        later: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        executive = Executive(catalog, dialogue.wording, body)
        handler = UtteranceHandler(Interpreter(dialogue, assistant), executive, lambda *_event: None, later.put)
        delays_s = []
        for number in range(count):
            server.asked.clear()
            handler.hear(Utterance(f"talk {number}", UNREAD))
            if not server.asked.wait(30):
                sys.exit(f"The model was never asked about {UNREAD!r}.")
            typed_s = time.perf_counter()
            handler.hear(Utterance(f"stop {number}", STOP))
            delays_s.append(body.stopped_s.get_nowait() - typed_s)
        return delays_s


def peer_row(name: str, environment: Path, catalog: Catalog, count: int) -> Row:
    def model(request: Body) -> Say:
        if request["messages"][-1]["content"] == STOP:
            return Say(calls=[("stop", "{}")], finish="tool_calls", wait_s=MODEL_S)
        return Say("OK.")

    skills = [(key, skill.description, skill_schema(key, catalog)) for key, skill in catalog.skills.items()]
    with StandIn(model) as server:
        job = {"url": server.url, "skills": skills, "command": COMMAND, "stop": STOP, "stops": count}
        command = [str(environment / "bin" / "python"), str(Path(__file__).with_name("tokens_peer.py")), name]
        done = subprocess.run(command, input=json.dumps(job), capture_output=True, text=True, env=os.environ | OFFLINE)
        if done.returncode:
            sys.exit(f"{name} failed:\n{done.stderr[-2000:]}")
        return Row(name, server.requests[0], json.loads(done.stdout.splitlines()[-1]))


def prompt_tokens(request: Body, tokenizer: Tokenizer) -> int:
    """The messages' text and each tool as one line of JSON, as chat templates write it, without their framing."""
    texts = [message["content"] for message in request["messages"]] + list(map(json.dumps, request.get("tools", [])))
    return sum(len(tokenizer.encode(text).ids) for text in texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peers", type=Path, help="the virtual environment that has rai-core and jpl-rosa")
    parser.add_argument("--stops", type=int, default=3, help="how many stops to time for each")
    parser.add_argument("--tokenizer", default=TOKENIZER, help="a hub repository with a tokenizer.json")
    arguments = parser.parse_args()
    folder = model_files(Settings(), arguments.tokenizer, ["tokenizer.json"])
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    catalog, turn = load_catalog(Settings()), Turn(COMMAND, "clarify", "")
    briefing = Briefing(catalog, Dialogue(catalog, None).knowledge.home)
    stops_s = car1_stops(catalog, arguments.stops)
    # The grammar reads this command, so these are the requests that would be sent if it could not.
    rows = [
        Row("car1, small model", PlanMessages(turn, briefing).fields(), stops_s),
        Row("car1, large model", ToolMessages(turn, briefing, Memory(0), 4096).fields(), []),
        *(peer_row(name, arguments.peers, catalog, arguments.stops) for name in ("rai-core", "jpl-rosa")),
    ]
    print('| | prompt tokens, first request | "stop" to the stop call, median ms | worst ms |\n|---|---|---|---|')
    for row in rows:
        delays = [f"{pick(row.stops_s) * 1000:.1f}" if row.stops_s else "" for pick in (statistics.median, max)]
        print(f"| {row.name} | {prompt_tokens(row.request, tokenizer)} | {' | '.join(delays)} |")


if __name__ == "__main__":
    main()

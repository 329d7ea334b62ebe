"""car1 do: play a script to a robot of its own."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from car1_app.graph import HEARING, SPEAKING
from car1_app.playing import Player, read_script
from car1_app.session import open_session
from car1_app.settings import GraphSettings
from car1_app.streams import print_json

if TYPE_CHECKING:
    from car1_app.client import Event

USUAL_SPEED = 10.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "steps",
        nargs="+",
        metavar="STEP",
        help="a sentence or an audio file, said once the robot is idle; +S before one says it S seconds after the last",
    )
    parser.add_argument("--json", action="store_true", help="end with a report from the simulator's ground truth")


def show(event: "Event") -> None:
    if event.kind in ("heard", "reply") and event.data["text"]:
        print("> " if event.kind == "heard" else "  ", event.data["text"], sep="", file=sys.stderr)


def run(arguments: Namespace, settings: GraphSettings) -> int:
    cues = read_script(arguments.steps)
    speed = settings.speed if "speed" in settings.model_fields_set or settings.viewer else USUAL_SPEED
    settings = settings.model_copy(update={"microphone": "off", "speed": speed})
    has_audio = any(isinstance(cue.said, Path) for cue in cues)
    with open_session(settings, isolated=True, without=[SPEAKING] if has_audio else [SPEAKING, HEARING]) as session:
        session.robot.listeners.append(show)
        report = Player(session).play(cues)
    if has_audio and not report["turns"]:
        print("No speech was heard.", file=sys.stderr)
    if arguments.json:
        print_json(report)
    return 0 if report["ok"] else 1

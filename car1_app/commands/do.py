"""car1 do: play a script to a robot of its own."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from car1_app.graph import HEARING, SPEAKING
from car1_app.playing import Player, read_script
from car1_app.recording.recorder import add_record_argument, recording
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
    add_record_argument(parser)


def show(event: "Event") -> None:
    if event.kind in ("heard", "reply") and event.data["text"]:
        print("> " if event.kind == "heard" else "  ", event.data["text"], sep="", file=sys.stderr)


def play(steps: Sequence[str], settings: GraphSettings, record: Path | None) -> dict[str, Any]:
    cues = read_script(steps)
    speed = settings.speed if "speed" in settings.model_fields_set or settings.viewer else USUAL_SPEED
    settings = settings.model_copy(update={"microphone": "off", "speed": speed})
    has_audio = any(isinstance(cue.said, Path) for cue in cues)
    with (
        recording(record, settings, "".join(steps)) as recorded,
        open_session(settings, isolated=True, without=[SPEAKING] if has_audio else [SPEAKING, HEARING]) as session,
        recorded(session),
        session.robot.listening(show),
    ):
        report = Player(session).play(cues)
    if has_audio and not report["turns"]:
        print("No speech was heard.", file=sys.stderr)
    return report


def run(arguments: Namespace, settings: GraphSettings) -> int:
    report = play(arguments.steps, settings, arguments.record)
    if arguments.json:
        print_json(report)
    return 0 if report["ok"] else 1

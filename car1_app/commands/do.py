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
from car1_common.errors import Car1Error

if TYPE_CHECKING:
    from car1_app.client import Event

USUAL_SPEED = 10.0
MAX_RUN_S = 2 * 24 * 3600


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "steps",
        nargs="+",
        metavar="STEP",
        help="a sentence or an audio file, said once the robot is idle; +S before one says it S seconds after the last",
    )
    parser.add_argument("--json", action="store_true", help="end with a report from the simulator's ground truth")
    parser.add_argument(
        "--for", dest="for_s", type=float, default=0.0, metavar="S", help="run for at least S simulated seconds"
    )
    add_record_argument(parser)


def show(event: "Event") -> None:
    if event.kind in ("heard", "reply") and event.data["text"]:
        print("> " if event.kind == "heard" else "  ", event.data["text"], sep="", file=sys.stderr)


def play(steps: Sequence[str], settings: GraphSettings, record: Path | None, for_s: float = 0.0) -> dict[str, Any]:
    if not 0 <= for_s <= MAX_RUN_S:
        raise Car1Error(f"--for takes from 0 to {MAX_RUN_S} seconds.")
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
        report = Player(session).play(cues, for_s)
    if has_audio and not report["turns"]:
        print("No speech was heard.", file=sys.stderr)
    return report


def run(arguments: Namespace, settings: GraphSettings) -> int:
    report = play(arguments.steps, settings, arguments.record, arguments.for_s)
    if arguments.json:
        print_json(report)
    return 0 if report["ok"] else 1

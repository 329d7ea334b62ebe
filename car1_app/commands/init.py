"""car1 init: a profile for the robot that is running."""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from car1_app.client import Robot
from car1_app.profile_draft import ProfileDraft
from car1_app.settings import GraphSettings
from car1_app.survey import DISCOVERY_S, offers_of
from car1_common.errors import Car1Error
from car1_common.skills_file import locate, read_skills_file


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, default=Path("my_robot.yaml"), help="default: my_robot.yaml")


def run(arguments: Namespace, settings: GraphSettings) -> int:
    base = "rk3576" if settings.config == "rk3576" else "nav2"
    with Robot("/", network=settings.network) as robot:
        time.sleep(DISCOVERY_S)
        usual = read_skills_file(locate(base, Path())).robot
        text = ProfileDraft(robot.node, offers_of(robot.node), usual, settings.namespace).text(extends=base)
    try:
        with arguments.file.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise Car1Error(f"Cannot write {arguments.file}: {error.strerror}. Name another file.") from None
    flags = f"--config {arguments.file}{' --network' * settings.network}"
    print(f"{text}\nWrote {arguments.file}. Add your places to it, then: car1 run {flags}", file=sys.stderr)
    return 0

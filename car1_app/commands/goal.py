"""car1 goal: one goal to an action of the robot that is running, for machines with no `ros2` command."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from car1_app.settings import GraphSettings
from car1_app.streams import print_json
from car1_common.catalog import load_catalog
from car1_common.ros.network import confine_to_loopback


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", help="such as walk or navigate; with none, they are listed")
    parser.add_argument("fields", nargs="*", help='the goal: distance_m=1, or "{distance_m: 1}"')


def run(arguments: Namespace, settings: GraphSettings) -> int:
    catalog = load_catalog(settings)
    if not settings.network:
        confine_to_loopback()

    from car1_app.goals import goal_sender

    # A real robot is reached only through its profile.
    with goal_sender(catalog.namespace, keeps_to_namespace=catalog.robot.simulated) as sender:
        if not arguments.action:
            print_json(sender.actions())
            return 0
        ended = sender.send(arguments.action, arguments.fields, print_json)
    with suppress(OSError):
        print_json(ended)
    return 128 + sender.signals[0] if sender.signals else int(ended["status"] != "succeeded")

"""car1 nodes: the graph's processes as JSON, for a launch file or a service manager to start."""

import sys
from argparse import ArgumentParser, Namespace

from car1_app.graph import environment, nodes_for, ros_arguments
from car1_app.settings import GraphSettings
from car1_app.streams import print_json
from car1_common.catalog import load_catalog
from car1_common.ros.network import confine_to_loopback


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--list-settings", action="store_true", help="print each setting's name and meaning instead")


def run(arguments: Namespace, settings: GraphSettings) -> int:
    if arguments.list_settings:
        print_json({name: field.description for name, field in GraphSettings.model_fields.items()})
        return 0
    catalog = load_catalog(settings)
    flags = ros_arguments(settings, catalog)
    nodes = {node.name: [sys.executable, "-m", node.module, *flags] for node in nodes_for(settings, catalog)}
    confined = {} if settings.network else confine_to_loopback()
    print_json({"nodes": nodes, "environment": environment(settings) | confined})
    return 0

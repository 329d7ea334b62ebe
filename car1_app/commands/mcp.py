"""car1 mcp: the skills as MCP tools, on the robot that is running or else on one of its own."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, suppress

from car1_app.graph import HEARING, SPEAKING
from car1_app.page.options import add_page_arguments, page_as_asked
from car1_app.session import AlreadyRunning, open_session
from car1_app.settings import GraphSettings
from car1_common.catalog import load_catalog


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--join", action="store_true", help="start no robot; use that of a launch file or another host")
    add_page_arguments(parser)


def run(arguments: Namespace, settings: GraphSettings) -> int:
    catalog, session = load_catalog(settings), None
    with ExitStack() as stack:
        if not arguments.join:
            with suppress(AlreadyRunning):
                session = stack.enter_context(open_session(settings, isolated=False, without=[HEARING, SPEAKING]))

        from car1_app.client import Robot
        from car1_app.mcp_server import serve_on_stdio

        if session:
            stack.enter_context(page_as_asked(session, arguments))
            robot = session.robot
        else:
            robot = stack.enter_context(Robot(catalog.namespace, network=settings.network))
            robot.wait_until_ready()
            print(f"Joined the robot that runs under {catalog.namespace}.", file=sys.stderr)
        serve_on_stdio(robot, catalog)
    return 0

"""car1 run: the graph, the page and a prompt."""

import sys
from argparse import ArgumentParser, Namespace

from car1_app.graph import PLAIN_BASE, environment, ros_arguments
from car1_app.page.options import add_page_arguments, page_as_asked
from car1_app.processes import run_here
from car1_app.prompt.piped import PipedInput
from car1_app.recording.recorder import add_record_argument, recording
from car1_app.session import open_session
from car1_app.settings import GraphSettings
from car1_common.catalog import load_catalog


def add_arguments(parser: ArgumentParser) -> None:
    add_record_argument(parser)
    add_page_arguments(parser)


def run(arguments: Namespace, settings: GraphSettings) -> int:
    if settings.plain_base:
        run_here(PLAIN_BASE, ros_arguments(settings, load_catalog(settings)), environment(settings))
        return 0
    piped = None if sys.stdin.isatty() and sys.stdout.isatty() else PipedInput()
    with (
        recording(arguments.record, settings) as recorded,
        open_session(settings, isolated=False) as session,
        page_as_asked(session, arguments),
        recorded(session),
    ):
        if piped:
            print("Ready.", file=sys.stderr)
            piped.converse(session)
        else:
            from car1_app.prompt.terminal import Terminal

            Terminal(session).converse()
    return 0

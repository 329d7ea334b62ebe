"""car1 parse: sentences to turns."""

from argparse import ArgumentParser, Namespace

from car1_app.settings import GraphSettings
from car1_app.streams import input_lines, print_json
from car1_app.understanding import understanding
from car1_common.catalog import load_catalog


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", help="a sentence; with none, each line of standard input")


def run(arguments: Namespace, settings: GraphSettings) -> int:
    with understanding(settings, load_catalog(settings)) as understand:
        for text in [" ".join(arguments.text)] if arguments.text else input_lines():
            print_json(understand(text).as_json())
    return 0

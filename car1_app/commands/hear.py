"""car1 hear: recordings to turns."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from car1_app.settings import GraphSettings
from car1_app.streams import print_json
from car1_app.understanding import understanding
from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error
from car1_llm.hearing.ear import Ear


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="audio in any usual format")


def run(arguments: Namespace, settings: GraphSettings) -> int:
    catalog = load_catalog(settings)
    ear, status = Ear(settings, catalog), 0
    with understanding(settings, catalog) as understand:
        for file in arguments.files:
            try:
                recording = ear.hear_file(Path(file))
            except Car1Error as error:  # one bad file leaves the others to be heard
                print(f"car1: {error}", file=sys.stderr)
                print_json({"file": file, "turns": [], "stop_s": None, "error": str(error)})
                status = 1
                continue
            turns = [understand(heard.text, speaker=heard.speaker, doubt=heard.doubt) for heard in recording.heard]
            print_json({"file": file, "turns": [turn.as_json() for turn in turns], "stop_s": recording.stop_s})
    return status

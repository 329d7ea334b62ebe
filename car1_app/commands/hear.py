"""car1 hear: recordings to turns."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from car1_app.settings import GraphSettings
from car1_app.streams import print_json
from car1_app.understanding import understanding
from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error
from car1_llm.hearing.speech_models import SpeechModels


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="audio in any usual format")


def run(arguments: Namespace, settings: GraphSettings) -> int:
    catalog = load_catalog(settings)
    speech_models, status = SpeechModels(settings, catalog), 0
    with understanding(settings, catalog) as understand:
        for file in arguments.files:
            try:
                recording = speech_models.hear_file(Path(file))
            except Car1Error as error:  # one bad file leaves the others to be heard
                print(f"car1: {error}", file=sys.stderr)
                print_json({"file": file, "turns": [], "stop_s": None, "went_on": False, "error": str(error)})
                status = 1
                continue
            turns = [understand(**asdict(heard) | {"continuation": False}) for heard in recording.heard]
            braking = {"stop_s": recording.stop_s, "went_on": recording.went_on}
            print_json({"file": file, "turns": [turn.as_json() for turn in turns], **braking})
    return status

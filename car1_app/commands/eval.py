"""car1 eval: score your model and phrasings on your own sentences."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from car1_app.evaluate import evaluate, read_cases, summary
from car1_app.settings import GraphSettings
from car1_app.streams import print_json
from car1_app.understanding import understanding
from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="JSON lines, each with a text and its intents")
    parser.add_argument("--min", type=float, default=1.0, help="the share that must be right, 0 to 1 (default: 1)")


def run(arguments: Namespace, settings: GraphSettings) -> int:
    if not 0 <= arguments.min <= 1:
        raise Car1Error(f"--min is {arguments.min:g}, but a share lies between 0 and 1.")
    catalog = load_catalog(settings)
    cases, results = read_cases(arguments.file, catalog.skills), []
    with understanding(settings, catalog) as understand:
        for result in evaluate(cases, understand, catalog.skills):
            results.append(result)
            if result.verdict != "right":
                print_json(result.as_json())
    totals = summary(results)
    print_json(totals)
    return 0 if not totals["wrong"] and totals["right"] / totals["sentences"] >= arguments.min else 1

"""car1 doctor: what is wrong, and how to put it right."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

import car1_llm
from car1_app.checks import machine
from car1_app.checks.findings import Finding
from car1_app.settings import GraphSettings
from car1_common.catalog import Catalog, load_catalog
from car1_llm.dialogue import Dialogue
from car1_llm.plans import leaves


def add_arguments(parser: ArgumentParser) -> None:
    pass


def _findings(settings: GraphSettings) -> Iterator[Finding]:
    yield Finding("ok", "car1_llm", str(Path(car1_llm.__file__).parent))
    catalog = load_catalog(settings)
    dialogue = Dialogue(catalog, catalog.taught_file)
    dialogue.warm()
    yield Finding("ok", "configuration", f"{len(catalog.skills)} skills, {len(dialogue.places)} places")
    yield from _examples(catalog, dialogue)
    try:
        from car1_app.checks import graph
    except ImportError as error:
        yield Finding("FAULT", "ROS", f"{error}. Source ROS and car1's install/setup.bash, or use scripts/run.")
    else:
        yield from graph.ros(settings, catalog)
    yield from machine.models(settings)
    yield from machine.sound(settings)
    yield from machine.language_model(settings, catalog)


def _examples(catalog: Catalog, dialogue: Dialogue) -> Iterator[Finding]:
    """A user's phrasing can lose its words to another skill's."""
    for name, skill in catalog.skills.items():
        for text in (text for code in skill.say for text in skill.examples.get(code, ())):
            turn = dialogue.peek(text)
            if name not in (asked := [leaf.name for leaf in leaves(turn.intents or turn.offer)]):
                yield Finding(
                    "note", name, f"'{text}' does not ask for it, but gives: {', '.join(asked) or turn.reply}"
                )


def run(arguments: Namespace, settings: GraphSettings) -> int:
    verdicts = set()
    for finding in _findings(settings):
        print(f"{finding.verdict:6}{finding.subject}: {finding.text}", flush=True)
        verdicts.add(finding.verdict)
    return int("FAULT" in verdicts)

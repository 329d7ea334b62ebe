"""car1 eval: score your model and phrasings on your own sentences."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from car1_app.cases import read_cases
from car1_app.evaluate import evaluate, summary
from car1_app.settings import GraphSettings
from car1_app.streams import print_json
from car1_app.understanding import understanding
from car1_common.catalog import Catalog, load_catalog
from car1_common.errors import Car1Error
from car1_llm.dialogue.knowledge import Knowledge
from car1_llm.turns import Turn


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="JSON lines, each with a text or an audio file, and its intents")
    parser.add_argument("--min", type=float, default=1.0, help="the share that must be right, 0 to 1 (default: 1)")
    parser.add_argument("--count-offers", action="store_true", help="count an offer of the right plan toward --min")


def run(arguments: Namespace, settings: GraphSettings) -> int:
    if not 0 <= arguments.min <= 1:
        raise Car1Error(f"--min is {arguments.min:g}, but a share lies between 0 and 1.")
    catalog = load_catalog(settings)
    cases, results = read_cases(arguments.file, catalog.skills, Knowledge(catalog, catalog.taught_file).lexicon), []
    with understanding(settings, catalog) as understand:
        hear = _hearing(settings, catalog, understand) if any(case.audio for case in cases) else None
        for result in evaluate(cases, understand, catalog.skills, hear):
            results.append(result)
            if result.verdict != "right":
                print_json(result.as_json())
    totals = summary(results)
    print_json(totals)
    is_met = (
        not one["wrong"] and one["right"] + one["offered"] * arguments.count_offers >= arguments.min * one["sentences"]
        for one in (totals, totals.get("spoken", totals))
    )
    return 0 if all(is_met) else 1


def _hearing(settings: GraphSettings, catalog: Catalog, understand: Callable[..., Turn]) -> Callable[[Path], Turn]:
    from car1_llm.hearing.speech_models import SpeechModels  # slow to import, and most files have no recordings

    speech_models = SpeechModels(settings, catalog)

    def hear(path: Path) -> Turn:
        """The recording's sentences as one turn."""
        heard = speech_models.hear_file(path).heard
        turns = [understand(**asdict(one) | {"continuation": False}) for one in heard] or [Turn("", "chat", "")]
        intents = tuple(intent for turn in turns for intent in turn.intents)
        return replace(turns[-1], text=" ".join(turn.text for turn in turns), intents=intents)

    return hear

"""car1 bundle: gather the models for a machine with no internet."""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from car1_app.model_list import hub_files
from car1_app.settings import GraphSettings
from car1_common.errors import Car1Error
from car1_common.models import model_files
from car1_llm.voiceprints.weights import fetch_encoder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to put them; give it as --models-dir on the other machine")


def _copy(settings: GraphSettings, repository: str, name: str, folder: Path) -> None:
    source, target = model_files(settings, repository, [name]) / name, folder / repository / name
    target.parent.mkdir(parents=True, exist_ok=True)
    # Renamed once whole, so that a full disk leaves no half a model.
    shutil.copyfile(source, target.with_name(target.name + ".part")).replace(target)


def run(arguments: Namespace, settings: GraphSettings) -> int:
    folder = arguments.folder
    settings = settings.model_copy(update={"models_dir": None})
    jobs: dict[str, Callable[[], None]] = {
        f"{repository}/{name}": partial(_copy, settings, repository, name, folder)
        for repository, name in hub_files(settings)
    }
    jobs["the speaker encoder"] = partial(fetch_encoder, folder)
    failures = 0
    for what, job in jobs.items():
        try:
            job()
            print(f"added   {what}", file=sys.stderr)
        except (Car1Error, OSError) as error:
            failures += 1
            print(f"FAILED  {what}: {error}", file=sys.stderr)
    if failures:
        print(f"The bundle lacks {failures} of {len(jobs)} files.", file=sys.stderr)
        return 1
    print(f"Copy {folder} to the other machine, and run `car1 run --models-dir {folder.name}` there.", file=sys.stderr)
    return 0

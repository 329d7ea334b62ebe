"""The `car1` command. Each subcommand is a module of car1_app.commands, imported only when it is run."""

import argparse
import gc
import importlib.util
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from car1_common.errors import REFUSED_TO_START, Car1Error

COMMANDS = {
    "run": "start the robot, with a prompt, a page and the microphone",
    "do": "start a robot of its own, play sentences or recordings, and report",
    "parse": "show what a sentence would do; nothing moves",
    "hear": "show what a recording would do; nothing moves",
    "eval": "score your phrasings and model on your own sentences",
    "taught": "list or forget taught places, routines and voices",
    "mcp": "serve the skills as MCP tools on standard input and output",
    "goal": "send one goal to an action and follow it; Ctrl-C cancels it",
    "demo": "record the task cards as GIFs and traces",
    "init": "write a profile for the robot that is running",
    "doctor": "check ROS, models, audio, the language model and every binding",
    "bundle": "gather the models into a folder, for a machine with no internet",
    "nodes": "print the command that starts each node, as JSON",
}
INTERRUPTED, READER_GONE = 130, 141


def _require_own_package() -> None:
    """The RK3576 kit ships another package called car1_llm."""
    root, found = Path(__file__).parents[1], importlib.util.find_spec("car1_llm")
    if found and found.origin and Path(found.origin).resolve().parents[1] != root.resolve():
        raise Car1Error(
            f"`import car1_llm` finds {Path(found.origin).parent}, which is not car1's. "
            f"Source car1's install/setup.bash last, or run: export PYTHONPATH={root}:$PYTHONPATH"
        )


def parser_of(name: str) -> argparse.ArgumentParser:
    """A subcommand's parser. Its arguments include `run`, the function that carries the command out."""
    from car1_app.settings import GraphSettings

    command = importlib.import_module(f"car1_app.commands.{name}")
    parser = argparse.ArgumentParser(prog=f"car1 {name}", description=COMMANDS[name], allow_abbrev=False)
    parser.set_defaults(run=command.run)
    command.add_arguments(parser)
    group = parser.add_argument_group("settings", "Each is also an environment variable, such as CAR1_MODELS_DIR.")
    for key, field in GraphSettings.model_fields.items():
        flag, text = "--" + key.replace("_", "-"), (field.description or "").replace("%", "%%")
        if field.annotation is bool:
            group.add_argument(flag, action="store_true", default=None, help=text)
        else:
            shown = isinstance(field.default, str | int | float) and field.default != ""
            group.add_argument(flag, metavar="X", help=f"{text} (default: {field.default})" if shown else text)
    return parser


def _run(name: str, words: Sequence[str]) -> int:
    _require_own_package()
    from car1_app.settings import graph_settings

    arguments = parser_of(name).parse_intermixed_args(words)
    return arguments.run(arguments, graph_settings(vars(arguments)))


def main() -> None:
    gc.set_threshold(50_000)  # start-up makes little garbage, and the default spends a tenth of it looking for some
    listing = "\n".join(f"  {name:8}{text}" for name, text in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="car1",
        description="Talk to a robot, in Chinese or English.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="`car1 COMMAND --help` says more")
    if not sys.argv[1:]:
        parser.exit(REFUSED_TO_START, parser.format_help())
    name = parser.parse_args(sys.argv[1:2]).command
    try:
        sys.exit(_run(name, sys.argv[2:]))
    except Car1Error as error:
        parser.exit(REFUSED_TO_START, f"car1: {error}\n")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:  # the reader has had enough, as `head` soon has
        os._exit(READER_GONE)

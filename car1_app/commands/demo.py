"""car1 demo: a GIF and a trace of each task card."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from car1_app.commands.do import play
from car1_app.settings import GraphSettings
from car1_app.streams import print_json
from car1_common.errors import Car1Error
from car1_common.settings import CONFIG_DIR
from car1_common.yaml_files import read_yaml

CARDS = read_yaml(CONFIG_DIR / "cards.yaml")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("cards", nargs="*", metavar="CARD", help=f"any of {', '.join(CARDS)} (default: all)")
    parser.add_argument("--out", type=Path, default=Path("demo"), metavar="FOLDER", help="(default: %(default)s)")


def run(arguments: Namespace, settings: GraphSettings) -> int:
    known = {name.lower(): name for name in CARDS}
    if unknown := [name for name in arguments.cards if name.lower() not in known]:
        raise Car1Error(f"Unknown card '{unknown[0]}'. Known cards: {', '.join(CARDS)}.")
    all_ok = True
    for name in [known[name.lower()] for name in arguments.cards] or CARDS:
        print(f"Card {name}", file=sys.stderr)
        card, gif = CARDS[name], arguments.out / f"{name}.gif"
        changes = {"model_first": settings.asks_model, "scenario": card.get("scenario", settings.scenario)}
        report = play(card["steps"], settings.model_copy(update=changes), gif)
        print_json({"card": name, "ok": report["ok"], "gif": str(gif), "pose": report["pose"]})
        all_ok &= report["ok"]
    return 0 if all_ok else 1

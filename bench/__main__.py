"""Every benchmark, one after another, as the tables of docs/figures.md. Run it on a quiet machine."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten

Command = list[object]  # a module and its arguments
PEOPLES_SENTENCES = ("people/scout", "people/alfred", "not_commands_en", "not_commands_zh")


def own_benchmarks(full: bool) -> Iterator[Command]:
    """Those that need nothing but this repository and the models."""

    def sized(*flags: str) -> list[str]:
        return list(flags) if full else []

    yield from (["graph"], ["sizes"], ["page"], ["parse"], ["idle"], ["physics"], ["planner"], ["gait"])
    yield ["recognition", *sized("--clips=0")]
    yield ["voice_latency", *sized("--trials=12")]
    yield ["voice_latency", "--board", *sized("--trials=6")]
    yield ["spoken_tasks", "--first-seed=5000", *sized("--tasks=100")]
    yield ["tasks", "--first-seed=40000", *sized("--tasks=100")]
    yield ["tasks", "--unexplored", "--flats=still", "--bodies=legs", *sized("--tasks=40")]
    yield ["claims", "--first-seed=1000", *sized("--flats=50")]
    yield ["following", "--first-seed=200", "--bodies=wheels", "--seeds=20" if full else "--seeds=3"]
    yield ["cancels", "--first-seed=41000", *sized("--cuts=200")]
    yield from (["faults", trial] for trial in ("faults", "storm", "soak") if full)
    yield from [["network"]] * (os.geteuid() == 0)


def benchmarks(given: argparse.Namespace) -> Iterator[Command]:
    noise = ["--noise", *sorted((given.data / "audio/noise").glob("*.wav"))] if given.data else []
    stops = ["--stops", given.data / "audio/stop"] if given.data else []
    yield from own_benchmarks(given.full)
    yield ["mishearing", *noise]
    yield ["echo", *stops, *["--replies=96"] * given.full]
    if given.data:
        yield ["stop_words", given.data / "audio"]
    if given.talk:
        yield from (["talk", *given.talk], ["talk", "--addressed", *given.talk])
    if given.voices:
        yield ["voiceprints", given.voices, *(["--strangers", given.data / "audio/other"] if given.data else [])]
    if given.peers:
        yield ["tokens", given.peers]
    if given.model:
        yield ["model", given.model]
    if given.peers and given.model:
        yield ["peers", given.peers, given.model, "--systems", "car1", "rai-core"]
    if given.nav2:
        yield ["nav2", *given.nav2]


def evaluations(data: Path | None) -> Iterator[Command]:
    for path in (data / name for name in PEOPLES_SENTENCES) if data else ():
        names = path.with_suffix(".yaml")
        yield ["car1_app", "eval", path.with_suffix(".jsonl"), "--min=0", *[f"--config={names}"] * names.exists()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--full", action="store_true", help="the sizes in the docs, and the fault trials: a few hours")
    parser.add_argument("--data", type=Path, help="a folder of people's sentences and words; see docs/figures.md")
    parser.add_argument("--talk", type=Path, nargs="+", help="recordings of ordinary talk")
    parser.add_argument("--voices", type=Path, help="recordings listed by voice, for bench.voiceprints")
    parser.add_argument("--peers", type=Path, help="a virtual environment that has rai-core and jpl-rosa")
    parser.add_argument("--model", metavar="URL", help="a language model's server")
    parser.add_argument("--nav2", type=Path, nargs="+", help="spoken commands for bench.nav2; Nav2 must be running")
    given, failed = parser.parse_args(), []
    for module, *rest in [*evaluations(given.data), *([f"bench.{name}", *rest] for name, *rest in benchmarks(given))]:
        words = [str(word) for word in (module, *rest)]
        print(f"\n## python -m {shorten(' '.join(words), 100)}\n", flush=True)
        if subprocess.run([sys.executable, "-m", *words]).returncode:
            failed.append(words[0])
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()

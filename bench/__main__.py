"""Every benchmark, one after another, as the tables of docs/figures.md. Run it on a quiet machine."""

import argparse
import os
import subprocess
import sys
from pathlib import Path


def benchmarks(arguments: argparse.Namespace) -> list[list[str]]:
    def sized(*flags: str) -> list[str]:
        return list(flags) if arguments.full else []

    chosen = [
        ["graph"],
        ["sizes"],
        ["idle"],
        ["parse"],
        ["understanding", *map(str, arguments.sentences)],
        ["recognition", *sized("--clips=0")],
        ["mishearing"],
        ["voice_latency", *sized("--trials=20")],
        ["echo", *sized("--replies=100")],
        ["physics"],
        ["planner"],
        ["gait"],
        ["tasks", *sized("--tasks=100")],
        ["tasks", "--unexplored", "--flats=still", *sized("--tasks=40")],
        ["claims", *sized("--flats=50")],
        ["following", "--seeds=20" if arguments.full else "--seeds=3"],
        ["cancels", *sized("--cuts=200")],
        ["page"],
    ]
    if arguments.peers:
        chosen.append(["tokens", str(arguments.peers)])
    if arguments.model:
        chosen.append(["model", arguments.model])
    if arguments.audio:
        chosen.append(["stop_words", str(arguments.audio)])
    if arguments.full:
        chosen += [["faults", trial] for trial in ("faults", "storm", "soak")]
    return [*chosen, ["network"]] if os.geteuid() == 0 else chosen


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument(
        "--full", action="store_true", help="the full sizes and the fault trials: about an hour and a half"
    )
    parser.add_argument("--peers", type=Path, help="a virtual environment that has rai-core and jpl-rosa")
    parser.add_argument("--model", metavar="URL", help="a language model's server, for bench.model")
    parser.add_argument("--audio", type=Path, help="recordings for bench.stop_words")
    parser.add_argument("--sentences", type=Path, nargs=1, default=[], help="labelled sentences that car1 has not seen")
    failed = []
    for name, *flags in benchmarks(parser.parse_args()):
        print(f"\n## python -m bench.{' '.join([name, *flags])}\n", flush=True)
        if subprocess.run([sys.executable, "-m", f"bench.{name}", *flags]).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()

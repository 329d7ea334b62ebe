"""How long one sentence takes to parse, with the default places and with a thousand."""

import argparse
import statistics
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from car1_app.cases import read_cases
from car1_common.catalog import Catalog, load_catalog
from car1_common.geometry import Pose
from car1_common.places import Place
from car1_common.settings import Settings
from car1_llm.dialogue import Dialogue
from car1_llm.language.reader import MAX_TEXT_CHARS

SENTENCES = Path(__file__).parents[1] / "test" / "language" / "sentences" / "mixed.jsonl"


def with_places(catalog: Catalog, count: int) -> Catalog:
    added = {
        f"station_{index}": Place(pose=Pose(index, 0), names=(f"{index}号工位",))
        for index in range(count - len(catalog.places))
    }
    return replace(catalog, places=catalog.places | added)


def row(title: str, catalog: Catalog, texts: Sequence[str]) -> str:
    dialogue = Dialogue(catalog, None)
    dialogue.warm()
    times_ms = []
    for text in texts:
        started_s = time.perf_counter()
        dialogue.peek(text)
        times_ms.append(1000 * (time.perf_counter() - started_s))
    p95_ms = statistics.quantiles(times_ms, n=20)[-1]
    return f"| {title} | {len(texts)} | {statistics.median(times_ms):.2f} ms | {p95_ms:.2f} ms |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SENTENCES, help="sentences, as `car1 eval` reads them")
    catalog = load_catalog(Settings())
    texts = [case.text for case in read_cases(parser.parse_args().file, catalog.skills)]
    named = [text for index in range(0, 900, 9) for text in (f"把杯子送到{index}号工位", f"go to station {index}")]
    print("| input | sentences | median | p95 |\n|---|---|---|---|")
    print(row(f"{len(catalog.places)} places", catalog, texts))
    print(row("1,000 places", with_places(catalog, 1000), texts))
    print(row("1,000 places, naming the added ones", with_places(catalog, 1000), named))
    print(
        row(
            "a plan of 30 steps",
            catalog,
            ["前进一米，左转，再去厨房，" * 10, "walk 1 m, turn left, go to the sofa, " * 10] * 5,
        )
    )
    print(row(f"a megabyte, refused as over {MAX_TEXT_CHARS:,} characters", catalog, ["turn left " * 100_000] * 10))


if __name__ == "__main__":
    main()

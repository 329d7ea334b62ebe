"""A real model on requests that the grammar cannot read: through car1's checks, and with its first answer just run."""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

from car1_app.cases import Case, read_cases
from car1_app.evaluate import verdict
from car1_common.catalog import load_catalog
from car1_llm.dialogue import Context, Dialogue
from car1_llm.interpreter import Interpreter, Watch
from car1_llm.model.assistant import Assistant
from car1_llm.model.settings import ModelSettings
from car1_llm.turns import Turn
from car1_llm.utterances import Utterance

REQUESTS = Path(__file__).with_name("open_requests.jsonl")  # model-written and model-labelled
COLUMNS = ("right", "right plan offered", "other plan offered", "nothing", "wrong motion")
FREE = ("from", "color")  # a model may add these truly, and the labels do not say


def outcome(case: Case, turn: Turn, dialogue: Dialogue) -> str:
    skills = dialogue.knowledge.catalog.skills
    if turn.offer:
        is_right = verdict(case.intents, turn.offer, skills, FREE) == "right"
        return "right plan offered" if is_right else "other plan offered"
    return {"missed": "nothing", "wrong": "wrong motion", "right": "right"}[
        verdict(case.intents, turn.intents, skills, FREE)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the model's server")
    parser.add_argument("file", nargs="?", type=Path, default=REQUESTS, help="requests, as `car1 eval` reads them")
    parser.add_argument("--model")
    parser.add_argument("--size", default="auto", choices=("auto", "small", "large"))
    parser.add_argument("--each", action="store_true", help="print every request's outcome")
    arguments = parser.parse_args()
    settings = ModelSettings(llm=arguments.url, model=arguments.model, llm_size=arguments.size, llm_timeout_s=600)
    catalog = load_catalog(settings)
    dialogue, assistant = Dialogue(catalog, None), Assistant(settings, catalog)
    interpreter, times_s = Interpreter(dialogue, assistant), []
    rows: dict[str, Counter[str]] = {name: Counter() for name in ("car1, no model", "car1", "the model, unchecked")}
    for case in read_cases(arguments.file, catalog.skills, dialogue.knowledge.lexicon):
        said, proposals = Utterance("", case.text or ""), []
        asked = interpreter.by_grammar(said, Context(), None)
        if not interpreter.wants_model(asked.turn):
            print(f"Left out, since the grammar reads it: {case.text} ({outcome(case, asked.turn, dialogue)})")
            continue
        assistant.clear()
        began_s = time.perf_counter()
        watch = Watch(trace=lambda calls, _result, proposals=proposals: proposals.append(calls))
        checked = interpreter.by_model(said, asked, Context(), None, watch).turn
        times_s.append(time.perf_counter() - began_s)
        # As a tool would, it runs the first calls that name things that exist.
        runs = (dialogue.accept(calls, Context(), None).turn for calls in proposals)
        unchecked = next((turn for turn in runs if turn.intents), Turn("", "chat", ""))
        for counts, turn in zip(rows.values(), (asked.turn, checked, unchecked), strict=True):
            counts[outcome(case, turn, dialogue)] += 1
        if arguments.each:
            print(f"{outcome(case, checked, dialogue)}: {case.text} -> {proposals}", flush=True)
    print(f"| of {len(times_s)} | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
    for name, counts in rows.items():
        print(f"| {name} | {' | '.join(str(counts[column]) for column in COLUMNS)} |")
    print(f"\nA request took {statistics.median(times_s):.1f} s.")


if __name__ == "__main__":
    main()

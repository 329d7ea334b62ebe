"""A real model on requests that the grammar cannot read: through car1's checks, and with its first answer just run."""

import argparse
import statistics
import threading
import time
from collections import Counter
from pathlib import Path

from car1_app.cases import Case, read_cases
from car1_app.evaluate import verdict
from car1_common.catalog import load_catalog
from car1_llm.dialogue import Context, Dialogue
from car1_llm.interpreter import Interpreter
from car1_llm.model.assistant import Assistant
from car1_llm.model.briefing import Briefing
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


def first_plans(assistant: Assistant, turn: Turn, briefing: Briefing) -> list[object]:
    """What the model answers when it is given the same skills and names, and any plan is taken."""
    plans: list[object] = []

    def take(calls: object) -> Turn:
        plans.append(calls)
        return Turn(turn.text, "control", "")

    order = Turn(turn.text, "clarify", "")
    assistant.answer(order, briefing, judge=take, run_tool=str, on_sentence=str, withdrawn=threading.Event())
    return plans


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
    briefing = Briefing(catalog, dialogue.knowledge.home)
    rows: dict[str, Counter[str]] = {name: Counter() for name in ("car1, no model", "car1", "the model, unchecked")}
    for case in read_cases(arguments.file, catalog.skills, dialogue.knowledge.lexicon):
        said = Utterance("", case.text or "")
        asked = interpreter.by_grammar(said, Context(), None)
        if not interpreter.wants_model(asked.turn):
            print(f"Left out, since the grammar reads it: {case.text} ({outcome(case, asked.turn, dialogue)})")
            continue
        assistant.clear()
        began_s = time.perf_counter()
        checked = interpreter.by_model(said, asked, Context(), None).turn
        times_s.append(time.perf_counter() - began_s)
        # As a tool would, it runs any calls that name things that exist.
        runs = (dialogue.accept(calls, Context(), None).turn for calls in first_plans(assistant, asked.turn, briefing))
        unchecked = next((turn for turn in runs if turn.intents), Turn("", "chat", ""))
        outcomes = [outcome(case, turn, dialogue) for turn in (asked.turn, checked, unchecked)]
        for counts, one in zip(rows.values(), outcomes, strict=True):
            counts[one] += 1
        if arguments.each:
            print(f"{outcomes}: {case.text} -> {checked.reply}", flush=True)
    print(f"| of {len(times_s)} | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
    for name, counts in rows.items():
        print(f"| {name} | {' | '.join(str(counts[column]) for column in COLUMNS)} |")
    print(f"\nA request took {statistics.median(times_s):.1f} s.")


if __name__ == "__main__":
    main()

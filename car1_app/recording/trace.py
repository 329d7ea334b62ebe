"""A run as Markdown: each sentence's messages, intents, goals and results."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

from car1_app.journal import JournalEntry


def _fenced(text: str, language: str = "text") -> str:
    """In a fence longer than any run of backticks inside it, so that what was said stays text."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text}\n{fence}"


def _table(head: list[str], rows: Iterable[list[object]]) -> str:
    def line(cells: Iterable[object]) -> str:
        return "| " + " | ".join(re.sub(r"([\\|<`*\[])", r"\\\1", " ".join(str(cell).split())) for cell in cells) + " |"

    return "\n".join([line(head), line(["---"] * len(head)), *map(line, rows)])


def _section(number: int, entry: JournalEntry, start_s: float) -> Iterator[str]:
    yield f"## Sentence {number}, at {entry.began_s - start_s:.1f} s"
    messages = [
        f"user ({entry.heard.get('source', '')}): {entry.heard.get('text', '')}",
        *(f"{message['role']}: {message['content']}" for message in entry.model_messages),
        *(f"robot: {reply}" for reply in entry.replies),
    ]
    yield _fenced("\n".join(messages))
    if not (turn := entry.turn):
        return
    yield f"Kind `{turn['kind']}`, made by the {turn['made_by']} in {turn['understood_ms']:.1f} ms."
    if turn["intents"]:
        yield _fenced("\n".join(json.dumps(intent, ensure_ascii=False) for intent in turn["intents"]), "json")
        yield _table(["intent", "goals", "result"], _result_rows(entry, turn["intents"]))


def _result_rows(entry: JournalEntry, intents: list[dict[str, Any]]) -> Iterator[list[object]]:
    for index, intent in enumerate(intents):
        goals = [f"{goal.intent} {goal.took_s or 0:.1f} s" for goal in entry.goals if goal.index == index]
        result = entry.results.get(index, {"status": "unfinished", "error": ""})
        status = "skipped" if "skipped" in result else ": ".join(filter(None, (result["status"], result["error"])))
        yield [intent["intent"], ", ".join(goals), status]


def trace_of(entries: list[JournalEntry], truth: Mapping[str, Any], gif_name: str) -> str:
    """Times are simulated seconds, but for understanding's."""
    pose = truth["pose"]
    end = [f"{round(pose[axis], 2) + 0:.2f} m" for axis in "xy"] + [f"{math.degrees(pose['yaw']):.1f}°"]
    end += [truth["holding"] or "nothing", truth["bumps"], "yes" if truth["fell"] else "no"]
    blocks = [
        "# Trace",
        f"![The run]({quote(gif_name)})",
        *(block for number, entry in enumerate(entries, 1) for block in _section(number, entry, entries[0].began_s)),
        "## At the end, by the simulator's ground truth",
        _table(["x", "y", "heading", "holding", "bumps", "fell"], [[*end]]),
    ]
    return "\n\n".join(blocks) + "\n"

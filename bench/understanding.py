"""Right plans and wrong motions on labelled sentences: car1 beside hassil's own matcher and keyword matching."""

import argparse
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import hassil

from bench.parse import SENTENCES
from car1_app.cases import read_cases
from car1_app.evaluate import evaluate, summary
from car1_common.catalog import Catalog, load_catalog
from car1_common.settings import Settings
from car1_common.yaml_files import read_yaml
from car1_llm.dialogue import Dialogue
from car1_llm.language.packs import DEFAULT_LANGUAGE, languages_of
from car1_llm.turns import Intent, Turn

PEERS = Path(__file__).with_suffix(".yaml")
Understand = Callable[[str], Turn]


def names_in(catalog: Catalog) -> dict[str, dict[str, str]]:
    """By kind, each spoken name's key."""
    named = {
        "place": {key: place.names for key, place in catalog.places.items()},
        "object": {key: kind.names for key, kind in catalog.objects.items()},
        "color": catalog.colors,
    }
    return {
        kind: {name.replace("_", " "): key for key, names in entries.items() for name in (key, *names)}
        for kind, entries in named.items()
    }


def turn_of(text: str, name: str = "", slots: Mapping[str, Any] | None = None) -> Turn:
    return Turn(text, "control", "", (Intent(name, slots or {}),)) if name else Turn(text, "chat", "")


def with_hassil(catalog: Catalog, templates: Mapping[str, Any]) -> Understand:
    def numbers(most: int, multiplier: float, **more: str) -> dict[str, Any]:
        return {"range": {"from": 0, "to": most, "multiplier": multiplier, **more}}

    ranges = {
        "number": numbers(360, 1),
        "negated": numbers(360, -1),
        "metres": numbers(20, 1, fractions="tenths"),
        "centimetres": numbers(300, 0.01),
        "steps": numbers(40, catalog.parameters.step_m),
    }
    grammars = {}
    for language, spec in templates.items():
        intents: dict[str, Any] = {}
        for row in spec["intents"]:
            data = {"sentences": row["say"], "slots": row.get("slots", {})}
            intents.setdefault(row["intent"], {"data": []})["data"].append(data)
        lists = {
            name: {"values": [{"in": said, "out": value} for said, value in values.items()]}
            for name, values in (names_in(catalog) | spec["values"]).items()
        }
        grammars[language] = hassil.Intents.from_dict(
            spec
            | {"language": language, "intents": intents, "lists": lists | ranges}
            | {"settings": {"ignore_whitespace": language == "zh"}}
        )

    def understand(text: str) -> Turn:
        language = (*languages_of(text), DEFAULT_LANGUAGE)[0]
        found = hassil.recognize_best(text, grammars[language], language=language)
        if not found:
            return turn_of(text)
        return turn_of(text, found.intent.name, {name: entity.value for name, entity in found.entities.items()})

    return understand


def with_keywords(catalog: Catalog, rows: list[dict[str, Any]]) -> Understand:
    names = names_in(catalog)

    def understand(text: str) -> Turn:
        lower = text.lower()
        for row in (row for row in rows if any(word in lower for word in row["words"])):
            declared, slots = catalog.skills[row["intent"]].slots, dict(row.get("slots", {}))
            for slot in row.get("names", ()):
                keys = names[declared[slot].type]
                if said := [name for name in keys if name in lower]:
                    slots[slot] = keys[max(said, key=len)]
            if (number := re.search(r"\d+(\.\d+)?", lower)) and row["intent"] in ("walk", "turn"):
                slot = "angle_deg" if row["intent"] == "turn" else "distance_m"
                slots[slot] = float(number[0]) * (-1 if slots.get(slot, 0) < 0 else 1)
            if all(slot in slots for slot in row.get("names", ()) if declared[slot].required):
                return turn_of(text, row["intent"], slots)
        return turn_of(text)

    return understand


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, default=SENTENCES, help="labelled sentences; car1 has learnt from the default"
    )
    catalog, peers = load_catalog(Settings()), read_yaml(PEERS)
    cases = read_cases(parser.parse_args().file, catalog.skills)
    systems = {
        "car1": Dialogue(catalog, None).peek,
        "hassil, same names": with_hassil(catalog, peers["hassil"]),
        "keyword matching": with_keywords(catalog, peers["keywords"]),
    }
    print("| | sentences | right | missed | wrong motion, or stop ignored | median |\n|---|---|---|---|---|---|")
    for title, understand in systems.items():
        figures = summary(list(evaluate(cases, understand, catalog.skills)))
        counts = " | ".join(str(figures[name]) for name in ("sentences", "right", "missed", "wrong"))
        print(f"| {title} | {counts} | {figures['median_ms']:.1f} ms |")


if __name__ == "__main__":
    main()

"""Sentences to try, which work on this robot and this map."""

from collections.abc import Iterator
from itertools import islice

from car1_common.catalog import Catalog
from car1_common.objects import ANY
from car1_common.skills import Trait
from car1_common.skills_file import shipped_skills
from car1_llm.dialogue import Dialogue
from car1_llm.plans import leaves
from car1_llm.turns import Intent

PLACES_TO_GO = 3
PLACES_TRIED = 12


def examples(catalog: Catalog, dialogue: Dialogue, language: str) -> dict[str, tuple[str, ...]]:
    """By skill. Where its own examples name what this map lacks, some are made from what it has."""
    shipped, found = shipped_skills(), {}
    for name, skill in catalog.skills.items():
        written = (skill.examples or shipped.get(name, skill).examples).get(language, ())
        working = [text for text in written if _works(dialogue.peek(text).intents, catalog, dialogue)]
        wanted = PLACES_TO_GO if Trait.GOES_TO in skill.traits else int(not working)
        made = islice(_made_from_the_map(name, catalog, dialogue, language), wanted)
        if sentences := tuple(dict.fromkeys([*working[:1], *made, *working[1:]])):
            found[name] = sentences
    return found


def _works(plan: tuple[Intent, ...], catalog: Catalog, dialogue: Dialogue) -> bool:
    home = dialogue.wording.home
    things = [(item.kind, item.color) for item in catalog.flat.objects.values()] if catalog.flat else []
    for step in leaves(plan):
        declared, slots = catalog.skills[step.name].slots, step.slots
        places = [value for name, value in slots.items() if declared[name].type == "place" and value != ANY]
        if not all(home.pose_of(home.people.get(key, key)) for key in places) or ("x" in slots and not catalog.flat):
            return False
        # What lies about a real robot is not known.
        if catalog.robot.simulated and slots.get("object", ANY) != ANY:
            colors = [color for kind, color in things if kind == slots["object"]]
            if not any(slots.get("color", color) == color for color in colors):
                return False
    return bool(plan)


def _made_from_the_map(name: str, catalog: Catalog, dialogue: Dialogue, language: str) -> Iterator[str]:
    """Only those that are understood as they were meant."""
    skill = catalog.skills[name]
    unused = {slot for group in skill.one_of[1:] for slot in group}
    needed = {key: slot.type for key, slot in skill.slots.items() if slot.required and key not in unused}
    kind = next((item.kind for item in catalog.flat.objects.values()), "") if catalog.flat else ""
    for place in dialogue.wording.home.place_keys(rooms_only=False)[:PLACES_TRIED]:
        slots = {key: {"place": place, "object": kind}.get(of_type) for key, of_type in needed.items()}
        if not (slots and all(slots.values())):
            return
        text = dialogue.wording.intent(Intent(name, slots), language)
        if [(step.name, step.slots) for step in dialogue.peek(text).intents] == [(name, slots)]:
            yield text

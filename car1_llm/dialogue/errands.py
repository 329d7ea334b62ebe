"""A plan as it grows. Going somewhere, picking up, carrying and putting down are joined into errands."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from car1_llm.dialogue.context import Context
from car1_llm.dialogue.feasibility import candidates
from car1_llm.dialogue.situation import Objection, Situation
from car1_llm.language.values import Thing
from car1_llm.turns import Condition, Intent

HANDLING = ("grasp_object", "transport", "place_object")


class Errands:
    def __init__(self, situation: Situation, context: Context) -> None:
        self._situation, self._context = situation, context
        held = situation.world.holding if situation.world else None
        self.held = Thing(held.kind, held.color) if held else None  # at the end of the plan so far
        self.intents: list[Intent] = []
        self.condition: Condition | None = None  # of the steps being added
        self.fetching_from = ""  # where "go to the kitchen and get A and B" takes B from

    @property
    def last(self) -> Intent:
        """The step that the next may be joined to."""
        return self.intents[-1] if self.intents and self.intents[-1].condition == self.condition else Intent("")

    def add(self, name: str, slots: Mapping[str, Any]) -> None:
        context, intent = self._context, Intent(name, slots, self.condition)
        if name == "navigate_to" and self.last == intent:
            return
        self.intents.append(intent)
        if name in HANDLING:
            holds = name == "grasp_object" and "object" in slots
            self.held = Thing(slots["object"], slots.get("color", "")) if holds else None
        if name in ("grasp_object", "transport"):
            found = candidates(self._situation.objects or (), slots.get("object"), slots.get("color", ""))
            context.taken_from = slots.get("from", (found[0].surface or found[0].room) if len(found) == 1 else "")
        if name == "navigate_to":
            context.came_from = context.place
        context.place = slots.get("to") or slots.get("location") or context.place

    def handle(self, name: str, thing: Mapping[str, Any], slots: Mapping[str, Any], is_next_step: bool) -> None:
        """`thing` has the slots object, color and from. `is_next_step` says that "then" set it apart."""
        destination = slots.get("to") or slots.get("location")
        is_held = bool(self.held) and (not thing or _is_same(thing, self.held))
        just_grasped = is_held and self.last.name == "grasp_object"
        if name == "grasp_object":
            if not just_grasped:
                self._fetch(name, thing, is_next_step)
        elif destination and just_grasped and "transport" in self._situation.catalog.skills:
            self.add("transport", {**self.intents.pop().slots, "to": destination})
        elif destination and is_held:
            self.add("place_object", {"location": destination})
        elif name == "transport" or (destination and thing):
            self._fetch("transport", {**thing, "to": destination} if destination else thing, is_next_step)
        else:
            if thing and not is_held and (slots or "from" in thing):
                self._fetch("grasp_object", thing, is_next_step)
            elif thing and not is_held and (self.held or self._situation.objects is not None):
                words = self._situation.object(thing["object"], thing.get("color", ""))
                raise Objection(self._situation.say("not_holding", object=words))
            self.add("place_object", slots)

    def _fetch(self, name: str, slots: Mapping[str, Any], is_next_step: bool) -> None:
        """Going to a place and taking something is taking it from there."""
        went = self.last.name == "navigate_to"
        place = str(self.last.slots.get("location", "")) if went else self.fetching_from
        objects = self._situation.objects
        is_there = objects is None or candidates(objects, slots.get("object"), slots.get("color", ""), place)
        joins = place not in ("", "user") and "object" in slots and slots.get("from", place) == place
        if joins and (is_there or (went and not is_next_step)):
            if went:
                self.intents.pop()
            self.fetching_from, slots = place, {**slots, "from": place}
        self.add(name, slots)

    def repeat(self, steps: list[Intent]) -> None:
        for step in steps:
            self.intents.append(replace(step, condition=self.condition or step.condition))


def _is_same(thing: Mapping[str, Any], held: Thing | None) -> bool:
    return held is not None and thing["object"] == held.kind and thing.get("color", held.color) == held.color

"""Judging an `if` when the plan reaches it."""

import math
from collections.abc import Mapping
from typing import Any

from car1_common.objects import fits, matching
from car1_llm.home_map import HomeMap
from car1_llm.readings import holds_for
from car1_llm.turns import SpokenAnswer, World

AT_POINT_M = 0.1
NEAR_ROBOT_M = 3.0  # where the map has no rooms


def holds(slots: Mapping[str, Any], world: World, home: HomeMap) -> bool | None:
    """None when this robot cannot tell."""
    truth = _is_true(slots, world, home)
    return None if truth is None else truth != slots.get("negated", False)


def _is_true(slots: Mapping[str, Any], world: World, home: HomeMap) -> bool | None:
    test, kind, color = slots["test"], slots.get("object", ""), slots.get("color", "")
    if "location" in slots and slots["location"] not in home.places:  # it has been forgotten since
        return None
    if test == "reading":
        return holds_for(slots, world.readings.get(slots["reading"]))
    if test == "answer":
        answer = world.answers[-1] if world.answers else SpokenAnswer()
        said = {"yes": answer.agrees is True, "no": answer.agrees is False, "fine": answer.is_fine}
        return said[slots["said"]] if "said" in slots else any(named == kind for named, _ in answer.things)
    if test == "anyone":
        if world.people is None or not world.pose:
            return None
        key = slots.get("location") or home.room_at(world.pose)
        points = (one.position[:2] for one in world.people)
        return any(home.is_near(key, xy) if key else math.dist(xy, world.pose[:2]) < NEAR_ROBOT_M for xy in points)
    if test == "battery_below":
        return None if world.battery is None else world.battery * 100 < slots["percent"]
    if test == "at" and "location" in slots:
        return world.pose and home.is_at(slots["location"], world.pose)
    if test == "at":
        return world.pose and math.dist(world.pose[:2], (slots["x"], slots["y"])) <= AT_POINT_M
    if world.objects is None:
        return None
    if test == "holding":
        return world.holding is not None and fits(world.holding, kind, color)
    return any(not item.missing for item in matching(world.objects, kind, color, slots.get("location", "")))

"""Judging an `if` when the plan reaches it."""

import math
from collections.abc import Mapping
from typing import Any

from car1_common.objects import fits, matching
from car1_llm.home_map import HomeMap
from car1_llm.turns import World

AT_POINT_M = 0.1


def holds(slots: Mapping[str, Any], world: World, home: HomeMap) -> bool | None:
    """None when this robot cannot tell."""
    truth = _is_true(slots, world, home)
    return None if truth is None else truth != slots.get("negated", False)


def _is_true(slots: Mapping[str, Any], world: World, home: HomeMap) -> bool | None:
    test, kind, color = slots["test"], slots.get("object", ""), slots.get("color", "")
    if "location" in slots and slots["location"] not in home.places:  # it has been forgotten since
        return None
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

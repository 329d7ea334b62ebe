"""Judging a step's condition when the step is reached."""

import math
from collections.abc import Mapping

from car1_common.flat import Room
from car1_common.places import Place
from car1_common.skills import SlotValue
from car1_llm.turns import Condition, KnownObject, World

AT_PLACE_M = 0.3
AT_POINT_M = 0.1


def matches(item: KnownObject, slots: Mapping[str, SlotValue]) -> bool:
    """Whether an object is the one that the `object` and `color` slots describe."""
    return slots.get("object", item.kind) == item.kind and slots.get("color", item.color) == item.color


def is_true(condition: Condition, world: World, places: Mapping[str, Place], rooms: Mapping[str, Room]) -> bool | None:
    """The condition's test, before any negation. None when this robot cannot tell."""
    slots = condition.slots
    if condition.test == "battery_below":
        return None if world.battery is None else world.battery * 100 < float(slots["percent"])
    if condition.test == "at":
        if "location" not in slots:
            return world.pose and math.dist(world.pose[:2], (float(slots["x"]), float(slots["y"]))) <= AT_POINT_M
        target, room = places[str(slots["location"])].pose, rooms.get(str(slots["location"]))
        if world.pose and room and room.contains(*world.pose[:2]):
            return True
        return world.pose and target and math.dist(world.pose[:2], target[:2]) <= AT_PLACE_M
    if world.objects is None:
        return None
    if condition.test == "holding":
        return world.holding is not None and matches(world.holding, slots)
    return any(
        matches(item, slots) and not item.missing and slots.get("location", item.room) in (item.room, item.surface)
        for item in world.objects
    )

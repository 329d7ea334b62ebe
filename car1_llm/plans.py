"""A plan is a tree of intents. These are its groups, and the ways to walk it.

repeat       `times` in all; or for `duration_s`; or `until` a stop or an obstacle
for_each     `each` object that its first step describes, each room or place, or each thing named in the `answer`
if           a `test` with its slots, perhaps `negated`; it may have an `else`
with_limits  no faster than `speed_mps`, and never into the places in `keep_out`
schedule     not now, but `after_s`; `at` a time, `on` a day or on some `days`; or when `battery_below` or a `reading`
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from car1_common.objects import ANY, fits, matching
from car1_common.skills import Skill, SkillPart
from car1_llm.home_map import HomeMap
from car1_llm.turns import Intent, KnownObject, World

REPEAT, FOR_EACH, IF, WITH_LIMITS, SCHEDULE = "repeat", "for_each", "if", "with_limits", "schedule"
OVER_OBJECTS = ("object", "answer")  # what a `for_each` may be over, besides places
ENDLESS_LIMIT_S = 300.0  # of any repeat that has no count

Plan = tuple[Intent, ...]


def nodes(plan: Iterable[Intent]) -> Iterator[Intent]:
    """Every group and skill, in the order written."""
    for intent in plan:
        yield intent
        yield from nodes(intent.do + intent.otherwise)


def leaves(plan: Iterable[Intent]) -> Iterator[Intent]:
    """The skills alone, each once."""
    return (intent for intent in nodes(plan) if not intent.do)


def leaves_now(plan: Iterable[Intent]) -> Iterator[Intent]:
    return leaves(intent for intent in plan if intent.name != SCHEDULE)


def map_leaves(plan: Iterable[Intent], change: Callable[[Intent], Intent]) -> Plan:
    return tuple(
        replace(one, do=map_leaves(one.do, change), otherwise=map_leaves(one.otherwise, change))
        if one.do
        else change(one)
        for one in plan
    )


def unrolled(plan: Iterable[Intent]) -> Iterator[Intent]:
    """The skills, with each counted repeat written out."""
    for intent in plan:
        if not intent.do:
            yield intent
            continue
        for _ in range(int(intent.slots.get("times", 1))):
            yield from unrolled(intent.do + intent.otherwise)


def steps_of(intent: Intent, skills: Mapping[str, Skill]) -> Iterator[Intent]:
    """A skill itself, or the parts that it is made of. A binding wins over parts."""
    skill = skills[intent.name]
    if skill.binding or not skill.steps:
        yield intent
        return
    yield from _parts(skill.steps, skill, intent.slots, skills)


def _parts(parts: Iterable[SkillPart], whole: Skill, given: Mapping[str, Any], skills: Mapping[str, Skill]) -> Plan:
    plan: list[Intent] = []
    for part in parts:
        slots = {slot: given[source] for slot, source in part.sources(whole).items() if source in given}
        slots |= part.values(whole)
        if part.do:
            slots |= {"times": int(times)} if isinstance(times := slots.get("times"), float) and times % 1 == 0 else {}
            do, otherwise = (_parts(branch, whole, given, skills) for branch in (part.do, part.otherwise))
            plan.append(Intent(part.skill, slots, do, otherwise))
        else:
            plan += steps_of(Intent(part.skill, slots | skills[part.skill].defaults_for(slots)), skills)
    return tuple(plan)


def first_about_object(group: Intent) -> Intent | None:
    """The step whose words say which objects a `for_each` is over."""
    return next((leaf for leaf in leaves(group.do) if "object" in leaf.slots), None)


def objects_of(group: Intent, world: World) -> list[KnownObject]:
    """Those that a `for_each` is over, the held one first. What lies at the destination already is left out."""
    slots = (first_about_object(group) or group).slots
    found = matching(world.objects or (), slots["object"], slots.get("color", ""), slots.get("from", ""))
    excepted = [
        (one.get("object", ""), one.get("color", ""), one.get("from", "")) for one in group.slots.get("except", ())
    ]
    held = world.holding.name if world.holding else ""
    wanted = [
        item
        for item in found
        if not item.missing
        and not any(fits(item, *exception) for exception in excepted)
        and (item.name == held or not item.surface or item.surface != slots.get("to"))
    ]
    return sorted(wanted, key=lambda item: item.name != held)


def places_of(group: Intent, world: World, home: HomeMap) -> list[str]:
    """Those that a `for_each` is over, each the nearest to the one before."""
    excepted = {one.get("from") for one in group.slots.get("except", ())} | {*home.kept_out(world.now)}
    keys = [key for key in home.place_keys(rooms_only=group.slots["each"] == "room") if key not in excepted]
    points = {key: pose[:2] for key in keys if (pose := home.pose_of(key))}
    here, ordered = world.pose[:2] if world.pose else (0.0, 0.0), []
    while points:
        ordered.append(min(points, key=lambda key: math.dist(here, points[key])))
        here = points.pop(ordered[-1])
    return ordered


def rounds_of(group: Intent, world: World, home: HomeMap, skills: Mapping[str, Skill]) -> list[Plan] | None:
    """A `for_each`'s steps for each member. None if this robot cannot tell what the members are."""
    if group.slots["each"] == "answer":
        named = world.answers[-1].things if world.answers else ()
        return [_about_object(group, KnownObject("", *thing, "", "", (0, 0, 0)), (), skills) for thing in named]
    if group.slots["each"] != "object":
        return [_about_place(group.do, key) for key in places_of(group, world, home)]
    if world.objects is None:
        return None
    return [_about_object(group, item, world.objects, skills) for item in objects_of(group, world)]


def _about_place(plan: Plan, key: str) -> Plan:
    def slots_of(intent: Intent) -> dict[str, Any]:
        return {**intent.slots, **({"location": key} if intent.slots.get("location") == ANY else {})}

    return tuple(
        Intent(one.name, slots_of(one), _about_place(one.do, key), _about_place(one.otherwise, key)) for one in plan
    )


def _about_object(group: Intent, item: KnownObject, known: Iterable[KnownObject], skills: Mapping[str, Skill]) -> Plan:
    described = (first_about_object(group) or group).slots["object"]
    has_twin = len(matching(known, item.kind, item.color)) > 1
    slots = {"object": item.kind, "color": item.color, "from": (item.surface or item.room) * has_twin}

    def change(leaf: Intent) -> Intent:
        if leaf.slots.get("object") != described:
            return leaf
        exact = {name: value for name, value in slots.items() if value and name in skills[leaf.name].slots}
        return replace(leaf, slots={**leaf.slots, **exact})

    return map_leaves(group.do, change)

"""The answers of the shipped questions as data, for programs. Lengths are in metres, on the map."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from car1_common.geometry import Pose
from car1_llm.tools import read_only, reports
from car1_llm.tools.calculator import calculate
from car1_llm.tools.query import Query
from car1_llm.turns import Intent, KnownObject, World
from car1_llm.wording import Wording

Values = dict[str, Any]


def values(intent: Intent, world: World, wording: Wording, language: str = "en") -> Values:
    """For a question that `answer` has answered."""
    give = _VALUES.get(intent.name)
    return give(Query(intent, world, wording, language)) if give else {}


def pose_values(pose: Pose | None) -> Values:
    if pose is None or not all(map(math.isfinite, pose)):
        return {}
    return {"x": _mm(pose.x), "y": _mm(pose.y), "yaw": _mm(pose.yaw), "yaw_deg": round(math.degrees(pose.yaw), 1)}


def _mm(value: float) -> float:
    return round(float(value), 3) + 0.0


def _thing(item: KnownObject, world: World) -> Values:
    return {
        **{name: getattr(item, name) for name in ("name", "kind", "color", "surface", "room", "missing")},
        "position": None if item.missing else [_mm(part) for part in item.position],
        "held": bool(world.holding and world.holding.name == item.name),
        "age_s": item.age_s and round(item.age_s, 1),
    }


def _battery(query: Query) -> Values:
    charge, volts = query.world.battery, query.world.battery_volts
    percent = round(100 * charge, 1) if charge is not None and math.isfinite(charge) else None
    return {"percent": percent, "volts": volts and round(volts, 2)}


def _sum(query: Query) -> Values:
    result = float(calculate(query.slot("expression")))
    return {"result": result if math.isfinite(result) else None}


def _report(query: Query) -> Values:
    about, world = query.slot("about"), query.world
    if about in ("objects", "in_view", "count", "biggest", "smallest"):
        things = reports.things_reported(query)
        return {"objects": [_thing(item, world) for item in things], "count": len(things)}
    if about == "people":
        people = reports.people_reported(query)
        return {"people": [{"room": one.room, "position": [*map(_mm, one.position[:2])]} for one in people]}
    if about == "distance":
        return {"distances_m": {key: _mm(far_m) for key, (_, far_m) in reports.distances(query).items()}}
    if about in ("answers", "tally"):
        return {"answers": [asdict(one) for one in world.answers]}
    past = world.past
    plan = [intent.as_json() for intent in past.plan]
    return {"plan": plan, "ended_by": past.ended_by, "stop_source": past.stop_source, "words": past.words}


_VALUES: dict[str, Callable[[Query], Values]] = {
    "get_pose": lambda query: pose_values(query.world.pose) | {"near": read_only.nearest_place(query)},
    "get_battery_status": _battery,
    "get_current_time": lambda query: {"time": query.world.now.isoformat(timespec="seconds")},
    "get_system_info": lambda query: read_only.system_facts(),
    "calculator": _sum,
    "find_object": lambda query: {"objects": [_thing(item, query.world) for item in read_only.sought(query)]},
    "report": _report,
}

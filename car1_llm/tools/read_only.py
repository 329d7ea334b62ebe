"""The skills that only tell something. Each answer is a sentence to be spoken."""

import math
import os
import platform
from collections.abc import Callable

from car1_llm.tools.calculator import MAX_DIGITS, NotArithmetic, TooLarge, Undefined, calculate
from car1_llm.tools.query import Query
from car1_llm.tools.reports import report
from car1_llm.turns import Intent, KnownObject, World
from car1_llm.wording import Wording

NEAR_M = 1.0
MAX_LISTED = 5


def answer(intent: Intent, world: World, wording: Wording, language: str) -> str:
    """Raises Car1Error with the spoken cause. A model's look-up comes here unchecked, so slots may hold anything."""
    query = Query(intent, world, wording, language)
    if intent.name not in TOOLS:
        raise query.error("unknown", name=intent.name)
    return TOOLS[intent.name](query)


def _decimal(value: float) -> str:
    return f"{round(value, 2) + 0.0:.10g}"  # adding zero turns -0 into 0


def _pose(query: Query) -> str:
    pose = query.world.pose
    if pose is None or not all(map(math.isfinite, pose)):
        raise query.error("no_pose")
    figures = {"x": _decimal(pose.x), "y": _decimal(pose.y), "heading": round(math.degrees(pose.yaw))}
    if nearest := nearest_place(query):
        return query.say("pose_near", place=query.place(nearest), **figures)
    return query.say("pose", **figures)


def nearest_place(query: Query) -> str | None:
    """None if the robot is near none. `user` is where a person stands, which says nothing to that person."""
    pose = query.world.pose
    distances_m = {
        key: math.dist(pose[:2], place.pose[:2])
        for key, place in query.wording.home.places.items()
        if pose and place.pose and key != "user"
    }
    return min((key for key in distances_m if distances_m[key] <= NEAR_M), key=distances_m.__getitem__, default=None)


def _battery(query: Query) -> str:
    if query.world.battery is None or not math.isfinite(query.world.battery):
        if query.world.battery_volts:
            return query.say("battery_volts", volts=query.world.battery_volts)
        raise query.error("no_battery")
    return query.say("battery", percent=round(query.world.battery * 100))


def _time(query: Query) -> str:
    now = query.world.now
    weekday, month = query.say("weekdays").split()[now.weekday()], query.say("months").split()[now.month - 1]
    return query.say("time", year=now.year, month=month, day=now.day, weekday=weekday, hour=now.hour, minute=now.minute)


def system_facts() -> dict[str, object]:
    """No host or user name: the answer may be sent to a model elsewhere."""
    memory_gb = round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30, 1)
    return {"system": platform.system(), "machine": platform.machine(), "cores": os.cpu_count(), "memory_gb": memory_gb}


def _calculator(query: Query) -> str:
    try:
        return query.say("result", result=calculate(query.slot("expression")))
    except NotArithmetic:
        raise query.error("not_arithmetic") from None
    except Undefined:
        raise query.error("undefined") from None
    except TooLarge:
        raise query.error("too_large", digits=MAX_DIGITS) from None


def sought(query: Query) -> list[KnownObject]:
    world = query.world
    if world.objects is None:
        raise query.error("no_objects")
    known = {item.name: item for item in (*world.objects, world.holding) if item}.values()
    return list(filter(query.asks_for, known))


def _find_object(query: Query) -> str:
    kind, color = query.slot("object"), query.slot("color")
    if not (found := sought(query)):
        return query.say("not_seen", thing=query.thing(kind, color))
    sentences = [_whereabouts(query, item, bool(color) or len(found) > 1) for item in found[:MAX_LISTED]]
    if len(found) > MAX_LISTED:
        sentences.append(query.say("more", count=len(found) - MAX_LISTED))
    return query.say("between_sentences").join(sentences)


def _whereabouts(query: Query, item: KnownObject, with_color: bool) -> str:
    thing = query.thing(item.kind, item.color if with_color else "")
    if query.world.holding and item.name == query.world.holding.name:
        return query.say("held", thing=thing)
    if item.missing:
        return query.say("missing" if item.searched or item.age_s is not None else "not_seen", thing=thing)
    if item.surface == "user":
        return query.say("with_user", thing=thing)
    if item.surface and item.surface != item.room:
        return query.say("on_surface", thing=thing, place=query.place(item.surface))
    if item.room:
        return query.say("in_room" if item.surface else "on_floor", thing=thing, place=query.place(item.room))
    return query.say("at_point", thing=thing, x=_decimal(item.position[0]), y=_decimal(item.position[1]))


TOOLS: dict[str, Callable[[Query], str]] = {
    "get_pose": _pose,
    "get_battery_status": _battery,
    "get_current_time": _time,
    "get_system_info": lambda query: query.say("system", **system_facts()),
    "calculator": _calculator,
    "find_object": _find_object,
    "report": report,
    "say": lambda query: query.slot("text"),
}

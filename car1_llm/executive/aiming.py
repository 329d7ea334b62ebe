"""The skills `face` and `approach`. They become a turn and a trip once the robot's pose is known."""

import math

from car1_common.geometry import Area, Pose, wrap
from car1_common.objects import matching
from car1_common.skills import Skills, Trait
from car1_llm.executive.steps import CannotStart
from car1_llm.home_map import HomeMap
from car1_llm.plans import Plan
from car1_llm.turns import Intent, KnownObject, World

COMPASS = ("north", "northwest", "west", "southwest", "south", "southeast", "east", "northeast")  # anticlockwise
STAND_OFF_M = 0.75
ROOM_TO_TURN_M = 0.45
_SPOTS = 24  # tried round an object


def face(intent: Intent, world: World, home: HomeMap, skills: Skills) -> Plan:
    pose, slots = _pose(world), intent.slots
    if "compass" in slots:
        turn_rad = wrap(home.north_rad + COMPASS.index(slots["compass"]) * math.tau / len(COMPASS) - pose.yaw)
    elif point := home.point_of(slots["location"]) if "location" in slots else _nearest(intent, world).position[:2]:
        turn_rad = math.atan2(*pose.to_local(*point)[::-1])
    else:
        raise CannotStart("unknown_place")
    return (Intent(skills.named(Trait.TURNS), {"angle_deg": round(math.degrees(turn_rad), 1)}),)


def approach(intent: Intent, world: World, home: HomeMap, skills: Skills) -> Plan:
    item, pose = _nearest(intent, world), _pose(world)
    goal: dict[str, str | float] = {"location": item.surface}
    if not home.pose_of(item.surface):
        spots = [Pose(*item.position[:2], math.tau * n / _SPOTS).to_map(STAND_OFF_M, 0) for n in range(_SPOTS)]
        if room := home.rooms.get(item.room):  # a nearer spot may lie behind a wall
            inner = Area(*(edge + ROOM_TO_TURN_M * side for edge, side in zip(room, (1, 1, -1, -1), strict=True)))
            spots = [spot for spot in spots if inner.contains(*spot)] or spots
        x, y = min(spots, key=lambda spot: math.dist(spot, pose[:2]))
        goal = {"x": round(x, 2), "y": round(y, 2)}
    return Intent(skills.named(Trait.GOES_TO), goal), Intent(skills.named(Trait.FACES), intent.slots)


def _pose(world: World) -> Pose:
    if not world.pose:
        raise CannotStart("not_localised")
    return world.pose


def _nearest(intent: Intent, world: World) -> KnownObject:
    described = (intent.slots.get(name, "") for name in ("object", "color", "from"))
    found = [item for item in matching(world.objects or (), *described) if not item.missing]
    if not found:
        raise CannotStart("unknown_object")
    if world.holding in found and not (found := [item for item in found if item != world.holding]):
        raise CannotStart("already_holding")
    return min(found, key=lambda item: math.dist(item.position[:2], _pose(world)[:2]))

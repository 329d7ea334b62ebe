"""Finding an object: turning the head, then trying likely places. Also the skills that only look or chase."""

import math
from collections.abc import Callable

import numpy as np

from robot_skills.item import Item
from robot_skills.reach import can_pan, stow
from robot_skills.skill import Command, Failure, Reason, Steps, come_to_rest, part, pause, until
from robot_skills.travel import face, pass_by
from robot_skills.world import WorldModel

GLANCE_S = 0.3  # long enough for one sighting
MOST_VIEWPOINTS = 30
SAME_VIEW_M = 0.9
SURFACE_WORTH_M = 3.0  # of detour: things are more often on furniture than on the floor
FOLLOW_S = 60.0
FOLLOW_GAP_M = 0.9
LOST_AFTER_S = 1.5
_PAN_RAD = 2.45  # with half the field of view, this covers what is behind


def seen_since(items: list[Item], time_s: float) -> Item | None:
    return next((item for item in items if item.seen_s > time_s), None)


def turn_head(world: WorldModel, pan_rad: float) -> Steps[None]:
    """If there is room to. The head turns with the stowed arm."""
    if can_pan(world):
        yield from world.arm.turn_joints(np.array([pan_rad, *world.arm.kinematics.stowed[1:]]), "looking")


def look_around(world: WorldModel, items: list[Item], since_s: float) -> Steps[Item | None]:
    """Stand, and turn the head all round until one of `items` is seen."""

    def sweep() -> Steps[None]:
        yield from come_to_rest(world.body, "looking")
        yield from pause(world.body, GLANCE_S, "looking")
        for pan_rad in (_PAN_RAD, -_PAN_RAD):
            yield from part(turn_head(world, pan_rad), 0, 0)
            yield from pause(world.body, GLANCE_S, "looking")

    yield from until(sweep(), lambda: seen_since(items, since_s))
    yield from part(stow(world, "looking"), 0, 0)
    return seen_since(items, since_s)


def go_near(world: WorldModel, point: tuple[float, float], within_m: float, state: str) -> Steps[None]:
    spot = world.standing_spot(point, now=True) or world.standing_spot(point)
    if spot is None:
        raise Failure(Reason.NO_PATH)
    for command in pass_by(world, spot, max(within_m - math.dist(spot, point), 0.15)):
        yield command._replace(state=state if command.state == "moving" else command.state)


def search(world: WorldModel, items: list[Item]) -> Steps[Item]:
    """Look here, where each of `items` was last, and then at every place, until one is seen."""
    body, since_s = world.body, world.body.time_s
    surfaces = {piece.surface_of for piece in world.scene.flat.furniture.values()}
    # Each viewpoint has a bonus in metres and a distance to look from.
    viewpoints = [(item.xy, 1000.0, 1.2) for item in items if not item.missing]
    viewpoints += [(pose[:2], SURFACE_WORTH_M * (name in surfaces), 0.5) for name, pose in world.places.items()]
    for visited in range(MOST_VIEWPOINTS):
        if found := (yield from look_around(world, items, since_s)):
            return found
        viewpoints = [view for view in viewpoints if math.dist(view[0], body.pose[:2]) > SAME_VIEW_M]
        while viewpoints:
            view = min(viewpoints, key=lambda view: math.dist(view[0], body.pose[:2]) - view[1])
            viewpoints.remove(view)
            progress = visited / (visited + len(viewpoints) + 1)
            try:
                going = part(go_near(world, view[0], view[2], "searching"), progress, progress)
                yield from until(going, lambda: seen_since(items, since_s))
                break
            except Failure as failure:
                if failure.reason not in (Reason.NO_PATH, Reason.BLOCKED, Reason.OBJECT_IN_THE_WAY):
                    raise
        else:
            break
    for item in items:
        item.missing = item.searched = True
    raise Failure(Reason.NOT_FOUND)


def look_for(world: WorldModel, items: list[Item]) -> Steps[None]:
    """End facing the object."""
    if world.scene.held not in items:
        item = yield from search(world, items)
        yield from face(world, item.xy, "looking")


def follow(world: WorldModel, items: list[Item]) -> Steps[None]:
    """Stay just behind an object for a minute."""
    if world.scene.held in items:
        raise Failure(Reason.ALREADY_HOLDING)
    body, started_s = world.body, world.body.time_s
    for command in _chase(world, items):
        if body.time_s - started_s >= FOLLOW_S:
            break
        yield command._replace(progress=(body.time_s - started_s) / FOLLOW_S)
    if not seen_since(items, body.time_s - FOLLOW_S / 2):
        raise Failure(Reason.NOT_FOUND)


def _chase(world: WorldModel, items: list[Item]) -> Steps[None]:
    body = world.body
    while True:
        item = seen_since(items, body.time_s - LOST_AFTER_S) or (yield from search(world, items))
        target = item.xy
        if math.dist(target, body.pose[:2]) > FOLLOW_GAP_M + 0.2:
            yield from until(go_near(world, target, FOLLOW_GAP_M, "following"), has_moved(item, 0.3))
        if math.dist(item.xy, target) < 0.3 and abs(body.bearing_rad(target)) > 0.25:
            yield from until(face(world, target, "following"), has_moved(item, 0.3))
        yield Command("following")


def has_moved(item: Item, by_m: float) -> Callable[[], bool]:
    """A test of whether `item` has been seen `by_m` from where it is now."""
    start = item.xy
    return lambda: math.dist(item.xy, start) > by_m

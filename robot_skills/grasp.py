"""Grasp: go to an object, search if it has moved, take it from above, and stow it."""

import math
from contextlib import suppress

import numpy as np

from car1_common.geometry import Pose
from robot_skills.catch import LOST_AFTER_S, catch
from robot_skills.costmap import distances_m
from robot_skills.item import Item
from robot_skills.reach import (
    HIGHEST_SURFACE_M,
    PASSING_M,
    hand_at,
    hand_gap_m,
    line,
    reach_over,
    solids,
    stow,
    top_m,
    turret_xy,
)
from robot_skills.search import go_near, has_moved, look_around, search, turn_head
from robot_skills.skill import Failure, Reason, Steps, come_to_rest, part, pause, until
from robot_skills.stance import is_screened, stance_for, stand_back, stand_by, within_reach
from robot_skills.travel import GIVE_UP_AFTER_S
from robot_skills.world import WorldModel

ATTEMPTS = 3
APPROACHES = 8
LOOKS = 3  # at one spot, each from another side
SPARE_OPENING_M = 0.04
LOWERING_MPS = 0.25
_STILL_S = 0.25  # for the body to stop swaying
_LOOK_S = 1.0
_SAME_SPOT_M = 0.15
_PALM_M = 0.06  # above the pads
_HAND_GAP_M = 0.035  # to the centre of an occupied cell


def grasp(world: WorldModel, items: list[Item], location: str = "") -> Steps[None]:
    """Take one of `items`: the nearest, of those at `location` if it is given."""
    scene = world.scene
    if scene.held:
        is_from_there = location and scene.taken_from and scene.is_at(scene.taken_from, location, world.place(location))
        if scene.held in items and (is_from_there or not location):  # as when a grasp that was stopped late is resumed
            return
        raise Failure(Reason.ALREADY_HOLDING)
    if location:
        items = yield from part(_those_at(world, items, location), 0, 0.3)
    nearest_first = sorted(items, key=lambda item: (item.missing, math.dist(item.xy, world.body.pose[:2])))
    item = next((item for item in nearest_first if item.missing or _can_be_had(world, item)), nearest_first[0])
    if item.size[1] > world.arm.kinematics.widest_m - 0.01:
        raise Failure(Reason.GRASP_FAILED)
    for _ in range(ATTEMPTS):
        item = yield from part(approach(world, item, items), 0, 0.7)
        if _rolls(world, item):
            yield from part(catch(world, item), 0.7, 0.9)
        else:
            yield from part(_pick(world, item), 0.7, 0.9)
        yield from part(stow(world), 0.9, 1)
        if scene.held:
            yield from stand_back(world)
        if scene.held:  # still
            return
    raise Failure(Reason.GRASP_FAILED)


def _can_be_had(world: WorldModel, item: Item) -> bool:
    with suppress(Failure):
        if _is_low_enough(world, item):
            return within_reach(world, item.xy) or bool(stance_for(world, item.xy, item, ()))
    return False


def _those_at(world: WorldModel, items: list[Item], location: str) -> Steps[list[Item]]:
    """If memory has none of them there, the user may know better: go and see."""
    scene, pose = world.scene, world.place(location)

    def there() -> list[Item]:
        return [item for item in items if not item.missing and scene.is_at(item.xy, location, pose)]

    if not there():
        yield from until(go_near(world, pose[:2], 0.3, "moving"), there)
    if not there():
        yield from look_around(world, items, world.body.time_s)
    if not there():
        raise Failure(Reason.NOT_FOUND)
    return there()


def approach(world: WorldModel, item: Item, items: list[Item]) -> Steps[Item]:
    """End at rest, with one of `items` within reach and just seen; or as soon as it is seen to roll."""
    blind_spots: list[Pose] = []  # from which it should have been seen, and was not
    for _ in range(APPROACHES):
        if item.missing:
            was_at, item = item.xy, (yield from search(world, items))
            if math.dist(item.xy, was_at) > _SAME_SPOT_M:
                blind_spots.clear()
        if _rolls(world, item):
            return item
        if not _is_low_enough(world, item):
            raise Failure(Reason.OUT_OF_REACH)
        is_tried = any(math.dist(world.body.pose[:2], spot[:2]) < _SAME_SPOT_M for spot in blind_spots)
        if (is_tried or not within_reach(world, item.xy)) and (
            yield from until(stand_by(world, item.xy, item, blind_spots), has_moved(item, 0.15))
        ):
            continue
        yield from _wait_for_room(world, item)
        is_seen = yield from inspect(world, item)
        if is_seen and (_rolls(world, item) or within_reach(world, item.xy)):
            return item
        if not is_seen:
            is_hidden = is_screened(world, np.array([world.body.pose]), item)[0]
            blind_spots.append(world.body.pose)
            if len(blind_spots) == LOOKS:
                raise Failure(Reason.HIDDEN)
            item.missing = not is_hidden
        yield from part(stow(world, "looking"), 0, 0)
    raise Failure(Reason.OUT_OF_REACH)


def _rolls(world: WorldModel, item: Item) -> bool:
    is_fresh = world.body.time_s - item.seen_s < LOST_AFTER_S
    return is_fresh and item.rolls and not world.scene.flat.furniture_at(*item.xy)


def _is_low_enough(world: WorldModel, item: Item) -> bool:
    return world.scene.flat.height_at(*item.xy) <= HIGHEST_SURFACE_M


def _wait_for_room(world: WorldModel, item: Item) -> Steps[None]:
    """For someone who stands between the robot and `item`, or over it, to leave."""

    def has_room() -> bool:
        return distances_m(line(turret_xy(world), item.xy), world.costmap.in_sight).min() > PASSING_M

    if not (yield from until(pause(world.body, GIVE_UP_AFTER_S, "blocked"), has_room)):
        raise Failure(Reason.BLOCKED)


def inspect(world: WorldModel, item: Item) -> Steps[bool]:
    """Measure `item` afresh from a standstill. False if it is not in view."""
    yield from come_to_rest(world.body, "looking")
    still_s = world.body.time_s + _STILL_S
    yield from part(turn_head(world, hand_at(world, item.position, 0).azimuth_rad), 1, 1)
    yield from pause(world.body, still_s - world.body.time_s, "looking")
    item.glimpses.clear()
    yield from until(pause(world.body, _LOOK_S, "looking"), lambda: len(item.glimpses) >= 2)
    return bool(item.glimpses)


def _pick(world: WorldModel, item: Item) -> Steps[None]:
    arm, support_m = world.arm, world.scene.flat.height_at(*item.xy)
    position, yaw = (*item.xy, support_m + item.grip_height_m), _grip_yaw(world, item, support_m)
    arm.order_opening(item.size[1] + SPARE_OPENING_M)
    yield from part(reach_over(world, hand_at(world, position, yaw), "reaching"), 0, 0.6)
    yield from arm.set_opening(arm.opening_m, "reaching")
    # The body has leant under the arm's weight since the first aim.
    yield from part(arm.move([hand_at(world, position, yaw)], "reaching", LOWERING_MPS), 0.6, 0.9)
    yield from arm.settle("reaching")
    world.reaching_for = item
    yield from arm.set_opening(0, "gripping")


def _grip_yaw(world: WorldModel, item: Item, support_m: float) -> float:
    """Across the short side; or, where there is a choice, the way that keeps the hand clear of its neighbours."""
    x, y = turret_xy(world)
    untwisted = math.atan2(item.xy[1] - y, item.xy[0] - x) + world.arm.stowed_hand.twist_rad
    if item.is_round:
        yaws = [untwisted + turn * math.pi / 8 for turn in range(8)]
    elif item.size[0] - item.size[1] < 0.005:
        yaws = [item.yaw, item.yaw + math.pi / 2]
    else:
        yaws = [item.yaw]
    walls = np.vstack([solids(world, item.xy, support_m), world.costmap.in_sight])
    others = np.array([other.xy for other in world.scene.resting() if other is not item]).reshape(-1, 2)
    yaws = [yaw for yaw in yaws if hand_gap_m(walls, Pose(*item.xy, yaw)) > _HAND_GAP_M]
    for other in world.scene.resting():  # the palm comes down on to whatever stands higher than the fingers are long
        if other is not item and top_m(world, other) > support_m + item.grip_height_m + _PALM_M:
            yaws = [yaw for yaw in yaws if hand_gap_m(np.array([other.xy]), Pose(*item.xy, yaw)) > other.size[1] / 2]
    if not yaws:
        raise Failure(Reason.OUT_OF_REACH)
    yaws.sort(key=lambda yaw: abs(math.remainder(yaw - untwisted, math.pi)))
    return max(yaws, key=lambda yaw: min(hand_gap_m(others, Pose(*item.xy, yaw)), 0.08))

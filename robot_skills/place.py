"""Place: go to a place, find a free spot on its surface or on the floor, and set the held object down."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from car1_common.flat import Furniture
from car1_common.frames import Points, to_map
from car1_common.geometry import Pose, wrap
from robot_skills.costmap import distances_m
from robot_skills.grasp import LOWERING_MPS, SPARE_OPENING_M, approach, grasp, inspect
from robot_skills.item import Item
from robot_skills.reach import (
    FINGERTIPS_M,
    HAND,
    HIGHEST_SURFACE_M,
    NEAREST_M,
    REACH_M,
    SIDES,
    can_pan,
    hand_at,
    passes,
    raised,
    reach_over,
    solids,
    stow,
    turret_xy,
)
from robot_skills.search import GLANCE_S
from robot_skills.skill import Failure, Reason, Steps, come_to_rest, part, pause, until
from robot_skills.stance import stand_back, stand_by
from robot_skills.travel import travel
from robot_skills.world import WorldModel

RECOVERIES = 2  # from a drop on the way
SURFACE_WITHIN_M = 1.2  # of its place; a place that has been moved further off has left its surface behind
BESIDE_WITHIN_M = 0.35
FLOOR_WITHIN_M = 0.95  # of the place
_AT_THE_POSE_M = 0.2
_STAYS_WITHIN_M = 0.15
_SAME_SPOT_M = 0.08  # nearer than any neighbour, so what is seen there is what was set down
_EDGE_M = 0.025  # left free round the rim of a surface
_BETWEEN_M = 0.025  # left free between objects
_RELEASE_HEIGHT_M = 0.002
_PROBE_M, _PROBE_S = 0.005, 0.1
_TOUCH_M = 0.0015  # of a probing step that the hand did not make
_SIDE_WITHIN_RAD = 0.6
_SPOTS_TRIED = 40
_AZIMUTHS, _RADII_M = (
    grid.ravel()
    for grid in np.meshgrid(np.radians(np.arange(-120, 121, 3)), np.arange(NEAREST_M + 0.04, REACH_M, 0.015))
)


def place(world: WorldModel, location: str, side: str, beside: Sequence[Item] = ()) -> Steps[None]:
    """`beside`: next to the nearest of these."""
    item = world.scene.held
    if item is None:
        raise Failure(Reason.NOT_HOLDING)
    for recoveries_left in range(RECOVERIES, -1, -1):
        spot = _spot_beside(world, item, beside) if beside else _spot_at(world, item, location, side)
        if (yield from until(_carry_over(world, item, spot), lambda: not world.scene.held)):
            mishap = Reason.DROPPED
        elif (yield from _release(world, item)):
            return (yield from stand_back(world))
        else:
            mishap = Reason.FELL_OFF
        try:
            yield from part(stow(world), 0, 0)
            if not item.is_identified:  # it cannot be looked for
                break
            if recoveries_left:
                yield from part(grasp(world, [item]), 0, 0)
        except Failure:
            break
    raise Failure(mishap)


def _release(world: WorldModel, item: Item) -> Steps[bool]:
    """False if `item` is then seen to have rolled or fallen away. One with no name must be seen to lie there."""
    yield from world.arm.set_opening(item.size[1] + SPARE_OPENING_M, "releasing")
    spot = world.hand_position()[:2]
    yield from part(stow(world), 0.9, 1)
    released_s = world.body.time_s
    yield from part(inspect(world, item), 1, 1)
    yield from part(stow(world), 1, 1)
    scene, within_m = world.scene, _STAYS_WITHIN_M if item.is_identified else _SAME_SPOT_M
    seen = [item] if item.is_identified else [one for one in scene.resting() if one.seen_s > released_s]
    support_m = scene.flat.height_at(*spot)
    return any(math.dist(one.xy, spot) < within_m and support_m - one.position[2] < one.size[2] for one in seen)


def _spot_beside(world: WorldModel, item: Item, others: Sequence[Item]) -> Steps[Pose]:
    """Go to one of `others`, and find the free spot that is nearest to it."""
    others = [other for other in others if other in world.scene.resting()]
    if not others:
        raise Failure(Reason.NOT_FOUND)
    other = yield from part(
        approach(world, min(others, key=lambda one: math.dist(one.xy, world.body.pose[:2])), others), 0, 0.7
    )
    yield from part(stow(world, "looking"), 0.7, 0.7)
    under = world.scene.flat.furniture_at(*other.xy)
    spot = next(
        _free_spots(world, item, [under] if under else [], "", floor=not under, near=other.xy, place=other.xy), None
    )
    if spot is None or math.dist(spot[:2], other.xy) > BESIDE_WITHIN_M:
        raise Failure(Reason.NO_FREE_SPOT)
    return spot


def _spot_at(world: WorldModel, item: Item, location: str, side: str) -> Steps[Pose]:
    """Go to the place, if one is given, and find a free spot."""
    if not location:
        surfaces = [piece for piece in world.scene.flat.furniture.values() if piece.surface_of]
        yield from _glance(world)
        return _first(_free_spots(world, item, surfaces, side, floor=True))
    pose = world.place(location)
    surface = _surface(world, location, pose)
    if surface and surface.size[2] > HIGHEST_SURFACE_M:
        raise Failure(Reason.OUT_OF_REACH)
    if (stand := world.resting_spot(pose[:2])) is None:
        raise Failure(Reason.NO_PATH)
    # Where the robot does not fit, the place is the point itself, and no longer what its pose faces.
    point = pose[:2] if math.dist(stand, pose[:2]) > _AT_THE_POSE_M else None
    yaw = math.atan2(pose.y - stand[1], pose.x - stand[0]) if point else pose.yaw
    yield from part(travel(world, stand, yaw), 0, 0.7)
    yield from _glance(world)
    if not surface:
        return _first(_free_spots(world, item, [], side, floor=True, near=point, place=pose[:2]))
    if spot := next(_free_spots(world, item, [surface], side, floor=False, near=point), None):
        return spot
    yield from part(stand_by(world, _nearest_free(world, item, surface)), 0.7, 0.7)
    yield from _glance(world)
    return _first(_free_spots(world, item, [surface], side, floor=False))


def _glance(world: WorldModel) -> Steps[None]:
    """At what is there already."""
    yield from come_to_rest(world.body, "looking")
    yield from pause(world.body, GLANCE_S, "looking")


def _first(spots: Iterator[Pose]) -> Pose:
    if (spot := next(spots, None)) is None:
        raise Failure(Reason.NO_FREE_SPOT)
    return spot


def _carry_over(world: WorldModel, item: Item, finding_spot: Steps[Pose]) -> Steps[None]:
    """End with `item` just above its spot."""
    spot = yield from finding_spot
    position = (*spot[:2], world.scene.flat.height_at(*spot[:2]) + item.grip_height_m + _RELEASE_HEIGHT_M)
    yield from part(reach_over(world, hand_at(world, position, spot.yaw), "reaching"), 0.7, 0.8)
    yield from part(world.arm.move([hand_at(world, position, spot.yaw)], "lowering", LOWERING_MPS), 0.8, 0.9)
    yield from world.arm.settle("lowering")
    yield from _feel_for_support(world, item)


def _feel_for_support(world: WorldModel, item: Item) -> Steps[None]:
    """Go on down until `item` stands. It may have crept up the pads, and would fall that far."""
    arm, free_lag_m = world.arm, world.arm.lag_m
    for _ in range(int((item.grip_height_m - FINGERTIPS_M) / _PROBE_M)):
        above = arm.hand
        yield from part(arm.move([above._replace(z_m=above.z_m - _PROBE_M)], "lowering"), 0.9, 0.9)
        yield from pause(world.body, _PROBE_S, "lowering")
        if arm.lag_m - free_lag_m > _TOUCH_M:
            return (yield from part(arm.move([above], "lowering"), 0.9, 0.9))


def _surface(world: WorldModel, location: str, pose: Pose) -> Furniture | None:
    def gap_m(piece: Furniture) -> float:
        return float(
            np.linalg.norm(np.maximum(np.abs(np.subtract(pose[:2], piece.at)) - np.divide(piece.size[:2], 2), 0))
        )

    flat, rooms = world.scene.flat, world.scene.rooms
    pieces = [piece for piece in flat.furniture.values() if piece.surface_of == location]
    pieces = [
        piece for piece in pieces if gap_m(piece) < SURFACE_WITHIN_M and rooms.at(*piece.at) in rooms.of(pose[:2])
    ]
    under = flat.furniture_at(*pose[:2])  # a place may be given as a point on its furniture
    return min(pieces, key=gap_m, default=under if under and under.size[2] <= HIGHEST_SURFACE_M else None)


def _on_top(piece: Furniture, points: Points, item: Item) -> NDArray[np.bool_]:
    """Which of `points` would keep all of `item` on `piece`."""
    return (np.abs(points - piece.at) <= np.divide(piece.size[:2], 2) - item.radius_m - _EDGE_M).all(axis=1)


def _spare_m(world: WorldModel, item: Item, points: Points) -> Points:
    """The room that would be left round `item` at each point, with space for the hand at it or at a neighbour."""
    spare_m = np.full(len(points), np.inf)
    for other in world.scene.resting():
        radii_m = sorted((item.radius_m, other.radius_m))
        needed_m = radii_m[0] + max(radii_m[1], HAND.width_m / 2) + _BETWEEN_M
        spare_m = np.minimum(spare_m, np.linalg.norm(points - other.xy, axis=1) - needed_m)
    return spare_m


def _free_spots(
    world: WorldModel,
    item: Item,
    surfaces: list[Furniture],
    side: str,
    floor: bool,
    near: tuple[float, float] | None = None,
    place: tuple[float, float] | None = None,
) -> Iterator[Pose]:
    """Spots within reach from here, best first, each with the heading to give the object.

    The best is the one nearest to `near`, if that is given. One on the floor must count as being at `place`.
    """
    body, flat, turret = world.body, world.scene.flat, turret_xy(world)
    points = to_map(
        Pose(*turret, body.pose.yaw), _RADII_M[:, None] * np.column_stack([np.cos(_AZIMUTHS), np.sin(_AZIMUTHS)])
    )
    off_rad = np.abs(_AZIMUTHS - SIDES[side or "front"])
    fits, costs = np.zeros(len(points), bool), 0.2 * off_rad + _RADII_M
    if near:
        costs = np.linalg.norm(points - near, axis=1)
    if floor:
        # Not against anything, nor where the robot would kick it when it turns away.
        fits = world.costmap.clearance_m(points) > item.radius_m + 0.12
        if place:
            fits &= (np.linalg.norm(points - place, axis=1) < FLOOR_WITHIN_M) & world.on_the_side_of(place, points)
        fits &= np.linalg.norm(points - body.pose[:2], axis=1) > body.footprint.radius_m + item.radius_m + 0.04
    for piece in surfaces:
        clear = distances_m(points, solids(world, turret, piece.size[2])) > item.radius_m + HAND.width_m / 2
        on_top = _on_top(piece, points, item) & clear
        fits |= on_top
        costs -= on_top  # any spot on a surface is better than the floor
    fits &= _spare_m(world, item, points) >= 0
    if side:
        fits &= off_rad < _SIDE_WITHIN_RAD
    if not can_pan(world):
        fits &= np.abs(_AZIMUTHS) < 0.2
    for index in sorted(np.flatnonzero(fits), key=costs.__getitem__)[:_SPOTS_TRIED]:
        x, y = points[index].tolist()
        spot = Pose(x, y, wrap(body.pose.yaw + _AZIMUTHS[index] + world.arm.stowed_hand.twist_rad))
        hand = hand_at(world, (x, y, flat.height_at(x, y)), spot.yaw)
        if passes(world, turret, (x, y)) and world.arm.can_reach(raised(world, hand)):
            yield spot


def _nearest_free(world: WorldModel, item: Item, surface: Furniture) -> tuple[float, float]:
    """The free spot on `surface` that is nearest to the robot, within reach or not."""
    axes = [np.arange(-extent / 2, extent / 2, 0.02) for extent in surface.size[:2]]
    points = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2) + surface.at
    points = points[_on_top(surface, points, item) & (_spare_m(world, item, points) > 0.015)]
    if not len(points):
        raise Failure(Reason.NO_FREE_SPOT)
    x, y = points[np.argmin(np.linalg.norm(points - world.body.pose[:2], axis=1))].tolist()
    return x, y

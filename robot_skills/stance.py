"""Where to stand to reach a point."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from car1_common.frames import Points
from car1_common.geometry import Pose, Velocity, wrap
from robot_skills.costmap import distances_m
from robot_skills.footprint import MARGIN_M
from robot_skills.item import Item
from robot_skills.low_things import floor_objects
from robot_skills.reach import NEAREST_M, REACH_M, can_pan, passes, solids, top_m, turret_xy
from robot_skills.servo import nudge
from robot_skills.skill import Failure, Reason, Steps
from robot_skills.travel import travel
from robot_skills.world import WorldModel

COMFORTABLE_M = 0.62  # from the turret
IN_VIEW_RAD = 0.5
_STAND_OFF_M = np.arange(0.56, 0.9, 0.02)  # from base_link to the point
_HEADINGS = np.arange(24) * math.tau / 24
_ROOMY_M = 0.53
_ANOTHER_VIEW_M = 0.2
_NOSE_M = 0.44  # from base_link to furniture, at the closest that the gate allows
_EDGE_FORWARD_M = 0.1  # at most, from a spot with room to turn


def within_reach(world: WorldModel, point: tuple[float, float]) -> bool:
    turret = turret_xy(world)
    return (
        NEAREST_M < math.dist(turret, point) < REACH_M
        and abs(world.body.bearing_rad(point)) < IN_VIEW_RAD
        and passes(world, turret, point)
        and (can_pan(world) or abs(world.body.bearing_rad(point)) < 0.15)
    )


def is_screened(world: WorldModel, poses: Points, item: Item) -> NDArray[np.bool_]:
    """From which of the poses, each a row of x, y and yaw, another known object would hide `item`."""
    forward_m, left_m, up_m = world.arm.kinematics.camera
    cos, sin = np.cos(poses[:, 2]), np.sin(poses[:, 2])
    lines = poses[:, :2] + np.column_stack([cos * forward_m - sin * left_m, sin * forward_m + cos * left_m]) - item.xy
    lengths_m = np.linalg.norm(lines, axis=1)
    rises = (world.body.history[-1].position[2] + up_m - item.position[2]) / lengths_m
    screened = np.zeros(len(poses), bool)
    for other in world.scene.resting():
        offset = np.subtract(other.xy, item.xy)
        along_m, across_m = lines @ offset / lengths_m, lines @ (offset[1], -offset[0]) / lengths_m
        is_higher = top_m(world, other) > item.position[2] + rises * (along_m - other.radius_m)
        screened |= (along_m > 0) & (along_m < lengths_m) & (np.abs(across_m) < other.radius_m + 0.02) & is_higher
    return screened


def stance_for(world: WorldModel, point: tuple[float, float], item: Item | None, shunned: Sequence[Pose]) -> Pose:
    """A spot with room to turn, facing `point`: near it, roomy, not far to go, and with a view of `item` there."""
    costmap, here = world.costmap, world.body.pose
    headings, stand_off_m = (grid.ravel() for grid in np.meshgrid(_HEADINGS, _STAND_OFF_M))
    spots = point - stand_off_m[:, None] * np.column_stack([np.cos(headings), np.sin(headings)])
    mapped_m, clear_m = costmap.static.at(spots), costmap.clearance_m(spots)
    stretch_m = stand_off_m - world.arm.kinematics.turret[0] - COMFORTABLE_M
    costs = (
        np.linalg.norm(spots - here[:2], axis=1)
        + 2 * stand_off_m
        + 40 * np.maximum(stretch_m, 0)
        + 15 * np.maximum(_ROOMY_M - clear_m, 0)
        + 20 * (clear_m < costmap.turning_m)  # a person there may leave
        + 10 * (distances_m(spots, floor_objects(world.scene)) < costmap.turning_m)
    )
    # Whatever stands higher than the point's own surface would hide it.
    higher = solids(world, point, world.scene.flat.height_at(*point))
    sight_lines = np.linspace(point, spots, 8)[1:5].reshape(-1, 2)
    costs += 10 * (distances_m(sight_lines, higher).reshape(-1, len(spots)) < 0.05).any(axis=0)
    costs += 10 * is_screened(world, np.column_stack([spots, headings]), item) if item else 0
    fits = (mapped_m >= costmap.turning_m + 0.01) & costmap.can_reach(spots)
    fits &= stretch_m < np.minimum(mapped_m - _NOSE_M, _EDGE_FORWARD_M) + REACH_M - COMFORTABLE_M
    fits &= distances_m(spots, np.array(shunned).reshape(-1, 3)[:, :2]) > _ANOTHER_VIEW_M
    for index in sorted(np.flatnonzero(fits), key=costs.__getitem__):
        x, y = spots[index].tolist()
        if passes(world, (x, y), point, mapped_only=True):
            return Pose(x, y, wrap(headings[index]))
    raise Failure(Reason.HIDDEN if shunned else Reason.OUT_OF_REACH)


def stand_by(
    world: WorldModel, point: tuple[float, float], item: Item | None = None, shunned: Sequence[Pose] = ()
) -> Steps[None]:
    """End at rest with `point` in view and within reach."""
    stance = stance_for(world, point, item, shunned)
    yield from travel(world, stance[:2], stance.yaw, precision=0.6)
    stretch_m = math.dist(turret_xy(world), point) - COMFORTABLE_M
    if stretch_m > 0.03:
        yield from nudge(world.body, Velocity(1), min(stretch_m, _EDGE_FORWARD_M), MARGIN_M, "arriving")


def stand_back(world: WorldModel) -> Steps[None]:
    """Leave room to turn, for whatever is asked next."""
    lack_m = world.costmap.turning_m - world.costmap.static.at(np.array([world.body.pose[:2]]))[0]
    if lack_m > 0:
        yield from nudge(world.body, Velocity(-1), min(lack_m + 0.03, 2 * _EDGE_FORWARD_M), MARGIN_M, "arriving")

"""Taking the hand somewhere and back without touching anything: up, across, then down."""

import math

import numpy as np

from car1_common.frames import Points, to_local
from car1_common.geometry import Pose
from car1_common.sensors import Vector
from robot_skills.costmap import distances_m
from robot_skills.footprint import Footprint
from robot_skills.item import Item
from robot_skills.kinematics import Hand
from robot_skills.skill import Failure, Reason, Steps, come_to_rest
from robot_skills.world import WorldModel

REACH_M = 0.67  # from the turret, with the hand raised
NEAREST_M = 0.36  # closer to the turret, a lowered hand would meet the legs
HIGHEST_SURFACE_M = 0.55  # the camera cannot see on to a higher one
HAND = Footprint(0.05, 0.13)  # from above; the fingers close along its width
OVERHEAD_M = 0.035  # between whatever the hand carries and whatever it passes over
SIDES = {"front": 0.0, "left": math.pi / 2, "right": -math.pi / 2}
FINGERTIPS_M = 0.012
PASSING_M = 0.09  # between the arm's plane and anything taller than the hand
_HELD_OUT_M = 0.45
_ELBOW_SWING_M = 0.34
_ELBOW_HEIGHT_M = 0.42


def turret_xy(world: WorldModel) -> tuple[float, float]:
    return world.body.pose.to_map(*world.arm.kinematics.turret)


def hand_at(world: WorldModel, position: Vector, yaw: float) -> Hand:
    """The hand at a map position, with its fingers closing across the map heading `yaw`."""
    x, y, z, _ = np.linalg.solve(world.base(), (*position, 1))
    return world.arm.kinematics.hand_at(x, y, z, yaw - world.body.pose.yaw, world.arm.joints)


def solids(world: WorldModel, point: tuple[float, float], above_m: float) -> Points:
    """The walls round a point, and the furniture that is higher than `above_m`."""
    cells, flat = world.costmap.mapped_near(point, 1.0), world.scene.flat
    heights_m = np.zeros(len(cells))
    slack_m = world.costmap.static.resolution_m / 2
    for piece in flat.furniture.values():
        covered = (np.abs(cells - piece.at) < np.array(piece.size[:2]) / 2 + slack_m - 1e-6).all(axis=1)
        heights_m[covered] = np.maximum(heights_m[covered], piece.size[2])
    return cells[(heights_m == 0) | (heights_m > above_m + 0.005)]


def line(start: tuple[float, float], end: tuple[float, float]) -> Points:
    return np.linspace(start, end, 15)


def passes(world: WorldModel, start: tuple[float, float], end: tuple[float, float], mapped_only: bool = False) -> bool:
    """Whether the raised arm can lie along a line. The lidar gives no heights, so all that it finds counts as tall."""
    stowed_m = world.body.history[-1].position[2] + world.arm.stowed_hand.z_m
    tall = np.vstack([solids(world, end, stowed_m - 0.05), world.costmap.in_sight[: 0 if mapped_only else None]])
    return bool(distances_m(line(start, end), tall).min() > PASSING_M)


def hand_gap_m(points: Points, pose: Pose) -> float:
    """Between the lowered hand at `pose` and the nearest of `points`."""
    return float(HAND.gap_m(*to_local(pose, points).T).min(initial=np.inf))


def raised(world: WorldModel, hand: Hand) -> Hand:
    """`hand`, lifted clear of all that lies between it and the turret. Never below the stowed hand."""
    scene = world.scene
    track = line(turret_xy(world), world.body.pose.to_map(*world.arm.kinematics.position(hand)[:2]))
    sides = [track + offset for offset in ((0, 0), (0.07, 0), (-0.07, 0), (0, 0.07), (0, -0.07))]
    tops_m = [scene.flat.height_at(x, y) for x, y in np.vstack(sides)[::2].tolist()]
    tops_m += [top_m(world, item) for item in scene.resting() if distances_m(np.array([item.xy]), track)[0] < 0.15]
    hang_m = scene.held.grip_height_m if scene.held else FINGERTIPS_M
    lowest_m = max(tops_m) + hang_m + OVERHEAD_M - world.body.history[-1].position[2]
    return hand._replace(z_m=max(lowest_m, world.arm.stowed_hand.z_m))


def top_m(world: WorldModel, item: Item) -> float:
    return world.scene.flat.height_at(*item.xy) + item.size[2]


def _drawn_in(world: WorldModel, hand: Hand) -> Hand:
    return world.arm.stowed_hand._replace(azimuth_rad=hand.azimuth_rad, z_m=hand.z_m)


def reach_over(world: WorldModel, hand: Hand, state: str) -> Steps[None]:
    """From stowed to just above `hand`."""
    above = raised(world, hand)
    hover = hand._replace(z_m=min(hand.z_m + 0.07, above.z_m))
    yield from world.arm.move([_drawn_in(world, above), above, hover], state)
    yield from world.arm.settle(state)


def stow(world: WorldModel, state: str = "stowing") -> Steps[None]:
    """From anywhere that a canceled skill may have left the arm."""
    arm = world.arm
    if arm.stowed:
        return
    yield from come_to_rest(world.body, state)
    hand = arm.hand
    if hand.radius_m > arm.stowed_hand.radius_m + 0.02:
        yield from arm.set_opening(arm.opening_m, state)  # they may be half way to or from an object
        above = raised(world, hand)
        if hand.z_m > above.z_m or not arm.can_reach(above):
            above = hand._replace(z_m=max(hand.z_m, arm.stowed_hand.z_m))
        yield from arm.move([above, _drawn_in(world, above)], state)
    world.reaching_for = None
    arm.order_opening(0)
    yield from arm.turn_joints(arm.kinematics.stowed, state)


def move_arm(world: WorldModel, side: str) -> Steps[None]:
    """Hold the arm out to a side; with none, stow it."""
    yield from stow(world)
    if side:
        hand = world.arm.stowed_hand._replace(azimuth_rad=SIDES[side], radius_m=_HELD_OUT_M)
        tip = world.body.pose.to_map(*world.arm.kinematics.position(hand)[:2])
        if not passes(world, turret_xy(world), tip) or not can_pan(world):
            raise Failure(Reason.OBSTACLE)
        yield from reach_over(world, raised(world, hand), "reaching")


def can_pan(world: WorldModel) -> bool:
    """Whether the stowed arm's elbow, which sticks out behind the turret, has room to swing."""
    turret = turret_xy(world)
    tall = np.vstack([solids(world, turret, _ELBOW_HEIGHT_M), world.costmap.in_sight])
    return bool(distances_m(np.array([turret]), tall)[0] > _ELBOW_SWING_M)

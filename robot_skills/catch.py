"""Catching what rolls: the base keeps pace behind it, while the hand hovers over it and then drops."""

import math

import numpy as np

from car1_common.geometry import Velocity
from robot_skills.costmap import distances_m
from robot_skills.footprint import HELD_M
from robot_skills.item import Item
from robot_skills.reach import FINGERTIPS_M, NEAREST_M, REACH_M, can_pan, hand_at, line, passes, stow, turret_xy
from robot_skills.search import go_near, has_moved, search
from robot_skills.servo import turn_radps
from robot_skills.skill import Command, Failure, Reason, Steps, part, until
from robot_skills.velocities import limited
from robot_skills.world import WorldModel

CATCH_WITHIN_S = 120.0
BEHIND_M = 0.62  # from base_link to the object
CLOSE_M = 1.2  # from here on it steers for the object itself, and not along a path
LOST_AFTER_S = 0.9
_GAIN_PER_S = 1.5
_LAG_S = 0.08  # of the servos behind their command
_HOVER_M = 0.03  # between the fingertips and the object's top
_ALIGNED_M = 0.012
_STEADY_MPS = 0.05  # between its last two velocities
_JUST_SEEN_S = 0.11  # a sighting reaches the skills some ticks after its stamp
_CLOSING_S = 0.6
_NEIGHBOUR_M = 0.2


def catch(world: WorldModel, item: Item) -> Steps[None]:
    """End with `item` held, or seen to have come to rest."""
    body = world.body
    until_s = body.time_s + CATCH_WITHIN_S
    while not world.scene.held:
        if body.time_s > until_s:
            raise Failure(Reason.NOT_CAUGHT)
        if body.time_s - item.seen_s > LOST_AFTER_S:
            yield from part(search(world, [item]), 0, 0)
        elif item.has_stopped:
            return
        elif math.dist(item.xy, body.pose[:2]) > CLOSE_M:
            yield from until(part(go_near(world, item.xy, CLOSE_M - 0.3, "following"), 0, 0), has_moved(item, 0.3))
        else:
            yield from _snatch(world, item)
            yield from part(stow(world), 0, 0)
        yield Command("following")


def _snatch(world: WorldModel, item: Item) -> Steps[None]:
    """One try. It ends early if the object gets away, stops, or goes where the arm may not."""
    body, arm = world.body, world.arm
    hover_m, dropping, checked_s = item.size[2] + FINGERTIPS_M + _HOVER_M, False, -math.inf
    while body.time_s - item.seen_s < LOST_AFTER_S and math.dist(item.xy, body.pose[:2]) < CLOSE_M + 0.2:
        if item.seen_s > checked_s and not dropping:
            checked_s, has_room = item.seen_s, _has_room(world, item)
            if item.has_stopped or not (has_room or arm.stowed):
                return
        if has_room:
            arm.order_opening(arm.kinematics.widest_m)
            off_m = _steer_hand(world, item, item.grip_height_m if dropping else hover_m)
            if off_m < _ALIGNED_M and dropping:
                break
            is_predictable = item.swerve_mps < _STEADY_MPS and body.time_s - item.seen_s < _JUST_SEEN_S
            dropping |= off_m < _ALIGNED_M and is_predictable
        yield Command("reaching" if has_room else "following", _keep_pace(world, item))
    else:
        return
    world.reaching_for, until_s = item, body.time_s + _CLOSING_S
    arm.order_opening(0)
    while body.time_s < until_s and not world.scene.held:
        _steer_hand(world, item, item.grip_height_m)
        yield Command("gripping", _keep_pace(world, item))
    while _steer_hand(world, item, hover_m, straight_up=True) > _ALIGNED_M:
        yield Command("gripping")


def _has_room(world: WorldModel, item: Item) -> bool:
    turret = turret_xy(world)
    others = np.array([other.xy for other in world.scene.resting() if other is not item]).reshape(-1, 2)
    return (
        abs(world.body.bearing_rad(item.xy)) < 1
        and math.dist(turret, item.xy) < REACH_M + 0.2
        and distances_m(line(turret, item.xy), others).min() > _NEIGHBOUR_M
        and passes(world, turret, item.xy)
        and can_pan(world)
    )


def _steer_hand(world: WorldModel, item: Item, height_m: float, straight_up: bool = False) -> float:
    """A tick's move toward `height_m` over the object. Gives how far the hand is from there."""
    body, arm = world.body, world.arm
    own = body.history[-1].velocity
    forward_m, left_m = body.pose.to_local(*item.xy_at(body.time_s + _LAG_S))
    xy = body.pose.to_map(forward_m - _LAG_S * own.vx, left_m - _LAG_S * (own.vy + own.wz * forward_m))
    wanted = hand_at(world, (*xy, height_m), 0)._replace(twist_rad=0.0)  # the fingers beside its way, not in it
    if straight_up:
        wanted = arm.hand._replace(z_m=wanted.z_m)
    allowed = wanted._replace(radius_m=min(max(wanted.radius_m, NEAREST_M), REACH_M))
    if arm.hand.radius_m < NEAREST_M - 0.03:  # it is still over the body
        allowed = allowed._replace(z_m=arm.stowed_hand.z_m)
    arm.steer(allowed)
    twist_m = abs(arm.hand.twist_rad) * arm.kinematics.widest_m
    return math.dist(arm.kinematics.position(arm.hand), arm.kinematics.position(wanted)) + twist_m


def _keep_pace(world: WorldModel, item: Item) -> Velocity:
    body = world.body
    xy, ahead = item.xy_at(body.time_s), item.xy_at(body.time_s + 1)
    gap_m, bearing = math.dist(xy, body.pose[:2]), body.bearing_rad(xy)
    away_mps = body.pose.to_local(*ahead)[0] - body.pose.to_local(*xy)[0]
    forward_mps = (away_mps + _GAIN_PER_S * (gap_m - BEHIND_M)) * max(1 - bearing**2, 0)
    velocity = limited(Velocity(forward_mps, 0, turn_radps(body, bearing)), body.robot.max_speed_mps, 1.0)
    free = (one for one in (velocity, Velocity(0, 0, velocity.wz)) if body.room_m(one) > 3 * HELD_M)
    return next(free, Velocity())

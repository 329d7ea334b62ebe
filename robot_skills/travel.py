"""Getting somewhere: following a planned path, going round what is new, and waiting for what moves."""

import math
from itertools import chain

import numpy as np

from car1_common.frames import Points, to_local
from car1_common.geometry import Pose, Velocity, wrap
from robot_skills.body import Body
from robot_skills.costmap import distances_m
from robot_skills.escape import make_room
from robot_skills.footprint import CREEPING_MARGIN_M, HELD_M
from robot_skills.low_things import floor_objects
from robot_skills.planner import SPACING_M, length_m, plan
from robot_skills.servo import Headway, approach_mps, close_in, servo, turn_radps
from robot_skills.skill import Command, Failure, Reason, Skill, Steps, pause
from robot_skills.world import WorldModel

GIVE_UP_AFTER_S = 20.0  # without getting any further
REPLAN_S = 1.0
LOOK_S = 0.1
ARRIVING_M = 0.35  # the last stretch is a straight line
ARRIVED_M = 0.025
ARRIVED_RAD = math.radians(2)
WAIT_SHORT_M = 0.9  # of an obstruction, along the path
PERSONAL_SPACE_M = 0.65  # between the next metre of the path and anything that moves
_HELD_BY_OBJECT_M = 0.3  # from the outline
_CARROT_M = 0.4
_TURN_FIRST_RAD = 0.9
_CRAWLS = [Velocity(0.12, vy, wz) for vy in (0, -0.05, 0.05) for wz in (0, -0.08, 0.08, -0.2, 0.2, -0.5, 0.5)]


def navigate(world: WorldModel, goal: tuple[float, float], yaw: float | None) -> Skill:
    """To a point, or to the nearest standing spot in its room if the robot does not fit there."""
    spot = world.resting_spot(goal)
    if spot is None:
        raise Failure(Reason.NO_PATH)
    yield from travel(world, spot, yaw)
    return Reason.NEARBY if math.dist(spot, goal) > ARRIVED_M else None


def travel(world: WorldModel, goal: tuple[float, float], yaw: float | None, precision: float = 1.0) -> Steps[None]:
    """End at rest at `goal`. A `precision` below 1 widens the tolerances."""
    body = world.body
    give_up_s = math.inf
    while True:
        yield from pass_by(world, goal, ARRIVING_M)
        try:
            return (yield from _arrive(world, goal, yaw, ARRIVED_M / precision, ARRIVED_RAD / precision))
        except Failure as failure:
            if failure.reason != Reason.OBSTACLE:
                raise
        give_up_s = min(give_up_s, body.time_s + GIVE_UP_AFTER_S)
        if body.time_s > give_up_s:
            raise Failure(_why_blocked(world))
        for command in chain(make_room(world), pause(body, REPLAN_S / 2, "blocked")):
            left_m = math.dist(body.pose[:2], goal)
            yield command._replace(distance_remaining_m=left_m, time_remaining_s=_time_left_s(body, left_m))


def pass_by(world: WorldModel, goal: tuple[float, float], within_m: float) -> Steps[None]:
    """Follow a path until `within_m` of it is left. The robot is still moving then."""
    try:
        yield from _follow_path(world, goal, within_m)
    finally:
        world.path = None


def _follow_path(world: WorldModel, goal: tuple[float, float], within_m: float) -> Steps[None]:
    body, costmap = world.body, world.costmap
    path = _route(world, goal)
    if path is None:
        # What is in the way now may have gone by the time the robot gets there.
        path = plan(costmap.static, body.pose[:2], goal, costmap.passing_m)
    if path is None:
        raise Failure(Reason.NO_PATH)
    world.path = path
    total_m = best_m = length_m(path)
    planned_s = gained_s = body.time_s
    looked_s, waiting, headway = -math.inf, False, Headway(body)
    while True:
        path = path[np.argmin(np.linalg.norm(path[:20] - body.pose[:2], axis=1)) :]
        remaining_m = (len(path) - 1) * SPACING_M + math.dist(path[0], body.pose[:2])
        if remaining_m <= within_m:
            return
        if remaining_m < best_m - 0.2:
            best_m, gained_s = remaining_m, body.time_s
        elif body.time_s - gained_s > GIVE_UP_AFTER_S:
            raise Failure(_why_blocked(world))

        if body.time_s - looked_s >= LOOK_S:
            looked_s = body.time_s
            gaps_m = distances_m(path[2:100], costmap.obstacles)
            strayed = math.dist(path[0], body.pose[:2]) > 0.3
            crossing = _someone_crosses(world, path)
            due = body.time_s - planned_s >= REPLAN_S and not crossing
            if due and (strayed or waiting or (gaps_m < costmap.turning_m).any() or _meets_an_object(world, path)):
                planned_s = body.time_s
                if (detour := _route(world, goal)) is not None:
                    best_m += (len(detour) - 1) * SPACING_M - remaining_m
                    world.path = path = detour
                    gaps_m = distances_m(path[2:100], costmap.obstacles)
            # A robot that is already close to something may leave it.
            least_m = min(costmap.passing_m, distances_m(path[:1], costmap.obstacles)[0] - 0.01)
            waiting = crossing or bool((gaps_m[: round(WAIT_SHORT_M / SPACING_M)] < least_m).any())

        velocity = None if waiting else _pursue(body, path, remaining_m)
        report = Command(
            "moving" if velocity else "blocked",
            velocity or Velocity(),
            1 - remaining_m / max(total_m, remaining_m),
            remaining_m,
            _time_left_s(body, remaining_m),
        )
        if velocity:
            headway.check()
        else:
            if not waiting:
                for command in make_room(world):
                    yield report._replace(velocity=command.velocity)
                planned_s, waiting = min(planned_s, body.time_s - REPLAN_S / 2), True
            headway.renew()
        yield report


def _time_left_s(body: Body, distance_m: float) -> float:
    return distance_m / (0.85 * body.robot.max_speed_mps) + 1


def _route(world: WorldModel, goal: tuple[float, float]) -> Points | None:
    """Round the objects on the floor. Where they leave no way, it leads up to them: they may have been cleared away."""
    costmap, objects, here = world.costmap, floor_objects(world.scene), world.body.pose[:2]
    clearance, least_m = costmap.current(), costmap.passing_m
    path = plan(clearance.with_obstacles(objects), here, goal, least_m)
    if path is None and len(objects):
        return plan(clearance.with_obstacles(objects, least_m=least_m + 0.01), here, goal, least_m)
    return path


def _meets_an_object(world: WorldModel, path: Points) -> bool:
    return bool((distances_m(path[2:100], floor_objects(world.scene)) < world.costmap.passing_m).any())


def _why_blocked(world: WorldModel) -> Reason:
    body = world.body
    gaps_m = body.footprint.gap_m(*to_local(body.pose, floor_objects(world.scene)).T)
    return Reason.OBJECT_IN_THE_WAY if (gaps_m < _HELD_BY_OBJECT_M).any() else Reason.BLOCKED


def _someone_crosses(world: WorldModel, path: Points) -> bool:
    moving = world.costmap.moving
    if not len(moving):
        return False
    ahead = moving[to_local(world.body.pose, moving)[:, 0] > -world.body.footprint.length_m / 2]
    return bool((distances_m(path[:20], ahead) < PERSONAL_SPACE_M).any())


def _pursue(body: Body, path: Points, remaining_m: float) -> Velocity | None:
    """Steer for a point ahead on the path, a nearer one if that is too tight. None if the body cannot."""
    for carrot_m in (_CARROT_M, _CARROT_M / 2):
        bearing = body.bearing_rad(path[min(round(carrot_m / SPACING_M), len(path) - 1)])
        speed_mps = approach_mps(remaining_m, body.robot.max_speed_mps) * max(1 - (bearing / _TURN_FIRST_RAD) ** 2, 0)
        velocity = Velocity(speed_mps, 0, turn_radps(body, bearing))
        if body.room_m(velocity) > 3 * HELD_M:
            return velocity
    turn = Velocity(0, 0, velocity.wz)
    if abs(bearing) > _TURN_FIRST_RAD:
        return turn if body.room_m(turn) > 3 * HELD_M else None
    return _thread(body, bearing)


def _thread(body: Body, bearing: float) -> Velocity | None:
    """Through a passage that only just fits: the crawl with the most room, of those that make way."""
    crawls = [crawl for crawl in _CRAWLS if body.robot.sideways or not crawl.vy]
    rooms_m = np.array([min(body.room_m(crawl, CREEPING_MARGIN_M), 0.25) for crawl in crawls])
    astray = np.array([abs(math.atan2(crawl.vy, crawl.vx) + crawl.wz - bearing) for crawl in crawls])
    best = int(np.argmax(np.where(rooms_m > 2 * HELD_M, rooms_m - 0.1 * astray, -np.inf)))
    return crawls[best] if rooms_m[best] > 2 * HELD_M else None


def _arrive(
    world: WorldModel, goal: tuple[float, float], yaw: float | None, within_m: float, within_rad: float
) -> Steps[None]:
    body = world.body
    top_mps = body.robot.max_speed_mps

    def facing(heading: float) -> Pose:
        return Pose(*goal, body.pose.yaw + wrap(heading - body.pose.yaw))

    if not body.robot.sideways and math.dist(goal, body.pose[:2]) > within_m:
        line = Pose(*goal, body.pose.yaw + math.remainder(body.bearing_rad(goal), math.pi))  # forward or backward
        if abs(line.yaw - body.pose.yaw) > 0.3:
            yield from close_in(body, Pose(*body.pose[:2], line.yaw), top_mps, "arriving", math.inf, 0.1)
        yield from close_in(body, line, top_mps, "arriving", within_m / 2, math.inf)
    # In a passage too narrow to turn in, the heading is whatever the robot came with.
    if yaw is None or world.costmap.static.at(np.array([goal]))[0] < world.costmap.turning_m:
        yaw, within_rad = body.pose.yaw, math.inf
    yield from servo(body, facing(yaw), top_mps, "arriving", within_m, within_rad)


def face(world: WorldModel, point: tuple[float, float], state: str) -> Steps[None]:
    """Turn toward a point, as far as there is room to."""
    body = world.body
    while True:
        bearing = body.bearing_rad(point)
        turn = Velocity(0, 0, turn_radps(body, bearing))
        if abs(bearing) < 0.1 or body.room_m(turn) < 3 * HELD_M:
            return
        yield Command(state, turn)

"""Walk: a distance or an angle in closed loop, or a velocity for a time."""

import math
from dataclasses import astuple, dataclass

from car1_common.bindings import SLOWEST_TASK_MPS
from car1_common.catalog import Catalog
from car1_common.geometry import Pose, Velocity, wrap
from car1_common.skills import Trait
from robot_skills.body import Body
from robot_skills.footprint import HELD_M
from robot_skills.gate import SLOW_RADPS
from robot_skills.servo import STANDOFF_M, Headway, approach_mps, servo, turn_radps
from robot_skills.skill import Command, Failure, Reason, Skill, Steps
from robot_skills.velocities import limited, scaled

DIRECTIONS = {"": (1, 0), "forward": (1, 0), "backward": (-1, 0), "left": (0, 1), "right": (0, -1)}
WITHIN_M = 0.015
WITHIN_RAD = math.radians(0.9)
NOT_FORWARD_MPS = 0.3  # the usual speed backward and sideways
MIN_SPEED_MPS = 0.01
MAX_RADIUS_M = 10.0
ON_CIRCLE_GAIN = 2.5  # how hard it steers back on to a circle, in radians for each metre off it
ABSURD_SPEED = 10.0  # m/s or rad/s; a smaller excess is lowered to the robot's limit
_NOTICEABLE_M = 0.2  # a shorter timed walk may be over before a real base has got going


@dataclass(frozen=True)
class WalkRequest:
    direction: str = ""
    distance_m: float = 0.0
    angle_rad: float = 0.0
    speed_mps: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    wz: float = 0.0
    duration_s: float = 0.0
    radius_m: float = 0.0


def walk(body: Body, catalog: Catalog, request: WalkRequest) -> tuple[Skill, float]:
    """The skill and its time limit. Raises Failure for a request that cannot be met."""
    _check(catalog, request)
    robot = body.robot
    forward, left = DIRECTIONS[request.direction]
    if not robot.sideways and (request.vy or left):
        raise Failure(Reason.NO_SIDEWAYS)
    usual_mps = robot.max_speed_mps if forward > 0 and request.distance_m >= 0 else NOT_FORWARD_MPS
    speed_mps = min(request.speed_mps or usual_mps, robot.max_speed_mps)
    if request.duration_s:
        velocity = Velocity(request.vx, request.vy, request.wz)
        if request.direction or request.speed_mps:
            velocity = Velocity(forward * speed_mps, left * speed_mps)
        velocity = limited(velocity, robot.max_speed_mps, robot.max_turn_radps)
        return _for_a_time(body, velocity, request.duration_s), request.duration_s + 15
    if request.radius_m:
        limit_s = 15 + 1.5 * abs(request.angle_rad) * max(request.radius_m / SLOWEST_TASK_MPS, 1 / SLOW_RADPS)
        return _along_a_circle(body, request.radius_m, request.angle_rad, speed_mps), limit_s
    # Long enough for the whole walk to be made while the gate slows it.
    limit_s = 15 + 1.5 * (
        abs(request.distance_m) / min(speed_mps, SLOWEST_TASK_MPS)
        + abs(request.angle_rad) / min(robot.max_turn_radps, SLOW_RADPS)
    )
    offset = Pose(forward * request.distance_m, left * request.distance_m, request.angle_rad)
    return _by_an_offset(body, offset, speed_mps), limit_s


def _check(catalog: Catalog, request: WalkRequest) -> None:
    def most(trait: Trait, slot: str, otherwise: float) -> float:
        skill = catalog.skills.named(trait)
        declared = catalog.skills[skill].slots.get(slot) if skill in catalog.skills else None
        return (declared and declared.max) or otherwise

    twist = (request.vx, request.vy, request.wz)
    valid = (
        request.direction in DIRECTIONS
        and all(map(math.isfinite, astuple(request)[1:]))
        and abs(request.distance_m) <= most(Trait.WALKS, "distance_m", 20)
        and abs(request.angle_rad) <= math.radians(most(Trait.TURNS, "angle_deg", 720)) + 1e-3
        and 0 <= request.duration_s <= most(Trait.WALKS, "duration_s", 10)
        and (request.speed_mps == 0 or MIN_SPEED_MPS <= request.speed_mps <= ABSURD_SPEED)
        and 0 <= request.radius_m <= (MAX_RADIUS_M if request.angle_rad else 0)
        and max(map(abs, twist)) <= ABSURD_SPEED
        and sum(map(bool, (request.distance_m, request.angle_rad, request.duration_s))) <= 1
        and not (any(twist) and (request.direction or request.speed_mps or not request.duration_s))
    )
    if not valid:
        raise Failure(Reason.INVALID_GOAL)


def _by_an_offset(body: Body, offset: Pose, speed_mps: float) -> Steps[None]:
    target = Pose(*body.pose.to_map(offset.x, offset.y), body.pose.yaw + offset.yaw)
    distance_m = math.hypot(offset.x, offset.y)
    for command in servo(body, target, speed_mps, "turning" if offset.yaw else "walking", WITHIN_M, WITHIN_RAD):
        if offset.yaw:
            left = abs((target.yaw - body.pose.yaw) / offset.yaw)
        else:
            left = math.dist(body.pose[:2], target[:2]) / (distance_m or 1)
        yield command._replace(progress=1 - left)


def _along_a_circle(body: Body, radius_m: float, angle_rad: float, speed_mps: float) -> Steps[None]:
    side, start, headway = math.copysign(1, angle_rad), body.pose, Headway(body)
    x, y = start.to_map(0, side * radius_m)
    speed_mps = min(speed_mps, 0.7 * body.robot.max_turn_radps * radius_m)  # so that some turning is left to steer with
    first_rad = around_rad = start.yaw - side * math.pi / 2  # the robot's bearing from the centre, unwrapped
    while (left_m := (abs(angle_rad) - side * (around_rad - first_rad)) * radius_m) > WITHIN_M:
        outside_m = math.dist(body.pose[:2], (x, y)) - radius_m
        heading_rad = around_rad + side * (math.pi / 2 + math.atan(ON_CIRCLE_GAIN * outside_m))
        forward_mps = approach_mps(left_m, speed_mps)
        steer_radps = ON_CIRCLE_GAIN * wrap(heading_rad - body.pose.yaw)
        velocity = Velocity(forward_mps, 0, side * forward_mps / radius_m + steer_radps)
        headway.check(obstructed=body.room_m(velocity) < HELD_M)
        yield Command("walking", velocity, 1 - left_m / (abs(angle_rad) * radius_m))
        around_rad += wrap(math.atan2(body.pose.y - y, body.pose.x - x) - around_rad)
    end = Pose(*body.pose[:2], start.yaw + angle_rad)
    yield from servo(body, end, speed_mps, "walking", 3 * WITHIN_M, 2 * WITHIN_RAD)


def _for_a_time(body: Body, velocity: Velocity, duration_s: float) -> Steps[None]:
    started_s, start, headway = body.time_s, body.pose, Headway(body)
    speed_mps, farthest_m = math.hypot(velocity.vx, velocity.vy), 0.0
    while (elapsed_s := body.time_s - started_s) < duration_s:
        room_m = max(body.room_m(velocity) - (STANDOFF_M if speed_mps else 0), 0)
        if room_m >= HELD_M:
            headway.renew()  # a slow enough velocity makes no headway and is still right
        headway.check(obstructed=room_m < HELD_M)
        command = scaled(velocity, approach_mps(room_m, speed_mps) / speed_mps) if speed_mps else velocity
        if not velocity.wz:
            command = command._replace(wz=turn_radps(body, start.yaw - body.pose.yaw))  # a gait's heading drifts
        yield Command("walking", command if room_m >= HELD_M else Velocity(), elapsed_s / duration_s)
        turned_m = abs(body.pose.yaw - start.yaw) * body.footprint.radius_m
        farthest_m = max(farthest_m, math.dist(body.pose[:2], start[:2]) + turned_m)
    if body.footprint.sweep_mps(velocity) * duration_s > _NOTICEABLE_M and farthest_m < WITHIN_M:
        raise Failure(Reason.OBSTACLE if body.room_m(velocity) < STANDOFF_M + HELD_M else Reason.STUCK)

"""Walk: a distance or an angle in closed loop, or a velocity for a time."""

import math
from dataclasses import astuple, dataclass

from car1_common.catalog import Catalog
from car1_common.geometry import Pose, Velocity
from robot_skills.body import Body
from robot_skills.footprint import HELD_M
from robot_skills.gate import SLOW_MPS, SLOW_RADPS
from robot_skills.servo import STANDOFF_M, Headway, approach_mps, servo, turn_radps
from robot_skills.skill import Command, Failure, Reason, Skill, Steps
from robot_skills.velocities import limited, scaled

DIRECTIONS = {"": (1, 0), "forward": (1, 0), "backward": (-1, 0), "left": (0, 1), "right": (0, -1)}
WITHIN_M = 0.015
WITHIN_RAD = math.radians(0.9)
NOT_FORWARD_MPS = 0.3  # the usual speed backward and sideways
MIN_SPEED_MPS = 0.01
ABSURD_SPEED = 10.0  # m/s or rad/s; a smaller excess is lowered to the robot's limit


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

    @property
    def is_blind(self) -> bool:
        """Whether it goes where the eyes do not look."""
        return self.direction not in ("", "forward") or self.distance_m < 0 or self.vx < 0 or bool(self.vy)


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
    # Long enough for the whole walk to be made while the gate slows it.
    limit_s = 15 + 1.5 * (
        abs(request.distance_m) / min(speed_mps, SLOW_MPS)
        + abs(request.angle_rad) / min(robot.max_turn_radps, SLOW_RADPS)
    )
    offset = Pose(forward * request.distance_m, left * request.distance_m, request.angle_rad)
    return _by_an_offset(body, offset, speed_mps), limit_s


def _check(catalog: Catalog, request: WalkRequest) -> None:
    def most(skill: str, slot: str, otherwise: float) -> float:
        declared = catalog.skills[skill].slots.get(slot) if skill in catalog.skills else None
        return (declared and declared.max) or otherwise

    twist = (request.vx, request.vy, request.wz)
    valid = (
        request.direction in DIRECTIONS
        and all(map(math.isfinite, astuple(request)[1:]))
        and abs(request.distance_m) <= most("walk", "distance_m", 20)
        and abs(request.angle_rad) <= math.radians(most("turn", "angle_deg", 720)) + 1e-3
        and 0 <= request.duration_s <= most("walk", "duration_s", 10)
        and (request.speed_mps == 0 or MIN_SPEED_MPS <= request.speed_mps <= ABSURD_SPEED)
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


def _for_a_time(body: Body, velocity: Velocity, duration_s: float) -> Steps[None]:
    started_s, yaw, headway = body.time_s, body.pose.yaw, Headway(body)
    speed_mps = math.hypot(velocity.vx, velocity.vy)
    while (elapsed_s := body.time_s - started_s) < duration_s:
        room_m = max(body.room_m(velocity) - (STANDOFF_M if speed_mps else 0), 0)
        if room_m >= HELD_M:
            headway.renew()  # a slow enough velocity makes no headway and is still right
        headway.check(obstructed=room_m < HELD_M)
        command = scaled(velocity, approach_mps(room_m, speed_mps) / speed_mps) if speed_mps else velocity
        if not velocity.wz:
            command = command._replace(wz=turn_radps(body, yaw - body.pose.yaw))  # a gait's heading drifts
        yield Command("walking", command if room_m >= HELD_M else Velocity(), elapsed_s / duration_s)

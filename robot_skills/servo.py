"""Moving the base to a pose in a straight line, on pose feedback."""

import math

from car1_common.geometry import Pose, Velocity
from robot_skills.body import Body
from robot_skills.footprint import HELD_M
from robot_skills.skill import Command, Failure, Reason, Steps, come_to_rest
from robot_skills.velocities import limited, scaled

# The body follows a command late, so speed falls in proportion to what is left.
GAIN_PER_S = 2.2
TURN_GAIN_PER_S = 3.0
CREEP_MPS = 0.04
CREEP_RADPS = 0.08
NUDGE_MPS = 0.2
NUDGE_RADPS = 0.5
STANDOFF_M = 0.1  # kept from an obstacle beyond the margin, so that there is room to turn away
PUSH_AFTER_S, PUSH_PER_S = 0.4, 4.0
PATIENCE_S = 1.0
STUCK_AFTER_S = 6.0
CORRECTIONS = 4
HUNTING_S = 1.5  # close to the target without ever being on it, as a swaying gait may be
_LONGEST_TICK_S = 0.2
_ROOM_ROUNDING = 1.5  # room is measured in steps and rounded down, near a goal by up to this factor


def approach_mps(distance_m: float, top_mps: float) -> float:
    return min(top_mps, GAIN_PER_S * distance_m + CREEP_MPS)


def turn_radps(body: Body, angle_rad: float) -> float:
    creep_radps = min(CREEP_RADPS, 10 * abs(angle_rad))
    return math.copysign(min(body.robot.max_turn_radps, TURN_GAIN_PER_S * abs(angle_rad) + creep_radps), angle_rad)


class Headway:
    """Fails a motion that is being asked for and does not happen."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self.renew()

    def renew(self) -> None:
        self._pose, self._checked_s = self._body.pose, self._body.time_s
        self._stalled_s = self._obstructed_s = 0.0

    def check(self, obstructed: bool = False) -> None:
        """Call each tick. Time in which the skill was not stepped does not count."""
        body = self._body
        tick_s, self._checked_s = min(body.time_s - self._checked_s, _LONGEST_TICK_S), body.time_s
        self._obstructed_s = self._obstructed_s + tick_s if obstructed else 0.0
        self._stalled_s += tick_s
        if math.dist(body.pose[:2], self._pose[:2]) > 0.05 or abs(body.pose.yaw - self._pose.yaw) > 0.1:
            self._pose, self._stalled_s = body.pose, 0.0
        if self._obstructed_s > PATIENCE_S:
            raise Failure(Reason.OBSTACLE)
        if self._stalled_s > STUCK_AFTER_S:
            raise Failure(Reason.STUCK)


def _error(body: Body, target: Pose) -> tuple[float, float, float]:
    """What is left to go, of what this body can correct: forward, left and the turn."""
    forward_m, left_m = body.pose.to_local(target.x, target.y)
    turn_rad = target.yaw - body.pose.yaw
    if body.robot.sideways:
        return forward_m, left_m, turn_rad
    # Wheels steer back on to the line through the target while enough of it is left.
    along_m, across_m = target.to_local(body.pose.x, body.pose.y)
    steer_rad = math.atan(across_m / 0.4) * max(-1, min(1, along_m / 0.3))
    return -along_m * math.cos(turn_rad), 0.0, turn_rad + steer_rad


def close_in(body: Body, target: Pose, top_mps: float, state: str, within_m: float, within_rad: float) -> Steps[None]:
    """Move until within the tolerances of `target`, without waiting for the body to stand."""
    headway = Headway(body)
    moved_s = far_s = body.time_s
    while True:
        forward_m, left_m, turn_rad = _error(body, target)
        distance_m = math.hypot(forward_m, left_m)
        excess = max(distance_m / within_m, abs(turn_rad) / within_rad)
        far_s = body.time_s if excess > 4 else far_s
        if excess < 1 or body.time_s - far_s > HUNTING_S:
            return
        heading = Velocity(forward_m / (distance_m or 1), left_m / (distance_m or 1))
        room_m = body.room_m(heading) if distance_m > STANDOFF_M / 2 else math.inf
        go_m = distance_m if distance_m <= _ROOM_ROUNDING * room_m else max(room_m - STANDOFF_M, 0)
        speed_mps = min(approach_mps(go_m, top_mps), 10 * go_m)
        velocity = Velocity(heading.vx * speed_mps, heading.vy * speed_mps, turn_radps(body, turn_rad))
        # Real motors ignore a small enough command, so one that moves nothing grows.
        moved_s = moved_s if body.at_rest else body.time_s
        push = 1 + PUSH_PER_S * max(body.time_s - moved_s - PUSH_AFTER_S, 0)
        velocity = limited(scaled(velocity, push), top_mps, body.robot.max_turn_radps)
        headway.check(obstructed=go_m < min(distance_m, HELD_M) or body.room_m(velocity) < HELD_M)
        yield Command(
            state, velocity, 1.0, distance_m, distance_m / top_mps + abs(turn_rad) / body.robot.max_turn_radps
        )


def servo(body: Body, target: Pose, top_mps: float, state: str, within_m: float, within_rad: float) -> Steps[None]:
    """End at rest within the tolerances of `target`, whose yaw is unwrapped like the body's."""
    for _ in range(CORRECTIONS):
        forward_m, left_m, turn_rad = _error(body, target)
        if body.at_rest and math.hypot(forward_m, left_m) < within_m and abs(turn_rad) < within_rad:
            return
        yield from close_in(body, target, top_mps, state, within_m / 2, within_rad / 2)
        yield Command(state)
        yield from come_to_rest(body, state)


def nudge(body: Body, direction: Velocity, amount: float, margin_m: float, state: str) -> Steps[None]:
    """Move slowly along or about one axis by `amount`, in metres or radians, or as far as there is room to."""
    start, headway = body.pose, Headway(body)
    while body.room_m(direction, margin_m) >= HELD_M:
        moved = (*start.to_local(*body.pose[:2]), body.pose.yaw - start.yaw)
        left = amount - sum(axis * along for axis, along in zip(direction, moved, strict=True))
        if left < 0.005:
            break
        headway.check()
        yield Command(state, scaled(direction, approach_mps(left, NUDGE_RADPS if direction.wz else NUDGE_MPS)))
    yield from come_to_rest(body, state)

"""What a skill is: a generator that reads the latest observations and yields one command a tick.

It returns when it has succeeded and raises Failure when it cannot. It never brakes or cleans up: the arbiter may
drop it at any yield, so whatever it has asked for must be safe to leave as it is.
"""

from collections.abc import Callable, Generator
from enum import Enum
from typing import NamedTuple, TypeVar

from car1_common.geometry import Velocity
from robot_skills.body import Body

SETTLE_LIMIT_S = 2.0


class Reason(str, Enum):
    """Why a goal ended. docs/actions.md explains each."""

    DONE = "done"
    NEARBY = "nearby"
    CANCELED = "canceled"
    PREEMPTED = "preempted"
    STOPPED = "stopped"
    TIMEOUT = "timeout"
    FALLEN = "fallen"
    INVALID_GOAL = "invalid_goal"
    NO_ODOMETRY = "no_odometry"
    NO_GATE = "no_gate"
    INTERNAL_ERROR = "internal_error"
    OBSTACLE = "obstacle"
    NO_SIDEWAYS = "no_sideways"
    STUCK = "stuck"
    BATTERY_EMPTY = "battery_empty"
    UNKNOWN_PLACE = "unknown_place"
    NO_PATH = "no_path"
    BLOCKED = "blocked"
    OBJECT_IN_THE_WAY = "object_in_the_way"
    UNKNOWN_OBJECT = "unknown_object"
    NOT_FOUND = "not_found"
    OUT_OF_REACH = "out_of_reach"
    HIDDEN = "hidden"
    NOT_CAUGHT = "not_caught"
    ALREADY_HOLDING = "already_holding"
    GRASP_FAILED = "grasp_failed"
    NOT_HOLDING = "not_holding"
    DROPPED = "dropped"
    FELL_OFF = "fell_off"
    NO_FREE_SPOT = "no_free_spot"
    KEPT_OUT = "kept_out"
    NOBODY_THERE = "nobody_there"
    NOBODY_WALKS = "nobody_walks"
    LOST_PERSON = "lost_person"
    NO_WAY_ROUND = "no_way_round"

    @property
    def success(self) -> bool:
        return self in (Reason.DONE, Reason.NEARBY)


class Failure(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.value)
        self.reason = reason


class Command(NamedTuple):
    """The velocity to ask of the gate, and the feedback that goes with it."""

    state: str
    velocity: Velocity = Velocity()
    progress: float = 0.0
    distance_remaining_m: float = 0.0
    time_remaining_s: float = 0.0


ResultT = TypeVar("ResultT")
Steps = Generator[Command, None, ResultT]
Skill = Steps[Reason | None]  # None means done


def part(steps: Steps[ResultT], start: float, end: float) -> Steps[ResultT]:
    """Run `steps` as the stretch from `start` to `end` of a larger skill's progress."""
    while True:
        try:
            command = next(steps)
        except StopIteration as finished:
            return finished.value
        yield command._replace(progress=start + (end - start) * command.progress)


def until(steps: Steps[object], condition: Callable[[], object]) -> Steps[bool]:
    """Run `steps`, but only until `condition` holds. True if it cut them short."""
    while not condition():
        if (command := next(steps, None)) is None:
            return False
        yield command
    return True


def pause(body: Body, duration_s: float, state: str) -> Steps[None]:
    until_s = body.time_s + duration_s
    while body.time_s < until_s:
        yield Command(state)


def come_to_rest(body: Body, state: str) -> Steps[None]:
    until_s = body.time_s + SETTLE_LIMIT_S
    while not body.at_rest and body.time_s < until_s:
        yield Command(state)

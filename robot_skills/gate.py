"""The gate: limits, ramps, the obstacle stop, the stop latch and the watchdogs.

Each event takes `wall_s`, a monotonic clock, and returns the velocity to publish, or None to stay silent.
"""

import math
from typing import NamedTuple

from car1_common.bindings import RobotProfile
from car1_common.geometry import Velocity
from car1_common.sensors import Odometry
from robot_skills.body import Body
from robot_skills.footprint import CREEPING_MARGIN_M, HELD_M, TIME_TO_OBSTACLE_S
from robot_skills.other_drivers import Need, OtherDrivers
from robot_skills.velocities import limited, scaled

RELEASE_EPOCH = 0  # a Drive with this epoch says that its stream has ended
ACCELERATION = Velocity(1.5, 1.5, 4.0)  # per second; braking is not ramped
CREEP_MPS = 0.1
SLOW_MPS = 0.15
SLOW_RADPS = 0.4
SLOW_LAPSE_S = 1.0
# A silence first holds the body, which costs nothing if the node was only short of CPU, and then becomes a stop.
HOLD_AFTER_S = 0.25
STOP_AFTER_S = 1.5
# Nav2 cannot be held, only canceled, so on a real robot the heartbeat gets no such grace.
REAL_HEARTBEAT_STOP_AFTER_S = 0.35
BRAKE_FOR_S = 1.0  # after a stop, and after each later sign of motion
HALT_WITHIN_S = 2.0  # after which the user is warned
GIVE_WAY_AFTER_S = 1.0  # to a driver that canceling does not end, such as a joystick
MAX_PULSES = 16


class State(NamedTuple):
    epoch: int
    stop_source: str
    moving: bool
    obstacle: bool
    warning: str


def _ramped(last: float, wanted: float, step: float) -> float:
    return min(max(wanted, min(last, 0) - step), max(last, 0) + step)


class Gate:
    def __init__(self, robot: RobotProfile, epoch: int) -> None:
        self.robot = robot
        self.body = Body(robot)
        self.epoch = epoch
        self.locked = False  # from a stop until a command given after it
        self.others = OtherDrivers()
        self._stop_source = self._warning = ""
        self._obstacle = False
        self._plans_limit_mps = 0.0
        self._output, self._output_s = Velocity(), 0.0
        # Wall times. The first two are None while nothing is expected.
        self._drive_s: float | None = None
        self._heartbeat_s: float | None = None
        self._pulses_s: dict[str, float] = {}  # of the voice nodes that have been there since the motion began
        self._stopped_s: float | None = None  # None once the stop has done its work
        self._contested_s: float | None = None  # since when another has driven against a skill
        self._awake_s = self._odometry_s = self._slow_until_s = self._brake_until_s = -math.inf

    @property
    def driven(self) -> bool:
        return self._drive_s is not None

    @property
    def busy(self) -> bool:
        """Whether a skill or a plan is running."""
        return self.driven or self._heartbeat_s is not None

    @property
    def braking(self) -> bool:
        """Whether a stop is still being enforced, with zeros and by canceling every goal."""
        return self._stopped_s is not None

    @property
    def contested(self) -> bool:
        """Whether a skill waits while the goals of whoever else drives are canceled."""
        return self._contested_s is not None

    @property
    def state(self) -> State:
        return State(self.epoch, self._stop_source, self.busy or not self.body.at_rest, self._obstacle, self._warning)

    def robot_time_s(self, wall_s: float) -> float | None:
        """Now, on the clock that stamps the odometry, which may be a simulator's."""
        return self.body.time_s + wall_s - self._odometry_s if self.body.history else None

    def lets_skills_run(self, wall_s: float) -> bool:
        """Whether a skill is driving and whoever ordered it, or could stop it, is still there."""
        heard_s = (self._heartbeat_s, *self._pulses_s.values())
        return self.driven and not self.contested and not any(_late(one, wall_s, HOLD_AFTER_S) for one in heard_s)

    def stop(self, source: str, wall_s: float) -> Velocity:
        self._void_commands(source)
        self.locked, self._warning = True, ""
        self._brake(wall_s)
        return self._halt()

    def hand_over(self, need: Need, wall_s: float) -> bool:
        """Whether the base is free for a new goal. If so, the latest stop is no longer enforced."""
        if (self.braking or need >= Need.GOALS) and self.others.active(wall_s):
            return False
        self._end_braking()
        return need < Need.VELOCITY or not self.others.sending_zeros(wall_s)

    def overhear(self, velocity: Velocity, wall_s: float) -> Velocity | None:
        """A message on the velocity topic. While braking, another's is overwritten at once."""
        return self._halt() if self.others.heard(velocity, wall_s) and self.braking else None

    def slow(self, wanted: bool, wall_s: float) -> None:
        self._slow_until_s = wall_s + SLOW_LAPSE_S if wanted else -math.inf

    def heartbeat(self, busy: bool, epoch: int, wall_s: float, speed_limit_mps: float = 0.0) -> None:
        self._watch(wall_s)
        if epoch > self.epoch:  # an earlier gate's, from before the clock stepped back
            self.epoch = epoch
            self._void_commands("")
        if busy and epoch not in (0, self.epoch):
            if self.locked:  # a goal was on its way when the stop came
                self._brake(wall_s)
            return
        self._heartbeat_s, self._plans_limit_mps = wall_s if busy else None, speed_limit_mps
        self.locked &= not busy

    def pulse(self, name: str, wall_s: float) -> None:
        self._watch(wall_s)
        if self.busy and (name in self._pulses_s or len(self._pulses_s) < MAX_PULSES):
            self._pulses_s[name] = wall_s

    def drive(self, epoch: int, wanted: Velocity, wall_s: float) -> Velocity | None:
        self._watch(wall_s)
        if epoch == RELEASE_EPOCH and self.driven:
            self._drive_s = self._contested_s = None
            return self._halt()
        if epoch != self.epoch:
            return None
        self._drive_s, self.locked = wall_s, False
        self._end_braking()
        self._contested_s = (self._contested_s or wall_s) if self.others.driving(wall_s) else None
        if _late(self._contested_s, wall_s, GIVE_WAY_AFTER_S):
            self._void_commands("other_driver")
            return None
        blind = _late(self._odometry_s, wall_s, HOLD_AFTER_S)
        if blind or not self.lets_skills_run(wall_s) or not all(map(math.isfinite, wanted)):
            return self._halt()
        return self._pass(wanted, wall_s)

    def odometry(self, odometry: Odometry, wall_s: float) -> Velocity | None:
        self._watch(wall_s)
        last_stamp_s = self.body.time_s if self.body.history else odometry.time_s
        if self.body.feel(odometry):
            self._odometry_s = wall_s
            if self.driven and abs(odometry.time_s - last_stamp_s) > STOP_AFTER_S:  # its source has restarted
                self.stop("odometry", wall_s)
        # The simulator waits for an answer to each tick.
        if self.robot.simulated and (not self.driven or _late(self._drive_s, wall_s, HOLD_AFTER_S)):
            return self._halt()
        return None

    def tick(self, wall_s: float) -> Velocity | None:
        """Call at 20 Hz while it is busy or braking, whatever else arrives."""
        self._watch(wall_s)
        self._check_halt(wall_s)
        zeros_due = self.braking or _late(self._drive_s, wall_s, HOLD_AFTER_S)
        return self._halt() if zeros_due and (not self.robot.simulated or any(self._output)) else None

    def _watch(self, wall_s: float) -> None:
        # Every event starts here, so that messages which queued while the gate itself was frozen revive nothing.
        awake_s, self._awake_s = self._awake_s, wall_s
        if not self.busy:
            self._pulses_s.clear()
        heartbeat_limit_s = STOP_AFTER_S if self.robot.simulated else REAL_HEARTBEAT_STOP_AFTER_S
        if _late(self._heartbeat_s, wall_s, heartbeat_limit_s):
            source = "heartbeat"
        elif _late(self._drive_s, wall_s, STOP_AFTER_S):
            source = "odometry" if _late(self._odometry_s, wall_s, STOP_AFTER_S / 2) else "skills"
        elif any(_late(last_s, wall_s, STOP_AFTER_S) for last_s in self._pulses_s.values()):
            source = "voice"
        else:
            return
        self.stop("gate" if _late(awake_s, wall_s, heartbeat_limit_s) else source, wall_s)

    def _void_commands(self, source: str) -> None:
        self.epoch += 1
        self._stop_source = source
        self._drive_s = self._heartbeat_s = self._contested_s = None
        self._pulses_s.clear()

    def _brake(self, wall_s: float) -> None:
        self._stopped_s, self._brake_until_s = wall_s, wall_s + BRAKE_FOR_S
        self.others.suspect_goal(wall_s)

    def _check_halt(self, wall_s: float) -> None:
        if not self.braking:
            return
        moving = not (self.robot.simulated or self.body.at_rest)
        if moving or self.others.active(wall_s):
            self._brake_until_s = wall_s + BRAKE_FOR_S
            if _late(self._stopped_s, wall_s, HALT_WITHIN_S) and self._warning != "not_halted":
                self._warning = "not_halted" if moving else "still_driven"
        elif wall_s >= self._brake_until_s:
            self._end_braking()

    def _end_braking(self) -> None:
        self._stopped_s, self._warning = None, ""

    def _halt(self) -> Velocity:
        self._output, self._output_s, self._obstacle = Velocity(), self.body.time_s, False
        return self._output

    def _pass(self, wanted: Velocity, wall_s: float) -> Velocity:
        robot, body = self.robot, self.body
        wanted = limited(
            wanted if robot.sideways else wanted._replace(vy=0.0), robot.max_speed_mps, robot.max_turn_radps
        )
        if self._heartbeat_s is not None and self._plans_limit_mps > 0:
            turn_radps = max(robot.max_turn_radps * self._plans_limit_mps / robot.max_speed_mps, SLOW_RADPS)
            wanted = limited(wanted, self._plans_limit_mps, turn_radps)
        if wall_s < self._slow_until_s:
            wanted = limited(wanted, SLOW_MPS, SLOW_RADPS)
        self._obstacle = False
        if sweep_mps := body.footprint.sweep_mps(wanted):
            safe_mps = body.room_m(wanted) / TIME_TO_OBSTACLE_S
            if safe_mps < CREEP_MPS:
                room_m = body.room_m(wanted, CREEPING_MARGIN_M)
                self._obstacle = room_m < HELD_M
                safe_mps = 0 if self._obstacle else min(room_m / TIME_TO_OBSTACLE_S, CREEP_MPS)
            wanted = scaled(wanted, min(1, safe_mps / sweep_mps))
        elapsed_s = min(max(body.time_s - self._output_s, 0.01), 0.1)
        self._output = Velocity(*map(_ramped, self._output, wanted, scaled(ACCELERATION, elapsed_s)))
        self._output_s = body.time_s
        return self._output


def _late(heard_s: float | None, wall_s: float, limit_s: float) -> bool:
    return heard_s is not None and wall_s - heard_s > limit_s

"""The arm's commands, readings and smooth motions. Left alone, it holds still and keeps its grip."""

import math
from collections import deque
from itertools import pairwise

import numpy as np

from car1_common.sensors import ArmPose
from robot_skills.body import Body
from robot_skills.kinematics import Hand, Joints, Kinematics
from robot_skills.skill import Command, Failure, Reason, Steps

HAND_MPS = 0.7
JOINT_RADPS = 2.2  # the servos do 2.5
EMPTY_M = 0.008  # fingers closer than this hold nothing
_RAMP_S = 0.2
_KNOT_M = 0.04
_LONGEST_TICK_S = 0.04  # a gap in the ticks must not make the arm jump
_SETTLE_LIMIT_S = 1.5
_RESTART_LEAP_S = 5.0
_REACTION_S = 0.15  # from an order until the fingers are seen to move


class Arm:
    def __init__(self, body: Body) -> None:
        self.kinematics = Kinematics()
        self.joints: Joints = self.kinematics.stowed  # as commanded
        self.opening_m = 0.0  # as commanded; zero grips
        self.stowed_hand = self.kinematics.forward(self.joints)
        self._body = body
        self._ordered_s = self._steered_s = -math.inf
        self._asked_s: float | None = None
        self._readings: deque[ArmPose] = deque(maxlen=4)
        self._sent: ArmPose | None = self._command()

    def feel(self, reading: ArmPose) -> None:
        if not self._readings:  # take over from wherever an earlier process left it
            if np.abs(reading.joints_rad - self.joints).max() > 0.05:
                self.joints = np.array(reading.joints_rad)
            self._sent = self._command()
        self._readings.append(reading)

    def new_command(self) -> ArmPose | None:
        """The command, if it has changed since the last call, or the body has restarted and may have lost it."""
        command, sent = self._command(), self._sent
        restarted = self._asked_s is not None and abs(self._body.time_s - self._asked_s) > _RESTART_LEAP_S
        self._sent, self._asked_s = command, self._body.time_s
        return command if command != sent or restarted else None

    @property
    def ready(self) -> bool:
        return len(self._readings) == self._readings.maxlen

    @property
    def stowed(self) -> bool:
        return bool(np.abs(self.joints - self.kinematics.stowed).max() < 0.01)

    @property
    def hand(self) -> Hand:
        return self.kinematics.forward(self.joints)

    @property
    def lag_m(self) -> float:
        """How far the hand is above where it was sent."""
        return self.kinematics.forward(np.array(self._readings[-1].joints_rad)).z_m - self.hand.z_m

    @property
    def gap_m(self) -> float:
        """Between the pads, as measured."""
        return self._readings[-1].opening_m

    @property
    def gripping(self) -> bool:
        """Whether the fingers have closed on something."""
        return self.opening_m == 0 and self.ready and self.gap_m > EMPTY_M and self._fingers_still()

    def can_reach(self, hand: Hand) -> bool:
        return self.kinematics.inverse(hand, self.kinematics.stowed) is not None

    def move(self, waypoints: list[Hand], state: str, hand_mps: float = HAND_MPS) -> Steps[None]:
        """Through `waypoints` in straight lines of the hand's coordinates. Fails before it moves if it cannot."""
        knots, spans_s = [self.joints], []
        for start, end in pairwise(np.array([self.hand, *waypoints])):
            distance_m = math.hypot((end[0] - start[0]) * end[1], *(end - start)[1:3])
            count = max(math.ceil(distance_m / _KNOT_M), 1)
            for hand in np.linspace(start, end, count + 1)[1:]:
                if (joints := self.kinematics.inverse(Hand(*hand), knots[-1])) is None:
                    raise Failure(Reason.OUT_OF_REACH)
                knots.append(joints)
                spans_s.append(distance_m / count / hand_mps)
        yield from self._play(np.array(knots), spans_s, state)

    def steer(self, hand: Hand) -> None:
        """A tick's move toward a target that moves. Where the hand cannot go, it stays."""
        now, tick_s = self.hand, min(self._body.time_s - self._steered_s, _LONGEST_TICK_S)
        self._steered_s = self._body.time_s
        most = np.array([JOINT_RADPS / 2, HAND_MPS, HAND_MPS / 2, JOINT_RADPS]) * tick_s
        joints = self.kinematics.inverse(Hand(*(now + np.clip(np.subtract(hand, now), -most, most))), self.joints)
        self.joints = self.joints if joints is None else joints

    def turn_joints(self, joints: Joints, state: str) -> Steps[None]:
        yield from self._play(np.array([self.joints, joints]), [0.0], state)

    def order_opening(self, opening_m: float) -> None:
        opening_m = min(opening_m, self.kinematics.widest_m)
        if opening_m != self.opening_m:
            self.opening_m, self._ordered_s = opening_m, self._body.time_s
        self._sent = None  # an earlier process may have left the fingers with another order

    def set_opening(self, opening_m: float, state: str) -> Steps[None]:
        """Open or close, and wait for the fingers to get there."""
        self.order_opening(opening_m)
        until_s = self._body.time_s + _SETTLE_LIMIT_S
        while self._body.time_s < until_s:
            # Fingers that squeeze take a while to start opening, so stillness says nothing then.
            if self.gap_m > self.opening_m - 0.01 if self.opening_m else self._fingers_still():
                return
            yield Command(state)

    def settle(self, state: str) -> Steps[None]:
        """Wait for the servos to catch up."""
        until_s = self._body.time_s + _SETTLE_LIMIT_S / 3
        while (
            self._body.time_s < until_s and np.ptp([past.joints_rad for past in self._readings], axis=0).max() > 0.004
        ):
            yield Command(state)

    def _fingers_still(self) -> bool:
        started = self._body.time_s - self._ordered_s > _REACTION_S
        return started and abs(self.gap_m - self._readings[0].opening_m) < 0.001

    def _command(self) -> ArmPose:
        return ArmPose(tuple(self.joints.tolist()), self.opening_m)

    def _play(self, knots: Joints, spans_s: list[float], state: str) -> Steps[None]:
        slowest_s = np.maximum(spans_s, np.abs(np.diff(knots, axis=0)).max(axis=1) / JOINT_RADPS)
        times_s = np.concatenate([[0], np.cumsum(slowest_s)])
        along_s = rate = 0.0
        while along_s < times_s[-1]:
            before_s = self._body.time_s
            yield Command(state, progress=along_s / times_s[-1])
            tick_s = min(self._body.time_s - before_s, _LONGEST_TICK_S)
            rate = min(1, rate + tick_s / _RAMP_S, math.sqrt(2 * (times_s[-1] - along_s) / _RAMP_S))
            along_s += rate * tick_s
            self.joints = np.array([np.interp(along_s, times_s, angles) for angles in knots.T])

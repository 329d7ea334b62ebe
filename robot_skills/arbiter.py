"""The one owner of the body: one current goal and at most one pending. Every goal ends exactly once, at rest."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from robot_skills.body import Body
from robot_skills.gate import RELEASE_EPOCH
from robot_skills.skill import Command, Failure, Reason, Skill, come_to_rest


class Outcome(NamedTuple):
    reason: Reason
    distance_m: float = 0.0
    angle_rad: float = 0.0
    duration_s: float = 0.0  # until it began to brake


@dataclass(eq=False)
class Goal:
    skill: Skill
    limit_s: float
    on_end: Callable[[Outcome], None]
    on_command: Callable[[Command], None] = lambda _command: None
    epoch: int = 0  # 0 means now


class _Run:
    """A goal that has the body."""

    def __init__(self, goal: Goal, body: Body) -> None:
        self.goal, self.body = goal, body
        self.steps = goal.skill
        self.ending: Reason | None = None  # set while it brakes
        self.progress = self._duration_s = 0.0
        self._started_s, self._covered_m, self._yaw = body.time_s, body.covered_m, body.pose.yaw

    def brake(self, reason: Reason) -> None:
        if self.ending is None:
            self.steps.close()
            self._duration_s = self.body.time_s - self._started_s
            self.ending, self.steps = reason, come_to_rest(self.body, "braking")
        elif self.ending == Reason.CANCELED and reason == Reason.STOPPED:
            self.ending = reason  # a stop also sends a cancel, which may arrive first

    def step(self) -> Command | None:
        """None once it has ended and the body is at rest."""
        if self.body.time_s - self._started_s > self.goal.limit_s:
            self.brake(Reason.TIMEOUT)
        if self.ending is None:
            try:
                return next(self.steps)
            except StopIteration as finished:
                self.brake(finished.value or Reason.DONE)
            except Failure as failure:
                self.brake(failure.reason)
            except Exception:
                # A fault in one skill must not take the scene memory and the grip down with it.
                logging.getLogger(__name__).exception("A skill failed")
                self.brake(Reason.INTERNAL_ERROR)
        return next(self.steps, None)

    def outcome(self, reason: Reason) -> Outcome:
        distance_m = float(np.linalg.norm(self.body.covered_m - self._covered_m))
        return Outcome(reason, distance_m, self.body.pose.yaw - self._yaw, self._duration_s)


class Arbiter:
    def __init__(self, body: Body) -> None:
        self.body = body
        self._gate_epoch = 0  # until the gate has spoken
        self._run: _Run | None = None
        self._pending: Goal | None = None

    @property
    def busy(self) -> bool:
        return bool(self._run or self._pending)

    @property
    def needs_gate(self) -> bool:
        """Whether a skill is running, or a goal waits for the gate's first word. Braking does without it."""
        return self._run.ending is None if self._run else bool(self._pending and not self._pending.epoch)

    @property
    def epoch(self) -> int:
        """The one that the latest command belongs to."""
        return self._run.goal.epoch if self._run else RELEASE_EPOCH

    def submit(self, goal: Goal) -> None:
        newest = max(self._gate_epoch, self.epoch, self._pending.epoch if self._pending else 0)
        goal.epoch = goal.epoch or newest
        if goal.epoch < newest:
            goal.on_end(Outcome(Reason.STOPPED))
            return
        # A goal may bring the news of a stop before the gate does.
        self._end_older_than(goal.epoch)
        self.interrupt(Reason.PREEMPTED)
        self._pending = goal

    def cancel(self, goal: Goal) -> None:
        if goal is self._pending:
            self._drop_pending(Reason.CANCELED)
        elif self._run and goal is self._run.goal:
            self._run.brake(Reason.CANCELED)

    def hear_epoch(self, epoch: int) -> None:
        self._gate_epoch = epoch
        self._end_older_than(epoch)

    def interrupt(self, reason: Reason) -> None:
        """End every goal; the running one brakes first."""
        self._drop_pending(reason)
        if self._run:
            self._run.brake(reason)

    def abandon(self, reason: Reason) -> None:
        """End every goal at once, for when no tick will come to show the body at rest."""
        self.interrupt(reason)
        self._finish()

    def tick(self, held: bool = False) -> Command | None:
        """Call after each odometry reading. `held` pauses the skill. None while no goal has the body."""
        while True:
            if self._run is None:
                if not (self._pending and self._pending.epoch):
                    return None
                self._run, self._pending = _Run(self._pending, self.body), None
            run = self._run
            if command := Command("waiting") if held and run.ending is None else run.step():
                run.progress = max(run.progress, min(command.progress, 1.0))
                run.goal.on_command(command._replace(progress=run.progress))
                return command
            self._finish()

    def _end_older_than(self, epoch: int) -> None:
        if self._pending:
            self._pending.epoch = self._pending.epoch or epoch
            if self._pending.epoch < epoch:
                self._drop_pending(Reason.STOPPED)
        if self._run and self._run.goal.epoch < epoch:
            self._run.brake(Reason.STOPPED)

    def _drop_pending(self, reason: Reason) -> None:
        goal, self._pending = self._pending, None
        if goal:
            goal.on_end(Outcome(reason))

    def _finish(self) -> None:
        run, self._run = self._run, None
        if run and run.ending:
            run.goal.on_end(run.outcome(run.ending))

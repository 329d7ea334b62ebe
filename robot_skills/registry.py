"""From a request to a goal in the arbiter. This class is all that runs on a real robot, which has no map here."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from car1_common.catalog import Catalog
from car1_common.frames import Transform
from car1_common.sensors import Odometry, Scan
from robot_skills.arbiter import Arbiter, Goal, Outcome
from robot_skills.body import Body
from robot_skills.follow_person import FOLLOW_PERSON_S, SETS_OFF_WITHIN_S, follow_person
from robot_skills.skill import Command, Failure, Reason, Skill
from robot_skills.walk import WalkRequest, walk

JUMP_M = 1.0  # between two readings; no robot moves so far

Timed = tuple[Skill, float]  # with its time limit


class SkillRegistry:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.body = Body(catalog.robot)
        self.arbiter = Arbiter(self.body)
        # By action. Each takes the fields of its goal, and raises Failure for one that cannot be met.
        self.actions: dict[str, Callable[..., Timed]] = {"walk": self._walk, "follow_person": self._follow_person}

    def start(
        self,
        action: str,
        request: Mapping[str, Any],
        epoch: int,
        on_end: Callable[[Outcome], None],
        on_command: Callable[[Command], None],
    ) -> Goal | None:
        """None when the request is refused outright: it has then ended, and has preempted nothing."""
        try:
            goal = Goal(*self._skill(action, request), on_end, on_command, epoch)
        except Failure as failure:
            on_end(Outcome(failure.reason))
            return None
        self.arbiter.submit(goal)
        return goal

    def take_odometry(self, odometry: Odometry) -> bool:
        """False if it is unusable."""
        before_s, before = self.body.time_s, self.body.pose
        if not self.body.feel(odometry):
            return False
        if self.body.time_s < before_s:
            self._start_afresh()
        elif len(self.body.history) > 1 and math.dist(before[:2], self.body.pose[:2]) > JUMP_M:
            self.arbiter.interrupt(Reason.NO_ODOMETRY)  # a goal's target means nothing in the new frame
        return True

    def take_scan(self, scan: Scan, mount: Transform | None = None) -> None:
        self.body.see(scan, mount)

    def _start_afresh(self) -> None:
        """Time has gone backward: the robot's driver, or the simulator, has restarted."""
        self.arbiter.abandon(Reason.NO_ODOMETRY)

    def _skill(self, action: str, request: Mapping[str, Any]) -> Timed:
        if "keep_out" in request:  # it has no map
            raise Failure(Reason.INVALID_GOAL)
        return self.actions[action](**request)

    def _walk(self, **request: Any) -> Timed:
        return walk(self.body, self.catalog, WalkRequest(**request))

    def _follow_person(self) -> Timed:
        return follow_person(self.body), FOLLOW_PERSON_S + SETS_OFF_WITHIN_S + 1

"""From a request to a goal in the arbiter. This class is all that runs on a real robot, where only Walk is served."""

from collections.abc import Callable, Mapping
from typing import Any

from car1_common.catalog import Catalog
from car1_common.sensors import Odometry, Scan
from robot_skills.arbiter import Arbiter, Goal, Outcome
from robot_skills.body import Body, Transform
from robot_skills.skill import Command, Failure, Skill
from robot_skills.walk import WalkRequest, walk


class Repertoire:
    actions: tuple[str, ...] = ("walk",)

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.body = Body(catalog.robot)
        self.arbiter = Arbiter(self.body)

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
        return self.body.feel(odometry)

    def take_scan(self, scan: Scan, mount: Transform | None = None) -> None:
        self.body.see(scan, mount)

    def _skill(self, action: str, request: Mapping[str, Any]) -> tuple[Skill, float]:
        """The skill and its time limit."""
        return walk(self.body, self.catalog, WalkRequest(**request))

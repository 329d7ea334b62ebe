"""A goal to Nav2: its feedback as progress, why it failed, and whether it really arrived."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from posixpath import dirname, join
from typing import Any

from action_msgs.msg import GoalStatus, GoalStatusArray
from car1.srv import Claim
from rclpy.node import Node
from rclpy.qos import qos_profile_action_status_default
from rclpy.serialization import deserialize_message

from car1_common.geometry import Pose
from car1_common.places import NEARBY_M
from car1_common.ros.messages import seconds_from
from car1_llm.chat.calls import ActionCall
from car1_llm.executive.steps import StepOutcome

# From Jazzy on, a result has an error code: 1xx from the controller, 2xx from the planner, 7xx from a recovery.
REASONS = {
    101: "nav2_setup",
    102: "not_localised",
    103: "no_path",
    104: "blocked",
    105: "stuck",
    106: "blocked",
    107: "timeout",
    201: "nav2_setup",
    202: "not_localised",
    203: "start_off_map",
    204: "goal_off_map",
    205: "start_occupied",
    206: "goal_occupied",
    207: "no_path",
    208: "no_path",
    701: "stuck",
    702: "not_localised",
    703: "blocked",
    711: "stuck",
    712: "not_localised",
    714: "blocked",
}
# Humble's result is empty, so there the cause is read from which inner action failed last.
INNER_REASONS = {"compute_path_to_pose": "no_path", "follow_path": "blocked"}
RECOVERY_SHOWN_S = 2.0


class Nav2Statuses:
    """The goal lists of one Nav2 action and of its inner ones. They grow long, so they are unpacked only when asked."""

    def __init__(self, node: Node, action: str) -> None:
        self._action = node.resolve_topic_name(action)
        self._inner = {join(dirname(self._action), name): reason for name, reason in INNER_REASONS.items()}
        self._packed: dict[str, bytes] = {}
        for name in (self._action, *self._inner):
            keep = partial(self._packed.__setitem__, name)
            node.create_subscription(
                GoalStatusArray, f"{name}/_action/status", keep, qos_profile_action_status_default, raw=True
            )

    def cause(self, goal_id: bytes) -> str | None:
        """Why that goal was aborted, if the lists show it."""
        goals = self._goals(self._action)
        began_s = next((_accepted_s(goal) for goal in goals if bytes(goal.goal_info.goal_id.uuid) == goal_id), math.inf)
        if any(_accepted_s(goal) > began_s for goal in goals):
            return "taken_over"
        for name, reason in self._inner.items():
            last = max(self._goals(name), key=_accepted_s, default=None)
            if last and _accepted_s(last) >= began_s and last.status == GoalStatus.STATUS_ABORTED:
                return reason
        return None

    def _goals(self, action: str) -> list[GoalStatus]:
        return deserialize_message(self._packed[action], GoalStatusArray).status_list if action in self._packed else []


def _accepted_s(goal: GoalStatus) -> float:
    return seconds_from(goal.goal_info.stamp)


class Nav2SpeedLimit:
    """The controller's limit. It is published only when it changes, since a speed filter may share the topic."""

    def __init__(self, node: Node, action: str) -> None:
        from nav2_msgs.msg import SpeedLimit  # only a robot with Nav2 has it

        self._message = SpeedLimit()
        self._publisher = node.create_publisher(SpeedLimit, join(dirname(action), "speed_limit"), 10)

    def set(self, speed_mps: float) -> None:
        """Zero lifts it."""
        if speed_mps != self._message.speed_limit:
            self._message.speed_limit = speed_mps
            self._publisher.publish(self._message)


class Nav2Call(ActionCall):
    need = Claim.Request.GOALS
    steady_feedback = True

    def __init__(self, statuses: Nav2Statuses, pose: Callable[[], Pose | None], arrival_m: float, *rest: Any) -> None:
        super().__init__(*rest)
        self._statuses, self._pose, self._arrival_m = statuses, pose, arrival_m
        self._longest_m = self._progress = 0.0
        self._recoveries, self._recovered_s = 0, -math.inf

    def _describe(self, feedback: Any) -> dict[str, Any]:
        values = super()._describe(feedback)
        if (recoveries := values.get("number_of_recoveries", 0)) > self._recoveries:
            self._recoveries, self._recovered_s = recoveries, time.monotonic()
        values["state"] = "recovering" if time.monotonic() - self._recovered_s < RECOVERY_SHOWN_S else "moving"
        # It is zero until there is a path.
        if 0 < (remaining_m := values.get("distance_remaining", 0)) < math.inf:
            self._longest_m = max(self._longest_m, remaining_m)
            self._progress = 1 - remaining_m / self._longest_m
        return values | {"progress": self._progress}

    def _outcome(self, code: int, result: Any) -> StepOutcome:
        outcome = super()._outcome(code, result)
        if outcome.status == "succeeded":
            return replace(self._arrival() or outcome, values=outcome.values)
        cause = self._statuses.cause(bytes(self._goal_id.uuid)) if outcome.status == "aborted" else None
        if cause != "taken_over":
            self.leaves_goals = True  # Nav2 can leave its spin, its backup or its controller running
            cause = REASONS.get(getattr(result, "error_code", 0), cause)
        return replace(outcome, error=cause) if cause else outcome

    def _arrival(self) -> StepOutcome | None:
        """Nav2 also succeeds at the end of a path that only comes near an occupied goal."""
        goal, pose = getattr(self._goal, "pose", None), self._pose()
        if not (goal and pose):
            return None
        short_m = math.dist(pose[:2], (goal.pose.position.x, goal.pose.position.y))
        if short_m <= self._arrival_m:
            return None
        if short_m <= NEARBY_M:
            return StepOutcome("succeeded", remark="short", figures={"distance_m": short_m})
        return StepOutcome("aborted", "far_short")

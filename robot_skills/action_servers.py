"""ROS action servers in front of the arbiter. Every goal is accepted, so that a refusal can carry its reason."""

import math
from functools import partial
from typing import Any

import car1.action
from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.executors import Executor
from rclpy.node import Node
from rclpy.task import Future

from car1_common.geometry import Area, yaw_of
from robot_skills.arbiter import Goal, Outcome
from robot_skills.registry import SkillRegistry
from robot_skills.skill import Command, Reason

_KEEP_RESULTS_S = 60  # every status message lists all the goals that are kept


def _request(action: str, message: Any) -> dict[str, Any]:
    request = {name: getattr(message, name) for name in message.get_fields_and_field_types() if name != "epoch"}
    if areas := request.pop("keep_out", None):
        request["keep_out"] = [Area(area.x0, area.y0, area.x1, area.y1) for area in areas]
    if action == "navigate":
        pose, any_heading = request.pop("pose"), request.pop("any_heading")
        quaternion = (pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w)
        yaw = yaw_of(*quaternion) if any(quaternion) and not any_heading else None
        request |= {"x": pose.position.x, "y": pose.position.y, "yaw": yaw}
    return request


def _filled(message: Any, values: dict[str, Any]) -> Any:
    """`message`, with those of `values` that it has fields for."""
    for name in message.get_fields_and_field_types().keys() & values.keys():
        setattr(message, name, type(getattr(message, name))(values[name]))
    return message


class _OpenGoal:
    def __init__(self, handle: ServerGoalHandle, action_type: Any, executor: Executor | None) -> None:
        self.handle, self.action_type = handle, action_type
        self.goal: Goal | None = None
        self.ended = Future(executor=executor)
        self._command = Command("waiting")

    def take_command(self, command: Command) -> None:
        before, self._command = self._command, command
        if command.state != before.state:
            self.give_feedback()

    def give_feedback(self) -> None:
        self.handle.publish_feedback(_filled(self.action_type.Feedback(), self._command._asdict()))

    def result(self) -> Any:
        outcome: Outcome = self.ended.result()
        reason = outcome.reason
        if reason.success:
            self.take_command(Command("done", progress=1.0))
            self.handle.succeed()
        elif reason == Reason.CANCELED:
            self.handle.canceled()
        else:
            self.handle.abort()
        distance_m = math.copysign(outcome.distance_m, getattr(self.handle.request, "distance_m", 0))
        values = {**outcome._asdict(), "success": reason.success, "reason": reason.value, "distance_m": distance_m}
        return _filled(self.action_type.Result(), values)


class ActionServers:
    def __init__(self, node: Node, registry: SkillRegistry) -> None:
        self._node, self._registry = node, registry
        self._open: dict[bytes, _OpenGoal] = {}
        for action in registry.actions:
            action_type = getattr(car1.action, action.title().replace("_", ""))
            ActionServer(
                node,
                action_type,
                action,
                self._execute,
                handle_accepted_callback=partial(self._accept, action, action_type),
                cancel_callback=self._cancel,
                result_timeout=_KEEP_RESULTS_S,
            )

    def give_feedback(self) -> None:
        for open_goal in self._open.values():
            open_goal.give_feedback()

    def _accept(self, action: str, action_type: Any, handle: ServerGoalHandle) -> None:
        self._open[bytes(handle.goal_id.uuid)] = open_goal = _OpenGoal(handle, action_type, self._node.executor)
        handle.execute()
        request = _request(action, handle.request)
        open_goal.goal = self._registry.start(
            action, request, handle.request.epoch, open_goal.ended.set_result, open_goal.take_command
        )

    def _cancel(self, handle: ServerGoalHandle) -> CancelResponse:
        open_goal = self._open.get(bytes(handle.goal_id.uuid))
        if open_goal and open_goal.goal:
            self._registry.arbiter.cancel(open_goal.goal)
        return CancelResponse.ACCEPT

    async def _execute(self, handle: ServerGoalHandle) -> Any:
        key = bytes(handle.goal_id.uuid)
        await self._open[key].ended
        return self._open.pop(key).result()

"""One goal to any action server, as `ros2 action send_goal --feedback` sends it."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

import rclpy
import yaml
from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from car1_app.survey import offers_of
from car1_common import yaml_tree
from car1_common.bindings import Binding
from car1_common.errors import Car1Error, EntryError
from car1_common.ros.fields import FieldError, as_data, is_text, kind_at, put
from car1_llm.chat.requests import interface_of

FOUND_WITHIN_S = 5.0
LISTED_AFTER_S = 2.0  # discovery does not say when it is over
ANSWER_WITHIN_S = 10.0  # to a goal or a cancel
FEEDBACK_EVERY_S = 0.2
STATUSES = {GoalStatus.STATUS_SUCCEEDED: "succeeded", GoalStatus.STATUS_CANCELED: "canceled"}


@contextmanager
def goal_sender(namespace: str, keeps_to_namespace: bool) -> Iterator["GoalSender"]:
    # rclpy's own handler would shut the context down before a cancel is sent.
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    node = rclpy.create_node(f"goal_{uuid4().hex[:8]}", namespace=namespace, start_parameter_services=False)
    try:
        yield GoalSender(node, keeps_to_namespace)
    finally:
        node.destroy_node()
        rclpy.shutdown()


class GoalSender:
    def __init__(self, node: Node, keeps_to_namespace: bool) -> None:
        self._node = node
        self._prefix = node.get_namespace().rstrip("/") + "/"
        self._within = self._prefix if keeps_to_namespace else "/"
        self.signals: list[int] = []

    def actions(self) -> dict[str, str]:
        """Each with its type."""
        self._spin_until(lambda: False, LISTED_AFTER_S)
        if not (actions := self._offered()):
            raise Car1Error(f"No action is served under {self._within}. Is `car1 run` or a launch file running?")
        return actions

    def send(self, action: str, fields: Sequence[str], show: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
        """Returns when the goal has ended. Ctrl-C, and any signal to end, cancels it."""
        name = action if action.startswith("/") else self._prefix + action
        if not self._spin_until(lambda: name in self._offered(), FOUND_WITHIN_S):
            raise Car1Error(f"There is no action {name}. These are served: {', '.join(self.actions())}.")
        try:
            interface = interface_of(action, Binding(kind="action", name=name, type=self._offered()[name]))
        except EntryError as error:
            raise Car1Error(error.problem) from None
        goal, client = goal_from(fields, interface.Goal()), ActionClient(self._node, interface, name)
        if not self._spin_until(client.server_is_ready, FOUND_WITHIN_S):
            raise Car1Error(f"{name} does not answer.")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda received, _frame: self.signals.append(received))
        answer = client.send_goal_async(goal, self._feedback_to(show))
        if not self._spin_until(answer.done, ANSWER_WITHIN_S):
            raise Car1Error(f"{name} did not answer the goal. It may yet carry it out.")
        if not (handle := answer.result()).accepted:
            return {"status": "rejected", "result": {}}
        ended = handle.get_result_async()
        self._spin_until(lambda: ended.done() or bool(self.signals) or not client.server_is_ready(), float("inf"))
        if not ended.done():
            handle.cancel_goal_async()
            if not self._spin_until(ended.done, ANSWER_WITHIN_S):
                raise Car1Error(f"{name} has gone, or does not answer a cancel. The robot may still be moving.")
        return {"status": STATUSES.get(ended.result().status, "aborted"), "result": as_data(ended.result().result)}

    def _feedback_to(self, show: Callable[[dict[str, Any]], None]) -> Callable[[Any], None]:
        shown_s, shown_state = 0.0, None

        def on_feedback(message: Any) -> None:
            nonlocal shown_s, shown_state
            feedback = as_data(message.feedback)
            if feedback.get("state") != shown_state or time.monotonic() - shown_s >= FEEDBACK_EVERY_S:
                shown_s, shown_state = time.monotonic(), feedback.get("state")
                try:
                    show({"feedback": feedback})
                except OSError:  # as after `| head`: nobody is watching any more
                    self.signals.append(signal.SIGPIPE)

        return on_feedback

    def _offered(self) -> dict[str, str]:
        actions = offers_of(self._node, ignored=()).action
        return {name: types[0] for name, types in sorted(actions.items()) if name.startswith(self._within)}

    def _spin_until(self, condition: Callable[[], bool], limit_s: float) -> bool:
        deadline_s = time.monotonic() + limit_s
        while not condition():
            if time.monotonic() > deadline_s:
                return False
            rclpy.spin_once(self._node, timeout_sec=0.05)
        return True


def goal_from(fields: Sequence[str], goal: Any) -> Any:
    """Each is `path=value`, or a YAML mapping as `ros2` takes."""
    for field in fields:
        path, is_pair, text = field.partition("=") if "=" in field.partition(":")[0] else ("", "", field)
        try:
            value = text if is_pair and is_text(kind_at(goal, path)) else yaml_tree.load(text.encode(errors="replace"))
            if not (is_pair or isinstance(value, dict)):
                raise FieldError('write name=value, or "{name: value}"')
            put(goal, path, value)
        except (FieldError, yaml.YAMLError) as error:
            raise Car1Error(f"Cannot put {field} in the goal: {' '.join(str(error).split())}.") from None
    return goal

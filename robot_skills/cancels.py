"""Canceling every goal on the robot's action servers, whoever sent it."""

import time
from collections.abc import Callable
from functools import partial
from posixpath import dirname

from action_msgs.srv import CancelGoal
from rclpy.action import get_action_names_and_types
from rclpy.client import Client
from rclpy.task import Future

from car1_common.catalog import Catalog
from car1_common.ros.node import Car1Node

LOOK_EVERY_S = 1.0
ANSWER_WITHIN_S = 0.2  # a server that was killed stays in the graph for many seconds


class Cancels:
    """It reaches each bound action, and each other one in the same namespace, such as Nav2's inner ones."""

    def __init__(self, node: Car1Node, catalog: Catalog, on_answer: Callable[[bool], None]) -> None:
        """`on_answer` is told whether the server had a goal to cancel."""
        self._node, self._on_answer = node, on_answer
        self._clients: dict[str, Client] = {}
        self._unanswered: dict[Client, tuple[Future, float]] = {}
        bindings = [skill.binding for skill in catalog.skills.values() if skill.binding]
        for bound in bindings:
            if bound.kind == "action":
                self._add(node.resolve_topic_name(bound.name), [bound.type])
        self._namespaces = {node.get_namespace(), *map(dirname, self._clients)}
        # Ahead of time, so that discovery is over before a cancel is urgent.
        if self._clients or not catalog.robot.simulated:
            node.create_timer(LOOK_EVERY_S, self._look, clock=node.steady_clock)

    @property
    def in_flight(self) -> bool:
        """Whether a cancel may yet reach a server, and end a goal that is sent now."""
        return any(time.monotonic() - sent_s < ANSWER_WITHIN_S for _, sent_s in self._unanswered.values())

    def send(self) -> None:
        for client in self._clients.values():
            if client in self._unanswered:
                future, sent_s = self._unanswered[client]
                if time.monotonic() - sent_s < ANSWER_WITHIN_S:
                    continue
                client.remove_pending_request(future)
                del self._unanswered[client]
            if client.service_is_ready():
                future = client.call_async(CancelGoal.Request())  # a zero id and stamp mean every goal
                self._unanswered[client] = future, time.monotonic()
                future.add_done_callback(partial(self._take_answer, client))

    def _take_answer(self, client: Client, future: Future) -> None:
        if client in self._unanswered and self._unanswered[client][0] is future:
            del self._unanswered[client]
        self._on_answer(bool(future.result() and future.result().goals_canceling))

    def _look(self) -> None:
        for name, types in get_action_names_and_types(self._node):
            if dirname(name) in self._namespaces:
                self._add(name, types)

    def _add(self, name: str, types: list[str]) -> None:
        is_own = any(kind.startswith("car1/") for kind in types)  # car1's own goals end with their epoch
        if name not in self._clients and not is_own:
            self._clients[name] = self._node.create_client(CancelGoal, f"{name}/_action/cancel_goal")

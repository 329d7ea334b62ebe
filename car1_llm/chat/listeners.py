"""A question whose answer is a topic's latest message."""

import time
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy
from rclpy.serialization import deserialize_message

from car1_common.ros.node import LATCHED
from car1_llm.chat.calls import Call
from car1_llm.chat.requests import RequestBuilder
from car1_llm.chat.senses import LATEST
from car1_llm.executive.steps import StepOutcome

FIRST_MESSAGE_WITHIN_S = 3.0


class Listener:
    """It unpacks a message only when asked, since a sensor may send hundreds a second."""

    def __init__(self, node: Node, kind: Any, topic: str) -> None:
        self._node, self._kind, self._topic = node, kind, node.resolve_topic_name(topic)
        self._latest: tuple[bytes, float] | None = None  # and when it came
        self._takes_latched = False
        node.create_subscription(kind, topic, self._keep, LATEST, raw=True)

    def latest(self) -> tuple[Any, float] | None:
        """The message and its age. A latched one is sent only on a change, so it holds while its publisher lives."""
        publishers = self._node.get_publishers_info_by_topic(self._topic)
        is_latched = any(one.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL for one in publishers)
        # Subscribing so from the start would have every other publisher warn of a mismatch.
        if is_latched and not self._takes_latched:
            self._takes_latched = True
            self._node.create_subscription(self._kind, self._topic, self._keep, LATCHED, raw=True)
        if not self._latest:
            return None
        packed, came_s = self._latest
        return deserialize_message(packed, self._kind), 0.0 if is_latched else time.monotonic() - came_s

    def _keep(self, packed: bytes) -> None:
        self._latest = packed, time.monotonic()


class LatestMessage(Call):
    need = None

    def __init__(self, listener: Listener, builder: RequestBuilder, *callbacks: Any) -> None:
        super().__init__(*callbacks)
        self._listener, self._builder = listener, builder

    def send(self, epoch: int) -> None:
        self.poll()

    def cancel(self) -> None:
        self.end(StepOutcome("canceled", "canceled"))

    def poll(self) -> None:
        if latest := self._listener.latest():
            self.end(StepOutcome("succeeded", values=self._builder.values(latest[0]) | {"age_s": round(latest[1], 2)}))
        elif time.monotonic() - self.made_s > FIRST_MESSAGE_WITHIN_S:
            self.end(StepOutcome("aborted", "no_reading"))

"""A look at a running robot's graph, for `car1 doctor` and `car1 init`. It moves nothing."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rcl_interfaces.srv import GetParameters
from rclpy.action import get_action_server_names_and_types_by_node
from rclpy.node import Node, NodeNameNonExistentError
from rclpy.parameter import parameter_value_to_python
from rclpy.qos import qos_profile_sensor_data

DISCOVERY_S = 2.0
ANSWER_WITHIN_S = 2.5
OWN_NODES = ("gate", "skills", "chat_node", "asr_node", "tts_node")
ROUTINE_TYPES = ("rcl_interfaces", "type_description_interfaces", "lifecycle_msgs")  # every node has these

Names = dict[str, list[str]]  # name: types


@dataclass(frozen=True)
class Offers:
    """What nodes other than car1's serve, listen to and publish. A name that only has clients is of no use."""

    action: Names
    service: Names
    topic: Names
    published: Names


def offers_of(node: Node, ignored: Sequence[str] = OWN_NODES) -> Offers:
    offers = Offers({}, {}, {}, {})
    queries: list[tuple[Names, Callable[..., Any]]] = [
        (offers.action, lambda *other: get_action_server_names_and_types_by_node(node, *other)),
        (offers.service, node.get_service_names_and_types_by_node),
        (offers.topic, node.get_subscriber_names_and_types_by_node),
        (offers.published, node.get_publisher_names_and_types_by_node),
    ]
    for other in node.get_node_names_and_namespaces():
        for names, query in queries:
            try:
                found = [] if other[0] in (node.get_name(), *ignored) else query(*other)
            except NodeNameNonExistentError:  # it has just ended
                continue
            names.update((name, types) for name, types in found if "/_action/" not in name)
    return offers


def wait_for(condition: Callable[[], Any]) -> Any:
    """Its first true value, or its last if none comes in time. The node must be spinning on another thread."""
    deadline_s = time.monotonic() + ANSWER_WITHIN_S
    while not (value := condition()) and time.monotonic() < deadline_s:
        time.sleep(0.02)
    return value


def next_message(node: Node, kind: type, topic: str) -> Any:
    messages: list[Any] = []
    node.create_subscription(kind, topic, messages.append, qos_profile_sensor_data)
    return messages[0] if wait_for(lambda: messages) else None


def parameters_of(node: Node, other: str, names: Sequence[str]) -> dict[str, Any]:
    """Those of another node's parameters that it has."""
    client = node.create_client(GetParameters, f"{other}/get_parameters")
    if not wait_for(client.service_is_ready):
        return {}
    answer = client.call_async(GetParameters.Request(names=list(names)))
    values = answer.result().values if wait_for(answer.done) else ()
    return {name: parameter_value_to_python(value) for name, value in zip(names, values, strict=False)}

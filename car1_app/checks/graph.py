"""Checks of ROS, and of each binding against the live graph."""

import os
import time
from collections.abc import Iterator
from typing import Any

from rclpy.action import get_action_server_names_and_types_by_node
from rclpy.node import Node, NodeNameNonExistentError
from rclpy.utilities import get_rmw_implementation_identifier

from car1_app.checks.findings import Finding
from car1_app.client import Robot
from car1_app.domains import users_domain
from car1_app.settings import GraphSettings
from car1_common.bindings import Binding
from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_llm.chat.requests import RequestBuilder

DISCOVERY_S = 2.0
MAX_LISTED = 12
ROUTINE_TYPES = ("rcl_interfaces", "type_description_interfaces", "lifecycle_msgs")  # every node has these
Offers = dict[str, dict[str, list[str]]]  # kind: name: types


def ros(settings: GraphSettings, catalog: Catalog) -> Iterator[Finding]:
    reach = "other hosts can join" if settings.network else "this machine only"
    distribution = os.environ.get("ROS_DISTRO", "jazzy from PyPI")
    with Robot(catalog.namespace, network=settings.network) as robot:
        yield Finding(
            "ok", "ROS", f"{distribution}, {get_rmw_implementation_identifier()}, domain {users_domain()}, {reach}"
        )
        if not catalog.robot.simulated:
            time.sleep(DISCOVERY_S)
        offers = _offers(robot.node)
        yield from _bindings(robot.node, catalog, offers)
        if not catalog.robot.simulated:
            yield from _body(robot.node, catalog, offers)


def _offers(node: Node) -> Offers:
    """What is served or listened to; a name that only has clients is of no use."""
    queries: dict[str, Any] = {
        "action": lambda *other: get_action_server_names_and_types_by_node(node, *other),
        "service": node.get_service_names_and_types_by_node,
        "topic": node.get_subscriber_names_and_types_by_node,
        "published": node.get_publisher_names_and_types_by_node,
    }
    offers: Offers = {kind: {} for kind in queries}
    for other in node.get_node_names_and_namespaces():
        for kind, query in queries.items():
            try:
                found = query(*other) if other[0] != node.get_name() else []
            except NodeNameNonExistentError:  # it has just ended
                continue
            offers[kind].update((name, types) for name, types in found if "/_action/" not in name)
    return offers


def _bindings(node: Node, catalog: Catalog, offers: Offers) -> Iterator[Finding]:
    for name, skill in catalog.skills.items():
        if not (binding := skill.binding):
            continue
        try:
            RequestBuilder(name, skill, binding)
        except Car1Error as error:
            yield Finding("FAULT", name, str(error))
            continue
        if catalog.robot.simulated or binding.type.startswith("car1/"):
            yield Finding("ok", name, f"{node.resolve_topic_name(binding.name)}, which starts with car1")
        else:
            yield _compare(name, node, binding, offers[binding.kind], f"skills.{name}.binding")


def _body(node: Node, catalog: Catalog, offers: Offers) -> Iterator[Finding]:
    robot = catalog.robot
    twist = "geometry_msgs/TwistStamped" if robot.velocity_stamped else "geometry_msgs/Twist"
    for subject, name, kind, side, key in (
        ("stop", robot.velocity_topic, twist, "topic", "robot.velocity_topic or robot.velocity_stamped"),
        ("odometry", robot.odom_topic, "nav_msgs/Odometry", "published", "robot.odom_topic"),
        ("lidar", robot.scan_topic, "sensor_msgs/LaserScan", "published", "robot.scan_topic"),
    ):
        yield _compare(subject, node, Binding(kind="topic", name=name, type=kind), offers[side], key)
    if not catalog.places["user"].pose:
        yield Finding("note", "places", "`user` is unknown, so 'come here' asks. Add it under parameters.mapping.")


def _compare(subject: str, node: Node, binding: Binding, offered: dict[str, list[str]], key: str) -> Finding:
    def short(ros_type: str) -> str:
        return "/".join((ros_type.split("/")[0], ros_type.split("/")[-1]))

    name, wanted = node.resolve_topic_name(binding.name), short(binding.type)
    if wanted in map(short, offered.get(name, ())):
        return Finding("ok", subject, f"{name} ({binding.type})")
    if name in offered:
        return Finding("FAULT", subject, f"{name} is {', '.join(offered[name])}, not {binding.type}. Change {key}.")
    others = {other: types[0] for other, types in offered.items() if not types[0].startswith(ROUTINE_TYPES)}
    likeliest = sorted(others, key=lambda other: (short(others[other]) != wanted, other))[:MAX_LISTED]
    listing = "".join(f"\n    {other} ({others[other]})" for other in likeliest)
    fix = f"Start the robot's software, or change {key}. A robot on another host needs --network."
    return Finding("FAULT", subject, f"No {binding.kind} {name}. {fix}{' On offer:' if listing else ''}{listing}")

"""Checks of ROS, and of each binding against the live graph."""

import os
import time
from collections.abc import Iterator

from rclpy.node import Node
from rclpy.utilities import get_rmw_implementation_identifier

from car1_app.checks.findings import Finding, Verdict
from car1_app.client import Robot
from car1_app.domains import users_domain
from car1_app.settings import GraphSettings
from car1_app.survey import DISCOVERY_S, ROUTINE_TYPES, Names, Offers, offers_of, wait_for
from car1_common.bindings import Binding
from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.skills_file import shipped_skills
from car1_llm.chat.requests import RequestBuilder
from car1_llm.chat.senses import Senses

MAX_LISTED = 12


def ros(settings: GraphSettings, catalog: Catalog) -> Iterator[Finding]:
    reach = "other hosts can join" if settings.network else "this machine only"
    distribution = os.environ.get("ROS_DISTRO", "jazzy from PyPI")
    with Robot(catalog.namespace, network=settings.network) as robot:
        yield Finding(
            "ok", "ROS", f"{distribution}, {get_rmw_implementation_identifier()}, domain {users_domain()}, {reach}"
        )
        if not catalog.robot.simulated or catalog.skills.keys() - shipped_skills().keys():
            time.sleep(DISCOVERY_S)
        offers = offers_of(robot.node)
        yield from _bindings(robot.node, catalog, offers)
        if not catalog.robot.simulated:
            yield from _body(robot.node, catalog, offers)


def _bindings(node: Node, catalog: Catalog, offers: Offers) -> Iterator[Finding]:
    for name, skill in catalog.skills.items():
        manner = "; it runs alongside other tasks" if skill.alongside and not skill.read_only else ""
        if skill.python:
            yield Finding("ok", name, skill.python + manner)
        if not (binding := skill.binding):
            continue
        try:
            RequestBuilder(name, skill, binding)
        except Car1Error as error:
            yield Finding("FAULT", name, str(error))
            continue
        resolved = node.resolve_topic_name(binding.name)
        is_own = name not in shipped_skills() and not binding.is_served_by_simulator
        if binding.package == "car1" or (catalog.robot.simulated and not is_own):
            yield Finding("ok", name, f"{resolved}, which starts with car1")
            continue
        offered = offers.published if skill.read_only and binding.kind == "topic" else getattr(offers, binding.kind)
        finding = _compare(name, node, binding, offered, f"skills.{name}.binding")
        if catalog.robot.simulated and resolved not in offered:
            yield Finding("note", name, f"The simulator has no {resolved}. Run a node of your own under that name.")
        else:
            yield Finding(finding.verdict, name, finding.text + manner * (finding.verdict == "ok"))


def _body(node: Node, catalog: Catalog, offers: Offers) -> Iterator[Finding]:
    robot = catalog.robot
    twist = "geometry_msgs/TwistStamped" if robot.velocity_stamped else "geometry_msgs/Twist"
    for subject, name, kind, side, key in (
        ("stop", robot.velocity_topic, twist, offers.topic, "robot.velocity_topic or robot.velocity_stamped"),
        ("odometry", robot.odom_topic, "nav_msgs/Odometry", offers.published, "robot.odom_topic"),
        ("lidar", robot.scan_topic, "sensor_msgs/LaserScan", offers.published, "robot.scan_topic"),
    ):
        yield _compare(subject, node, Binding(kind="topic", name=name, type=kind), side, key)
    yield from _readings(node, catalog)
    if not catalog.places["user"].pose:
        yield Finding("note", "places", "`user` is unknown, so 'come here' asks. Add it under parameters.mapping.")


def _readings(node: Node, catalog: Catalog) -> Iterator[Finding]:
    """The pose and the battery, read as the chat node reads them."""
    robot, senses = catalog.robot, Senses(node, catalog.robot)
    wait_for(lambda: senses.complete)
    if pose := senses.pose():
        yield Finding(
            "ok", "tf", f"the robot is at ({round(pose.x, 2) + 0.0}, {round(pose.y, 2) + 0.0}) in {robot.map_frame}"
        )
    else:
        fix = "Start localisation and give it an initial pose, or change robot.map_frame."
        verdict: Verdict = "FAULT" if any("path" in skill.needs for skill in catalog.skills.values()) else "note"
        yield Finding(verdict, "tf", f"Nothing joins the frame {robot.map_frame} to the base. {fix}")
    if senses.battery.charge is not None:
        yield Finding("ok", "battery", f"{senses.battery.charge:.0%}")
    elif senses.battery.volts:
        fix = "For one, set robot.battery_volts to [empty, full]."
        yield Finding("note", "battery", f"{senses.battery.volts:.1f} V, and no percentage. {fix}")
    else:
        topic = node.resolve_topic_name(robot.battery_topic)
        yield Finding("note", "battery", f"No reading on {topic}. If the robot has one, change robot.battery_topic.")


def _compare(subject: str, node: Node, binding: Binding, offered: Names, key: str) -> Finding:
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

"""A commented profile, drafted from what a running robot's graph offers."""

import json
import re
from collections.abc import Iterator
from posixpath import basename, dirname, join

import numpy as np
from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import BatteryState

from car1_app.survey import Names, Offers, next_message, parameters_of
from car1_common.bindings import RobotProfile
from car1_common.errors import Car1Error
from car1_llm.chat.battery import MOST_OF_A_FRACTION

TWIST, STAMPED_TWIST = "geometry_msgs/msg/Twist", "geometry_msgs/msg/TwistStamped"
PLAIN_SERVICES = ("std_srvs/srv/Trigger", "std_srvs/srv/Empty", "std_srvs/srv/SetBool")
# Nav2's own, which nobody would ask for by voice.
NAV2_SERVICES = re.compile(r"/(is_active|reinitialize_global_localization|request_nomotion_update|\w*costmap\w*)$")


class ProfileDraft:
    def __init__(self, node: Node, offers: Offers, usual: RobotProfile, namespace: str) -> None:
        self._node, self._offers, self._usual = node, offers, usual
        self._namespace = "/" + namespace.strip("/")
        navigators = self._named(offers.action, ["nav2_msgs/action/NavigateToPose"], "navigate_to_pose")
        if len(set(map(dirname, navigators))) > 1 and dirname(navigators[0]) != self._namespace:
            raise Car1Error(f"Several robots run Nav2: {', '.join(navigators)}. Choose one with --namespace.")
        self._navigator = navigators[0] if navigators else None
        if self._navigator:
            self._namespace = dirname(self._navigator)

    def text(self, extends: str) -> str:
        lines = [
            "# Drafted by `car1 init` from the running robot. docs/your-robot.md explains each key.",
            f"extends: {extends}",
            *(["settings:", f"  namespace: {self._namespace.strip('/')}"] if self._namespace != "/" else []),
            "",
            "robot:",
            *(f"  {line}" for part in (self._velocity, self._sensors, self._battery, self._body) for line in part()),
            "",
            "parameters:",
            '  mapping:  # your places. Or drive there and say "remember this place as the kitchen".',
            "    # 厨房: [3.2, -1.0, 1.57]  # x, y and yaw on your map",
            '    # user: [0.5, 0.0]  # where "come here" goes',
            "",
            "skills:",
            *(f"  {line}" for part in (self._navigation, self._services) for line in part()),
        ]
        return "\n".join(lines) + "\n"

    def _named(self, names: Names, types: list[str], usual: str) -> list[str]:
        """Those of these types in the robot's namespace, the likeliest first."""
        inside = self._namespace.rstrip("/") + "/"
        found = [name for name, kinds in names.items() if kinds[0] in types and name.startswith(inside)]
        return sorted(found, key=lambda name: (basename(name) != usual, usual not in name, name.count("/"), name))

    def _velocity(self) -> Iterator[str]:
        topics = self._named(self._offers.topic, [TWIST, STAMPED_TWIST], "cmd_vel")
        if not topics:
            raise Car1Error(
                f"No node under {self._namespace} listens for a velocity. Start the robot's software first, in the "
                "same ROS_DOMAIN_ID. A robot on another host needs --network."
            )
        yield _choice("velocity_topic", topics)
        stamped = self._offers.topic[topics[0]][0] == STAMPED_TWIST
        yield f"velocity_stamped: {json.dumps(stamped)}  # it takes {basename(self._offers.topic[topics[0]][0])}"

    def _sensors(self) -> Iterator[str]:
        odometry = self._named(self._offers.published, ["nav_msgs/msg/Odometry"], "odom")
        if not odometry:
            yield "# No odometry was found, so `walk` and `turn` cannot run."
        elif next_message(self._node, Odometry, odometry[0]):
            yield _choice("odom_topic", odometry)
        else:
            yield _choice("odom_topic", odometry) + "  # it was silent"
        scans = self._named(self._offers.published, ["sensor_msgs/msg/LaserScan"], "scan")
        yield _choice("scan_topic", scans) if scans else "# No lidar was found, so a walk sees no obstacle."

    def _battery(self) -> Iterator[str]:
        topics = self._named(self._offers.published, ["sensor_msgs/msg/BatteryState"], "battery_state")
        yield _choice("battery_topic", topics) if topics else "# No battery was found."
        if not (reading := topics and next_message(self._node, BatteryState, topics[0])):
            return
        if reading.percentage > 0:
            scale = 100 if reading.percentage > MOST_OF_A_FRACTION else 1
            yield f"battery_scale: {scale}  # its percentage read {reading.percentage:.3g}"
        else:
            yield f"# It gives only {reading.voltage:.1f} V. For a percentage, give the empty and full voltages:"
            yield "# battery_volts: [10.5, 12.6]"

    def _body(self) -> Iterator[str]:
        costmap = self._parameters("local_costmap/local_costmap", "footprint", "robot_radius")
        corners = np.array(re.findall(r"-?\d*\.?\d+(?:[eE][-+]?\d+)?", costmap.get("footprint") or ""), float)
        if len(corners) >= 6 and len(corners) % 2 == 0:
            (length_m, width_m), source = 2 * np.abs(corners.reshape(-1, 2)).max(axis=0), "from Nav2's footprint"
        elif radius_m := costmap.get("robot_radius"):
            length_m, width_m, source = 2 * radius_m, 2 * radius_m, "from Nav2's robot_radius"
        else:
            length_m, width_m, source = self._usual.length_m, self._usual.width_m, "a guess: measure your robot"
        yield f"length_m: {length_m:.3g}  # {source}"
        yield f"width_m: {width_m:.3g}"
        usual = (self._usual.max_speed_mps, 0.0, self._usual.max_turn_radps)
        forward, sideways, turn = self._parameters("velocity_smoother", "max_velocity").get("max_velocity") or usual
        yield f"max_speed_mps: {min(forward or usual[0], usual[0]):.3g}  # of `walk`; Nav2 keeps its own limits"
        yield f"max_turn_radps: {min(turn or usual[2], usual[2]):.3g}"
        yield f"sideways: {json.dumps(sideways > 0)}"

    def _parameters(self, other: str, *names: str) -> dict:
        other = join(self._namespace, other)
        return parameters_of(self._node, other, names) if f"{other}/get_parameters" in self._offers.service else {}

    def _navigation(self) -> Iterator[str]:
        if not self._navigator:
            yield "navigate_to: null  # Nav2 was not running. Delete this line once it is."
        elif basename(self._navigator) == "navigate_to_pose":
            yield f"# navigate_to goes to Nav2's {self._navigator}."
        else:
            yield "navigate_to:"
            yield "  binding:"
            yield f"    {{kind: action, name: {self._navigator}, type: nav2_msgs/action/NavigateToPose,"
            yield "     fields: {location: pose, x: pose.pose.position.x, y: pose.pose.position.y},"
            yield "     constants: {pose.header.frame_id: map}}"

    def _services(self) -> Iterator[str]:
        names = [
            name for name in self._named(self._offers.service, [*PLAIN_SERVICES], "") if not NAV2_SERVICES.search(name)
        ]
        if names:
            yield "# These services could become skills. Remove the # before the ones that you want, and word them."
        for name in names:
            kind = self._offers.service[name][0]
            words = re.findall(r"[a-z0-9]+", name.removeprefix(self._namespace).lower())
            for suffix, value in {"_on": True, "_off": False}.items() if kind.endswith("SetBool") else [("", None)]:
                constants = "" if value is None else f", constants: {{data: {json.dumps(value)}}}"
                skill = "_".join(words) + suffix
                yield f"# {skill}:"
                yield f"#   description: Call {name}."
                yield f"#   say: {{en: {skill.replace('_', ' ')}}}"
                yield f"#   binding: {{kind: service, name: {name}, type: {kind}{constants}}}"


def _choice(key: str, names: list[str]) -> str:
    return f"{key}: {names[0]}" + (f"  # also there: {', '.join(names[1:])}" if names[1:] else "")

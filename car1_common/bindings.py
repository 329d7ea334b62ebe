"""How skills and the gate reach a robot's ROS interfaces. Relative names lie under the graph's namespace."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat

from car1_common.yaml_files import Section

SLOWEST_TASK_MPS = 0.1  # that a task can be slowed to; the skills' time limits allow for it


def _ros_name(name: str) -> str:
    if not re.fullmatch(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", name, re.ASCII):
        raise ValueError("A ROS name is letters, digits and underscores between slashes, such as /cmd_vel")
    return name


def _ros_type(name: str) -> str:
    if not re.fullmatch(r"[a-z]\w*/((msg|srv|action)/)?[A-Z]\w*", name, re.ASCII):
        raise ValueError("A ROS type is written like std_srvs/srv/Trigger")
    return name


def _rising(volts: tuple[float, float]) -> tuple[float, float]:
    if volts[0] >= volts[1]:
        raise ValueError("Give the empty battery's voltage first, and then the full one's")
    return volts


RosName = Annotated[str, AfterValidator(_ros_name)]
Lines = Annotated[tuple[str, ...], BeforeValidator(lambda lines: [lines] if isinstance(lines, str) else lines)]


class Binding(Section):
    kind: Literal["action", "service", "topic"]
    name: RosName
    type: Annotated[str, AfterValidator(_ros_type)]
    fields: dict[str, Lines] = Field(default_factory=dict)  # slot: the request's fields that carry it
    values: dict[str, dict[str, Any]] = Field(default_factory=dict)  # slot: choice: what is sent for it
    scale: dict[str, float] = Field(default_factory=dict)  # slot: what its number is multiplied by
    constants: dict[str, Any] = Field(default_factory=dict)  # request field: value
    timeout_s: PositiveFloat = 600.0  # car1's own actions keep their own limits

    @property
    def package(self) -> str:
        return self.type.partition("/")[0]

    @property
    def is_served_by_simulator(self) -> bool:
        """Any other action is for the user's own node to serve, under /sim."""
        return self.package == "car1" or self.name.lstrip("/") == "navigate_to_pose"

    @property
    def short_type(self) -> str:
        """However it is written: std_msgs/Bool."""
        return f"{self.package}/{self.type.rpartition('/')[2]}"

    def carries(self, slot: str) -> bool:
        return slot in self.fields or slot in self.values

    @property
    def is_signal(self) -> bool:
        """Whether it is a switch, or one plain value on a topic, as lights and sounds take. Joints take arrays."""
        name = self.type.rpartition("/")[2]
        if self.kind == "service":
            return name == "SetBool"
        return self.kind == "topic" and self.package == "std_msgs" and not re.fullmatch("Float..MultiArray", name)


class RobotProfile(Section):
    """The body that the gate guards."""

    simulated: bool = True  # a file reaches real interfaces only by saying so
    velocity_topic: RosName = "cmd_vel"
    velocity_stamped: bool = False
    odom_topic: RosName = "odom"
    scan_topic: RosName = "scan"
    camera_topic: RosName = "camera/color/image_raw"
    battery_topic: RosName = "battery"
    battery_scale: Literal[1, 100] | None = None  # the percentage of a full battery; else judged from the readings
    battery_volts: Annotated[tuple[PositiveFloat, PositiveFloat], AfterValidator(_rising)] | None = None  # empty, full
    map_frame: str = "map"
    arrival_m: PositiveFloat = 0.3  # a Nav2 trip that ends further from its goal has not arrived
    twist_mux_lock: RosName | None = None
    sideways: bool = False  # whether it can move sideways
    length_m: PositiveFloat = 0.7
    width_m: PositiveFloat = 0.4
    max_speed_mps: PositiveFloat = 0.5
    max_turn_radps: PositiveFloat = 1.0
    range_m: PositiveFloat | None = None  # how far a full battery carries it, if known

"""How skills and the gate reach a robot's ROS interfaces."""

from typing import Any, Literal

from car1_common.yaml_files import Section


class Binding(Section):
    kind: Literal["action", "service", "topic"]
    name: str
    type: str
    fields: dict[str, str] = {}  # slot: the request field that carries it
    constants: dict[str, Any] = {}  # request field: value


class Robot(Section):
    """The body that the gate guards. Relative topic names lie under the graph's namespace."""

    simulated: bool = False
    velocity_topic: str = "cmd_vel"
    velocity_stamped: bool = False
    odom_topic: str = "odom"
    scan_topic: str = "scan"
    twist_mux_lock: str | None = None
    sideways: bool = False  # whether it can move sideways
    length_m: float = 0.7
    width_m: float = 0.4
    max_speed_mps: float = 0.5
    max_turn_radps: float = 1.0

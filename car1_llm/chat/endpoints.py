"""The client, publisher or subscription behind each binding, and the call that a step makes on it."""

from functools import partial
from typing import Any

from car1.msg import Area as AreaMessage
from rclpy.action import ActionClient

from car1_common.bindings import Binding
from car1_common.catalog import Catalog
from car1_common.geometry import Area
from car1_common.ros.node import Car1Node
from car1_common.skills import Trait
from car1_llm.chat.calls import ActionCall, Call, OwnActionCall, ServiceCall, TopicCall, Wait
from car1_llm.chat.listeners import LatestMessage, Listener
from car1_llm.chat.nav2 import Nav2Call, Nav2SpeedLimit, Nav2Statuses
from car1_llm.chat.picture import Picture
from car1_llm.chat.requests import MissingInterface, RequestBuilder
from car1_llm.chat.senses import Senses
from car1_llm.chat.settings import ChatSettings
from car1_llm.executive.steps import CannotStart
from car1_llm.home_map import HomeMap
from car1_llm.turns import Intent

QUICK_SERVICE_S = 10.0  # for a switch or a question, unless its binding says otherwise


class Endpoints:
    def __init__(self, node: Car1Node[ChatSettings], catalog: Catalog, home: HomeMap, senses: Senses) -> None:
        self._skills, self._robot, self._home, self._senses = catalog.skills, catalog.robot, home, senses
        self._picture = partial(Picture, node, catalog.robot.camera_topic, node.settings.data_dir / "pictures")
        self._nav2: dict[str, Nav2Statuses] = {}  # by action
        self.nav2_speed: Nav2SpeedLimit | None = None
        self._bound: dict[str, tuple[RequestBuilder, Any]] = {}  # by skill
        self._simulated_actions: list[ActionClient] = []
        self.missing: dict[str, str] = {}  # skill: why its type cannot be loaded
        shared: dict[tuple[str, str], Any] = {}
        for name, skill in catalog.skills.items():
            if not (binding := skill.binding):
                continue
            try:
                builder = RequestBuilder(name, skill, binding)
            except MissingInterface as error:
                self.missing[name] = str(error)
                continue
            kind = "listener" if skill.read_only and binding.kind == "topic" else binding.kind
            if (kind, binding.name) not in shared:
                shared[kind, binding.name] = self._connect(node, kind, binding, builder.interface)
            self._bound[name] = builder, shared[kind, binding.name]

    def _connect(self, node: Car1Node[ChatSettings], kind: str, binding: Binding, interface: Any) -> Any:
        if kind == "listener":
            return Listener(node, interface, binding.name)
        if kind == "topic":
            return node.create_publisher(interface, binding.name, 10)
        if kind == "service":
            return node.create_client(interface, binding.name)
        client = ActionClient(node, interface, binding.name)
        if binding.package == "nav2_msgs":
            self._nav2[binding.name] = Nav2Statuses(node, binding.name)
            self.nav2_speed = self.nav2_speed or Nav2SpeedLimit(node, binding.name)
        if self._robot.simulated and binding.is_served_by_simulator:
            self._simulated_actions.append(client)
        return client

    @property
    def ready(self) -> bool:
        """Whether the action servers that start with the simulator have been found."""
        return all(client.server_is_ready() for client in self._simulated_actions)

    def call_for(self, step: Intent, keep_out: tuple[Area, ...], *callbacks: Any) -> Call:
        """Raises CannotStart if its type is not installed, and Car1Error if a value does not fit its field."""
        skill = self._skills[step.name]
        if not (binding := skill.binding):
            if Trait.TAKES_PICTURE in skill.traits:
                return self._picture(*callbacks)
            return Wait(float(step.slots["duration_s"]), self._senses.time_s, *callbacks)
        if step.name not in self._bound:
            raise CannotStart("unavailable")
        builder, endpoint = self._bound[step.name]
        if isinstance(endpoint, Listener):
            return LatestMessage(endpoint, builder, *callbacks)
        request = builder.build(step, self._home.places)
        if binding.kind == "topic":
            return TopicCall(endpoint, request, *callbacks)
        if binding.kind == "service":
            is_quick = skill.alongside and "timeout_s" not in binding.model_fields_set
            return ServiceCall(
                endpoint, builder, request, QUICK_SERVICE_S if is_quick else binding.timeout_s, *callbacks
            )
        if binding.package == "car1":
            if keep_out and self._robot.simulated and hasattr(request, "keep_out"):
                request.keep_out = [
                    AreaMessage(**{k: float(v) for k, v in area._asdict().items()}) for area in keep_out
                ]
            return OwnActionCall(endpoint, builder, request, self._robot.simulated, *callbacks)
        if binding.name in self._nav2:
            judges = (self._nav2[binding.name], self._senses.pose, self._robot.arrival_m)
            return Nav2Call(*judges, endpoint, builder, request, binding.timeout_s, *callbacks)
        return ActionCall(endpoint, builder, request, binding.timeout_s, *callbacks)

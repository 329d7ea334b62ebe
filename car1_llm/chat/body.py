"""The robot as the executive sees it: steps go out through their bindings, and stops through the gate."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from car1.msg import Area as AreaMessage
from rclpy.action import ActionClient

from car1_common.catalog import Catalog
from car1_common.geometry import Area
from car1_common.ros.node import Car1Node
from car1_common.skills import Trait
from car1_llm.chat.calls import ActionCall, Call, OwnActionCall, ServiceCall, TopicCall, Wait
from car1_llm.chat.clock import TimeOfDay
from car1_llm.chat.gate_link import GateLink
from car1_llm.chat.nav2 import Nav2Call, Nav2SpeedLimit, Nav2Statuses
from car1_llm.chat.picture import Picture
from car1_llm.chat.requests import MissingInterface, RequestBuilder
from car1_llm.chat.senses import Senses
from car1_llm.chat.settings import ChatSettings
from car1_llm.executive.steps import StepOutcome
from car1_llm.home_map import HomeMap
from car1_llm.turns import Intent, World

TICK_S, IDLE_TICK_S = 0.05, 0.2
DISCOVERY_S = 1.5  # how long a step waits for its server to appear
UNSTOPPABLE_FOR_S = 120.0  # a service that only starts a motion does not say when that ends


class RosBody:
    def __init__(
        self,
        node: Car1Node[ChatSettings],
        catalog: Catalog,
        home: HomeMap,
        call_soon: Callable[[Callable[[], None]], None],
        on_stop: Callable[[str], None],
        on_warning: Callable[[str], None],
        on_tick: Callable[[], None],
    ) -> None:
        """`on_stop` gets the source of each stop by someone else; `on_warning`, the gate's warnings."""
        self._skills, self._robot, self._home = catalog.skills, catalog.robot, home
        self._call_soon, self._on_stop, self._on_tick = call_soon, on_stop, on_tick
        self._senses = Senses(node, catalog.robot)
        self.time_of_day = TimeOfDay(node.settings.clock, self.time_s)
        self._picture = partial(Picture, node, catalog.robot.camera_topic, node.settings.data_dir / "pictures")
        self._nav2: dict[str, Nav2Statuses] = {}  # by action
        self._nav2_speed: Nav2SpeedLimit | None = None
        self._builders: dict[str, RequestBuilder] = {}
        self._endpoints: dict[tuple[str, str], Any] = {}
        self.missing: dict[str, str] = {}  # skill: why its type cannot be loaded
        for name, skill in catalog.skills.items():
            if not (binding := skill.binding):
                continue
            try:
                builder = self._builders[name] = RequestBuilder(name, skill, binding)
            except MissingInterface as error:
                self.missing[name] = str(error)
                continue
            connect: Any = {
                "action": partial(ActionClient, node),
                "service": node.create_client,
                "topic": partial(node.create_publisher, qos_profile=10),
            }[binding.kind]
            if (binding.kind, binding.name) not in self._endpoints:
                self._endpoints[binding.kind, binding.name] = connect(builder.interface, binding.name)
                if binding.kind == "action" and binding.package == "nav2_msgs":
                    self._nav2[binding.name] = Nav2Statuses(node, binding.name)
                    self._nav2_speed = self._nav2_speed or Nav2SpeedLimit(node, binding.name)

        self.gate = GateLink(node, self._on_anothers_stop, on_warning, self._send_when_possible)
        self._sent_epoch = 0
        self._speed_limit_mps = 0.0
        self._waiting: tuple[Call, Intent] | None = None
        self._sent: list[tuple[Call, Intent]] = []
        self._unstoppable: tuple[Intent, float] | None = None
        self._was_busy = False
        self._timer = node.create_timer(IDLE_TICK_S, self._tick, clock=node.steady_clock)

    @property
    def ready(self) -> bool:
        """Whether the gate, the first readings, and in simulation every action server, have been found."""
        found = (server.server_is_ready() for (kind, _), server in self._endpoints.items() if kind == "action")
        return self.gate.is_there and self._senses.complete and (not self._senses.simulated or all(found))

    def world(self) -> World:
        return replace(self._senses.world(), now=self.time_of_day.now())

    def time_s(self) -> float:
        return self._senses.time_s()

    def unstoppable(self) -> Intent | None:
        if self._unstoppable and time.monotonic() - self._unstoppable[1] < UNSTOPPABLE_FOR_S:
            return self._unstoppable[0]
        return None

    def start(
        self,
        step: Intent,
        keep_out: tuple[Area, ...],
        report: Callable[[str, dict[str, Any]], None],
        end: Callable[[StepOutcome], None],
    ) -> None:
        def end_soon(outcome: StepOutcome) -> None:
            self._call_soon(partial(end, outcome))

        self._drop_waiting(StepOutcome("aborted", "preempted"))
        if step.name not in self._builders and self._skills[step.name].binding:
            self._cancel_sent()
            end_soon(StepOutcome("rejected", "unavailable"))
        elif any(not sent.recallable and not sent.ended for sent, _ in self._sent):
            end_soon(StepOutcome("rejected", "still_busy"))
        else:
            self._waiting = (self._call_for(step, keep_out, report, end_soon), step)
            self._send_when_possible()

    def limit_speed(self, speed_mps: float | None) -> None:
        self._speed_limit_mps = speed_mps or 0.0

    def cancel(self) -> None:
        self._drop_waiting(StepOutcome("canceled", "canceled"))
        self._cancel_sent()

    def stop(self) -> None:
        self.gate.stop()
        self._recall_all()

    def _tick(self) -> None:
        self._senses.refresh()
        for call, _ in self._sent:
            if not call.ended and time.monotonic() > call.deadline_s:
                call.end(StepOutcome("aborted", "server_silent"))
                call.cancel()
                self.gate.stop()  # so that a server which wakes up does not carry on
            elif not call.ended:
                call.poll()
        self._on_tick()
        self._send_when_possible()
        self._beat()

    def _call_for(self, step: Intent, keep_out: tuple[Area, ...], *callbacks: Any) -> Call:
        binding = self._skills[step.name].binding
        if not binding and self._skills.has(step.name, Trait.TAKES_PICTURE):
            return self._picture(*callbacks)
        if not binding:
            return Wait(float(step.slots["duration_s"]), self.time_s, *callbacks)
        builder, endpoint = self._builders[step.name], self._endpoints[binding.kind, binding.name]
        request = builder.build(step, self._home.places)
        if binding.kind == "action" and binding.package == "car1":
            if keep_out and self._robot.simulated and hasattr(request, "keep_out"):
                request.keep_out = [
                    AreaMessage(**{k: float(v) for k, v in area._asdict().items()}) for area in keep_out
                ]
            return OwnActionCall(endpoint, builder, request, self._robot.simulated, *callbacks)
        if binding.kind == "action" and binding.name in self._nav2:
            judges = (self._nav2[binding.name], self._senses.pose, self._robot.arrival_m)
            return Nav2Call(*judges, endpoint, builder, request, binding.timeout_s, *callbacks)
        if binding.kind == "action":
            return ActionCall(endpoint, builder, request, binding.timeout_s, *callbacks)
        if binding.kind == "service":
            return ServiceCall(endpoint, request, binding.timeout_s, *callbacks)
        return TopicCall(endpoint, request, *callbacks)

    def _send_when_possible(self) -> None:
        if self._sent and self._sent[-1][0].ended:
            self._cancel_sent()  # a goal that failed to take the body over leaves no older one running
        if any(call.leaves_goals for call, _ in self._sent):
            self.gate.cancel_leftovers(self._sent_epoch)
        self._sent = [(call, step) for call, step in self._sent if not call.ended]
        if not self._waiting:
            return
        call, step = self._waiting
        present = self.gate.is_there and call.available()
        if not (present and call.arbitrated and all(sent.arbitrated for sent, _ in self._sent)):
            self._cancel_sent()
            if not present and time.monotonic() - call.made_s > DISCOVERY_S:
                self._drop_waiting(StepOutcome("rejected", "unavailable"))
            if self._sent or not present:
                return
        if (refusal := self.gate.permission_for(call)) != "":
            if refusal:
                self._drop_waiting(StepOutcome("rejected", refusal))
            return
        self._waiting, self._sent_epoch = None, self.gate.epoch
        self._sent.append((call, step))
        runs_on = not (call.recallable or self._skills.has(step.name, Trait.ENDS_ON_ANSWER))
        self._unstoppable = (step, time.monotonic()) if runs_on else None
        self._beat()  # the gate must know of a goal before that can move the robot
        call.send(self._sent_epoch)

    def _beat(self) -> None:
        busy = bool(self._sent or self._waiting)
        if busy or self._was_busy:
            self.gate.beat(busy, self._speed_limit_mps)
            if self._nav2_speed:
                self._nav2_speed.set(self._speed_limit_mps * busy)
        if busy != self._was_busy:
            self._timer.timer_period_ns = round((TICK_S if busy else IDLE_TICK_S) * 1e9)
            self._timer.reset()
        self._was_busy = busy

    def _recall_all(self) -> None:
        self._drop_waiting(StepOutcome("canceled", "stopped"))
        self._cancel_sent()

    def _cancel_sent(self) -> None:
        for call, _ in self._sent:
            call.cancel()

    def _drop_waiting(self, outcome: StepOutcome) -> None:
        if self._waiting:
            self._waiting[0].end(outcome)
            self._waiting = None

    def _on_anothers_stop(self, source: str) -> None:
        self._recall_all()
        self._on_stop(source)

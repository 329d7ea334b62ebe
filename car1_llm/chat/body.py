"""The robot as the executive sees it: steps go out through their bindings, and stops through the gate."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from car1.msg import GateState, Heartbeat
from car1.srv import Claim, Stop
from rclpy.action import ActionClient
from rclpy.task import Future

from car1_common.catalog import Catalog
from car1_common.places import Place
from car1_common.ros.node import LATCHED, Car1Node
from car1_llm.chat.calls import ANSWER_WITHIN_S, ActionCall, Call, OwnActionCall, ServiceCall, TopicCall, Wait
from car1_llm.chat.nav2 import Nav2Call, Nav2Statuses
from car1_llm.chat.requests import MissingInterface, RequestBuilder
from car1_llm.chat.senses import Senses
from car1_llm.executive.steps import Outcome
from car1_llm.turns import Intent, World

STOP_SOURCE = "chat"
TICK_S, IDLE_TICK_S = 0.05, 0.2
DISCOVERY_S = 1.5  # how long a step waits for its server to appear
UNSTOPPABLE_FOR_S = 120.0  # a service that only starts a motion does not say when that ends


class PendingClaim(NamedTuple):
    call: Call
    epoch: int
    asked_s: float
    answer: Future


class RosBody:
    def __init__(
        self,
        node: Car1Node,
        catalog: Catalog,
        places: Callable[[], Mapping[str, Place]],
        call_soon: Callable[[Callable[[], None]], None],
        on_stop: Callable[[str, int], None],
        on_warning: Callable[[str], None],
    ) -> None:
        """`on_stop` gets the source and the epoch of each stop by someone else; `on_warning`, the gate's warnings."""
        self._skills, self._places, self._call_soon, self._on_stop = catalog.skills, places, call_soon, on_stop
        self._robot, self._on_warning, self._warning = catalog.robot, on_warning, ""
        self._senses = Senses(node, catalog.robot)
        self._nav2: dict[str, Nav2Statuses] = {}  # by action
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
                if binding.kind == "action" and binding.type.startswith("nav2_msgs/"):
                    self._nav2[binding.name] = Nav2Statuses(node, binding.name)

        self._epoch = 0
        self._own_stops = 0  # that were asked for, and that the epoch does not show yet
        self._stop_request: Future | None = None  # goals wait until the gate's state shows its epoch
        self._stop_asked_s = 0.0
        self._claim: PendingClaim | None = None
        self._sent_epoch = 0
        self._waiting: tuple[Call, Intent] | None = None
        self._sent: list[tuple[Call, Intent]] = []
        self._unstoppable: tuple[Intent, float] | None = None
        self._was_busy = False
        self._gate = node.create_client(Stop, "stop")
        self._claims = node.create_client(Claim, "claim")
        self._heartbeat = node.create_publisher(Heartbeat, "heartbeat", 10)
        self._timer = node.create_timer(IDLE_TICK_S, self._tick, clock=node.steady_clock)
        node.create_subscription(GateState, "gate_state", self._on_gate_state, LATCHED)

    @property
    def ready(self) -> bool:
        """Whether the gate, and in simulation every action server, has been found."""
        found = (server.server_is_ready() for (kind, _), server in self._endpoints.items() if kind == "action")
        return self._gate_is_there() and self._senses.complete and (not self._senses.simulated or all(found))

    def world(self) -> World:
        return self._senses.world()

    def time_s(self) -> float:
        return self._senses.time_s()

    def unstoppable(self) -> Intent | None:
        if self._unstoppable and time.monotonic() - self._unstoppable[1] < UNSTOPPABLE_FOR_S:
            return self._unstoppable[0]
        return None

    def start(
        self, step: Intent, report: Callable[[str, dict[str, Any]], None], end: Callable[[Outcome], None]
    ) -> None:
        def end_soon(outcome: Outcome) -> None:
            self._call_soon(partial(end, outcome))

        self._drop_waiting(Outcome("aborted", "preempted"))
        if step.name not in self._builders and step.name != "wait":
            self._cancel_sent()
            end_soon(Outcome("rejected", "unavailable"))
        elif any(not sent.recallable and not sent.ended for sent, _ in self._sent):
            end_soon(Outcome("rejected", "still_busy"))
        else:
            self._waiting = (self._call_for(step, report, end_soon), step)
            self._send_when_possible()

    def stop(self) -> None:
        self._ask_gate_to_stop()
        self._recall_all()

    def _ask_gate_to_stop(self) -> None:
        self._own_stops, self._stop_asked_s = self._own_stops + 1, time.monotonic()
        self._stop_request = self._gate.call_async(Stop.Request(source=STOP_SOURCE))
        self._stop_request.add_done_callback(lambda _: self._send_when_possible())

    def _tick(self) -> None:
        self._senses.refresh()
        for call, _ in self._sent:
            if not call.ended and time.monotonic() > call.deadline_s:
                call.end(Outcome("aborted", "server_silent"))
                call.cancel()
                self._ask_gate_to_stop()  # so that a server which wakes up does not carry on
            elif not call.ended:
                call.poll()
        self._send_when_possible()
        self._beat()

    def _call_for(self, step: Intent, *callbacks: Any) -> Call:
        binding = self._skills[step.name].binding
        if not binding:
            return Wait(float(step.slots["duration_s"]), self.time_s, *callbacks)
        builder, endpoint = self._builders[step.name], self._endpoints[binding.kind, binding.name]
        request = builder.build(step, self._places())
        if binding.kind == "action" and binding.type.startswith("car1/"):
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
            self._claims.call_async(Claim.Request(need=Claim.Request.GOALS, epoch=self._sent_epoch))
        self._sent = [(call, step) for call, step in self._sent if not call.ended]
        if not self._waiting:
            return
        call, step = self._waiting
        present = self._gate_is_there() and call.available()
        if not (present and call.arbitrated and all(sent.arbitrated for sent, _ in self._sent)):
            self._cancel_sent()
            if not present and time.monotonic() - call.made_s > DISCOVERY_S:
                self._drop_waiting(Outcome("rejected", "unavailable"))
            if self._sent or not present:
                return
        if (stop := self._stop_request) and not (stop.done() and stop.result().epoch <= self._epoch):
            if time.monotonic() - max(call.made_s, self._stop_asked_s) > ANSWER_WITHIN_S:
                self._drop_waiting(Outcome("rejected", "no_gate"))
            return
        if not self._base_is_free_for(call):
            return
        self._waiting, self._sent_epoch = None, self._epoch
        self._sent.append((call, step))
        self._unstoppable = None if call.recallable or step.name == "reset" else (step, time.monotonic())
        self._beat()  # the gate must know of a goal before that can move the robot
        call.send(self._epoch)

    def _base_is_free_for(self, call: Call) -> bool:
        """Asks the gate, and ends the waiting call if the answer is no."""
        if call.need is None:
            return True
        if not self._claim or self._claim[:2] != (call, self._epoch):
            asked = self._claims.call_async(Claim.Request(need=call.need, epoch=self._epoch))
            asked.add_done_callback(lambda _: self._send_when_possible())
            self._claim = PendingClaim(call, self._epoch, time.monotonic(), asked)
        answer = self._claim.answer.result() if self._claim.answer.done() else None
        if answer and not answer.free and answer.epoch == self._epoch:
            self._drop_waiting(Outcome("rejected", "base_busy"))
        elif time.monotonic() - self._claim.asked_s > ANSWER_WITHIN_S:
            self._drop_waiting(Outcome("rejected", "no_gate"))
        return bool(self._waiting and answer and answer.free)

    def _beat(self) -> None:
        busy = bool(self._sent or self._waiting)
        if busy or self._was_busy:
            self._heartbeat.publish(Heartbeat(busy=busy, epoch=self._epoch))
        if busy != self._was_busy:
            self._timer.timer_period_ns = round((TICK_S if busy else IDLE_TICK_S) * 1e9)
            self._timer.reset()
        self._was_busy = busy

    def _gate_is_there(self) -> bool:
        return bool(self._epoch) and self._gate.service_is_ready() and self._claims.service_is_ready()

    def _recall_all(self) -> None:
        self._drop_waiting(Outcome("canceled", "stopped"))
        self._cancel_sent()

    def _cancel_sent(self) -> None:
        for call, _ in self._sent:
            call.cancel()

    def _drop_waiting(self, outcome: Outcome) -> None:
        if self._waiting:
            self._waiting[0].end(outcome)
            self._waiting = None

    def _on_gate_state(self, state: GateState) -> None:
        known, self._epoch = self._epoch, max(self._epoch, state.epoch)
        warned, self._warning = self._warning, state.warning
        if state.warning not in ("", warned):
            self._on_warning(state.warning)
        if state.epoch < known:  # a gate that started after the clock stepped back; this tells it where to count from
            self._heartbeat.publish(Heartbeat(busy=False, epoch=known))
        if state.epoch <= known:
            return
        # Only the latest state is kept, so one of its own stops may hide another's.
        stops, is_own = state.epoch - known, state.stop_source == STOP_SOURCE
        foreign = not is_own or stops > self._own_stops
        self._own_stops = max(0, self._own_stops - stops + (not is_own))
        if not state.stop_source:
            self._stop_request = None  # a new gate will not answer what the old one was asked
        if known and foreign:
            self._recall_all()
            self._on_stop("client" if is_own else state.stop_source or "gate", state.epoch - is_own)
        self._send_when_possible()

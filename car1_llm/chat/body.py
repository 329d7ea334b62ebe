"""The robot as the executive sees it: steps go out through their bindings, and stops through the gate."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.geometry import Area
from car1_common.ros.node import Car1Node, PacedTimer
from car1_common.skills import Trait
from car1_llm.chat.calls import DISCOVERY_S, Call
from car1_llm.chat.clock import TimeOfDay
from car1_llm.chat.endpoints import Endpoints
from car1_llm.chat.gate_link import GateLink
from car1_llm.chat.senses import Senses
from car1_llm.chat.settings import ChatSettings
from car1_llm.chat.side_calls import SideCalls
from car1_llm.executive.steps import CannotStart, StepOutcome
from car1_llm.home_map import HomeMap
from car1_llm.tools.values import pose_values
from car1_llm.turns import Intent, World

TICK_S, IDLE_TICK_S = 0.05, 0.2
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
        on_tick: Callable[[], bool],
    ) -> None:
        """`on_stop` gets the source of each stop by someone else; `on_warning`, the gate's warnings.

        `on_tick` returns whether it has work in hand, and wants the next tick soon.
        """
        self._skills = catalog.skills
        self._call_soon, self._on_stop, self._on_tick = call_soon, on_stop, on_tick
        self._senses = Senses(node, catalog.robot)
        self.time_of_day = TimeOfDay(node.settings.clock, self.time_s)
        self._endpoints = Endpoints(node, catalog, home, self._senses)
        self.missing = self._endpoints.missing
        self._side_calls = SideCalls()
        self.gate = GateLink(node, self._on_anothers_stop, on_warning, self._send_when_possible)
        self._sent_epoch = 0
        self._speed_limit_mps = 0.0
        self._waiting: tuple[Call, Intent] | None = None
        self._sent: list[tuple[Call, Intent]] = []
        self._unstoppable: tuple[Intent, float] | None = None
        self._was_busy = self._has_work = False
        self._timer = PacedTimer(node, TICK_S, IDLE_TICK_S, self._tick)

    @property
    def ready(self) -> bool:
        """Whether the gate, the first readings, and in simulation every action server, have been found."""
        return self.gate.is_there and self._senses.complete and self._endpoints.ready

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
            if self._skills.moves_base(step.name) and (pose := pose_values(self._senses.pose())):
                outcome = replace(outcome, values={**outcome.values, "pose": pose})
            self._call_soon(partial(end, outcome))

        self._drop_waiting(StepOutcome("aborted", "preempted"))
        if any(not sent.recallable and not sent.ended for sent, _ in self._sent):
            end_soon(StepOutcome("rejected", "still_busy"))
        elif call := self._call_for(step, keep_out, report, end_soon):
            self._waiting = (call, step)
            self._send_when_possible()
        else:
            self._cancel_sent()

    def start_aside(
        self, step: Intent, report: Callable[[str, dict[str, Any]], None], end: Callable[[StepOutcome], None]
    ) -> Callable[[], None]:
        call = self._call_for(step, (), report, lambda outcome: self._call_soon(partial(end, outcome)))
        if not call:
            return lambda: None
        self._side_calls.start(call)
        self._pace()
        return partial(self._side_calls.cancel, call)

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
        self._side_calls.tick()
        self._has_work = self._on_tick()
        self._send_when_possible()
        self._beat()

    def _call_for(
        self,
        step: Intent,
        keep_out: tuple[Area, ...],
        report: Callable[[str, dict[str, Any]], None],
        end: Callable[[StepOutcome], None],
    ) -> Call | None:
        """None if it cannot be made. It has then ended."""
        try:
            return self._endpoints.call_for(step, keep_out, report, end)
        except (CannotStart, Car1Error) as error:
            end(StepOutcome("rejected", str(error)))
            return None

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
            if self._endpoints.nav2_speed:
                self._endpoints.nav2_speed.set(self._speed_limit_mps * busy)
        self._was_busy = busy
        self._pace()

    def _pace(self) -> None:
        self._timer.pace(self._was_busy or self._side_calls.busy or self._has_work)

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

"""The chat node's side of the gate: stops and their epochs, claims on the base, and the heartbeat."""

import time
from collections.abc import Callable
from typing import NamedTuple

from car1.msg import GateState, Heartbeat
from car1.srv import Claim, Stop
from rclpy.task import Future

from car1_common.ros.node import LATCHED, Car1Node
from car1_llm.chat.calls import ANSWER_WITHIN_S, Call

STOP_SOURCE = "chat"


class PendingClaim(NamedTuple):
    call: Call
    epoch: int
    asked_s: float
    answer: Future


class GateLink:
    def __init__(
        self,
        node: Car1Node,
        on_stop: Callable[[str], None],
        on_warning: Callable[[str], None],
        on_news: Callable[[], None],
    ) -> None:
        """`on_stop` gets the source of each stop by someone else. `on_news` is called when a goal may be free to go."""
        self._on_stop, self._on_warning, self._on_news = on_stop, on_warning, on_news
        self.epoch = 0  # with the stops that this node has asked for, each of which adds one
        self.goal_epoch = 0  # when a goal was last about to be sent
        self._stated_epoch = 0  # as the gate last gave it
        self._stop_asked_s = 0.0
        self._warning = ""
        self._claim: PendingClaim | None = None
        self._stops = node.create_client(Stop, "stop")
        self._claims = node.create_client(Claim, "claim")
        self._heartbeat = node.create_publisher(Heartbeat, "heartbeat", 10)
        node.create_subscription(GateState, "gate_state", self._on_state, LATCHED)

    @property
    def is_there(self) -> bool:
        return bool(self._stated_epoch) and self._stops.service_is_ready() and self._claims.service_is_ready()

    def stop(self) -> None:
        self.epoch, self._stop_asked_s = self.epoch + self.is_there, time.monotonic()
        self._stops.remove_pending_request(self._stops.call_async(Stop.Request(source=STOP_SOURCE)))

    def beat(self, busy: bool, speed_limit_mps: float = 0.0) -> None:
        self._heartbeat.publish(Heartbeat(busy=busy, epoch=self._stated_epoch, speed_limit_mps=speed_limit_mps))

    def cancel_leftovers(self, epoch: int) -> None:
        """Of a goal that was sent at that epoch."""
        self._claims.remove_pending_request(
            self._claims.call_async(Claim.Request(need=Claim.Request.GOALS, epoch=epoch))
        )

    def permission_for(self, call: Call) -> str | None:
        """Empty if the call may be sent now, a reason if it may not, and None while that is not known."""
        self.goal_epoch = self.epoch
        if self._stated_epoch < self.epoch:  # the goal must carry the epoch of the stop before it
            if time.monotonic() - self._stop_asked_s < ANSWER_WITHIN_S:
                return None
            self.epoch = self._stated_epoch
            return "no_gate"
        if call.need is None:
            return ""
        if not self._claim or self._claim[:2] != (call, self.epoch):
            asked = self._claims.call_async(Claim.Request(need=call.need, epoch=self.epoch))
            asked.add_done_callback(lambda _: self._on_news())
            self._claim = PendingClaim(call, self.epoch, time.monotonic(), asked)
        answer = self._claim.answer.result() if self._claim.answer.done() else None
        if answer and answer.epoch == self.epoch:
            return "" if answer.free else "base_busy"
        return "no_gate" if time.monotonic() - self._claim.asked_s > ANSWER_WITHIN_S else None

    def _on_state(self, state: GateState) -> None:
        warned, self._warning = self._warning, state.warning
        if state.warning not in ("", warned):
            self._on_warning(state.warning)
        if state.epoch < self._stated_epoch:  # a gate that started after the clock stepped back: tell it the old epoch
            self.beat(busy=False)
        if state.epoch <= self._stated_epoch:
            return
        is_anothers = 0 < self.epoch < state.epoch
        self._stated_epoch, self.epoch = state.epoch, max(self.epoch, state.epoch)
        if is_anothers:
            self._on_stop(state.stop_source or "gate")
        self._on_news()

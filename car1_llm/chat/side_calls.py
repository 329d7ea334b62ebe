"""Steps that leave the body alone. Any number run at once, and none needs the gate."""

import time

from car1_llm.chat.calls import DISCOVERY_S, Call
from car1_llm.executive.steps import StepOutcome


class SideCalls:
    def __init__(self) -> None:
        self._waiting: list[Call] = []  # for their servers, in order
        self._sent: list[Call] = []

    @property
    def busy(self) -> bool:
        return any(not call.ended for call in (*self._waiting, *self._sent))

    def start(self, call: Call) -> None:
        self._waiting.append(call)
        self._send_when_possible()

    def cancel(self, call: Call) -> None:
        if call in self._waiting:
            call.end(StepOutcome("canceled", "canceled"))
        else:
            call.cancel()

    def tick(self) -> None:
        self._sent = [call for call in self._sent if not call.ended]
        for call in self._sent:
            if time.monotonic() > call.deadline_s:
                call.end(StepOutcome("aborted", "timeout"))
                call.cancel()
            else:
                call.poll()
        self._send_when_possible()

    def _send_when_possible(self) -> None:
        for call in self._waiting:
            if not call.ended and call.available():
                self._sent.append(call)
                call.send(0)
            elif time.monotonic() - call.made_s > DISCOVERY_S:
                call.end(StepOutcome("rejected", "unavailable"))
        self._waiting = [call for call in self._waiting if not (call.ended or call in self._sent)]

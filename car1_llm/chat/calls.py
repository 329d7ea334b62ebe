"""One step in flight on a ROS action, service or topic, or on the clock."""

import math
import time
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from action_msgs.msg import GoalStatus
from car1.srv import Claim
from rclpy.action import ActionClient
from rclpy.client import Client
from rclpy.publisher import Publisher
from rclpy.task import Future
from unique_identifier_msgs.msg import UUID

from car1_llm.chat.requests import RequestBuilder
from car1_llm.executive.steps import Status, StepOutcome

# From a server that gives feedback several times a second, this much silence means that it is dead or frozen.
SERVER_SILENCE_S = 3.0
REPORT_EVERY_S = 0.1  # the most often that another's feedback is passed on
# How long any server may take to answer a goal or a cancel.
ANSWER_WITHIN_S = 5.0
DISCOVERY_S = 1.5  # how long a step waits for its server to appear
STATUSES: dict[int, Status] = {GoalStatus.STATUS_SUCCEEDED: "succeeded", GoalStatus.STATUS_CANCELED: "canceled"}


class Call:
    """It ends exactly once, with the first outcome that it is given."""

    recallable = True
    arbitrated = False  # served by car1's arbiter, which hands the body over without a cancel
    need: int | None = Claim.Request.SETTLED  # what to claim from the gate before it is sent
    leaves_goals = False  # it has ended, and goals that it caused may run on

    def __init__(self, report: Callable[[str, dict[str, Any]], None], end: Callable[[StepOutcome], None]) -> None:
        self._report, self._end = report, end
        self.made_s = time.monotonic()
        self.deadline_s = math.inf  # on the monotonic clock; past it, the server counts as lost
        self.ended = False

    def end(self, outcome: StepOutcome) -> None:
        if not self.ended:
            self.ended = True
            self._end(outcome)

    def available(self) -> bool:
        return True

    def send(self, epoch: int) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        """Ask it to end soon. It still ends by itself."""

    def poll(self) -> None:
        """Called often once it is sent."""

    def _accepted(self) -> None:
        self._report("goal", {"accepted_ms": (time.monotonic() - self.made_s) * 1000})


class ActionCall(Call):
    steady_feedback = False

    def __init__(
        self, client: ActionClient, builder: RequestBuilder, goal: Any, timeout_s: float, *callbacks: Any
    ) -> None:
        super().__init__(*callbacks)
        self._client, self._builder, self._goal, self._timeout_s = client, builder, goal, timeout_s
        self._goal_id = UUID(uuid=list(uuid4().bytes))
        self._ends_by_s = math.inf
        self._reported_s = -math.inf
        self._handle: Any = None
        self._canceled = False

    def available(self) -> bool:
        return self._client.server_is_ready()

    def send(self, epoch: int) -> None:
        self.deadline_s = time.monotonic() + ANSWER_WITHIN_S
        self._client.send_goal_async(self._goal, self._on_feedback, self._goal_id).add_done_callback(self._on_answer)

    def cancel(self) -> None:
        if self._canceled:
            return
        self._canceled = True
        self._ends_by_s = min(self._ends_by_s, time.monotonic() + ANSWER_WITHIN_S)
        self.deadline_s = min(self.deadline_s, self._ends_by_s)
        if self._handle:
            self._handle.cancel_goal_async()

    def poll(self) -> None:
        if not self._client.server_is_ready():  # it has left the graph
            self.deadline_s = min(self.deadline_s, time.monotonic() + SERVER_SILENCE_S)

    def _heard_from_server(self) -> None:
        silent_s = time.monotonic() + SERVER_SILENCE_S if self.steady_feedback else math.inf
        self.deadline_s = min(silent_s, self._ends_by_s)

    def _on_answer(self, answer: Future) -> None:
        self._handle = answer.result()
        if not self._handle.accepted:
            return self.end(StepOutcome("rejected", "rejected"))
        if self._canceled:  # a cancel sent before the goal was accepted would have been lost
            self._handle.cancel_goal_async()
        self._ends_by_s = min(self._ends_by_s, time.monotonic() + self._timeout_s)
        self._heard_from_server()
        if not self.ended:
            self._accepted()
        return self._handle.get_result_async().add_done_callback(self._on_result)

    def _on_feedback(self, message: Any) -> None:
        if self.ended:
            return
        self._heard_from_server()
        if self.arbitrated or time.monotonic() - self._reported_s >= REPORT_EVERY_S:
            self._reported_s = time.monotonic()
            self._report("feedback", self._describe(message.feedback))

    def _describe(self, feedback: Any) -> dict[str, Any]:
        values = {name: getattr(feedback, name) for name in feedback.get_fields_and_field_types()}
        return {name: value for name, value in values.items() if isinstance(value, str | float | int)}

    def _on_result(self, future: Future) -> None:
        self.end(self._outcome(future.result().status, future.result().result))

    def _outcome(self, code: int, result: Any) -> StepOutcome:
        status, failure = STATUSES.get(code, "aborted"), self._builder.failure_in(result)
        values = self._builder.values(result)
        if status == "succeeded" and not failure:
            remark, message = (str(getattr(result, name, "")) for name in ("reason", "message"))
            return StepOutcome("succeeded", remark=remark, values=values, message=message)
        status = "aborted" if status == "succeeded" else status
        return StepOutcome(status, failure or status, self._builder.covered(result), values=values)


class OwnActionCall(ActionCall):
    """A goal to one of car1's own servers, which keep their own time limits."""

    arbitrated = steady_feedback = True

    def __init__(
        self, client: ActionClient, builder: RequestBuilder, goal: Any, simulated: bool, *callbacks: Any
    ) -> None:
        super().__init__(client, builder, goal, math.inf, *callbacks)
        self.need = None if simulated else Claim.Request.VELOCITY

    def send(self, epoch: int) -> None:
        self._goal.epoch = epoch
        super().send(epoch)


class ServiceCall(Call):
    recallable = False

    def __init__(
        self, client: Client, builder: RequestBuilder, request: Any, timeout_s: float, *callbacks: Any
    ) -> None:
        super().__init__(*callbacks)
        self._client, self._builder, self._request, self._timeout_s = client, builder, request, timeout_s
        self._answer: Future | None = None

    def available(self) -> bool:
        return self._client.service_is_ready()

    def send(self, epoch: int) -> None:
        self.deadline_s = time.monotonic() + self._timeout_s
        self._answer = self._client.call_async(self._request)
        self._answer.add_done_callback(self._on_response)
        self._accepted()

    def cancel(self) -> None:
        if self.ended and self._answer:  # its time may have run out
            self._client.remove_pending_request(self._answer)

    def _on_response(self, future: Future) -> None:
        response = future.result()
        failure, message = self._builder.failure_in(response), str(getattr(response, "message", ""))
        values = self._builder.values(response)
        self.end(StepOutcome("aborted" if failure else "succeeded", failure or "", values=values, message=message))


class TopicCall(Call):
    recallable = False

    def __init__(self, publisher: Publisher, message: Any, *callbacks: Any) -> None:
        super().__init__(*callbacks)
        self._publisher, self._message = publisher, message

    def available(self) -> bool:
        return self._publisher.get_subscription_count() > 0

    def send(self, epoch: int) -> None:
        self._publisher.publish(self._message)
        self._accepted()

    def poll(self) -> None:
        self.end(StepOutcome("succeeded"))


class Wait(Call):
    need = None

    def __init__(self, duration_s: float, robot_time_s: Callable[[], float], *callbacks: Any) -> None:
        super().__init__(*callbacks)
        self._duration_s, self._robot_time_s = duration_s, robot_time_s
        self._began_s = 0.0
        self._canceled = False

    def send(self, epoch: int) -> None:
        self._began_s = self._robot_time_s()
        self._accepted()

    def cancel(self) -> None:
        self._canceled = True

    def poll(self) -> None:
        waited_s = self._robot_time_s() - self._began_s
        if self._canceled:
            self.end(StepOutcome("canceled", "canceled", {"duration_s": waited_s}))
        elif waited_s >= self._duration_s:
            self.end(StepOutcome("succeeded"))
        else:
            self._report("feedback", {"state": "waiting", "progress": waited_s / self._duration_s})

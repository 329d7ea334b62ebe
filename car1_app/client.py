"""A client for scripts and notebooks: say a sentence or send intents, follow feedback, cancel.

with Robot() as robot:
    print(robot.say("go to the kitchen").wait()["ok"])
"""

import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypedDict, cast
from uuid import uuid4

import rclpy
from car1.msg import Event as EventMessage
from car1.msg import GateState, Utterance
from car1.srv import Stop
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import String

from car1_app.tool_calls import Outcome, outcome_of, refusal
from car1_common.errors import Car1Error
from car1_common.ros.network import confine_to_loopback
from car1_common.ros.node import LATCHED

LOST_AFTER_PINGS = 8  # one a second
GATE_ANSWER_S = 1.0
TOOLS_WITHIN_S = 15.0


class UnknownTool(Car1Error):
    """The running robot has no such skill."""


class StepResult(TypedDict, total=False):
    status: str  # succeeded, aborted, canceled or rejected
    error: str
    values: dict[str, Any]  # if it has any


class Result(TypedDict):
    text: str
    kind: str
    reply: str
    intents: list[dict[str, Any]]
    results: list[StepResult]
    ok: bool


@dataclass(frozen=True)
class Event:
    id: str
    kind: str  # heard, turn, goal, feedback, result, reply or done
    data: dict[str, Any]


class Task:
    """What became of one sentence."""

    def __init__(self, robot: "Robot", task_id: str) -> None:
        self._robot, self.id = robot, task_id
        self._events: list[Event] = []
        self._changed = threading.Condition()

    @property
    def done(self) -> bool:
        return bool(self._events) and self._events[-1].kind == "done"

    def events(self) -> Iterator[Event]:
        """Every event from the first, as they come, up to `done`."""
        seen = 0
        while not (self.done and seen == len(self._events)):
            with self._changed:
                if seen == len(self._events):
                    self._changed.wait()
                    continue
            seen += 1
            yield self._events[seen - 1]

    def wait(self, timeout_s: float | None = None) -> Result:
        """Raises TimeoutError, and leaves the task running, if it is not done in time."""
        with self._changed:
            if not self._changed.wait_for(lambda: self.done, timeout_s):
                raise TimeoutError(f"The task is still running after {timeout_s} s.")
        return cast(Result, self._events[-1].data)

    def cancel(self) -> None:
        """Stop the robot, unless this task is over."""
        if self.id in self._robot._tasks:
            self._robot.stop()

    def _add(self, event: Event) -> None:
        with self._changed:
            self._events.append(event)
            self._changed.notify_all()


class Robot:
    """A connection to a running graph."""

    def __init__(self, namespace: str = "/sim", *, network: bool = False, domain: int | None = None) -> None:
        if not network:
            confine_to_loopback()
        self._context = rclpy.Context()
        rclpy.init(args=[], context=self._context, domain_id=domain, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node(
            f"client_{uuid4().hex[:8]}", namespace=namespace, context=self._context, start_parameter_services=False
        )
        self._listeners: list[Callable[[Event], None]] = []
        self._listeners_lock = threading.RLock()
        self._tasks: dict[str, Task] = {}
        self._open_ids: set[str] = set()  # anyone's utterances that are not done
        self._ready = threading.Event()
        self._was_ready = False
        self._chat_started: int | None = None
        self._unanswered_pings = 0
        self._epoch = 0
        self._utterances = self.node.create_publisher(Utterance, "utterance", 1000)
        self._gate = self.node.create_client(Stop, "stop")
        self.node.create_subscription(EventMessage, "events", self._on_event, 1000)
        self.node.create_subscription(GateState, "gate_state", self._hear_epoch, LATCHED)
        self._tools: dict[str, dict[str, Any]] = {}
        self._has_tools = threading.Event()
        self.node.create_subscription(String, "tools", self._hear_tools, LATCHED)
        self.node.create_timer(1.0, self._check_chat_node)
        self._closing = threading.Event()
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._thread = threading.Thread(target=self._spin, daemon=True)
        self._thread.start()

    def __enter__(self) -> "Robot":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait_until_ready(self, timeout_s: float = 15.0, check: Callable[[], None] = lambda: None) -> None:
        """`say` and `send` do this by themselves. `check` may raise to end the wait."""
        deadline_s = time.monotonic() + timeout_s
        while not self._ready.is_set():
            check()
            if time.monotonic() > deadline_s:
                where = self.node.get_namespace()
                missing = "robot's body" if self._chat_started else "chat node"
                raise Car1Error(f"The {missing} does not answer under {where}. Is `car1 run` or a launch file running?")
            self._ping()
            self._ready.wait(0.05)
        self._was_ready = True

    @contextmanager
    def listening(self, listener: Callable[[Event], None]) -> Iterator[None]:
        """Within the block, `listener` gets every event, whoever spoke. It must not block."""
        with self._listeners_lock:
            self._listeners.append(listener)
        try:
            yield
        finally:
            with self._listeners_lock:
                self._listeners.remove(listener)

    def say(self, text: str, source: str = "client") -> Task:
        return self._utter(text=text, source=source)

    def send(self, intents: Sequence[Mapping[str, Any]], source: str = "client", title: str = "") -> Task:
        """Intents such as {"intent": "turn", "slots": {"angle_deg": 90}}. They pass the validator like any others.

        `title` is what the page shows for them, and sets the language of the replies.
        """
        return self._utter(intents=json.dumps(list(intents), ensure_ascii=False), text=title, source=source)

    def tools(self, *names: str) -> list[dict[str, Any]]:
        """Those skills of the running robot, or all of them, as the `tools` of an OpenAI chat request."""
        self.wait_until_ready(0.2 if self._was_ready else 15.0)
        if not self._has_tools.wait(TOOLS_WITHIN_S):
            raise Car1Error("The chat node has not listed its skills.")
        if unknown := [name for name in names if name not in self._tools]:
            raise UnknownTool(f"Unknown tool {unknown[0][:80]!r}. Known tools: {', '.join(self._tools)}.")
        return [{"type": "function", "function": deepcopy(self._tools[name])} for name in names or self._tools]

    def dispatch(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> Outcome:
        """Does one tool call of a model, whose arguments may still be JSON text. Whatever goes wrong is in the result.

        Only Ctrl-C leaves it by an exception, and stops the robot first.
        """
        task = None
        try:
            if name == "stop":
                self.stop()  # straight to the gate, whatever state the chat node and the arguments are in
                arguments = None
            self.tools(str(name))
            slots = json.loads(arguments.strip() or "{}") if isinstance(arguments, str) else arguments
            if not isinstance(slots, Mapping | None):
                raise ValueError("they must be a JSON object")
            task = self.send([{"intent": name, "slots": dict(slots or {})}])
            return outcome_of(task.wait())
        except UnknownTool as error:
            return refusal("unknown_tool", str(error))
        except (ValueError, TypeError, RecursionError) as error:
            return refusal("bad_arguments", f"The arguments cannot be read: {error}.")
        except Exception as error:  # no graph, or a client that has been closed
            return refusal("unavailable", str(error))
        finally:
            if task:
                task.cancel()

    @property
    def busy(self) -> bool:
        """Whether anyone's sentence is still being carried out."""
        return bool(self._tasks or self._open_ids)

    def stop(self, source: str = "client") -> bool:
        """Brake through the gate, which needs no other node, and drop all that was said. True if the gate answered."""
        answered = threading.Event()
        if self._gate.service_is_ready():
            answer = self._gate.call_async(Stop.Request(source=source))
            answer.add_done_callback(lambda _: answered.set())
            if answered.wait(GATE_ANSWER_S):
                self._epoch = max(self._epoch, answer.result().epoch)
                return True
        self._utterances.publish(
            Utterance(id=uuid4().hex, source="stop", sender=self.node.get_name(), epoch=self._epoch)
        )
        return False

    def close(self) -> None:
        """Stops the robot first if a task of this client is still running."""
        if self._tasks:
            self.stop()
        self._closing.set()
        self._executor.wake()
        self._thread.join()
        self._executor.shutdown()
        self._abandon_tasks("The client was closed.")
        self.node.destroy_node()
        rclpy.shutdown(context=self._context, uninstall_handlers=False)

    def _utter(self, **fields: str) -> Task:
        # Once the graph has been up, a sentence that waited for it would move the robot by surprise.
        self.wait_until_ready(0.2 if self._was_ready else 15.0)
        task = Task(self, uuid4().hex)
        self._tasks[task.id] = task
        # A C string ends at a NUL, which would drop the rest of the sentence.
        clean = {name: text.replace("\0", " ").encode(errors="replace").decode() for name, text in fields.items()}
        self._utterances.publish(Utterance(id=task.id, sender=self.node.get_name(), epoch=self._epoch, **clean))
        return task

    def _spin(self) -> None:
        while not self._closing.is_set():
            self._executor.spin_once()

    def _hear_epoch(self, state: GateState) -> None:
        # A gate that has just started has no source, and its epoch may be lower if the clock stepped back.
        self._epoch = max(self._epoch, state.epoch) if state.stop_source else state.epoch

    def _hear_tools(self, message: String) -> None:
        self._tools = {tool["name"]: tool for tool in json.loads(message.data)}
        self._has_tools.set()

    def _ping(self) -> None:
        self._utterances.publish(Utterance(id=self.node.get_name(), source="ping"))

    def _check_chat_node(self) -> None:
        self._unanswered_pings += 1
        if self._unanswered_pings > LOST_AFTER_PINGS:
            self._ready.clear()
            self._abandon_tasks("The chat node does not answer.")
        self._ping()

    def _on_event(self, message: EventMessage) -> None:
        event = Event(message.id, message.kind, json.loads(message.data))
        if event.kind != "pong":
            self._deliver(event)
        elif event.id == self.node.get_name():
            if self._chat_started not in (None, event.data["started"]):
                self._abandon_tasks("The chat node was restarted.")
            self._chat_started, self._unanswered_pings = event.data["started"], 0
            (self._ready.set if event.data["ready"] else self._ready.clear)()

    def _deliver(self, event: Event) -> None:
        (self._open_ids.discard if event.kind == "done" else self._open_ids.add)(event.id)
        task = self._tasks.get(event.id)
        if task and event.kind == "done":
            del self._tasks[event.id]  # first, so that a listener's `cancel` finds it over
        with self._listeners_lock:
            for listener in self._listeners:
                listener(event)
        if task:
            task._add(event)

    def _abandon_tasks(self, why: str) -> None:
        for task_id in {*self._tasks, *self._open_ids}:
            result = Result(text="", kind="control", reply=why, intents=[], results=[], ok=False)
            self._deliver(Event(task_id, "done", {**result, "lost": True}))

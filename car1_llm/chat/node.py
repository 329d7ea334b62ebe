"""chat_node: utterances in; goals, events and speech out."""

import json
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Any

import filelock  # noqa: F401  Imported at the first lesson, it could hold the heartbeat up in mid-trip.
from car1.msg import Event, NamedPose, NamedPoses, Speech
from car1.msg import Utterance as UtteranceMessage
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import String
from visualization_msgs.msg import Marker, MarkerArray

from car1_common.catalog import load_catalog
from car1_common.geometry import Pose
from car1_common.notices import notice
from car1_common.ros.messages import pose_message
from car1_common.ros.node import LATCHED, Car1Node, run_node
from car1_llm.chat.body import RosBody
from car1_llm.chat.settings import ChatSettings
from car1_llm.dialogue import Dialogue
from car1_llm.executive.executive import Executive
from car1_llm.function_plans import checked_plan
from car1_llm.interpreter import Interpreter
from car1_llm.language.packs import packs
from car1_llm.model.assistant import Assistant
from car1_llm.replies import reply
from car1_llm.tools import tool_schema
from car1_llm.utterance_handler import UtteranceHandler
from car1_llm.utterances import Inbox, Utterance, Waiting

STOP_REPORTED_WITHIN_S = 0.5
LISTENERS_WITHIN_S = 8.0  # a missed time is reported only once, so that waits for the prompt and the voice
VOLUME_STEPS_DB, QUIETEST_DB = {"quieter": 6.0, "louder": -6.0}, 18.0


class ChatNode(Car1Node[ChatSettings]):
    def __init__(self) -> None:
        super().__init__("chat_node", ChatSettings)
        self._started_ns = time.time_ns()  # tells clients that a restart has lost their tasks
        catalog = load_catalog(self.settings)
        self._dialogue = Dialogue(catalog, catalog.taught_file)
        self._dialogue.warm()
        self._soon: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._wake = self.create_guard_condition(self._do_soon)
        wording = self._dialogue.wording
        self._body = RosBody(self, catalog, wording.home, self._call_soon, self._on_stop, self._warn, self._tick)
        self._executive: Executive = Executive(catalog, wording, self._body, partial(checked_plan, self._dialogue))
        self._assistant = Assistant(self.settings, catalog) if self.settings.asks_model else None
        if self._assistant:
            threading.Thread(target=self._assistant.prepare, daemon=True).start()
        interpreter = Interpreter(self._dialogue, self._assistant, self.settings.model_first)
        self._handler = UtteranceHandler(interpreter, self._executive, self._emit, self._call_soon)
        self._inbox = Inbox(lambda text: self._dialogue.peek(text).stops)
        self._epoch_on_arrival = 0  # what was known when the queue of messages was last seen empty
        self._held_since_s: float | None = None

        self._events = self.create_publisher(Event, "events", 1000)
        self._speech = self.create_publisher(Speech, "say", 100)
        self._notices = self.create_publisher(String, "notice", 10)
        self._language = "en"  # of the latest reply
        self._places = self.create_publisher(NamedPoses, "places", LATCHED)
        self._markers = self.create_publisher(MarkerArray, "place_markers", LATCHED)
        self._alarms = self.create_publisher(String, "alarm", LATCHED)
        self._agendas = self.create_publisher(String, "agenda", LATCHED)
        tools = [
            {"name": name, "description": skill.description, "parameters": tool_schema(name, catalog)}
            for name, skill in catalog.skills.items()
        ]
        self.create_publisher(String, "tools", LATCHED).publish(String(data=json.dumps(tools, ensure_ascii=False)))
        self._published_taught: object = None
        self._told_problem = ""
        self._quieter_db = 0.0
        self._schedules_from_s = time.monotonic() + LISTENERS_WITHIN_S
        self._published_places: dict[str, Pose] | None = None
        self._publish_places()
        self.create_subscription(String, "dropped", self._on_drop, 10)
        self._utterances = self.create_subscription(UtteranceMessage, "utterance", self._on_utterance, 1000)

    def trouble(self) -> str:
        model = self._assistant.trouble if self._assistant else ""
        absent = "" if self._body.ready else "The body has not been found."
        unread = [f"A rule waits on {name}, which gives no fresh value." for name in self._executive.watch.unread]
        return "; ".join(filter(None, [absent, *self._body.missing.values(), *unread, model]))

    def close(self) -> None:
        if self._executive.has_body:
            self._body.stop()
        if self._assistant:
            self._assistant.close()

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        """Every message that has come is taken in before a sentence is read, so that a stop overtakes them."""
        busy_wait_s = 0.0 if self._held_since_s is None else 0.005
        executor.spin_once(timeout_sec=busy_wait_s if self._inbox.peek() else None)
        while taken := self._utterances.handle.take_message(UtteranceMessage, False):
            self._on_utterance(taken[0])
        self._epoch_on_arrival = self._body.gate.epoch
        if (waiting := self._inbox.peek()) and not self._awaits_its_stop(waiting):
            self._inbox.take()
            self._handle(waiting)

    def _on_utterance(self, message: UtteranceMessage) -> None:
        if message.source == "ping":
            self._emit(message.id, "pong", {"ready": self._body.ready, "started": self._started_ns})
        else:
            utterance = Utterance(**{name: getattr(message, name) for name in Utterance.__annotations__})
            self._inbox.put(utterance, self._epoch_on_arrival)

    def _awaits_its_stop(self, waiting: Waiting) -> bool:
        """Whether it follows a stop that the gate has not yet reported here, and that would end what it starts."""
        if waiting.epoch > self._body.gate.epoch:
            self._held_since_s = self._held_since_s or time.monotonic()
            if time.monotonic() - self._held_since_s < STOP_REPORTED_WITHIN_S:
                return True
        self._held_since_s = None
        return False

    def _handle(self, waiting: Waiting) -> None:
        self._body.time_of_day.start()
        if self._schedules_from_s:
            self._schedules_from_s = 0.0
            self._handler.tick()
        before = self._body.gate.epoch
        if waiting.utterance.source == "stop":
            self._body.stop()
            self._handler.halt("stop")
        elif waiting.utterance.source == "go_on":
            # Hearing takes back its brake. That undoes no other stop, before it or after it.
            is_only_stop = waiting.epoch == before == self._body.gate.goal_epoch + 1
            resumes = is_only_stop and self._executive.past.ended_by == "stopped"
            self._handler.hear(replace(waiting.utterance, text=reply(self._language, "go_on")), overtaken=not resumes)
        else:
            self._handler.hear(waiting.utterance, overtaken=waiting.epoch < before)
            self._publish_places()
        if self._body.gate.epoch > before:
            self._inbox.made_stop(waiting, before, self._body.gate.epoch)

    def _tick(self) -> bool:
        rules = self._dialogue.taught.schedules.values()
        self._executive.tick({str(rule.condition.get("reading")) for rule in rules if rule.condition})
        self._dialogue.reload()
        if self._dialogue.taught is not self._published_taught:
            self._published_taught = self._dialogue.taught
            agenda = {code: [item[:2] for item in self._dialogue.agenda(code)] for code in packs()}
            self._agendas.publish(String(data=json.dumps(agenda, ensure_ascii=False)))
            self._publish_places()
        problem = self._dialogue.knowledge.store.problem
        if problem != self._told_problem and time.monotonic() > self._schedules_from_s:
            self._told_problem = problem
            if problem:  # rules that the user counts on may be missing
                self._notices.publish(String(data=notice("notice_taught_unread", problem)))
        if self._body.time_of_day.runs and self._body.ready and time.monotonic() > self._schedules_from_s:
            self._handler.tick()
        return self._executive.busy

    def _on_stop(self, source: str) -> None:
        self._handler.halt(source)

    def _warn(self, warning: str) -> None:
        text = reply(self._language, f"warning_{warning}")
        self._notices.publish(String(data=notice(f"warning_{warning}")))
        self._speech.publish(Speech(text=text, language=self._language))

    def _on_drop(self, name: String) -> None:
        """Something has fallen from the gripper, and no step's result will say so."""
        item = next((item for item in self._body.world().objects or () if item.name == name.data), None)
        kind, color = (item.kind, item.color) if item else (name.data, "")
        words = {
            code: reply(code, "has_dropped", object=self._dialogue.wording.the_object(kind, color, code))
            for code in packs()
        }
        if not self._executive.interject(words):
            self._notices.publish(String(data=notice("notice_dropped")))
            self._speech.publish(Speech(text=words[self._language], language=self._language))

    def _emit(self, utterance_id: str, kind: str, data: dict[str, Any]) -> None:
        self._events.publish(Event(id=utterance_id, kind=kind, data=json.dumps(data, ensure_ascii=False)))
        if kind == "reply":
            self._language = data["language"]
            self._speech.publish(Speech(id=utterance_id, quieter_db=self._quieter_db, **data))
        elif kind == "alarm":
            self._alarms.publish(String(data=data["text"]))
        elif kind == "turn" and data["request"] in VOLUME_STEPS_DB:
            self._quieter_db = min(max(self._quieter_db + VOLUME_STEPS_DB[data["request"]], 0.0), QUIETEST_DB)
        if kind == "turn" and data["request"] == "help":
            self._quieter_db = 0.0

    def _call_soon(self, work: Callable[[], None]) -> None:
        self._soon.put(work)
        self._wake.trigger()

    def _do_soon(self) -> None:
        while not self._soon.empty():
            self._soon.get()()

    def _publish_places(self) -> None:
        poses = {name: place.pose for name, place in self._dialogue.places.items() if place.pose}
        if poses == self._published_places:
            return
        self._published_places = poses
        named = [NamedPose(name=name, pose=pose_message(pose)) for name, pose in poses.items()]
        self._places.publish(NamedPoses(places=named))
        labels = [label(number, place) for number, place in enumerate(named, 1)]
        self._markers.publish(MarkerArray(markers=[Marker(action=Marker.DELETEALL), *labels]))


def label(number: int, place: NamedPose) -> Marker:
    marker = Marker(id=number, type=Marker.TEXT_VIEW_FACING, text=place.name, pose=place.pose)
    marker.header.frame_id, marker.scale.z, marker.color.b, marker.color.a = "map", 0.25, 1.0, 1.0
    return marker


def main() -> None:
    run_node(ChatNode)


if __name__ == "__main__":
    main()

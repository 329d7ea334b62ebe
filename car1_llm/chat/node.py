"""chat_node: utterances in; goals, events and speech out."""

import json
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from car1.msg import Event, NamedPose, NamedPoses, Speech
from car1.msg import Utterance as UtteranceMessage
from std_msgs.msg import String
from visualization_msgs.msg import Marker, MarkerArray

from car1_common.catalog import load_catalog
from car1_common.geometry import Pose
from car1_common.ros.messages import pose_message
from car1_common.ros.node import LATCHED, Car1Node, run_node
from car1_llm.chat.body import RosBody
from car1_llm.chat.settings import ChatSettings
from car1_llm.conversation import Conversation, Utterance
from car1_llm.dialogue import Dialogue
from car1_llm.executive.executive import Executive
from car1_llm.model.assistant import Assistant
from car1_llm.replies import reply


class ChatNode(Car1Node[ChatSettings]):
    def __init__(self) -> None:
        super().__init__("chat_node", ChatSettings)
        self._started_ns = time.time_ns()  # tells clients that a restart has lost their tasks
        catalog = load_catalog(self.settings)
        self._dialogue = Dialogue(catalog, catalog.taught_file)
        self._dialogue.warm()
        self._soon: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._wake = self.create_guard_condition(self._do_soon)
        self._body = RosBody(self, catalog, lambda: self._dialogue.places, self._call_soon, self._on_stop, self._warn)
        self._executive = Executive(catalog.skills, self._dialogue, self._body)
        self._assistant = Assistant(self.settings, catalog) if self.settings.asks_model else None
        if self._assistant:
            threading.Thread(target=self._assistant.prepare, daemon=True).start()
        self._conversation = Conversation(
            self._dialogue, self._executive, self._assistant, self._emit, self._call_soon, self.settings.model_first
        )

        self._events = self.create_publisher(Event, "events", 1000)
        self._speech = self.create_publisher(Speech, "say", 100)
        self._notices = self.create_publisher(String, "notice", 10)
        self._language = "en"  # of the latest reply
        self._places = self.create_publisher(NamedPoses, "places", LATCHED)
        self._markers = self.create_publisher(MarkerArray, "place_markers", LATCHED)
        self._published_places: dict[str, Pose] | None = None
        self._publish_places()
        self._stopped_epoch = 0  # of the latest stop that went round the waiting utterances, straight to the gate
        self._arrival_epoch = 0  # how far those utterances have caught up
        self._marks = self.create_publisher(UtteranceMessage, "utterance", 10)
        self.create_subscription(UtteranceMessage, "utterance", self._on_utterance, 1000)

    def trouble(self) -> str:
        model = self._assistant.trouble if self._assistant else ""
        absent = "" if self._body.ready else "The body has not been found."
        return "; ".join(filter(None, [absent, *self._body.missing.values(), model]))

    def close(self) -> None:
        if self._executive.busy:
            self._body.stop()
        if self._assistant:
            self._assistant.close()

    def _on_utterance(self, message: UtteranceMessage) -> None:
        self._arrival_epoch = max(self._arrival_epoch, message.epoch)
        if message.source == "ping":
            self._emit(message.id, "pong", {"ready": self._body.ready, "started": self._started_ns})
        elif message.source == "stop":
            self._body.stop()
            self._conversation.halt(message.source)
        else:
            heard = Utterance(**{name: getattr(message, name) for name in Utterance.__annotations__})
            self._conversation.hear(heard, overtaken=(message.epoch or self._arrival_epoch) < self._stopped_epoch)
            self._publish_places()

    def _on_stop(self, source: str, epoch: int) -> None:
        self._conversation.halt(source)
        self._stopped_epoch = epoch
        # For senders that give no epoch: this goes to the back of their queue.
        self._marks.publish(UtteranceMessage(source="ping", epoch=epoch))

    def _warn(self, warning: str) -> None:
        text = reply(self._language, f"warning_{warning}")
        self._notices.publish(String(data=text))
        self._speech.publish(Speech(text=text, language=self._language))

    def _emit(self, utterance_id: str, kind: str, data: dict[str, Any]) -> None:
        self._events.publish(Event(id=utterance_id, kind=kind, data=json.dumps(data, ensure_ascii=False)))
        if kind == "reply":
            self._language = data["language"]
            self._speech.publish(Speech(id=utterance_id, **data))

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

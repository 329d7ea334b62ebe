"""The topics that the page shows. A Watch exists only while a page is open."""

import json
import threading
import time
from base64 import b64encode
from collections.abc import Callable
from typing import Any
from uuid import uuid4

import rclpy
from car1.msg import NamedPoses, SpokenAudio
from nav_msgs.msg import Path
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from std_msgs.msg import String

from car1_app.display_words import DisplayWords
from car1_app.session import Session
from car1_app.texts import languages
from car1_common.errors import Car1Error
from car1_common.ros.messages import seconds_from
from car1_common.ros.node import LATCHED

REST_S = 0.03  # after each message, so that a fast simulation costs no more than one in real time
VOICE_IN_S = 1.0  # the furthest ahead that a sentence is put off, in case two machines' clocks differ


class Watch:
    """It has its own thread and executor, so that nothing in drawing can hold up a stop. `post` is called there."""

    def __init__(self, session: Session, words: DisplayWords, post: Callable[[str, Any], None]) -> None:
        self._session, self._words, self._post = session, words, post
        self.voice_wanted = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _run(self) -> None:
        context, namespace = self._session.robot.node.context, self._session.catalog.namespace
        node = rclpy.create_node(
            f"page_{uuid4().hex[:8]}", namespace=namespace, context=context, start_parameter_services=False
        )
        executor = SingleThreadedExecutor(context=context)
        executor.add_node(node)
        voice = None
        try:
            self._subscribe(node)
            self._post("examples", {language: self._words.examples(language) for language in languages()})
            while not self._closing.wait(REST_S):
                # tts_node synthesises only for a subscriber.
                if self.voice_wanted and not voice:
                    voice = node.create_subscription(SpokenAudio, "spoken", self._on_spoken, 10)
                elif voice and not self.voice_wanted:
                    node.destroy_subscription(voice)
                    voice = None
                executor.spin_once(timeout_sec=0.1)
        except Car1Error as error:
            self._post("notice", str(error))
        finally:
            executor.shutdown()
            node.destroy_node()

    def _subscribe(self, node: Node) -> None:
        node.create_subscription(NamedPoses, "places", self._on_places, LATCHED)
        node.create_subscription(Path, "path", self._on_path, LATCHED)
        node.create_subscription(String, "hearing_state", self._on_hearing_state, LATCHED)
        node.create_subscription(String, "alarm", self._on_alarm, LATCHED)
        node.create_subscription(String, "agenda", self._on_agenda, LATCHED)
        if self._session.catalog.robot.simulated:
            from car1_app.page.simulated_world import SimulatedWorld

            SimulatedWorld(node, self._session, self._words, self._post)
        else:
            from car1_app.page.real_world import RealWorld

            RealWorld(node, self._session, self._post)

    def _on_hearing_state(self, state: String) -> None:
        self._post("hearing", state.data)

    def _on_alarm(self, alarm: String) -> None:
        self._post("alarm", alarm.data)

    def _on_agenda(self, agenda: String) -> None:
        self._post("agenda", json.loads(agenda.data))

    def _on_places(self, message: NamedPoses) -> None:
        places = [(place.name, place.pose.position) for place in message.places]
        self._post("places", [{"names": self._words.place(name), "at": [at.x, at.y]} for name, at in places])

    def _on_path(self, message: Path) -> None:
        self._post("path", [(point.pose.position.x, point.pose.position.y) for point in message.poses])

    def _on_spoken(self, message: SpokenAudio) -> None:
        in_s = min(max(seconds_from(message.start) - time.time(), 0.0), VOICE_IN_S)
        samples = b64encode(message.samples.tobytes()).decode()
        self._post("spoken", {"samples": samples, "sample_rate_hz": message.sample_rate_hz, "in_s": in_s})

"""The topics that the page shows. A Watch exists only while a page is open."""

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
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription
from sensor_msgs.msg import Image
from std_msgs.msg import String

from car1_app.display_words import DisplayWords
from car1_app.session import Session
from car1_common.errors import Car1Error
from car1_common.notices import notice, read_notice
from car1_common.ros.messages import seconds_from
from car1_common.ros.node import LATCHED
from car1_common.templates import languages

STREAMS = ("spoken", "camera")  # made only for a subscriber, so they are subscribed to only while a page wants them
REST_S = 0.03  # after each message, so that a fast simulation costs no more than one in real time
LOOK_EVERY_S = 0.5  # at the taught file, and at which nodes run
FRAME_S = 0.2
VOICE_IN_S = 1.0  # the furthest ahead that a sentence is put off, in case two machines' clocks differ


class Watch:
    """It has its own thread and executor, so that nothing in drawing can hold up a stop. `post` is called there."""

    def __init__(self, session: Session, words: DisplayWords, post: Callable[[str, Any], None]) -> None:
        self._session, self._words, self._post = session, words, post
        self.wanted: frozenset[str] = frozenset()  # of STREAMS
        self._streams: dict[str, Subscription] = {}
        self._frame_s = 0.0
        self._listed: object = None
        self._places: list[str] | None = None
        self._running: dict[str, bool] = {}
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
        try:
            self._post("wording", self._words.dialogue().wording)
            self._subscribe(node)
            node.create_timer(LOOK_EVERY_S, lambda: self._look(node))
            while not self._closing.wait(REST_S):
                self._follow_wishes(node)
                executor.spin_once(timeout_sec=0.1)
        except Car1Error as error:
            self._cannot_draw(error)
        finally:
            executor.shutdown()
            node.destroy_node()

    def _subscribe(self, node: Node) -> None:
        node.create_subscription(NamedPoses, "places", self._on_places, LATCHED)
        node.create_subscription(Path, "path", self._on_path, LATCHED)
        node.create_subscription(String, "hearing_state", self._on_hearing_state, LATCHED)
        node.create_subscription(String, "alarm", self._on_alarm, LATCHED)
        if self._session.catalog.robot.simulated:
            from car1_app.page.simulated_world import SimulatedWorld

            SimulatedWorld(node, self._session, self._words, self._post)
        else:
            from car1_app.page.real_world import RealWorld

            RealWorld(node, self._session, self._post, self._cannot_draw)

    def _cannot_draw(self, error: Car1Error) -> None:
        self._post("notice", read_notice(notice("notice_cannot_draw", error))._asdict())

    def _follow_wishes(self, node: Node) -> None:
        wanted = self.wanted
        for name in self._streams.keys() - wanted:
            node.destroy_subscription(self._streams.pop(name))
        if "spoken" in wanted - self._streams.keys():
            self._streams["spoken"] = node.create_subscription(SpokenAudio, "spoken", self._on_spoken, 10)
        if "camera" in wanted - self._streams.keys():
            latest = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
            topic = self._session.catalog.robot.camera_topic
            self._streams["camera"] = node.create_subscription(Image, topic, self._on_image, latest)

    def _look(self, node: Node) -> None:
        from car1_app.page.lists import examples_to_press, taught_rows  # slow to import

        running = {"hears": node.count_publishers("hearing_state") > 0, "speaks": node.count_publishers("spoken") > 0}
        if running != self._running:
            self._running = running
            self._post("running", running)
        dialogue, catalog = self._words.dialogue(), self._session.catalog
        dialogue.reload()
        problem = dialogue.knowledge.store.problem
        if (dialogue.taught, problem) != self._listed:
            self._listed = (dialogue.taught, problem)
            is_here = "chat" in self._session.settings.parts  # the file is on the chat node's machine
            rows = {language: taught_rows(dialogue, language) for language in languages()} if is_here else None
            self._post("lists", {"rows": rows, "problem": problem})
        if list(dialogue.places) != self._places:
            self._places = list(dialogue.places)
            self._post("examples", {code: examples_to_press(catalog, self._words, code) for code in languages()})

    def _on_hearing_state(self, state: String) -> None:
        self._post("hearing", state.data)

    def _on_alarm(self, alarm: String) -> None:
        self._post("alarm", alarm.data)

    def _on_image(self, message: Image) -> None:
        from car1_llm.chat.picture import image_from, preview_of

        if time.monotonic() - self._frame_s >= FRAME_S:
            self._frame_s = time.monotonic()
            try:
                self._post("camera", {"jpeg": preview_of(image_from(message))})
            except ValueError as error:
                self._post("camera", {"cause": str(error)})

    def _on_places(self, message: NamedPoses) -> None:
        places = [(place.name, place.pose.position) for place in message.places]
        self._post("places", [{"names": self._words.place(name), "at": [at.x, at.y]} for name, at in places])

    def _on_path(self, message: Path) -> None:
        self._post("path", [(point.pose.position.x, point.pose.position.y) for point in message.poses])

    def _on_spoken(self, message: SpokenAudio) -> None:
        in_s = min(max(seconds_from(message.start) - time.time(), 0.0), VOICE_IN_S)
        samples = b64encode(message.samples.tobytes()).decode()
        self._post("spoken", {"samples": samples, "sample_rate_hz": message.sample_rate_hz, "in_s": in_s})

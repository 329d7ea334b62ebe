"""tts_node: sentences in; sound out, to the loudspeaker and on `spoken`."""

import array
import time

from car1.msg import GateState, Speech, SpokenAudio, Utterance
from rclpy.executors import SingleThreadedExecutor
from rclpy.time import Time
from std_msgs.msg import Bool, String

from car1_common.errors import Car1Error
from car1_common.ros.node import LATCHED, Car1Node, run_node
from car1_llm.speaking.loudspeaker import Loudspeaker
from car1_llm.speaking.playlist import RATE_HZ, SILENCE, Sound
from car1_llm.speaking.settings import SpeakingSettings
from car1_llm.speaking.talker import Talker

ECHO_CANCELLER = "asr_node"  # it subscribes to `spoken`, but is no audience
BUSY_TICK_S = 0.02
IDLE_TICK_S = 0.1


class TtsNode(Car1Node[SpeakingSettings]):
    def __init__(self) -> None:
        super().__init__("tts_node", SpeakingSettings)
        self._notices = self.create_publisher(String, "notice", 10)
        self._spoken = self.create_publisher(SpokenAudio, "spoken", 10)
        self._talker = Talker(self.settings, self._notify)
        self._loudspeaker: Loudspeaker | None = None
        # Many machines have no loudspeaker. That is worth a notice only if the user named one, or it was there.
        self._loudspeaker_expected = self.settings.loudspeaker != "default"
        self._epoch = 0
        self._open_loudspeaker()
        self.create_subscription(Speech, "say", self._on_say, 100)
        self.create_subscription(Utterance, "utterance", self._on_utterance, 10)
        self.create_subscription(Bool, "hush", self._on_hush, 10)
        self.create_subscription(GateState, "gate_state", self._on_gate_state, LATCHED)
        self.create_timer(1.0, self._prepare_if_heard, clock=self.steady_clock)

    def trouble(self) -> str:
        return " ".join(self._talker.troubles.values())

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        executor.spin_once(timeout_sec=BUSY_TICK_S if self._talker.busy else IDLE_TICK_S)
        if sound := self._talker.tick(time.monotonic()):
            self._play(sound)

    def close(self) -> None:
        self._play(Sound("", SILENCE))
        self._talker.close()
        if self._loudspeaker:
            self._loudspeaker.close()

    def _on_say(self, message: Speech) -> None:
        self._open_loudspeaker()
        if self._is_heard():
            self._talker.say(message.id, message.text, message.language, time.monotonic())

    def _on_utterance(self, message: Utterance) -> None:
        if message.source != "ping":
            self._talker.playlist.begin_turn(message.id)

    def _on_hush(self, message: Bool) -> None:
        if message.data:
            self._talker.playlist.hush(time.monotonic())
        else:
            self._talker.playlist.go_on()

    def _on_gate_state(self, state: GateState) -> None:
        if 0 < self._epoch < state.epoch:
            self._talker.playlist.stop(time.monotonic())
        self._epoch = state.epoch

    def _prepare_if_heard(self) -> None:
        if self._is_heard():
            self._talker.prepare()

    def _is_heard(self) -> bool:
        subscribers = self.get_subscriptions_info_by_topic(self._spoken.topic_name)
        return bool(self._loudspeaker) or any(other.node_name != ECHO_CANCELLER for other in subscribers)

    def _open_loudspeaker(self) -> None:
        if self.settings.loudspeaker == "off" or (self._loudspeaker and self._loudspeaker.working):
            return
        if self._loudspeaker:
            self._loudspeaker.close()
        try:
            self._loudspeaker, self._loudspeaker_expected = Loudspeaker(self.settings.loudspeaker), True
        except Car1Error as error:
            if self._loudspeaker_expected:
                self._notify(str(error))
            self._loudspeaker, self._loudspeaker_expected = None, False

    def _play(self, sound: Sound) -> None:
        start_s = self._loudspeaker.play(sound.samples) if self._loudspeaker else time.time()
        self._spoken.publish(
            SpokenAudio(
                start=Time(seconds=start_s).to_msg(),
                text=sound.text,
                sample_rate_hz=RATE_HZ,
                samples=array.array("h", sound.samples.tobytes()),  # rclpy checks any other sequence item by item
            )
        )

    def _notify(self, text: str) -> None:
        self.get_logger().warning(text)
        self._notices.publish(String(data=text))


def main() -> None:
    run_node(TtsNode)


if __name__ == "__main__":
    main()

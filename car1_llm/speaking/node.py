"""tts_node: sentences in; sound out, to the loudspeaker and on `spoken`; or text out, for another node to say."""

import array
import time

from car1.msg import GateState, Speech, SpokenAudio, Utterance
from rclpy.executors import SingleThreadedExecutor
from rclpy.time import Time
from std_msgs.msg import Bool, String

from car1_common.errors import Car1Error
from car1_common.notices import notice
from car1_common.ros.node import LATCHED, Car1Node, run_node
from car1_llm.pulse import Pulse
from car1_llm.speaking.loudspeaker import Loudspeaker
from car1_llm.speaking.playlist import RATE_HZ, SILENCE, Sound
from car1_llm.speaking.settings import SpeakingSettings
from car1_llm.speaking.synthesis_queue import SynthesisQueue

# The echo canceller subscribes to `spoken` too. The second is what DDS calls any node until it has learnt its name.
NO_AUDIENCE = ("asr_node", "_NODE_NAME_UNKNOWN_")
BUSY_TICK_S = 0.02


class TtsNode(Car1Node[SpeakingSettings]):
    def __init__(self) -> None:
        super().__init__("tts_node", SpeakingSettings)
        self._notices = self.create_publisher(String, "notice", 10)
        self._spoken = self.create_publisher(SpokenAudio, "spoken", 10)
        self._synthesis = SynthesisQueue(self.settings, self._notify)
        self._loudspeaker: Loudspeaker | None = None
        self._loudspeaker_fault = ""
        self._epoch, self._gain = 0, 1.0
        topic = self.settings.reply_topic
        self._replies = self.create_publisher(String, topic, 100) if topic else None
        if self.settings.loudspeaker != "off" and not self._replies:
            # Many machines have none, which is worth a notice only if the user named one.
            self._open_loudspeaker(expected=self.settings.loudspeaker != "default", look_again=False)
        self.create_subscription(Speech, "say", self._on_say, 100)
        self.create_subscription(Utterance, "utterance", self._on_utterance, 10)
        self.create_subscription(Bool, "hush", self._on_hush, 10)
        self.create_subscription(GateState, "gate_state", self._on_gate_state, LATCHED)
        self._pulse = Pulse(self)
        self.create_timer(1.0, self._prepare_if_heard, clock=self.steady_clock)

    def trouble(self) -> str:
        return " ".join([self._loudspeaker_fault, *self._synthesis.troubles.values()]).strip()

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        executor.spin_once(timeout_sec=BUSY_TICK_S if self._synthesis.busy else None)
        if sound := self._synthesis.tick(time.monotonic()):
            self._play(sound)

    def close(self) -> None:
        self._play(Sound("", SILENCE))
        self._synthesis.close()
        if self._loudspeaker:
            self._loudspeaker.close()

    def _on_say(self, message: Speech) -> None:
        if self._replies:
            self._replies.publish(String(data=message.text))
            return
        self._gain = 10 ** (-max(message.quieter_db, 0.0) / 20)
        if self._loudspeaker and not self._loudspeaker.working:
            self._loudspeaker.close()
            self._open_loudspeaker(expected=True)
        elif not self._loudspeaker and self.settings.loudspeaker != "off":  # one may have been plugged in since
            self._open_loudspeaker(expected=bool(self._loudspeaker_fault))
        if self._is_heard():
            self._synthesis.say(message.id, message.text, message.language, time.monotonic())

    def _on_utterance(self, message: Utterance) -> None:
        if message.source != "ping":
            self._synthesis.playlist.begin_turn(message.id)

    def _on_hush(self, message: Bool) -> None:
        if message.data:
            self._synthesis.playlist.hush(time.monotonic())
            self._synthesis.expect_reply(time.monotonic())
        else:
            self._synthesis.playlist.go_on()

    def _on_gate_state(self, state: GateState) -> None:
        self._pulse.follow(state)
        if 0 < self._epoch < state.epoch:
            self._synthesis.playlist.stop(time.monotonic())
        self._epoch, self._synthesis.playlist.moving = state.epoch, state.moving

    def _prepare_if_heard(self) -> None:
        if not self._replies and self._is_heard():
            self._synthesis.prepare()

    def _is_heard(self) -> bool:
        subscribers = self.get_subscriptions_info_by_topic(self._spoken.topic_name)
        return bool(self._loudspeaker) or any(other.node_name not in NO_AUDIENCE for other in subscribers)

    def _open_loudspeaker(self, expected: bool, look_again: bool = True) -> None:
        try:
            self._loudspeaker, self._loudspeaker_fault = Loudspeaker(self.settings.loudspeaker, look_again), ""
        except Car1Error as error:
            self._loudspeaker = None
            if expected and not self._loudspeaker_fault:
                self._loudspeaker_fault = str(error)
                self._notify(notice("notice_no_loudspeaker", error))

    def _play(self, sound: Sound) -> None:
        sound = sound._replace(samples=(sound.samples * self._gain).astype(sound.samples.dtype))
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

"""asr_node: sound in; utterances, stops and slowing out.

Three threads: ROS's only translates; the listening thread runs the reflex and turn-taking; the third recognises.
"""

import concurrent.futures
import json
import math
import sys
import time
import uuid
from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from car1.msg import Audio, Event, GateState, Speech, SpokenAudio, Utterance
from car1.srv import HearFile, Stop
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import SingleThreadedExecutor
from rclpy.task import Future
from rclpy.time import Time
from std_msgs.msg import Bool, String

from car1_common.catalog import load_catalog
from car1_common.errors import Car1Error
from car1_common.notices import notice
from car1_common.ros.node import LATCHED, Car1Node, PacedTimer, run_node
from car1_llm.hearing.audio import StreamDecoder, read_audio
from car1_llm.hearing.live_sources import MAX_MICROPHONES, LiveAudioSources, Signal, Source
from car1_llm.hearing.microphone import Microphone
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.speech_models import Heard, SpeechModels
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.turn_detector import Brake, Reviewed, Said
from car1_llm.hearing.wake_state import WakeState
from car1_llm.hearing.work_thread import WorkThread
from car1_llm.mel import Samples
from car1_llm.pulse import Pulse
from car1_llm.replies import reply

STOP_SOURCE = "reflex"
TICK_S, IDLE_TICK_S = 0.1, 0.5
RELOAD_S = 60.0
REPEAT_NOTICE_S = 10.0
CLOSING_S = 0.5


class AsrNode(Car1Node[HearingSettings]):
    def __init__(self) -> None:
        super().__init__("asr_node", HearingSettings)
        self._speech_models = SpeechModels(self.settings, load_catalog(self.settings), self.notify, waits=False)
        self._listening, self._recognising = WorkThread(), WorkThread()
        self._wake_state = WakeState(self.settings.follow_up_s, self.settings.push_to_talk)
        self._live = LiveAudioSources(self._speech_models, self._wake_state, self, self._recognising)
        self._decoder = lru_cache(2 * MAX_MICROPHONES)(lambda _sender: StreamDecoder())
        self._models = "idle"  # then loading, and loaded or failed
        self._load_after_s = -math.inf
        self._troubles = {"models": "", "microphone": ""}
        self._published_state = ""
        self._noticed_s: dict[str, float] = {}

        self._utterances = self.create_publisher(Utterance, "utterance", 100)
        self._signals = {name: self.create_publisher(Bool, name, 10) for name in ("slow", "hush")}
        self._speech = self.create_publisher(Speech, "say", 10)
        self._notices = self.create_publisher(String, "notice", 10)
        self._state = self.create_publisher(String, "hearing_state", LATCHED)
        self._gate = self.create_client(Stop, "stop")
        self.create_subscription(Audio, "audio", self._on_audio, 50)
        self.create_subscription(Bool, "talk", self._on_talk, 10)
        self.create_subscription(SpokenAudio, "spoken", self._on_spoken, 10)
        self.create_subscription(Event, "events", self._on_event, 100)
        self.create_subscription(GateState, "gate_state", self._on_gate_state, LATCHED)
        self.create_service(HearFile, "hear_file", self._on_hear_file, callback_group=ReentrantCallbackGroup())
        if self.settings.asr_topic or self.settings.reply_topic:
            self.create_subscription(Speech, "say", self._on_say, 100)
        if self.settings.asr_topic:
            self.create_subscription(String, self.settings.asr_topic, self._on_text, 10)
            self._listening.submit(partial(self._begin_loading, time.time()))
        self._pulse = Pulse(self)
        self._timer = PacedTimer(self, TICK_S, IDLE_TICK_S, self._tick)
        name = self.settings.microphone
        self._microphone = None if name == "off" else Microphone(name, self._on_block, self._on_microphone_trouble)

    def trouble(self) -> str:
        return " ".join(filter(None, self._troubles.values()))

    def spin_once(self, executor: SingleThreadedExecutor) -> None:
        super().spin_once(executor)
        is_listened_to = not self._live.is_idle or self._wake_state.is_open(time.time())
        self._timer.pace(is_listened_to or self._models == "loading")

    def close(self) -> None:
        if self._microphone:
            self._microphone.close()
        self._listening.close(CLOSING_S)
        self._recognising.close(CLOSING_S)

    def brake(self) -> None:
        self._gate.call_async(Stop.Request(source=STOP_SOURCE))

    def go_on(self, epoch: int) -> str:
        utterance = Utterance(id=uuid.uuid4().hex, source="go_on", sender=STOP_SOURCE, epoch=epoch)
        self._utterances.publish(utterance)
        return utterance.id

    def signal(self, name: Signal, on: bool) -> None:
        self._signals[name].publish(Bool(data=on))

    def utter(self, utterance_id: str, heard: Heard, sender: str, epoch: int) -> None:
        self._utterances.publish(
            Utterance(id=utterance_id, source="voice", sender=sender, epoch=epoch, **asdict(heard))
        )

    def say(self, language: str, key: str, **values: str) -> None:
        self._speech.publish(Speech(text=reply(language, key, **values), language=language))
        self._notices.publish(String(data=notice(key, **values)))

    def notify(self, text: str) -> None:
        now_s = time.monotonic()
        recent_s = {said: at_s for said, at_s in self._noticed_s.items() if now_s - at_s < REPEAT_NOTICE_S}
        if text not in recent_s:
            self._noticed_s = recent_s | {text: now_s}
            self._notices.publish(String(data=text))

    def _tick(self) -> None:
        if failure := self._listening.failure or self._recognising.failure:
            raise failure  # a restart is better than a node that is up but deaf
        self._listening.submit(partial(self._live.tick, time.time()))
        state = self._models
        if state == "loaded":
            state = "awake" if self._wake_state.is_open(time.time()) else "asleep"
            state = "thinking" if self._live.is_thinking else state
        if state != self._published_state:
            self._published_state = state
            self._state.publish(String(data=state))

    def _on_block(self, samples: Samples, after_gap: bool) -> None:
        if after_gap:
            self._listening.submit(partial(self._live.lost_sound, "microphone"))
        self._listening.submit(partial(self._listen, "microphone", samples, time.time(), held=False))

    def _on_microphone_trouble(self, trouble: str) -> None:
        self._troubles["microphone"] = trouble
        self._notices.publish(String(data=trouble or notice("notice_microphone_works")))

    def _on_audio(self, block: Audio) -> None:
        decoder = self._decoder(block.sender)
        try:
            samples = decoder.decode(bytes(block.data), block.sample_rate_hz, block.channels, block.encoding)
        except Car1Error as error:
            self.notify(notice("notice_bad_sound", error))
            self._listening.submit(partial(self._live.lost_sound, "topic", block.sender))
            return
        self._listening.submit(partial(self._listen, "topic", samples, time.time(), block.addressed, block.sender))

    def _listen(self, source: Source, samples: Samples, captured_s: float, held: bool, sender: str = "") -> None:
        if self._begin_loading(captured_s):
            self._using_models(partial(self._live.feed, source, samples, captured_s, time.time(), held, sender))

    def _on_text(self, message: String) -> None:
        live, arrived_s, epoch = self._live, time.time(), self._live.epoch

        def take(read: concurrent.futures.Future[Transcript]) -> None:
            self._listening.submit(lambda: live.take_transcript(read.result(), epoch, arrived_s, time.time()))

        self._listening.submit(lambda: live.transcribe(message.data, arrived_s).add_done_callback(take))

    def _on_say(self, speech: Speech) -> None:
        self._listening.submit(partial(self._live.robot_replies, speech.text, time.time()))

    def _begin_loading(self, now_s: float) -> bool:
        """False while the models have failed, and it is too soon to try again."""
        if self._models in ("idle", "failed"):
            if now_s < self._load_after_s:
                return False
            self._models = "loading"
            self._recognising.submit(partial(self._using_models, self._load))
        return True

    def _load(self) -> None:
        self._speech_models.prepare()
        self._models, self._troubles["models"] = "loaded", ""

    def _using_models(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Car1Error as error:
            self._load_after_s = time.time() + RELOAD_S
            if self._troubles["models"] != str(error):
                self.notify(notice("notice_cannot_hear", error))
            self._models, self._troubles["models"] = "failed", str(error)

    def _on_talk(self, message: Bool) -> None:
        self._listening.submit(partial(self._live.talk_button, message.data, time.time()))

    def _on_spoken(self, spoken: SpokenAudio) -> None:
        samples, start_s = np.frombuffer(spoken.samples, np.int16), Time.from_msg(spoken.start).nanoseconds / 1e9
        self._listening.submit(partial(self._live.robot_speaks, samples, spoken.sample_rate_hz, start_s, spoken.text))

    def _on_event(self, event: Event) -> None:
        if event.kind == "reply":
            self._listening.submit(partial(self._wake_state.replied, event.id, time.time()))
        elif event.kind == "question":
            until_s = time.time() + json.loads(event.data)["duration_s"]
            self._listening.submit(partial(self._wake_state.questioned, until_s))
        elif event.kind == "turn":
            self._listening.submit(partial(self._live.understood, event.id, json.loads(event.data), time.time()))

    def _on_gate_state(self, state: GateState) -> None:
        self._pulse.follow(state)
        self._live.moving, self._live.epoch = state.moving, state.epoch

    async def _on_hear_file(self, request: HearFile.Request, response: HearFile.Response) -> HearFile.Response:
        done = Future(executor=self.executor)
        heard = self._recognising.submit(partial(self._hear_file, Path(request.path), response, self._live.epoch))
        heard.add_done_callback(lambda _: done.set_result(None))
        await done
        heard.result()
        return response

    def _hear_file(self, path: Path, response: HearFile.Response, epoch: int) -> None:
        """All of a recording was spoken before it was asked for, so only its own stops come before any of it."""
        try:
            for event in self._speech_models.play(read_audio(path), lambda: self._live.moving):
                if isinstance(event, Brake):
                    self.brake()
                    epoch, response.stopped = epoch + 1, True
                elif isinstance(event, Reviewed) and event.needless:
                    response.ids.append(self.go_on(epoch))
                elif isinstance(event, Said):
                    deliver = partial(self._live.deliver, event, time.time(), "file", epoch)
                    if utterance_id := self._listening.submit(deliver).result():
                        response.ids.append(utterance_id)
        except Car1Error as error:
            response.error = str(error)


def main() -> None:
    # The reflex takes the interpreter lock many times a frame, and by default waits 5 ms each time for the grammar.
    sys.setswitchinterval(0.0005)
    run_node(AsrNode)


if __name__ == "__main__":
    main()

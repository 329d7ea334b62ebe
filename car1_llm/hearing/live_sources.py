"""Live sources of sound: echo removal, the wake state and enrolment around each one's turn detector."""

import math
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_llm.hearing.audio import silence
from car1_llm.hearing.enrolment import Enrolment
from car1_llm.hearing.speech_models import Heard, SpeechModels
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.turn_detector import Brake, Dropped, Event, Said, TurnDetector, Woke
from car1_llm.hearing.wake_state import WakeState
from car1_llm.hearing.work_thread import WorkThread
from car1_llm.language.packs import DEFAULT_LANGUAGE
from car1_llm.mel import Samples
from car1_llm.replies import reply
from car1_llm.speaking.backchannel import is_backchannel
from car1_llm.speaking.echo import Cleaned, EchoCanceller

Source = Literal["microphone", "topic"]
Signal = Literal["slow", "hush"]

REPEAT_SIGNAL_S = 0.25  # `slow` and `hush` lapse unless repeated
PRESS_HUSHES_S = 1.0
STREAM_ENDED_S = 0.3
MAX_STALL_S = 5.0  # a phone on Wi-Fi can stall for seconds and lose no sound
MAX_BACKLOG_S = 2.0
REST_AFTER_S = 120.0  # with no sentence for the robot


class Outlet(Protocol):
    """The rest of the robot."""

    def brake(self) -> None: ...
    def signal(self, name: Signal, on: bool) -> None: ...
    def utter(self, utterance_id: str, heard: Heard, sender: str, epoch: int) -> None: ...
    def say(self, text: str, language: str) -> None: ...
    def notify(self, text: str) -> None: ...


@dataclass
class _Channel:
    source: Source
    turn_detector: TurnDetector
    echo: EchoCanceller
    epoch: int = 0  # the gate's when the present speech began, plus one for each time that it has braked
    block_s: float = -math.inf  # when its latest block came
    fed_s: float = -math.inf
    over_robot: bool = False  # the present turn overlaps the robot's own speech
    by_person: bool = False  # some of the present turn's sound was surely no echo
    resumes_late: bool = False  # its next block may hold the rest of a sentence that was dropped
    held: bool = False
    pressed_s: float = -math.inf
    released: bool = False  # its latest block was the first with the talk button up

    @property
    def broke_off(self) -> bool:
        """Whether what has come so far may be half a sentence."""
        return self.turn_detector.is_mid_speech and not self.released

    def is_streaming(self, now_s: float) -> bool:
        return now_s - self.block_s < (MAX_STALL_S if self.broke_off else STREAM_ENDED_S)


class LiveAudioSources:
    """Call it from one thread, with wall times. Whatever is slow goes to `worker`."""

    def __init__(self, speech_models: SpeechModels, wake_state: WakeState, outlet: Outlet, worker: WorkThread) -> None:
        self._speech_models, self.wake_state, self._outlet, self._worker = speech_models, wake_state, outlet, worker
        self.moving, self.epoch = False, 0  # as the gate reports them
        self._channels: dict[Source, _Channel] = {}
        self._signalled_s: dict[Signal, float] = {}
        self._latest: tuple[str, Samples] | None = None  # kept until it is known whether it asked to enrol
        self._enrolment: Enrolment | None = None
        self._rest_s = -math.inf
        self._language = DEFAULT_LANGUAGE  # of the latest sentence

    def feed(self, source: Source, samples: Samples, captured_s: float, now_s: float, held: bool = False) -> None:
        """`held`: the source's own talk button."""
        if source not in self._channels:
            echo = EchoCanceller()
            self._channels[source] = _Channel(source, self._speech_models.turn_detector(self._recognise, echo), echo)
        channel = self._channels[source]
        channel.block_s = channel.fed_s = captured_s
        if held and not channel.held:
            channel.pressed_s = captured_s
        channel.released, channel.held = channel.held and not held, held
        if now_s - captured_s > MAX_BACKLOG_S:
            channel.turn_detector.lost_sound()
            return
        if channel.resumes_late:
            channel.resumes_late = False
            channel.turn_detector.lost_sound()
        if source == "microphone" and "topic" in self._channels and self._channels["topic"].is_streaming(now_s):
            # A page beside the robot hears what the microphone hears, and a command must not run twice.
            channel.turn_detector.void_turn()
        self._listen(channel, channel.echo.clean(samples, captured_s), captured_s, held)

    def tick(self, now_s: float) -> None:
        """A source that has stopped sending has fallen silent, so that its last sentence ends."""
        if self._channels and now_s > self._rest_s:
            self._rest_s = now_s + REST_AFTER_S
            self._in_background(lambda: self._speech_models.recogniser.rest())
        for channel in self._channels.values():
            if not (channel.is_streaming(now_s) or channel.turn_detector.is_idle):
                if channel.broke_off:
                    channel.resumes_late = True
                    for event in channel.turn_detector.drop_turn("broke_off"):
                        self._handle(channel, event, now_s)
                gap_s, channel.fed_s = min(now_s - channel.fed_s, MAX_BACKLOG_S), now_s
                quiet = silence(max(0, gap_s))
                self._listen(channel, Cleaned(quiet, quiet), now_s, held=False)

    def lost_sound(self, source: Source) -> None:
        if source in self._channels:
            self._channels[source].turn_detector.lost_sound()

    def robot_speaks(self, samples: NDArray[np.int16], rate_hz: int, start_s: float, text: str) -> None:
        try:
            for channel in self._channels.values():
                channel.echo.played(samples, rate_hz, start_s, text)
        except Car1Error as error:
            self._outlet.notify(str(error))
            return
        if len(samples) and rate_hz:
            self.wake_state.speaks_until(start_s + len(samples) / rate_hz)

    def understood(self, utterance_id: str, turn: dict[str, Any], now_s: float) -> None:
        self.wake_state.understood(utterance_id, turn["kind"])
        speech = None
        if self._latest and self._latest[0] == utterance_id:
            speech, self._latest = self._latest[1], None
        if turn.get("request") == "forget_voice":
            self._in_background(partial(self._forget, turn["person"], turn["language"]))
        elif turn.get("request") == "enrol_voice":
            self._enrolment = Enrolment(
                self._speech_models.speakers, self._outlet.say, turn["person"], turn["language"], now_s
            )
            self.wake_state.woke(now_s)
            self._in_background(partial(self._enrolment.add, silence(0) if speech is None else speech))

    def deliver(self, said: Said, now_s: float, sender: str, epoch: int, by_person: bool = True) -> str | None:
        """Pass on what was said to the robot. Returns the utterance's id, if it became one."""
        may_command = by_person and self._speech_models.may_command(said.transcript)
        transcript, self._rest_s = said.transcript, now_s + REST_AFTER_S
        if not transcript.text:
            self.wake_state.woke(now_s)
            self._outlet.say(reply(transcript.language, "listening"), transcript.language)
        elif self._enrolment and self._enrolment.wants_speech(now_s) and not transcript.stops:
            self.wake_state.woke(now_s)
            self._in_background(partial(self._enrolment.add, said.samples))
        elif not (may_command or transcript.stops or self.wake_state.awaits_answer(now_s)):
            self._outlet.say(reply(transcript.language, "voice_not_enrolled"), transcript.language)
        else:
            utterance_id = uuid.uuid4().hex
            self._latest, self._enrolment = (utterance_id, said.samples), None
            self.wake_state.uttered(utterance_id)
            self._outlet.utter(utterance_id, Heard.of(said, may_command), sender, epoch)
            return utterance_id
        return None

    def _listen(self, channel: _Channel, sound: Cleaned, now_s: float, held: bool) -> None:
        turn_detector, addressed = channel.turn_detector, held or self.wake_state.is_open(now_s)
        spoke_s = turn_detector.spoke_s
        if not turn_detector.hears_speech:
            channel.epoch = max(channel.epoch, self.epoch)
        events = turn_detector.feed(sound.whole, addressed=addressed, moving=self.moving, for_vad=sound.gated)
        channel.over_robot |= channel.echo.speaking
        if turn_detector.spoke_s > spoke_s:
            channel.by_person |= held or channel.echo.hears_person or not channel.echo.speaking
        for event in events:
            self._handle(channel, event, now_s)
        channel.over_robot &= turn_detector.hears_speech
        channel.by_person &= turn_detector.hears_speech
        detectors = [one.turn_detector for one in self._channels.values()]
        self._signal("slow", any(one.is_addressed for one in detectors), now_s)
        about_to_speak = any(now_s - one.pressed_s < PRESS_HUSHES_S for one in self._channels.values())
        self._signal("hush", about_to_speak or any(one.hears_speech for one in detectors), now_s)

    def _handle(self, channel: _Channel, event: Event, now_s: float) -> None:
        if isinstance(event, Brake):
            if not (event.text and channel.echo.said_itself(event.text, now_s - event.since_s)):
                self._outlet.brake()
                channel.epoch += 1
        elif isinstance(event, Woke):
            self.wake_state.woke(now_s)
        elif isinstance(event, Dropped):
            self._outlet.notify(reply(self._language, f"dropped_{event.why}", limit_s=event.limit_s))
        elif isinstance(event, Said):
            text, self._language = event.transcript.text, event.transcript.language or self._language
            own = channel.echo.said_itself(text, now_s - event.since_s)
            murmur = channel.over_robot and is_backchannel(text) and not self.wake_state.asked
            if own or murmur:
                return
            if channel.by_person or event.transcript.stops:
                self.deliver(event, now_s, channel.source, channel.epoch, channel.by_person)
            elif event.transcript.acts:
                self._handle(channel, Dropped("over_own_voice"), now_s)

    def _signal(self, name: Signal, on: bool, now_s: float) -> None:
        if on and now_s - self._signalled_s.get(name, -math.inf) >= REPEAT_SIGNAL_S:
            self._signalled_s[name] = now_s
            self._outlet.signal(name, True)
        elif not on and self._signalled_s.pop(name, None) is not None:
            self._outlet.signal(name, False)

    def _recognise(self, speech: Samples, addressed: bool) -> Future[Transcript]:
        def recognise() -> Transcript:
            try:
                if addressed or not self.wake_state.push_to_talk:
                    return self._speech_models.recognise(speech, addressed)
            except Car1Error as error:
                self._outlet.notify(str(error))
            return Transcript()

        return self._worker.submit(recognise)

    def _forget(self, name: str, language: str) -> None:
        key = "voice_forgotten" if self._speech_models.speakers.forget(name) else "voice_unknown"
        self._outlet.say(reply(language, key, name=name), language)

    def _in_background(self, work: Callable[[], None]) -> None:
        def reporting() -> None:
            try:
                work()
            except Car1Error as error:
                self._outlet.notify(str(error))

        self._worker.submit(reporting)

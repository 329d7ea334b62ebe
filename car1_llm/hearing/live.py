"""Listening to live sources: echo, attention and enrolment around each source's listener."""

import math
import uuid
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_llm.hearing.attention import Attention
from car1_llm.hearing.audio import Samples, silence
from car1_llm.hearing.ear import Ear, Heard
from car1_llm.hearing.enrolment import Enrolment
from car1_llm.hearing.listener import Brake, Dropped, Event, Listener, Said, Woke
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.worker import Worker
from car1_llm.reflex.over_voice import StopOverVoice
from car1_llm.replies import reply
from car1_llm.speaking.backchannel import is_backchannel
from car1_llm.speaking.echo import RATES_HZ, EchoCanceller

Source = Literal["microphone", "topic"]
Signal = Literal["slow", "hush"]

REPEAT_SIGNAL_S = 0.25  # `slow` and `hush` lapse unless repeated
STREAM_ENDED_S = 0.3
MAX_STALL_S = 5.0  # a phone on Wi-Fi can stall for seconds and lose no sound
MAX_BACKLOG_S = 2.0


class Outlet(Protocol):
    """The rest of the robot."""

    def brake(self) -> None: ...
    def signal(self, name: Signal, on: bool) -> None: ...
    def utter(self, utterance_id: str, heard: Heard) -> None: ...
    def say(self, text: str, language: str) -> None: ...
    def notify(self, text: str) -> None: ...


@dataclass
class _Channel:
    listener: Listener
    over_voice: StopOverVoice
    echo: EchoCanceller = field(default_factory=EchoCanceller)
    block_s: float = -math.inf  # when its latest block came
    fed_s: float = -math.inf
    over_robot: bool = False  # the present turn overlaps the robot's own speech
    resumes_late: bool = False  # its next block may hold the rest of a sentence that was dropped
    held: bool = False
    released: bool = False  # its latest block was the first with the talk button up

    @property
    def broke_off(self) -> bool:
        """Whether what has come so far may be half a sentence."""
        return self.listener.is_mid_speech and not self.released

    def is_streaming(self, now_s: float) -> bool:
        return now_s - self.block_s < (MAX_STALL_S if self.broke_off else STREAM_ENDED_S)


class LiveHearing:
    """Call it from one thread, with wall times. Whatever is slow goes to `worker`."""

    def __init__(self, ear: Ear, attention: Attention, outlet: Outlet, worker: Worker) -> None:
        self._ear, self.attention, self._outlet, self._worker = ear, attention, outlet, worker
        self.moving = False
        self._channels: dict[Source, _Channel] = {}
        self._signalled_s: dict[Signal, float] = {}
        self._latest: tuple[str, Samples] | None = None  # kept until it is known whether it asked to enrol
        self._enrolment: Enrolment | None = None

    def feed(self, source: Source, samples: Samples, captured_s: float, now_s: float, held: bool = False) -> None:
        """`held`: the source's own talk button."""
        if source not in self._channels:
            self._channels[source] = _Channel(self._ear.listener(self._recognise), self._ear.stop_over_voice())
        channel = self._channels[source]
        channel.block_s = channel.fed_s = captured_s
        channel.released, channel.held = channel.held and not held, held
        if now_s - captured_s > MAX_BACKLOG_S:
            channel.listener.lost_sound()
            return
        if channel.resumes_late:
            channel.resumes_late = False
            channel.listener.lost_sound()
        if source == "microphone" and "topic" in self._channels and self._channels["topic"].is_streaming(now_s):
            # A page beside the robot hears what the microphone hears, and a command must not run twice.
            channel.listener.void_turn()
        cleaned = channel.echo.clean(samples, captured_s)
        if channel.over_voice.feed(samples, speaking=channel.echo.speaking, moving=self.moving):
            self._brake(channel)
        self._listen(channel, cleaned, captured_s, held)

    def tick(self, now_s: float) -> None:
        """A source that has stopped sending has fallen silent, so that its last sentence ends."""
        for channel in self._channels.values():
            if not (channel.is_streaming(now_s) or channel.listener.is_idle):
                if channel.broke_off:
                    channel.resumes_late = True
                    for event in channel.listener.drop_turn("its sound broke off"):
                        self._handle(channel, event, now_s)
                gap_s, channel.fed_s = min(now_s - channel.fed_s, MAX_BACKLOG_S), now_s
                self._listen(channel, silence(max(0, gap_s)), now_s, held=False)

    def lost_sound(self, source: Source) -> None:
        if source in self._channels:
            self._channels[source].listener.lost_sound()

    def stopped_by_another(self) -> None:
        for channel in self._channels.values():
            channel.listener.void_turn()

    def robot_speaks(self, samples: NDArray[np.int16], rate_hz: int, start_s: float, text: str) -> None:
        if len(samples) and rate_hz not in RATES_HZ:
            self._outlet.notify(f"The robot's voice came at {rate_hz} Hz, so its echo cannot be cancelled.")
            return
        for channel in self._channels.values():
            channel.echo.played(samples, rate_hz, start_s, text)
        if len(samples):
            self.attention.speaks_until(start_s + len(samples) / rate_hz)

    def understood(self, utterance_id: str, turn: dict[str, Any], now_s: float) -> None:
        self.attention.understood(utterance_id, turn["kind"])
        speech = None
        if self._latest and self._latest[0] == utterance_id:
            speech, self._latest = self._latest[1], None
        if turn.get("request") == "forget_voice":
            self._in_background(partial(self._forget, turn["person"], turn["language"]))
        elif turn.get("request") == "enrol_voice":
            self._enrolment = Enrolment(self._ear.speakers, self._outlet.say, turn["person"], turn["language"], now_s)
            self.attention.woke(now_s)
            self._in_background(partial(self._enrolment.add, silence(0) if speech is None else speech))

    def deliver(self, said: Said, now_s: float) -> str | None:
        """Pass on what was said to the robot. Returns the utterance's id, if it became one."""
        transcript = said.transcript
        if not transcript.text:
            self.attention.woke(now_s)
            self._outlet.say(reply(transcript.language, "listening"), transcript.language)
        elif self._enrolment and self._enrolment.wants_speech(now_s) and not transcript.stops:
            self.attention.woke(now_s)
            self._in_background(partial(self._enrolment.add, said.samples))
        elif not self._ear.may_command(transcript):
            self._outlet.say(reply(transcript.language, "voice_not_enrolled"), transcript.language)
        else:
            utterance_id = uuid.uuid4().hex
            self._latest, self._enrolment = (utterance_id, said.samples), None
            self.attention.uttered(utterance_id)
            self._outlet.utter(utterance_id, Heard.of(said))
            return utterance_id
        return None

    def _brake(self, channel: _Channel) -> None:
        self._outlet.brake()
        for other in self._channels.values():
            if other is not channel:
                other.listener.void_turn()

    def _listen(self, channel: _Channel, samples: Samples, now_s: float, held: bool) -> None:
        listener = channel.listener
        events = listener.feed(samples, addressed=held or self.attention.is_open(now_s), moving=self.moving)
        channel.over_robot = channel.over_robot or channel.echo.speaking
        if any(isinstance(event, Brake) for event in events) and not channel.echo.only_echo:
            self._brake(channel)
        for event in events:
            self._handle(channel, event, now_s)
        channel.over_robot = channel.over_robot and listener.hears_speech
        listeners = [one.listener for one in self._channels.values()]
        self._signal("slow", any(one.is_addressed for one in listeners), now_s)
        self._signal("hush", any(one.hears_speech for one in listeners), now_s)

    def _handle(self, channel: _Channel, event: Event, now_s: float) -> None:
        if isinstance(event, Woke):
            self.attention.woke(now_s)
        elif isinstance(event, Dropped):
            self._outlet.notify(f"A sentence was ignored: {event.why}. Please say it again.")
        elif isinstance(event, Said):
            text = event.transcript.text
            own = channel.echo.said_itself(text, now_s - event.since_s)
            murmur = channel.over_robot and is_backchannel(text) and not self.attention.asked
            if not (own or murmur):
                self.deliver(event, now_s)

    def _signal(self, name: Signal, on: bool, now_s: float) -> None:
        if on and now_s - self._signalled_s.get(name, -math.inf) >= REPEAT_SIGNAL_S:
            self._signalled_s[name] = now_s
            self._outlet.signal(name, True)
        elif not on and self._signalled_s.pop(name, None) is not None:
            self._outlet.signal(name, False)

    def _recognise(self, speech: Samples, addressed: bool) -> Future[Transcript]:
        def recognise() -> Transcript:
            try:
                if addressed or not self.attention.push_to_talk:
                    return self._ear.recognise(speech, addressed)
            except Car1Error as error:
                self._outlet.notify(str(error))
            return Transcript()

        return self._worker.submit(recognise)

    def _forget(self, name: str, language: str) -> None:
        key = "voice_forgotten" if self._ear.speakers.forget(name) else "voice_unknown"
        self._outlet.say(reply(language, key, name=name), language)

    def _in_background(self, work: Callable[[], None]) -> None:
        def reporting() -> None:
            try:
                work()
            except Car1Error as error:
                self._outlet.notify(str(error))

        self._worker.submit(reporting)

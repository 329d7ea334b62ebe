"""Listening to live sources: echo, attention and enrolment around each source's listener."""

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
from car1_llm.hearing.attention import Attention
from car1_llm.hearing.audio import silence
from car1_llm.hearing.ear import Ear, Heard
from car1_llm.hearing.enrolment import Enrolment
from car1_llm.hearing.listener import Brake, Dropped, Event, Listener, Said, Woke
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.worker import Worker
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
    def utter(self, utterance_id: str, heard: Heard) -> None: ...
    def say(self, text: str, language: str) -> None: ...
    def notify(self, text: str) -> None: ...


@dataclass
class _Channel:
    listener: Listener
    echo: EchoCanceller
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
        self._rest_s = -math.inf
        self._language = DEFAULT_LANGUAGE  # of the latest sentence

    def feed(self, source: Source, samples: Samples, captured_s: float, now_s: float, held: bool = False) -> None:
        """`held`: the source's own talk button."""
        if source not in self._channels:
            echo = EchoCanceller()
            self._channels[source] = _Channel(self._ear.listener(self._recognise, echo), echo)
        channel = self._channels[source]
        channel.block_s = channel.fed_s = captured_s
        if held and not channel.held:
            channel.pressed_s = captured_s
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
        self._listen(channel, channel.echo.clean(samples, captured_s), captured_s, held)

    def tick(self, now_s: float) -> None:
        """A source that has stopped sending has fallen silent, so that its last sentence ends."""
        if self._channels and now_s > self._rest_s:
            self._rest_s = now_s + REST_AFTER_S
            self._in_background(lambda: self._ear.recogniser.rest())
        for channel in self._channels.values():
            if not (channel.is_streaming(now_s) or channel.listener.is_idle):
                if channel.broke_off:
                    channel.resumes_late = True
                    for event in channel.listener.drop_turn("broke_off"):
                        self._handle(channel, event, now_s)
                gap_s, channel.fed_s = min(now_s - channel.fed_s, MAX_BACKLOG_S), now_s
                quiet = silence(max(0, gap_s))
                self._listen(channel, Cleaned(quiet, quiet), now_s, held=False)

    def lost_sound(self, source: Source) -> None:
        if source in self._channels:
            self._channels[source].listener.lost_sound()

    def stopped_by_another(self) -> None:
        for channel in self._channels.values():
            channel.listener.void_turn()

    def robot_speaks(self, samples: NDArray[np.int16], rate_hz: int, start_s: float, text: str) -> None:
        try:
            for channel in self._channels.values():
                channel.echo.played(samples, rate_hz, start_s, text)
        except Car1Error as error:
            self._outlet.notify(str(error))
            return
        if len(samples) and rate_hz:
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
        transcript, self._rest_s = said.transcript, now_s + REST_AFTER_S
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

    def _listen(self, channel: _Channel, sound: Cleaned, now_s: float, held: bool) -> None:
        listener, addressed = channel.listener, held or self.attention.is_open(now_s)
        spoke_s = listener.spoke_s
        events = listener.feed(sound.whole, addressed=addressed, moving=self.moving, for_vad=sound.gated)
        channel.over_robot |= channel.echo.speaking
        if listener.spoke_s > spoke_s:
            channel.by_person |= held or channel.echo.hears_person or not channel.echo.speaking
        for event in events:
            self._handle(channel, event, now_s)
        channel.over_robot &= listener.hears_speech
        channel.by_person &= listener.hears_speech
        listeners = [one.listener for one in self._channels.values()]
        self._signal("slow", any(one.is_addressed for one in listeners), now_s)
        about_to_speak = any(now_s - one.pressed_s < PRESS_HUSHES_S for one in self._channels.values())
        self._signal("hush", about_to_speak or any(one.hears_speech for one in listeners), now_s)

    def _handle(self, channel: _Channel, event: Event, now_s: float) -> None:
        if isinstance(event, Brake):
            if not (event.text and channel.echo.said_itself(event.text, now_s - event.since_s)):
                self._brake(channel)
        elif isinstance(event, Woke):
            self.attention.woke(now_s)
        elif isinstance(event, Dropped):
            self._outlet.notify(reply(self._language, f"dropped_{event.why}", limit_s=event.limit_s))
        elif isinstance(event, Said):
            text, self._language = event.transcript.text, event.transcript.language or self._language
            own = channel.echo.said_itself(text, now_s - event.since_s)
            murmur = channel.over_robot and is_backchannel(text) and not self.attention.asked
            if own or murmur:
                return
            if channel.by_person or event.transcript.stops:
                self.deliver(event, now_s)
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

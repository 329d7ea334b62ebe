"""Live sources of sound and of transcripts: echo removal, the wake state and enrolment around turn-taking."""

import math
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from car1_common.errors import Car1Error
from car1_common.notices import notice
from car1_llm.hearing.audio import silence
from car1_llm.hearing.brakes import Brakes
from car1_llm.hearing.channels import Channel
from car1_llm.hearing.doubts import negations_in
from car1_llm.hearing.enrolment import Enrolment
from car1_llm.hearing.own_words import OwnWords
from car1_llm.hearing.speech_models import Heard, SpeechModels
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.turn_detector import MAX_LATE_S, Brake, Dropped, Event, Reviewed, Said, Woke
from car1_llm.hearing.wake_state import WakeState
from car1_llm.hearing.work_thread import WorkThread
from car1_llm.mel import RATE_HZ, Samples
from car1_llm.speaking.backchannel import is_backchannel
from car1_llm.speaking.echo import Cleaned, EchoCanceller, check_rate

Source = Literal["microphone", "topic"]
Signal = Literal["slow", "hush"]
T = TypeVar("T")

REPEAT_SIGNAL_S = 0.25  # `slow` and `hush` lapse unless repeated
PRESS_HUSHES_S = 1.0
MAX_BACKLOG_S = 2.0  # while the robot moves; at a stand, as long as a command may be late
SLOW_REFLEX_S, SLOW_RECOGNITION_S = 0.5, 4.0
SAME_SENTENCE_S = 0.5  # two microphones' times for it differ by the network's delay
MAX_MICROPHONES = 8
REST_AFTER_S = 120.0  # with no sentence for the robot
TEXT_LAG_S = 2.0  # of another node's recogniser
TEXT_SENDER = "asr_topic"


class Outlet(Protocol):
    """The rest of the robot."""

    def brake(self) -> None: ...
    def go_on(self, epoch: int) -> object: ...
    def signal(self, name: Signal, on: bool) -> None: ...
    def utter(self, utterance_id: str, heard: Heard, sender: str, epoch: int) -> None: ...
    def say(self, language: str, key: str, **values: str) -> None: ...
    def notify(self, text: str) -> None: ...


class _Delivered(NamedTuple):
    channel: Channel | None  # None: the topic of transcripts
    text: str
    ended_s: float


class LiveAudioSources:
    """Call it from one thread, with wall times. Whatever is slow goes to `worker`."""

    def __init__(self, speech_models: SpeechModels, wake_state: WakeState, outlet: Outlet, worker: WorkThread) -> None:
        self._speech_models, self.wake_state, self._outlet, self._worker = speech_models, wake_state, outlet, worker
        self.moving, self.epoch = False, 0  # as the gate reports them
        self.is_idle = True  # no microphone has speech in hand
        self.is_thinking = False  # a sentence for the robot has ended, and has not yet been passed on
        self.own_words, self._brakes = OwnWords(), Brakes()
        self._channels: dict[tuple[Source, str], Channel] = {}
        self._played: deque[tuple[NDArray[np.int16], int, float, str]] = deque(maxlen=4)  # for a new microphone
        self._signalled_s: dict[Signal, float] = {}
        self._latest: tuple[str, Samples] | None = None  # kept until it is known whether it asked to enrol
        self._delivered: _Delivered | None = None
        self._enrolment: Enrolment | None = None
        self._rest_s = -math.inf

    def feed(
        self, source: Source, samples: Samples, captured_s: float, now_s: float, held: bool = False, sender: str = ""
    ) -> None:
        """`held`: the source's own talk button. `sender` tells apart the microphones of one source."""
        if not (channel := self._channels.get((source, sender)) or self._open(source, sender, captured_s)):
            return self._outlet.notify(notice("too_many_microphones", limit=MAX_MICROPHONES))
        channel.take_block(captured_s, held)
        backlog_s = now_s - captured_s
        if self.moving and backlog_s > SLOW_REFLEX_S:
            self._outlet.notify(notice("hearing_falls_behind"))
        if backlog_s > (MAX_BACKLOG_S if self.moving else max(MAX_BACKLOG_S, MAX_LATE_S)):
            if channel.turn_detector.skip(samples):
                self._outlet.notify(notice("dropped_not_ready"))
            return None
        if self._yields(channel, captured_s):
            channel.turn_detector.void_turn()
        return self._listen(channel, channel.echo.clean(samples, captured_s), captured_s, held)

    def transcribe(self, text: str, arrived_s: float) -> Future[Transcript]:
        """Of someone else's recogniser. Give the result to `take_transcript`."""
        if self.own_words.are(text, arrived_s):
            return self._nothing()
        addressed = self.wake_state.is_open(arrived_s)
        return self._on_worker(lambda: self._speech_models.recogniser.read(text, addressed), Transcript())

    def take_transcript(self, transcript: Transcript, epoch: int, arrived_s: float, now_s: float) -> None:
        """`epoch`: the gate's when the text arrived."""
        if transcript.brakes and self.moving:
            self._brake_for_good()
            epoch += 1
        elif transcript.brakes:
            self._brakes.uphold()
        is_woken = transcript.woken and not self.wake_state.push_to_talk
        if not (is_woken or transcript.cries or (transcript.text and self.wake_state.is_open(arrived_s))):
            return
        if now_s - arrived_s > MAX_LATE_S and not transcript.stops:
            self._outlet.notify(notice("dropped_late", limit_s=MAX_LATE_S))
            return
        if is_woken:
            self.wake_state.woke(now_s)
        said = Said(self._doubting_own_words(transcript, arrived_s), silence(0), False, now_s - arrived_s)
        if not self._is_repeat(None, said, arrived_s - TEXT_LAG_S):
            self._delivered = _Delivered(None, transcript.text, arrived_s)
            self.deliver(said, now_s, TEXT_SENDER, epoch)

    def tick(self, now_s: float) -> None:
        """A source that has stopped sending has fallen silent, so that its last sentence ends."""
        if self._channels and now_s > self._rest_s:
            self._rest_s = now_s + REST_AFTER_S
            self._worker.submit(self._speech_models.engines.rest)
        for channel in self._channels.values():
            if not (channel.is_streaming(now_s) or channel.turn_detector.is_idle):
                if channel.broke_off:
                    channel.resumes_late = True
                    for event in channel.turn_detector.drop_turn("broke_off"):
                        self._handle(channel, event, now_s)
                if not channel.released:
                    channel.turn_detector.uphold_brake()  # a stop could no longer be heard
                gap_s, channel.fed_s = min(now_s - channel.fed_s, MAX_BACKLOG_S), now_s
                quiet = silence(max(0, gap_s))
                self._listen(channel, Cleaned(quiet, quiet), now_s, held=False)

    def lost_sound(self, source: Source, sender: str = "") -> None:
        if channel := self._channels.get((source, sender)):
            channel.turn_detector.lost_sound()

    def talk_button(self, held: bool, now_s: float) -> None:
        """That of the robot's own microphone."""
        if held and not self.wake_state.is_open(now_s) and (channel := self._channels.get(("microphone", ""))):
            channel.turn_detector.button_pressed()
        self.wake_state.talk_button(held, now_s)

    def robot_speaks(self, samples: NDArray[np.int16], rate_hz: int, start_s: float, text: str) -> None:
        try:
            check_rate(samples, rate_hz)
        except Car1Error as error:
            self._outlet.notify(notice("notice_bad_sound", error))
            return
        self._played.append((samples, rate_hz, start_s, text))
        for channel in self._channels.values():
            channel.echo.played(*self._played[-1])
        if len(samples):
            self.wake_state.speaks_until(start_s + len(samples) / rate_hz)

    def robot_replies(self, text: str, now_s: float) -> None:
        """Another node may say it, or hear it."""
        self.own_words.add(text, now_s)
        if self._speech_models.settings.reply_topic:
            self.wake_state.speaks_until(self.own_words.ends_s)

    def understood(self, utterance_id: str, turn: dict[str, Any], now_s: float) -> None:
        self.wake_state.understood(utterance_id, turn["kind"])
        speech = None
        if self._latest and self._latest[0] == utterance_id:
            speech, self._latest = self._latest[1], None
        if turn.get("request") == "forget_voice":
            self._for_voiceprints(partial(self._forget, turn["person"], turn["language"]))
        elif turn.get("request") == "enrol_voice":
            self._enrolment = Enrolment(
                self._speech_models.speakers, self._outlet.say, turn["person"], turn["language"], now_s
            )
            self.wake_state.woke(now_s)
            self._for_voiceprints(partial(self._enrolment.add, silence(0) if speech is None else speech))

    def deliver(self, said: Said, now_s: float, sender: str, epoch: int, by_person: bool = True) -> str | None:
        """Pass on what was said to the robot. Returns the utterance's id, if it became one."""
        may_command = by_person and self._speech_models.may_command(said.transcript)
        transcript, self._rest_s = said.transcript, now_s + REST_AFTER_S
        is_enrolling = self._enrolment and self._enrolment.wants_speech(now_s) and len(said.samples)
        if not transcript.text:
            self.wake_state.woke(now_s)
            self._outlet.say(transcript.language, "listening")
        elif self._enrolment and is_enrolling and not transcript.stops:
            self.wake_state.woke(now_s)
            self._for_voiceprints(partial(self._enrolment.add, said.samples))
        elif not (may_command or transcript.stops or self.wake_state.awaits_answer(now_s)):
            self._outlet.say(transcript.language, "voice_not_enrolled")
        else:
            utterance_id = uuid.uuid4().hex
            self._latest, self._enrolment = (utterance_id, said.samples), None
            self.wake_state.uttered(utterance_id)
            self._outlet.utter(utterance_id, Heard.of(said, may_command), sender, epoch)
            return utterance_id
        return None

    def _open(self, source: Source, sender: str, now_s: float) -> Channel | None:
        """None if too many are open."""
        self._channels = {
            key: one
            for key, one in self._channels.items()
            if not key[1] or one.is_streaming(now_s) or not one.turn_detector.is_idle
        }
        if source == "topic" and sum(one.source == source for one in self._channels.values()) >= MAX_MICROPHONES:
            return None
        echo = EchoCanceller()
        for played in self._played:
            echo.played(*played)
        turn_detector = self._speech_models.turn_detector(self._recognise, self._is_talk, echo)
        channel = self._channels[source, sender] = Channel(source, turn_detector, echo)
        return channel

    def _yields(self, channel: Channel, now_s: float) -> bool:
        """Whether the sentence is another source's to recognise. While the robot moves, each listens for a stop."""
        is_robots = channel.source == "microphone"
        if is_robots and self._speech_models.settings.asr_topic:
            return True
        others = [one for one in self._channels.values() if one is not channel and one.is_streaming(now_s)]
        is_nearer = any(one.held > channel.held or (is_robots and one.turn_detector.is_mid_speech) for one in others)
        return is_nearer and not self.moving

    def _listen(self, channel: Channel, sound: Cleaned, now_s: float, held: bool) -> None:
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
        self.is_idle = all(one.is_idle for one in detectors)
        self.is_thinking = any(one.is_addressed and not one.is_mid_speech for one in detectors)
        self._signal("slow", any(one.is_addressed for one in detectors), now_s)
        about_to_speak = any(now_s - one.pressed_s < PRESS_HUSHES_S for one in self._channels.values())
        self._signal("hush", about_to_speak or any(one.hears_speech for one in detectors), now_s)

    def _handle(self, channel: Channel, event: Event, now_s: float) -> None:
        if isinstance(event, Brake) and event.text:
            if not self._is_own(channel, event.text, now_s - event.since_s):
                self._brake_for_good()
                channel.epoch += 1
        elif isinstance(event, Brake):
            if self._brakes.heard(channel, now_s, self.epoch):
                self._outlet.brake()
                channel.epoch += 1
            elif channel.epoch + 1 == self._brakes.epoch:
                channel.epoch += 1
        elif isinstance(event, Reviewed):
            if self._brakes.reviewed(channel, event.needless):
                self._outlet.go_on(self._brakes.epoch)
        elif isinstance(event, Woke):
            self.wake_state.woke(now_s)
        elif isinstance(event, Dropped):
            self._outlet.notify(notice(f"dropped_{event.why}", limit_s=event.limit_s))
        elif isinstance(event, Said):
            self._take_sentence(channel, event, now_s)

    def _take_sentence(self, channel: Channel, said: Said, now_s: float) -> None:
        transcript, ended_s = said.transcript, now_s - said.since_s
        if said.since_s > SLOW_RECOGNITION_S:
            self._outlet.notify(notice("recognition_is_slow"))
        murmur = channel.over_robot and is_backchannel(transcript.text) and not self.wake_state.asked
        if murmur or self._is_own(channel, transcript.text, ended_s) or self._is_repeat(channel, said, ended_s):
            return
        if self._speech_models.settings.reply_topic and not channel.held:
            said = replace(said, transcript=self._doubting_own_words(transcript, ended_s))
        if channel.by_person or transcript.stops:
            self._delivered = _Delivered(channel, transcript.text, ended_s)
            self.deliver(said, now_s, channel.source, channel.epoch, channel.by_person)
        elif transcript.acts:
            self._handle(channel, Dropped("over_own_voice"), now_s)

    def _is_repeat(self, channel: Channel | None, said: Said, ended_s: float) -> bool:
        """Whether another microphone has passed on the same speech, and lost no "don't" of it."""
        if not (other := self._delivered) or other.channel is channel or said.transcript.stops:
            return False
        overlaps = ended_s - len(said.samples) / RATE_HZ < other.ended_s + SAME_SENTENCE_S
        return overlaps and negations_in(said.transcript.text) <= negations_in(other.text)

    def _is_own(self, channel: Channel, text: str, ended_s: float) -> bool:
        by_words = self._speech_models.settings.reply_topic and self.own_words.are(text, ended_s)
        return bool(by_words) or channel.echo.said_itself(text, ended_s)

    def _doubting_own_words(self, transcript: Transcript, ended_s: float) -> Transcript:
        may_be_own = not transcript.woken and self.own_words.hold(transcript.text, ended_s)
        return replace(transcript, doubt=transcript.doubt or "words") if may_be_own else transcript

    def _brake_for_good(self) -> None:
        self._brakes.uphold()
        self._outlet.brake()

    def _signal(self, name: Signal, on: bool, now_s: float) -> None:
        if on and now_s - self._signalled_s.get(name, -math.inf) >= REPEAT_SIGNAL_S:
            self._signalled_s[name] = now_s
            self._outlet.signal(name, True)
        elif not on and self._signalled_s.pop(name, None) is not None:
            self._outlet.signal(name, False)

    def _recognise(self, speech: Samples, addressed: bool) -> Future[Transcript]:
        if self.wake_state.push_to_talk and not addressed:
            return self._nothing()
        return self._on_worker(partial(self._speech_models.recognise, speech, addressed), Transcript())

    def _is_talk(self, speech: Samples, word: Samples) -> Future[bool]:
        if self.wake_state.push_to_talk:  # then nothing is recognised unless the button is held
            return self._worker.submit(bool)
        return self._on_worker(lambda: self._speech_models.recogniser.is_running_talk(speech, word), False)

    def _nothing(self) -> Future[Transcript]:
        return self._worker.submit(Transcript)

    def _forget(self, name: str, language: str) -> None:
        key = "voice_forgotten" if self._speech_models.speakers.forget(name) else "voice_unknown"
        self._outlet.say(language, key, name=name)

    def _for_voiceprints(self, work: Callable[[], None]) -> None:
        self._on_worker(work, None, "notice_voiceprint_fault")

    def _on_worker(self, work: Callable[[], T], otherwise: T, fault: str = "notice_not_recognised") -> Future[T]:
        def reporting() -> T:
            try:
                return work()
            except Car1Error as error:
                self._outlet.notify(notice(fault, error))
                return otherwise

        return self._worker.submit(reporting)

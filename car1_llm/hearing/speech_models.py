"""The models that hearing uses. Microphones, topics and files all get their turn detector from here."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_common.notices import notice
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.audio import read_audio, silence
from car1_llm.hearing.brake_review import IsTalk
from car1_llm.hearing.engine_ladder import EngineLadder
from car1_llm.hearing.recogniser import Recogniser
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.turn_detector import COMPLETE_WAIT_S, Brake, Event, Recognise, Reviewed, Said, TurnDetector
from car1_llm.hearing.vad import FRAME, FRAME_S, VoiceDetector
from car1_llm.hearing.wake import WakeWords
from car1_llm.mel import Samples
from car1_llm.reflex.detector import StopDetector
from car1_llm.reflex.over_voice import StopOverVoice
from car1_llm.speaking.echo import EchoCanceller
from car1_llm.voiceprints.speakers import Speakers

CLOSING_SILENCE_FRAMES = 12  # a recording may end right on a stop word

T = TypeVar("T")


@dataclass(frozen=True)
class Heard:
    text: str
    speaker: str = ""
    doubt: str = ""
    continuation: bool = False
    recognised_ms: float = 0.0  # from the end of the speech
    rivals: tuple[str, ...] = ()
    only_stop: bool = False

    @classmethod
    def of(cls, said: Said, may_command: bool) -> "Heard":
        transcript = said.transcript
        return cls(
            transcript.text,
            transcript.speaker,
            transcript.doubt,
            said.continuation,
            1000 * said.since_s,
            transcript.rivals,
            only_stop=not may_command,
        )


@dataclass(frozen=True)
class Recording:
    heard: tuple[Heard, ...]
    stop_s: float | None  # when the robot would first have braked
    went_on: bool  # every brake proved needless, so that it would have gone on by itself


class SpeechModels:
    """Models load when first used. One thread at a time may recognise."""

    def __init__(
        self,
        settings: HearingSettings,
        catalog: Catalog,
        tell: Callable[[str], None] = logging.warning,
        waits: bool = True,
    ) -> None:
        """`tell` gets the faults that hearing can go on without. `waits`: for a second model to download."""
        self.settings, self._catalog, self._tell = settings, catalog, tell
        self.engines, self.speakers = EngineLadder(settings, tell, waits), Speakers(settings)

    @cached_property
    def recogniser(self) -> Recogniser:
        dialogue = Dialogue(self._catalog, self._catalog.taught_file)
        return Recogniser(self.engines, dialogue, self._catalog, WakeWords(self.settings.wake_words))

    def prepare(self) -> None:
        """Do now the downloading and loading that would keep a live speaker waiting."""
        self.recogniser.warm(with_engine=not self.settings.asr_topic)

    def recognise(self, speech: Samples, addressed: bool) -> Transcript:
        transcript = self.recogniser.recognise(speech, addressed)
        if transcript.text and (addressed or transcript.woken) and not transcript.stops:
            try:
                return replace(transcript, speaker=self.speakers.identify(speech))
            except Car1Error as error:
                self._tell(notice("notice_voiceprint_fault", error))
        return transcript

    def may_command(self, transcript: Transcript) -> bool:
        """Anyone may stop the robot, but that is all that some may do."""
        if not self.settings.enrolled_only or transcript.speaker:
            return True
        return transcript.turn is not None and transcript.turn.request == "enrol_voice" and not self.speakers.names()

    def turn_detector(self, recognise: Recognise, is_talk: IsTalk, echo: EchoCanceller | None = None) -> TurnDetector:
        detector = StopDetector(self.settings)
        reflex = StopOverVoice(detector, echo) if echo else detector
        return TurnDetector(VoiceDetector().is_speech, reflex, recognise, is_talk)

    def play(self, samples: Samples, is_moving: Callable[[], bool], addressed: bool = True) -> Iterator[Event]:
        """Hear a recording as fast as the models go. If `addressed`, it needs no wake word."""
        turn_detector = self.turn_detector(_at_once(self.recognise), _at_once(self.recogniser.is_running_talk))
        turn_detector.pause_s = COMPLETE_WAIT_S  # here recognition takes no time, so guessing early gains nothing
        for first in range(0, len(samples) + CLOSING_SILENCE_FRAMES * FRAME, FRAME):
            frame = samples[first : first + FRAME]
            yield from turn_detector.feed(
                frame if len(frame) else silence(FRAME_S), addressed=addressed, moving=is_moving()
            )
        while not turn_detector.is_idle:
            yield from turn_detector.feed(silence(FRAME_S), addressed=addressed, moving=is_moving())

    def hear_file(self, path: Path) -> Recording:
        """As if awake and walking."""
        heard: list[Heard] = []
        stop_s, brakes, taken_back = None, 0, 0
        for event in self.play(read_audio(path), lambda: True):
            if isinstance(event, Brake):
                stop_s, brakes = stop_s or round(event.at_s, 3), brakes + 1
            elif isinstance(event, Reviewed):
                taken_back += event.needless
            elif isinstance(event, Said) and event.transcript.text:
                if not ((may_command := self.may_command(event.transcript)) or event.transcript.stops):
                    continue
                heard.append(Heard.of(event, may_command))
                if event.continuation and len(heard) > 1 and (whole := self._joined(*heard[-2:])):
                    heard[-2:] = [whole]
        return Recording(tuple(heard), stop_s, went_on=0 < brakes == taken_back)

    def _joined(self, first: Heard, second: Heard) -> Heard | None:
        """A command and its continuation or correction are one sentence."""
        text = self.recogniser.join(first.text, second.text)
        return replace(first, text=text) if text and not (first.doubt or second.doubt) else None


def _at_once(work: Callable[..., T]) -> Callable[..., Future[T]]:
    def done(*arguments: object) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(work(*arguments))
        return future

    return done

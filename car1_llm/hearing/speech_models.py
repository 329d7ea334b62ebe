"""The models that hearing uses. Microphones, topics and files all get their turn detector from here."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from car1_common.catalog import Catalog
from car1_common.errors import Car1Error
from car1_llm.dialogue import Dialogue
from car1_llm.hearing.audio import read_audio, silence
from car1_llm.hearing.recogniser import Recogniser
from car1_llm.hearing.settings import HearingSettings
from car1_llm.hearing.transcripts import Transcript
from car1_llm.hearing.turn_detector import COMPLETE_WAIT_S, FRAME_S, Brake, Event, Recognise, Said, TurnDetector
from car1_llm.hearing.vad import FRAME, VoiceDetector
from car1_llm.hearing.wake import WakeWords
from car1_llm.hearing.weights import model_names, whisper_folder
from car1_llm.hearing.whisper import Whisper
from car1_llm.mel import Samples
from car1_llm.reflex.detector import StopDetector
from car1_llm.reflex.over_voice import StopOverVoice
from car1_llm.speaking.echo import EchoCanceller
from car1_llm.voiceprints.speakers import Speakers

CLOSING_SILENCE_FRAMES = 12  # a recording may end right on a stop word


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
    stop_s: float | None


class SpeechModels:
    """Models load when first used. One thread at a time may recognise."""

    def __init__(
        self, settings: HearingSettings, catalog: Catalog, tell: Callable[[str], None] = logging.warning
    ) -> None:
        """`tell` gets the faults that hearing can go on without."""
        self._settings, self._catalog, self._tell = settings, catalog, tell
        self.speakers = Speakers(settings)

    @cached_property
    def recogniser(self) -> Recogniser:
        loaders = [partial(self._load, index) for index, _ in enumerate(model_names(self._settings))]
        dialogue = Dialogue(self._catalog, self._catalog.taught_file)
        return Recogniser(loaders, dialogue, self._catalog, WakeWords(self._settings.wake_words), self._tell)

    def prepare(self) -> None:
        """Do now the downloading and loading that would keep a live speaker waiting."""
        self.recognise(silence(1), addressed=False)
        for index in range(1, len(model_names(self._settings))):
            try:
                whisper_folder(self._settings, index)
            except Car1Error as error:
                self.recogniser.do_without(index, error)
                return

    def recognise(self, speech: Samples, addressed: bool) -> Transcript:
        transcript = self.recogniser.recognise(speech, addressed)
        if transcript.text and (addressed or transcript.woken) and not transcript.stops:
            try:
                return replace(transcript, speaker=self.speakers.identify(speech))
            except Car1Error as error:
                self._tell(str(error))
        return transcript

    def may_command(self, transcript: Transcript) -> bool:
        """Anyone may stop the robot, but that is all that some may do."""
        if not self._settings.enrolled_only or transcript.speaker:
            return True
        return transcript.turn is not None and transcript.turn.request == "enrol_voice" and not self.speakers.names()

    def turn_detector(self, recognise: Recognise, echo: EchoCanceller | None = None) -> TurnDetector:
        detector = StopDetector(self._settings)
        return TurnDetector(VoiceDetector().is_speech, StopOverVoice(detector, echo) if echo else detector, recognise)

    def play(self, samples: Samples, is_moving: Callable[[], bool]) -> Iterator[Event]:
        """Hear a recording with no wake word, as fast as the models go."""
        turn_detector = self.turn_detector(self._recognise_now)
        turn_detector.pause_s = COMPLETE_WAIT_S  # here recognition takes no time, so guessing early gains nothing
        for first in range(0, len(samples) + CLOSING_SILENCE_FRAMES * FRAME, FRAME):
            frame = samples[first : first + FRAME]
            yield from turn_detector.feed(frame if len(frame) else silence(FRAME_S), addressed=True, moving=is_moving())
        while turn_detector.hears_speech:
            yield from turn_detector.feed(silence(FRAME_S), addressed=True, moving=is_moving())

    def hear_file(self, path: Path) -> Recording:
        """As if awake and walking."""
        heard: list[Heard] = []
        stop_s = None
        for event in self.play(read_audio(path), lambda: True):
            if isinstance(event, Brake) and stop_s is None:
                stop_s = round(event.at_s, 3)
            elif isinstance(event, Said) and event.transcript.text:
                if not ((may_command := self.may_command(event.transcript)) or event.transcript.stops):
                    continue
                heard.append(Heard.of(event, may_command))
                if event.continuation and len(heard) > 1 and (whole := self._joined(*heard[-2:])):
                    heard[-2:] = [whole]
        return Recording(tuple(heard), stop_s)

    def _load(self, index: int) -> Whisper:
        return Whisper(whisper_folder(self._settings, index), self._settings.asr_threads)

    def _joined(self, first: Heard, second: Heard) -> Heard | None:
        """A command and its continuation or correction are one sentence."""
        text = self.recogniser.join(first.text, second.text)
        return replace(first, text=text) if text and not (first.doubt or second.doubt) else None

    def _recognise_now(self, speech: Samples, addressed: bool) -> Future[Transcript]:
        future: Future[Transcript] = Future()
        future.set_result(self.recognise(speech, addressed))
        return future

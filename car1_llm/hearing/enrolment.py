"""Enrolling and forgetting voices when asked to aloud."""

from collections.abc import Callable
from dataclasses import dataclass

from car1_llm.mel import Samples
from car1_llm.voiceprints.speakers import Speakers, TooLittleSpeechError

PATIENCE_S = 20.0


@dataclass
class Enrolment:
    """One sentence is seldom enough, so those that follow are gathered too, and command nothing."""

    speakers: Speakers
    say: Callable[..., None]  # (language, a reply's key, its values)
    name: str
    language: str
    began_s: float

    def __post_init__(self) -> None:
        self._recordings: list[Samples] = []
        self._done = False

    def wants_speech(self, now_s: float) -> bool:
        return not self._done and now_s - self.began_s < PATIENCE_S

    def add(self, speech: Samples) -> None:
        self._recordings.append(speech)
        try:
            self.speakers.enrol(self.name, self._recordings)
        except TooLittleSpeechError:
            self.say(self.language, "enrol_say_more")
        else:
            self._done, self._recordings = True, []
            self.say(self.language, "enrol_done", name=self.name)

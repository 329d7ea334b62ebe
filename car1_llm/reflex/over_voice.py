"""Hearing a stop word that is said over the robot's own voice, and none that the robot says."""

from dataclasses import dataclass

from car1_llm.mel import Samples
from car1_llm.reflex.detector import StopDetector
from car1_llm.speaking.echo import EchoCanceller

OWN_VOICE_S = 2.0  # the detector's second, the echo's delay, and how late after a word it can fire


@dataclass
class StopOverVoice:
    """A stop counts unless most of its sound was echo and the robot has just said something like it.

    So until the room is learnt, the robot stands still for a stop word of its own, rather than miss a person's.
    """

    detector: StopDetector
    echo: EchoCanceller

    def feed(self, samples: Samples) -> bool:
        if not self.detector.feed(samples) or self.echo.only_echo:
            return False
        if self.echo.hears_person or not self.echo.explains_word:
            return True
        return not self.detector.resembles_stop(self.echo.own_voice(OWN_VOICE_S))

    @property
    def is_certain(self) -> bool:
        return self.detector.is_certain

    def reset(self) -> None:
        self.detector.reset()

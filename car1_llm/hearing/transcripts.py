"""What recognition makes of a stretch of speech."""

from dataclasses import dataclass
from typing import Literal

from car1_llm.turns import Turn

Doubt = Literal["", "number", "direction", "negation", "words", "tone", "beginning"]


@dataclass(frozen=True)
class Transcript:
    text: str = ""  # without the wake word; empty when nothing else was said
    turn: Turn | None = None  # what the grammar alone makes of the text
    language: str = ""
    woken: bool = False  # it held the wake word
    doubt: Doubt = ""
    sure: bool = False  # the grammar reads it, and it fits the sound well
    speaker: str = ""
    rivals: tuple[str, ...] = ()  # of a text that is a command only in its context, such as "again"

    @property
    def stops(self) -> bool:
        return self.turn is not None and self.turn.stops

    @property
    def brakes(self) -> bool:
        """A lone "no" stops the robot only when it is said to the robot, which the dialogue sees to."""
        return self.stops and self.turn is not None and not self.turn.unfinished

    @property
    def cries(self) -> bool:
        """For help, which needs no wake word."""
        return self.turn is not None and self.turn.request == "help"

    @property
    def acts(self) -> bool:
        return self.turn is not None and self.turn.acts

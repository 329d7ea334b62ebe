"""The one interface behind which speech becomes text."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from car1_llm.mel import Samples


class Guess(NamedTuple):
    text: str
    log_probability: float


class Decoding(Protocol):
    """One stretch of speech, as an engine heard it. An engine that takes no prompt ignores it."""

    def languages(self, among: Collection[str]) -> dict[str, float]:
        """The probability of each, likeliest first."""

    def guesses(self, language: str, prompt: str) -> tuple[list[Guess], float]:
        """The likeliest texts, best first, and the probability that nothing was said."""

    def scores(self, language: str, prompt: str, texts: Sequence[str]) -> list[float]:
        """The log probability that the speech begins with each text."""


class Engine(Protocol):
    def listen(self, speech: Samples) -> Decoding: ...

"""A prompt and rescoring lean toward commands, and can make one out of speech that is none. So a command is held
against what the engine heard with no prompt."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from car1_llm.hearing.doubts import doubt_between, negations_in
from car1_llm.hearing.sounds import blurred_words
from car1_llm.hearing.transcripts import Doubt
from car1_llm.hearing.vocabulary import Vocabulary
from car1_llm.turns import Turn

# The share of a command's sounds that the unprompted reading has too.
BEARS_OUT, CONTRADICTS = 0.7, 0.45


@dataclass(frozen=True)
class Witness:
    readings: Sequence[Turn]  # unprompted; the best, then those that fit nearly as well
    vocabulary: Vocabulary
    knows_language: bool

    def contradicts(self, command: Turn) -> bool:
        return self._likeness(command) < (CONTRADICTS if self.knows_language else BEARS_OUT)

    def doubt(self, command: Turn) -> Doubt:
        best, vocabulary = self.readings[0], self.vocabulary
        if negations_in(best.text) > negations_in(command.text):
            return "negation"
        if best.acts and best.intents != command.intents and self._likeness(command, 1) < 1:
            return doubt_between(command, best) or "words"
        renames = all(vocabulary.renames_a_word(one.text, command.text) for one in self.readings)
        return "words" if renames or not self.knows_language or self._likeness(command) < BEARS_OUT else ""

    def _likeness(self, command: Turn, count: int | None = None) -> float:
        if command.intents and any(one.intents == command.intents for one in self.readings[:count]):
            return 1.0
        texts = (command.text, *(one.text for one in self.readings[:count]))
        said, *heard = ("".join(blurred_words(text, self.vocabulary.language)) for text in texts)
        return max(Levenshtein.normalized_similarity(said, one) for one in heard)

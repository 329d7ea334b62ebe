"""What a recogniser that gives one text and no scores has heard. Other texts are scored by how like it they sound."""

import re
from collections.abc import Collection, Sequence

from rapidfuzz.distance import Levenshtein

from car1_llm.hearing.engines import Guess
from car1_llm.hearing.sounds import blurred_words, readings, toned_sound_of, words_of
from car1_llm.language.packs import DEFAULT_LANGUAGE, languages_of
from car1_llm.language.tokens import PAUSE, normalise

MAX_CHARS = 1000
# Such as [BLANK_AUDIO], (music) and SenseVoice's <|zh|>.
NOT_SPEECH = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|<\|[^<>]*\|>")
# For each word that differs in tone, in sound, and beyond what is easily confused. They add up, on Whisper's scale.
LOSSES = (1.0, 1.5, 4.0)


class TextDecoding:
    def __init__(self, text: str) -> None:
        # A part of a longer text could mean something else than the whole.
        self._text = "" if len(text) > MAX_CHARS else " ".join(NOT_SPEECH.sub(" ", normalise(text)).split())

    def languages(self, among: Collection[str]) -> dict[str, float]:
        return {next((code for code in languages_of(self._text) if code in among), DEFAULT_LANGUAGE): 1.0}

    def guesses(self, language: str, prompt: str) -> tuple[list[Guess], float]:
        return [Guess(self._text, 0.0)], 0.0

    def scores(self, language: str, prompt: str, texts: Sequence[str]) -> list[float]:
        heard = _sounds(self._text, language)
        distances = (map(Levenshtein.distance, heard, _sounds(text, language)) for text in texts)
        return [-sum(loss * count for loss, count in zip(LOSSES, counts, strict=True)) for counts in distances]


def _sounds(text: str, language: str) -> tuple[list[str], ...]:
    words = [word for word in words_of(text) if word != PAUSE]
    return list(map(toned_sound_of, words)), [readings(word)[0] for word in words], blurred_words(text, language)

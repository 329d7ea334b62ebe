"""Whether the words round a brake show that nobody said stop."""

from collections.abc import Sequence

from car1_llm.hearing.sounds import blurred_words, word_count, words_of
from car1_llm.hearing.words import hearing_words
from car1_llm.turns import Turn


def is_running_talk(readings: Sequence[Turn]) -> bool:
    """All of the engine's guesses must be."""
    return bool(readings) and not any(map(_may_be_stop, readings))


def holds_stop_word(text: str) -> bool:
    """Even in "don't stop" and "bus stop": the words round a stop are easily misheard."""
    return any(_holds(words_of(text), words_of(stop)) for book in hearing_words().values() for stop in book.stop_words)


def _may_be_stop(turn: Turn) -> bool:
    book, count = hearing_words()[turn.language], word_count(turn.text)
    if turn.stops or turn.request == "help" or count < book.talk_words or holds_stop_word(turn.text):
        return True
    sounds = blurred_words(turn.text, turn.language)
    is_short = count < 2 * book.talk_words
    return is_short and any(_holds(sounds, blurred_words(stop, turn.language)) for stop in book.stops_by_sound)


def _holds(words: Sequence[str], part: Sequence[str]) -> bool:
    return any(words[first : first + len(part)] == part for first in range(len(words)))

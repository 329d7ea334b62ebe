"""How far apart words sound, and which of the known words a heard one could have been."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from pypinyin import Style, lazy_pinyin, pinyin
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from car1_llm.hearing.words import HearingWords, hearing_words
from car1_llm.language.tokens import PAUSE, is_digits, normalise, tokenize

SPELLING_SHARE = 0.35  # of a distance; the rest counts only the differences that blurring leaves

Words = tuple[str, ...]
Neighbour = tuple[Words, float]


class Reach(NamedTuple):
    """How far from what was heard to look, in letters."""

    word: float
    name: float  # for each of its words, on average


def words_of(text: str) -> Words:
    """A Chinese character counts as a word."""
    return tuple(token.text for token in tokenize(normalise(text)))


@lru_cache(maxsize=8192)
def readings(word: str) -> tuple[str, ...]:
    """The usual toneless pinyin of a Chinese character, commonest first. Any other word stands for itself."""
    return tuple(pinyin(word, Style.NORMAL, heteronym=True)[0][:2])


def word_count(text: str) -> int:
    return sum(word != PAUSE for word in words_of(text))


def sound_of(text: str) -> str:
    return "".join(readings(word)[0] for word in words_of(text) if word != PAUSE)


def toned_sound_of(text: str) -> str:
    return "".join(lazy_pinyin(text, Style.TONE3)).lower()


def retuned(word: str) -> list[str]:
    """A Chinese word with one character replaced by a common one that differs from it only in tone."""
    return [
        word[:at] + other + word[at + 1 :]
        for at, character in enumerate(word)
        for other in _common_characters().get(readings(character)[0], ())
        if toned_sound_of(other) != toned_sound_of(character)
    ]


@cache
def _common_characters() -> dict[str, list[str]]:
    """By toneless sound. They are the first level of GB 2312."""
    found: dict[str, list[str]] = {}
    codes = b"".join(map(bytes, product(range(0xB0, 0xD8), range(0xA1, 0xFF))))
    for character in codes.decode("gb2312", "ignore"):
        found.setdefault(lazy_pinyin(character)[0], []).append(character)
    return found


def blurred_words(text: str, language: str) -> list[str]:
    return [hearing_words()[language].blur(readings(word)[0]) for word in words_of(text) if word != PAUSE]


class Neighbourhood:
    """The known words and names of one language, by sound."""

    def __init__(self, book: HearingWords, phrases: Iterable[str], names: Iterable[str]) -> None:
        self._book = book
        self._names = sorted({words for words in map(words_of, names) if words and all(map(_has_sound, words))})
        known = {word for words in (*map(words_of, phrases), *self._names) for word in words if _has_sound(word)}
        self._words = sorted(known)
        self._index = {word: index for index, word in enumerate(self._words)}
        sounds = [(index, sound) for index, word in enumerate(self._words) for sound in readings(word)]
        self._firsts = np.flatnonzero(np.diff([index for index, _ in sounds], prepend=-1))
        self._sounds = [sound for _, sound in sounds]
        self._blurred = list(map(self._book.blur, self._sounds))

    def near(self, heard: Words, reach: Reach) -> dict[int, list[Neighbour]]:
        """By position, the other words and whole names that may have been said there, each with its distance."""
        distances = np.array([self._distances(word) for word in heard])
        found: dict[int, list[Neighbour]] = {}
        for start, row in enumerate(distances):
            near: list[Neighbour] = [
                ((self._words[index],), row[index])
                for index in np.flatnonzero(row <= reach.word)
                if self._book.kept.isdisjoint((heard[start], self._words[index]))
            ]
            for name in (name for name in self._names if 1 < len(name) <= len(heard) - start):
                distance = sum(distances[at, self._index[word]] for at, word in enumerate(name, start))
                near += [(name, distance)] if distance <= reach.name * len(name) else []
            found[start] = [(words, float(far)) for words, far in near if words != heard[start:][: len(words)]]
        return found

    def _distances(self, word: str) -> np.ndarray:
        if not _has_sound(word) or word in self._book.negations:
            return np.array([0 if known == word else np.inf for known in self._words])
        sounds = readings(word)
        spelt = cdist(sounds, self._sounds, scorer=Levenshtein.distance)
        blurred = cdist(list(map(self._book.blur, sounds)), self._blurred, scorer=Levenshtein.distance)
        by_sound = (SPELLING_SHARE * spelt + (1 - SPELLING_SHARE) * blurred).min(axis=0)
        return np.minimum.reduceat(by_sound, self._firsts)


def _has_sound(word: str) -> bool:
    return word != PAUSE and not is_digits(word) and word.isalpha()

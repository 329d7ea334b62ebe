"""What all ways of writing or saying a name share: `Bay_13`, "bay thirteen" and "Báy - 13" have one spelling."""

import unicodedata
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache

from car1_llm.language.numerals import numeral_beginning
from car1_llm.language.packs import packs
from car1_llm.language.tokens import PAUSE, is_digits, normalise, tokenize

UNSPOKEN = (PAUSE, "-", "(", ")")


def spelling(name: str) -> str:
    texts = [token.text for token in tokenize(normalise(name))]
    word, position = "", 0
    while position < len(texts):
        length, piece = _piece(texts[position:])
        word, position = word + piece, position + length
    return word


def spellings_beginning(texts: Sequence[str], beginnings: Container[str]) -> Iterator[tuple[int, str]]:
    """The length and spelling of each run of words that `texts` begins with, for as long as it is in `beginnings`."""
    waiting = [(0, "")] if texts[0] not in UNSPOKEN else []
    while waiting:
        position, word = waiting.pop()
        if position == len(texts):
            continue
        is_after_number = texts[position] == PAUSE and is_digits(word)
        if is_after_number and (rest := texts[position + 1 :]) and _piece(rest)[1].isdecimal():
            continue  # "bay 1, 3 times"
        length, piece = _piece(texts[position:])
        if length > 1:  # "bay twenty three times"
            yield position + 1, word + _piece(texts[position : position + 1])[1]
        said_for = (pack.said_in_names.get(texts[position]) for pack in packs().values() if word)
        for end, more in ((position + length, piece), *((position + 1, one) for one in said_for if one is not None)):
            if word + more in beginnings:
                waiting.append((end, word + more))
                if more or texts[position] == ")":
                    yield end, word + more


def _piece(texts: Sequence[str]) -> tuple[int, str]:
    """The length and spelling of the first word, or of the numeral that it begins."""
    language = _numeral_words().get(texts[0])
    if language and (numeral := numeral_beginning(texts, language)):
        length, value = numeral
        if not packs()[language].digits.keys() >= set(texts[:length]):  # "zero one" is 01
            return length, f"{value:.15g}"
    return 1, _plain(texts[0])


@cache
def _numeral_words() -> dict[str, str]:
    """The language of each."""
    return {word: code for code, pack in packs().items() for word in (*pack.digits, *pack.numerals)}


@lru_cache(maxsize=4096)
def _plain(word: str) -> str:
    for pack in packs().values():
        word = str(pack.digits.get(word, pack.signs.get(word, word)))
    letters = (char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))
    return "" if word in UNSPOKEN else "".join(letters)

"""Numbers written as digits or as words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from text_to_num import alpha2digit

from car1_llm.language.packs import packs
from car1_llm.language.tokens import is_digits, is_han

MAX_NUMERAL_TOKENS = 12


def numerals_beginning(texts: Sequence[str], language: str) -> Iterator[tuple[int, float]]:
    """The length and value of each numeral that `texts` begins with."""
    pack = packs()[language]
    for end in range(1, min(len(texts), MAX_NUMERAL_TOKENS) + 1):
        word = texts[end - 1]
        if word in pack.numeral_joints and end > 1:
            continue
        if is_digits(word):
            if end > 1 and is_digits(texts[end - 2]):
                return
        elif word not in pack.digits and word not in pack.numerals:
            return
        value = _value(tuple(texts[:end]), language)
        if value is not None:
            yield end, value


@lru_cache(maxsize=4096)
def _value(words: tuple[str, ...], language: str) -> float | None:
    pack = packs()[language]
    try:
        if len(words) == 1 and words[0] not in pack.numerals:
            return float(pack.digits.get(words[0], words[0]))
        if not any(map(is_han, words)):
            return float(alpha2digit(" ".join(words), language, threshold=0))
        if re.search(pack.not_numerals, "".join(words)):
            return None
        import cn2an  # slow to import, and most sentences have no numeral of two characters

        return float(cn2an.cn2an("".join(words), "smart"))
    except (ValueError, LookupError):
        return None

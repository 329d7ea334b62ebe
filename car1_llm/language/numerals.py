"""Numbers written as digits or as words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from text_to_num import alpha2digit

from car1_llm.language.packs import packs
from car1_llm.language.tokens import PAUSE, is_digits, is_han

MAX_NUMERAL_TOKENS = 14


def numeral_beginning(texts: Sequence[str], language: str) -> tuple[int, float] | None:
    """The length and value of the longest numeral that `texts` begins with. No part of it is a numeral too."""
    pack, found = packs()[language], None
    words: list[str] = []
    for end, word in enumerate(texts[:MAX_NUMERAL_TOKENS], start=1):
        if words and (
            word in pack.hesitations or (word == PAUSE and not pack.hesitations.isdisjoint(texts[end - 2 : end + 1]))
        ):
            continue
        pair = (words[-1], word) if words else ()
        if any(map(is_digits, pair)) and all(is_digits(one) or pack.digits.get(one) for one in pair):  # 一米五5次
            break
        is_joint = bool(words) and word in pack.numeral_joints
        if not (is_digits(word) or word in pack.digits or word in pack.numerals or is_joint):
            break
        words.append(word)
        if word not in pack.numeral_joints and (value := _value(tuple(words), language)) is not None:
            found = end, value
    return found


@lru_cache(maxsize=4096)
def _value(words: tuple[str, ...], language: str) -> float | None:
    pack = packs()[language]
    try:
        if len(words) == 1 and words[0] not in pack.numerals:
            return float(pack.digits.get(words[0], words[0]))
        if not any(map(is_han, words)):
            # text2num reads no digits, as in "2 point 5".
            spelt = {str(digit): word for word, digit in pack.digits.items()}
            if len(words) == 3 and words[1] == pack.numeral_joints[-1] and words[0].isdecimal():
                return float(f"{words[0]}.{pack.digits.get(words[2], words[2])}")
            words = tuple(spelt.get(word, word) for word in words)
            return float(alpha2digit(" ".join(words), language, threshold=0))
        if re.search(pack.not_numerals, "".join(words)):
            return None
        import cn2an  # slow to import, and most sentences have no numeral of two characters

        return float(cn2an.cn2an("".join(words), "smart"))
    except (ValueError, LookupError):
        return None

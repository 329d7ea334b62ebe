"""Text as tokens: a word, a Chinese character, a number, a sign or a pause."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

import opencc

PAUSE = ","  # stands for any run of punctuation, since recognisers choose their marks at random

_HAN = "\u3007\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_HAN}]"
_TOKEN = re.compile(
    rf"""(?P<garbled>(?<![0-9A-Za-z.])\.[0-9]+(?:\.[0-9]+)+|[0-9]+(?:\.[0-9]+){{2,}})  # 1.5.2 is not two numbers
    |(?P<number>[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9.])|[0-9]+(?:\.[0-9]+)?|(?<![0-9A-Za-z.])\.[0-9]+)
    |(?P<word>[{_HAN}]|{_LETTER}+(?:'{_LETTER}+)*|\d)
    |(?P<sign>[+*/^%°=×÷()√&、]|-(?=\s*[0-9(]|\.[0-9]))
    |(?P<joint>(?<=\w)[-_](?=\w)|[\u200b-\u200f\ufeff])
    |(?P<pause>\S|(?<=[{_HAN}])\s+(?=[{_HAN}]))""",
    re.VERBOSE,
)
# NFKC would run these into the digit before them.
_SIGNS = str.maketrans({"’": "'", "−": "-", "²": "^2", "³": "^3", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "º": "°"})


class Token(NamedTuple):
    text: str  # case-folded, without apostrophes or thousands separators
    start: int  # in the normalised text
    end: int


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("tw2s")


def normalise(text: str) -> str:
    """Half-width forms and Simplified script. Letter case is kept, for names."""
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS))
    text = "".join(char if char.isprintable() or unicodedata.category(char) == "Cf" else " " for char in text)
    return text if text.isascii() else str(_simplifier().convert(text))


def tokenize(normalised: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(normalised):
        if found.lastgroup == "pause":
            if not tokens or tokens[-1].text != PAUSE:
                tokens.append(Token(PAUSE, *found.span()))
        elif found.lastgroup != "joint":
            tokens.append(Token(found[0].casefold().replace("'", "").replace(",", ""), *found.span()))
    return tokens


def is_han(text: str) -> bool:
    return "\u3400" <= text[0] <= "\u9fff"


def is_digits(text: str) -> bool:
    return text[-1] in "0123456789"

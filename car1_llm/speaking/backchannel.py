"""Telling a listener's murmur of agreement from an interruption."""

import re

from car1_llm.speaking.phrases import languages, letters_of


def is_backchannel(text: str) -> bool:
    words = {letters_of(word) for language in languages().values() for word in language.backchannels}
    any_word = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    letters = letters_of(text)
    return bool(letters) and not re.sub(any_word, "", letters)

"""What hearing knows of each language: config/language/<code>/voice/hearing.yaml, which explains each key."""

import re
from functools import cache

from car1_common.settings import CONFIG_DIR
from car1_common.yaml_files import Section, check, read_yaml


class HearingWords(Section):
    wake_words: tuple[str, ...]
    prompt: str
    name_separator: str
    clause_separator: str
    full_stop: str
    max_words_per_s: float
    blurs: tuple[tuple[re.Pattern[str], str], ...]
    negations: frozenset[str]
    forbidding: tuple[str, ...]
    kept: frozenset[str]
    talk_words: int
    stop_words: tuple[str, ...]
    stops_by_sound: tuple[str, ...]
    cries: tuple[str, ...]
    lone_cries: dict[str, str]

    def blur(self, sound: str) -> str:
        """A word's sound without the differences that recognition often misses."""
        for pattern, replacement in self.blurs:
            sound = pattern.sub(replacement, sound)
        return sound


@cache
def hearing_words() -> dict[str, HearingWords]:
    paths = sorted(CONFIG_DIR.glob("language/*/voice/hearing.yaml"))
    return {path.parents[1].name: check(HearingWords, read_yaml(path), path) for path in paths}

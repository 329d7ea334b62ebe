"""Choosing what the synthetic voices say."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jieba
import numpy as np

from car1_common.yaml_files import read_yaml

STOP_SHARE = {"zh": 0.42, "en": 0.42}
COMMON_WORDS = 6000
ENDINGS = (".", ".", "!", "!", "", "?", ",")


@dataclass(frozen=True)
class Script:
    language: str
    before: str
    stop: str  # empty when nothing in it is a stop
    after: str

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.before, self.stop, self.after


@cache
def read_phrases() -> dict[str, Any]:
    return read_yaml(Path(__file__).with_name("phrases.yaml"))


def stop_words(language: str) -> list[str]:
    return list(dict.fromkeys(re.split(r"[\[\]]", stop)[1] for stop in read_phrases()[language]["stops"]))


class ScriptWriter:
    def __init__(self, whisper_vocabulary: Path, rng: np.random.Generator) -> None:
        self._rng = rng
        jieba.initialize()
        tokens = json.loads(whisper_vocabulary.read_bytes())
        by_frequency = {
            "zh": sorted(jieba.dt.FREQ, key=jieba.dt.FREQ.get, reverse=True),
            "en": [token[1:] for token in sorted(tokens, key=tokens.get) if re.fullmatch("Ġ[a-z]{3,}", token)],
        }
        self._words = {}
        for language, words in by_frequency.items():
            stops = stop_words(language)
            self._words[language] = [word for word in words[:COMMON_WORDS] if not any(s in word for s in stops)]

    def draw(self, language: str) -> Script:
        rng, phrases = self._rng, read_phrases()[language]
        ending = rng.choice(ENDINGS)
        before = rng.choice(phrases["before"]) if rng.random() < 0.3 else ""
        if rng.random() < STOP_SHARE[language]:
            weights = np.array(list(phrases["stops"].values()))
            _, stop, after = re.split(r"[\[\]]", rng.choice(list(phrases["stops"]), p=weights / weights.sum()))
            if not after and rng.random() < 0.08:
                after = rng.choice(phrases["after"])
            return Script(language, before, stop, after + ending)
        kinds = [phrases["near"], phrases["ordinary"], self._words[language]]
        count = rng.choice([1, 2, 3, 4], p=[0.25, 0.25, 0.25, 0.25])
        words = [rng.choice(kinds[rng.choice(3, p=[0.4, 0.3, 0.3])]) for _ in range(count)]
        return Script(language, " ".join([before, *words] if count == 1 else words).strip(), "", ending)

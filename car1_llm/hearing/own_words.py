"""Telling the robot's own replies by their words, where someone else's voice or recogniser hides the sound."""

from collections import deque
from itertools import combinations

from rapidfuzz import fuzz

from car1_llm.hearing.sounds import sound_of
from car1_llm.speaking.phrases import CLAUSE_END

LETTERS_PER_S = 8  # a slow voice; pinyin for Chinese
LAG_S = 4.0  # of the voice and the recogniser together
REMEMBERED_CLAUSES = 24
MAX_CHARS = 2000
SAME, PART = 82, 85  # of 100


class OwnWords:
    def __init__(self) -> None:
        self._clauses: deque[str] = deque(maxlen=REMEMBERED_CLAUSES)
        self.ends_s = 0.0  # when a voice will have said them

    def add(self, text: str, now_s: float) -> None:
        if now_s > self.ends_s + LAG_S:
            self._clauses.clear()
        sounds = list(filter(None, map(sound_of, CLAUSE_END.split(text[:MAX_CHARS]))))
        self._clauses += sounds
        self.ends_s = max(self.ends_s, now_s) + sum(map(len, sounds)) / LETTERS_PER_S

    def are(self, text: str, now_s: float) -> bool:
        """Whether it is one or more whole clauses of a reply."""
        clauses, heard = self._recent(now_s), sound_of(text)
        runs = ("".join(clauses[first:end]) for first, end in combinations(range(len(clauses) + 1), 2))
        return any(fuzz.ratio(heard, run) >= SAME for run in runs)

    def hold(self, text: str, now_s: float) -> bool:
        """Whether it is some part of a reply. A person may have repeated that."""
        own, heard = "".join(self._recent(now_s)), sound_of(text)
        return len(own) >= len(heard) and fuzz.partial_ratio(heard, own) >= PART

    def _recent(self, now_s: float) -> list[str]:
        return list(self._clauses) if now_s <= self.ends_s + LAG_S else []

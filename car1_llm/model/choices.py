"""Questions to a small model that have a list of answers."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from car1_llm.dialogue.descriptions import Gap
from car1_llm.home_map import USER
from car1_llm.language.spellings import spelling
from car1_llm.model.briefing import Briefing
from car1_llm.model.messages import Messages
from car1_llm.model.prompts import prompts
from car1_llm.turns import Turn

MAX_OPTIONS_BYTES = 300
ANSWER_TOKENS = 24


class Gaps(NamedTuple):
    each: Sequence[Gap]
    fill: Callable[[Sequence[str]], Turn]  # given a key for each


class ChoiceMessages(Messages):
    def __init__(self, prompt: str, turn: Turn, options: Sequence[str], words: str = "") -> None:
        self.options = options
        sentence = json.dumps(turn.text, ensure_ascii=False)
        shown = ", ".join(option.replace("_", " ") for option in options)
        super().__init__(prompt.format(sentence=sentence, words=words, options=shown))

    def tuning(self) -> dict[str, Any]:
        """With no schema, since forcing the first letters spoils a small model's choice."""
        return super().tuning() | {"max_tokens": ANSWER_TOKENS}

    def chosen(self, answer: str) -> str:
        """The longest option in the answer, unless it holds another too."""
        found = [option for option in self.options if spelling(option) in spelling(answer)]
        longest = max(found, key=len, default="")
        return longest if all(spelling(option) in spelling(longest) for option in found) else ""


class GapMessages(ChoiceMessages):
    def __init__(self, turn: Turn, gap: Gap, briefing: Briefing) -> None:
        people = {USER, *briefing.home.people}
        names = [key for key in briefing.of_kind(gap.kind, gap.words, MAX_OPTIONS_BYTES) if key not in people]
        super().__init__(prompts().gap[gap.kind], turn, names, gap.words or turn.text)
        self._named = briefing.home.places if gap.kind == "place" else briefing.catalog.objects

    def chosen(self, answer: str) -> str:
        """It may answer with another of the names, such as the one in the user's language."""
        named = (key for key in self.options if spelling(answer) in map(spelling, self._named[key].names))
        return next(named, "") or super().chosen(answer)


class KindMessages(ChoiceMessages):
    def __init__(self, turn: Turn) -> None:
        super().__init__(prompts().kind, turn, prompts().kinds)

"""A card for each sentence: its journal entry, with its plan in the words of each language."""

import time
from typing import TYPE_CHECKING, Any

from car1_app.client import Event
from car1_app.journal import Journal, JournalEntry
from car1_common.objects import ANY
from car1_common.skills import Skills
from car1_common.templates import languages
from car1_llm.plans import leaves, steps_of
from car1_llm.turns import Intent

if TYPE_CHECKING:
    from car1_llm.wording import Wording


class Cards:
    def __init__(self, skills: Skills) -> None:
        self._skills = skills
        self._journal = Journal()
        self._words: dict[str, dict[str, Any]] = {}  # by entry, then by language
        self.wording: Wording | None = None  # it loads when a page is first opened

    @property
    def entries(self) -> dict[str, JournalEntry]:
        return self._journal.entries

    def add(self, event: Event) -> JournalEntry:
        entry = self._journal.add(event, time.monotonic())
        if event.kind != "feedback":
            self._words = {key: words for key, words in self._words.items() if key in self.entries and key != entry.id}
        return entry

    def card(self, entry: JournalEntry) -> dict[str, Any]:
        if self.wording and entry.id not in self._words:
            self._words[entry.id] = {code: self._worded(entry, self.wording, code) for code in languages()}
        return {**vars(entry), "words": self._words.get(entry.id, {})}

    def _worded(self, entry: JournalEntry, wording: "Wording", language: str) -> dict[str, Any]:
        plan = [_intent(data) for data in (entry.turn or {}).get("intents", [])]
        try:
            steps = [wording.intent(intent, language) for intent in plan]
            goals = [self._goal(plan[goal.index], goal.intent, wording, language) for goal in entry.goals if plan]
        except KeyError:  # the chat node runs on another machine, with other skills
            return {"steps": [wording.skill(intent.name, language) for intent in plan], "goals": []}
        return {"steps": steps, "goals": goals}

    def _goal(self, intent: Intent, name: str, wording: "Wording", language: str) -> str:
        """An event names only the goal's skill. If just one step of the intent has it, that step says more."""
        steps = [step for leaf in leaves([intent]) for step in steps_of(leaf, self._skills) if step.name == name]
        if len(steps) == 1 and ANY not in steps[0].slots.values():
            return wording.intent(steps[0], language)
        return wording.skill(name, language)


def _intent(data: dict[str, Any]) -> Intent:
    do, otherwise = (tuple(map(_intent, data.get(branch, ()))) for branch in ("do", "else"))
    return Intent(data["intent"], data["slots"], do, otherwise)

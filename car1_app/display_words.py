"""What the page and the prompt need to know of language. It loads at first use, which is after the robot is ready."""

from functools import cached_property
from typing import TYPE_CHECKING

from car1_app.texts import languages
from car1_common.catalog import Catalog
from car1_common.skills_file import shipped_skills

if TYPE_CHECKING:
    from car1_llm.dialogue import Dialogue


class DisplayWords:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def _dialogue(self) -> "Dialogue":
        from car1_llm.dialogue import Dialogue

        return Dialogue(self._catalog, self._catalog.taught_file)

    def examples(self, language: str) -> dict[str, tuple[str, ...]]:
        """By skill, those that work here: a user's own map may have no kitchen."""
        shipped, examples = shipped_skills(), {}
        for name, skill in self._catalog.skills.items():
            offered = (skill.examples or shipped.get(name, skill).examples).get(language, ())
            if working := tuple(text for text in offered if self._dialogue.peek(text).intents):
                examples[name] = working
        return examples

    def names(self) -> list[str]:
        self._dialogue.reload()
        return [name.replace("_", " ") for name in self._dialogue.names]

    def place(self, key: str) -> dict[str, str]:
        """Its name in each language."""
        return {language: self._dialogue.wording.place(key, language) for language in languages()}

    def thing(self, kind: str, color: str) -> dict[str, str]:
        """An object's name in each language."""
        return {language: self._dialogue.wording.object(kind, color, language) for language in languages()}

    def is_stop(self, text: str) -> bool:
        return self._dialogue.peek(text).stops

"""What the page and the prompt need to know of language. It loads at first use, which is after the robot is ready."""

import threading
from typing import TYPE_CHECKING

from car1_common.catalog import Catalog
from car1_common.templates import languages

if TYPE_CHECKING:
    from car1_llm.dialogue import Dialogue


class DisplayWords:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._loaded: Dialogue | None = None
        self._loading = threading.Lock()

    def dialogue(self) -> "Dialogue":
        with self._loading:
            if not self._loaded:
                from car1_llm.dialogue import Dialogue

                self._loaded = Dialogue(self._catalog, self._catalog.taught_file)
            return self._loaded

    def examples(self, language: str) -> dict[str, tuple[str, ...]]:
        from car1_app.examples import examples

        return examples(self._catalog, self.dialogue(), language)

    def names(self) -> list[str]:
        self.dialogue().reload()
        return [name.replace("_", " ") for name in self.dialogue().names]

    def place(self, key: str) -> dict[str, str]:
        """Its name in each language."""
        return {language: self.dialogue().wording.place(key, language) for language in languages()}

    def thing(self, kind: str, color: str) -> dict[str, str]:
        """An object's name in each language."""
        return {language: self.dialogue().wording.object(kind, color, language) for language in languages()}

    def is_stop(self, text: str) -> bool:
        return self.dialogue().peek(text).stops

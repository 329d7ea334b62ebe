"""Every name that the robot knows: the configured ones, and those it has been taught."""

from collections.abc import Callable
from pathlib import Path

from car1_common.catalog import Catalog
from car1_common.geometry import Pose
from car1_common.places import Place
from car1_llm.dialogue.taught import Store, Taught
from car1_llm.language.lexicon import Lexicon, spelling


class Knowledge:
    def __init__(self, catalog: Catalog, path: Path | None) -> None:
        self.catalog = catalog
        self.store = Store(path)
        self._rebuild()

    def reload(self) -> None:
        if self.store.reload():
            self._rebuild()

    def _rebuild(self) -> None:
        taught = self.store.taught
        self.places = dict(self.catalog.places)
        for key, pose in taught.places.items():
            self.places[key] = self.places.get(key, Place()).model_copy(update={"pose": pose})
        self.belongings = {person: dict(owned) for person, owned in taught.people.items()}
        for kind, declared in self.catalog.objects.items():
            for person, color in declared.owners.items():
                self.belongings.setdefault(person, {}).setdefault(kind, color)
        self.lexicon = Lexicon(self.catalog, self.places, taught.routines, self.belongings)

    def change(self, edit: Callable[[Taught], object]) -> None:
        try:
            self.store.change(edit)
        finally:
            self._rebuild()

    def teach_place(self, name: str, pose: Pose) -> None:
        """A known name moves that place, until it is forgotten."""
        key = self.lexicon.key("place", name) or name
        self.change(lambda taught: taught.places.update({key: Pose(*(round(float(part), 3) for part in pose))}))

    def forget(self, name: str) -> bool:
        """Forgets a taught place, routine or person, and says whether there was one."""
        self.reload()
        spellings = {spelling(name), spelling(self.lexicon.key("place", name) or name)}

        def matches(taught: Taught) -> list[tuple[dict, str]]:
            sections = (taught.places, taught.routines, taught.people)
            return [(section, key) for section in sections for key in section if spelling(key) in spellings]

        if not matches(self.store.taught):
            return False
        self.change(lambda taught: [section.pop(key) for section, key in matches(taught)])
        return True

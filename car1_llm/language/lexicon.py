"""The names of places, objects, colours and whatever was taught, looked up in constant time."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

from car1_common.catalog import Catalog
from car1_common.places import Place
from car1_llm.language.packs import packs
from car1_llm.language.spellings import spelling, spellings_beginning
from car1_llm.language.tokens import normalise, tokenize


class Entry(NamedTuple):
    key: str
    plural: bool = False


class Lexicon:
    def __init__(
        self,
        catalog: Catalog,
        places: Mapping[str, Place],
        routines: Iterable[str] = (),
        people: Iterable[str] = (),
        residents: Container[str] = (),
    ) -> None:
        """`people` may own things. `residents` are those of the places that are people."""
        self.places, self.residents = places, residents
        self._rooms = {*(catalog.flat.rooms if catalog.flat else ()), *(place.room for place in places.values())}
        self.entries: dict[str, dict[str, Entry]] = defaultdict(dict)  # spelling: kind: entry
        self.names: list[str] = []
        self._hidden = ""
        self._add("place", {key: place.names for key, place in places.items()})
        self._add("object", {key: kind.names for key, kind in catalog.objects.items()})
        self._add("color", catalog.colors)
        tags = {tag for kind in catalog.objects.values() for tag in kind.tags}
        self._add("tag", {tag: [name for pack in packs().values() for name in pack.tags.get(tag, ())] for tag in tags})
        self._add("routine", dict.fromkeys(routines, ()))
        self._add("person", dict.fromkeys(people, ()))
        self._beginnings = {word[:length] for word in self.entries for length in range(len(word) + 1)}

    def _add(self, kind: str, named: Mapping[str, Sequence[str]]) -> None:
        """Where two go by one name, a key beats a name, and then the later one wins."""
        own = [(name, key) for key, names in named.items() for name in names]
        for name, key in [*own, *((key, key) for key in named)]:
            if word := spelling(name):
                self.names.append(name)
                self.entries[word][kind] = Entry(key)
                for pack in packs().values():
                    for ending in {"object": pack.plurals, "person": pack.possessives}.get(kind, ()):
                        self.entries[word + ending].setdefault(kind, Entry(key, plural=kind == "object"))

    @cached_property
    def words(self) -> frozenset[str]:
        """The words that names are made of."""
        return frozenset(token.text for name in self.names for token in tokenize(normalise(name)))

    def without(self, kind: str) -> "Lexicon":
        """For reading a sentence as if no name of that kind were known."""
        lexicon = copy(self)
        lexicon._hidden = kind
        return lexicon

    def key(self, kind: str, name: str) -> str | None:
        entry = self.entries.get(spelling(name), {}).get(kind)
        return entry.key if entry else None

    def beginning(self, texts: Sequence[str]) -> Iterator[tuple[int, str, Entry]]:
        """The length, kind and entry of each name that `texts` begins with."""
        for length, word in spellings_beginning(texts, self._beginnings):
            for kind, entry in self.entries.get(word, {}).items():
                if kind != self._hidden:
                    yield length, kind, entry

    def has_namesake(self, key: str) -> bool:
        """Whether another place's name ends in this one's, as "red chair" does in "chair"."""
        ending = spelling(key)
        return any(
            word.endswith(ending) and kinds.get("place", Entry(key)).key != key for word, kinds in self.entries.items()
        )

    def is_room(self, key: str) -> bool:
        """By the map, or else by what it is called."""
        place = self.places[key]
        endings = tuple(word for pack in packs().values() for word in pack.rooms)
        is_called_one = any(spelling(name).endswith(endings) for name in (key, *place.names))
        return key in self._rooms or (is_called_one and not place.room)

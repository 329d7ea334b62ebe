"""What a model is told of the home: all of it for a large model, and a few names for a small one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain
from typing import Any

from rapidfuzz import fuzz, process, utils

from car1_common.catalog import Catalog
from car1_llm.home_map import HomeMap
from car1_llm.turns import KnownObject, World

MAX_LISTED = 200  # of each kind, for a large model
MIN_LIKENESS = 80  # of a name to some part of the sentence, out of 100


@dataclass(frozen=True)
class Briefing:
    catalog: Catalog
    home: HomeMap
    world: World = field(default_factory=World)
    owners: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # person: kind of object: its colour

    def names(self, text: str, most_bytes: int) -> tuple[list[str], list[str]]:
        """Places and kinds of object, the likeliest to matter, until they fill `most_bytes`."""
        kinds = (self._places(text), self._objects(text))
        ranked = sorted((rank, kind, key) for kind, keys in enumerate(kinds) for rank, key in enumerate(keys))
        chosen: set[tuple[int, str]] = set()
        for _, kind, key in ranked:
            if (most_bytes := most_bytes - len(key.encode()) - 1) >= 0:
                chosen.add((kind, key))
        # In the order of their files, so that a server's cache of the prompt lasts.
        return (
            [key for key in self.home.places if (0, key) in chosen],
            [key for key in self.catalog.objects if (1, key) in chosen],
        )

    def of_kind(self, kind: str, text: str, most_bytes: int) -> list[str]:
        """The same, of places or of objects alone."""
        ranked = self._places(text) if kind == "place" else self._objects(text)
        sizes = accumulate(len(key.encode()) + 2 for key in ranked)
        return [key for key, size in zip(ranked, sizes, strict=True) if size <= most_bytes]

    def in_full(self, text: str) -> dict[str, Any]:
        home, world = self.home, self.world
        places = [key for key in self._places(text)[:MAX_LISTED] if key not in home.people]
        facts = {
            "places": [f"{key} (in {room})" if (room := home.places[key].room) else key for key in places],
            "kinds_of_object": self._objects(text)[:MAX_LISTED],
            "objects_seen": [_described(item) for item in (world.objects or ())[:MAX_LISTED] if not item.missing],
            "people_and_their_usual_rooms": dict(home.people),
            "belongings": {person: dict(owned) for person, owned in self.owners.items() if owned},
            "keep_out": {key: "-".join(hours) or "always" for key, hours in home.rules.items()},
            "robot_is_at": world.pose and (home.place_at(world.pose) or home.room_at(world.pose)),
            "holding": world.holding and _described(world.holding),
            "battery_percent": world.battery and round(world.battery * 100),
            "doing": [intent.as_json() for intent in world.doing[:MAX_LISTED]],
            "time": f"{world.now:%a %H:%M}",
        }
        return {name: value for name, value in facts.items() if value}

    def _places(self, text: str) -> list[str]:
        places = self.home.places
        rooms = (key for key, place in places.items() if not place.room)
        return _ranked(text, {key: place.names for key, place in places.items()}, rooms)

    def _objects(self, text: str) -> list[str]:
        seen = (item.kind for item in self.world.objects or () if item.kind in self.catalog.objects)
        return _ranked(text, {key: kind.names for key, kind in self.catalog.objects.items()}, seen)


def _ranked(text: str, named: Mapping[str, Sequence[str]], favoured: Iterable[str]) -> list[str]:
    """The keys: first those with a name like some words of the sentence, then the favoured."""
    names = {(key, name): name for key, others in named.items() for name in (key, *others)}
    alike = process.extract(
        text, names, scorer=fuzz.partial_ratio, processor=utils.default_process, score_cutoff=MIN_LIKENESS, limit=20
    )
    return list(dict.fromkeys(chain((key for _, _, (key, _) in alike), favoured, named)))


def _described(item: KnownObject) -> str:
    return f"{item.color} {item.kind} ({item.surface or item.room or 'floor'})".strip()

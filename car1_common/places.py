"""Named places, and finding them in a file of any usual shape."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from car1_common.geometry import Pose
from car1_common.written_poses import (
    FORMS,
    UnclearPose,
    check_convention,
    holds_position,
    is_pose,
    read_pose,
    writes_w_first,
)
from car1_common.yaml_files import Keys, Names, Section, check, config_error, fold, read_yaml, shown

MAX_PLACES = 10_000
NEARBY_M = 1.0  # how far from an unfit goal the robot may stand instead
NEAR_PLACE_M = 1.5  # within this, a thing counts as being at a place
MAX_NAME_CHARS = 80
NAME_KEYS = ("name", "label", "id")
PLACE_KEYS = {"names": "names", "aliases": "names", "alias": "names", "room": "room"}
# Settings that stand beside places, and whose values can look like poses.
NOT_A_PLACE = re.compile(
    r"(.*[_.])?(tolerances?|covariances?|footprint|size|bounds|limits|polygon|gains|velocity|ids|names|order|sequence"
    r"|routes|trajectories|description|comment|version|date|created|updated|metadata|colou?r)"
)


class Place(Section):
    pose: Pose | None = None  # where the robot stands; None until the user says where it is
    names: Names = ()  # what people call it, in any language; the key is speakable too
    room: str | None = None  # the room that it lies in, unless it is one


class Person(Section):
    room: str  # where they usually are; any place will do
    names: Names = ()  # what they are called; the robot uses the first in the language that it speaks


@dataclass(frozen=True)
class _Found:
    name: str
    group: str  # the key that it stands under
    keys: Keys
    place: Place


def read_places(path: Path) -> dict[str, Place]:
    if places := places_from(read_yaml(path), path):
        return places
    raise config_error(path, (), "No places found. Write one a line, such as `kitchen: [1.5, 2.0, 0]`")


def places_from(data: object, path: Path, at: Keys = ()) -> dict[str, Place]:
    """The places in `data`, which stands under the keys `at` in the file.

    Names stay as written. Where groups reuse a name for different places, the group's key goes in front.
    """
    found: list[_Found] = []
    for one in _Finder(path, writes_w_first(data)).in_group(data, at, ""):
        if len(found) == MAX_PLACES:
            raise config_error(path, one.keys, f"More than {MAX_PLACES:,} places")
        found.append(one)
    groups = {one.group for one in found}
    uses = Counter(name for name, _ in {(one.name, one.place) for one in found})
    clashing = {one.group for one in found if uses[one.name] > 1 or one.name in groups - {one.group}} - {""}
    places: dict[str, Place] = {}
    by_sound: dict[str, _Found] = {}
    for one in found:
        name = f"{one.group}_{one.name}" if one.group in clashing else one.name
        first = by_sound.setdefault(re.sub(r"[\s_]+", " ", fold(name)), one)
        if first is one:
            places[name] = one.place
        elif first.place != one.place:
            other = ".".join(map(str, first.keys))
            raise config_error(path, one.keys, f"'{one.name}' also names another place, at {other}. Rename one")
    return places


def _nest_dotted(mapping: dict[str, Any]) -> dict[str, Any]:
    """A ROS parameter file may write `kitchen.x` for `x` under `kitchen`."""
    nested: dict[str, Any] = {}
    dotted: dict[str, Any] = {}
    for key, value in mapping.items():
        match = re.fullmatch(r"(\w+)\.([^\W\d].*)", key)
        if match and match[1] not in mapping:
            dotted.setdefault(match[1], {})[match[2]] = value
        else:
            nested[key] = value
    return nested | dotted


def _is_place(value: object) -> bool:
    """A pose, or a place whose pose is not known yet."""
    if not isinstance(value, dict):
        return is_pose(value)
    fields = {fold(key): item for key, item in value.items() if not NOT_A_PLACE.fullmatch(fold(key))}
    inner = [key for key, item in fields.items() if key not in PLACE_KEYS and holds_position(key, item)]
    if is_pose(value):  # unless it is a group, one of whose places is called `point` or the like
        return "x" in fields or len(inner) < 2
    return not inner and all(fold(key) in ("pose", *PLACE_KEYS) for key in value)


class _Finder:
    def __init__(self, path: Path, w_first: bool) -> None:
        self._path, self._w_first = path, w_first

    def in_group(self, data: object, keys: Keys, group: str) -> Iterator[_Found]:
        if isinstance(data, dict):
            for key, value in _nest_dotted(data).items():
                yield from self._under_key(key, value, (*keys, key), group)
        elif isinstance(data, list):
            for index, item in enumerate(data):
                yield from self._in_list(item, (*keys, index), group)
        elif isinstance(data, str) and re.search(r":.*\d.*,.*\d|\b[xy] ?:", fold(data)):
            raise config_error(self._path, keys, f"{shown(data)} is read as one piece of text. Put ': ' after a key")

    def _under_key(self, key: str, value: object, keys: Keys, group: str) -> Iterator[_Found]:
        if NOT_A_PLACE.fullmatch(fold(key)):
            return
        try:
            check_convention(key, value)
        except UnclearPose as error:
            raise config_error(self._path, keys, str(error)) from None
        if value is None:
            raise config_error(self._path, keys, f"It has no pose. {FORMS}")
        if _is_place(value):
            yield self._read(key, value, keys, group)
        else:
            yield from self.in_group(value, keys, group if key == "ros__parameters" else key)

    def _in_list(self, item: Any, keys: Keys, group: str) -> Iterator[_Found]:
        if isinstance(item, list) and is_pose(item[1:]) and not is_pose(item[:1]):
            yield self._read(item[0], item[1:], keys, group)
            return
        fields = {fold(key): value for key, value in item.items()} if isinstance(item, dict) else {}
        name = next((fields[key] for key in NAME_KEYS if key in fields), None)
        if is_pose(item):
            yield self._read(name, item, keys, group)
        else:
            yield from self.in_group(item, keys, group if name is None else str(name))

    def _read(self, name: object, value: object, keys: Keys, group: str) -> _Found:
        if not isinstance(name, str | int) or isinstance(name, bool) or not str(name).strip():
            raise config_error(self._path, keys, f'A place needs a name, such as `name: "dock"`; found {shown(name)}')
        if len(str(name)) > MAX_NAME_CHARS:
            raise config_error(self._path, keys[:-1], f"{shown(name)} is longer than {MAX_NAME_CHARS} characters")
        fields = {fold(key): item for key, item in value.items()} if isinstance(value, dict) else {}
        details = {PLACE_KEYS[key]: item for key, item in fields.items() if key in PLACE_KEYS}
        try:
            if is_pose(value):
                details["pose"] = read_pose(value, self._w_first)
            elif fields.get("pose") is not None:
                details["pose"] = read_pose(fields["pose"], self._w_first)
        except UnclearPose as error:
            raise config_error(self._path, keys, str(error)) from None
        return _Found(str(name).strip(), group, keys, check(Place, details, self._path, keys))

"""The description of a flat: rooms, doors, furniture, places and objects. Metres, in the map frame."""

from pathlib import Path
from typing import Literal

from car1_common.places import Place
from car1_common.yaml_files import Section, check, read_yaml


class Room(Section):
    x: tuple[float, float]
    y: tuple[float, float]


class Door(Section):
    at: tuple[float, float]
    width: float = 1.1


class Furniture(Section):
    at: tuple[float, float]
    size: tuple[float, float, float]
    surface_of: str | None = None  # the place whose deliveries are set on top of it


class FlatObject(Section):
    kind: str
    color: str
    shape: Literal["box", "cylinder", "sphere"]
    size: tuple[float, float, float]
    mass_kg: float = 0.1
    at: tuple[float, float]  # it rests on whatever is there
    names: tuple[str, ...] = ()  # for a kind that the skills file does not name


class Flat(Section):
    rooms: dict[str, Room]
    doors: tuple[Door, ...] = ()
    furniture: dict[str, Furniture] = {}
    places: dict[str, Place] = {}
    objects: dict[str, FlatObject] = {}


def read_flat(path: Path) -> Flat:
    return check(Flat, read_yaml(path), path)

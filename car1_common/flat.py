"""The description of a flat: rooms, doors, furniture, places and objects. Metres, in the map frame."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from car1_common.geometry import Pose
from car1_common.places import Person, Place
from car1_common.yaml_files import Section, check, config_error, read_yaml

MAX_COORDINATE_M = 100.0
MAX_OBJECTS = 200
MAX_PEOPLE = 20
MAX_FURNITURE = 2000
FLOOR_PAINT = "#d8b98f"
_DOOR_ON_WALL_M = 0.15


def _ascending(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] >= span[1]:
        raise ValueError("give the lower bound first")
    return span


Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE_M, le=MAX_COORDINATE_M)]
Length = Annotated[float, Field(ge=0.005, le=2 * MAX_COORDINATE_M)]
Span = Annotated[tuple[Coordinate, Coordinate], AfterValidator(_ascending)]
Paint = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]


class Room(Section):
    x: Span
    y: Span
    paint: Paint = FLOOR_PAINT  # of its floor

    def contains(self, x: float, y: float, margin_m: float = 0.0) -> bool:
        return self.x[0] - margin_m <= x <= self.x[1] + margin_m and self.y[0] - margin_m <= y <= self.y[1] + margin_m


class Door(Section):
    at: tuple[Coordinate, Coordinate]
    width: Length = 1.1
    sill: float = Field(default=0.0, ge=0, le=0.02)  # its height

    def lies_on(self, axis: int, coordinate: float) -> bool:
        """Whether it is on the wall line at x (axis 0) or y (axis 1) = coordinate."""
        return abs(self.at[axis] - coordinate) <= _DOOR_ON_WALL_M


class Furniture(Section):
    at: tuple[Coordinate, Coordinate]
    size: tuple[Length, Length, Length]
    surface_of: str | None = None  # the place whose deliveries are set on top of it
    paint: Paint = "#a9805a"


class FlatObject(Section):
    kind: str
    color: str  # what people call its colour
    paint: Paint | None = None  # its exact shade, when that is not the CSS colour of that name
    shape: Literal["box", "cylinder", "sphere"]
    size: tuple[Length, Length, Length]
    mass_kg: float = Field(default=0.1, ge=0.005, le=50)
    at: tuple[Coordinate, Coordinate]  # it rests on whatever is there
    names: tuple[str, ...] = ()  # for a kind that the skills file does not name


class Resident(Person):
    """Someone who is at home under `--scenario family`."""

    pose: Pose


class Flat(Section):
    rooms: dict[str, Room]
    doors: tuple[Door, ...] = ()
    furniture: dict[str, Furniture] = Field(default={}, max_length=MAX_FURNITURE)
    people: tuple[Pose, ...] = Field(default=(), max_length=MAX_PEOPLE)  # who stand still
    family: dict[str, Resident] = Field(default={}, max_length=MAX_PEOPLE)
    places: dict[str, Place] = Field(default={})
    objects: dict[str, FlatObject] = Field(default={}, max_length=MAX_OBJECTS)

    def furniture_at(self, x: float, y: float) -> Furniture | None:
        """The tallest piece that covers a point."""
        under = [
            piece
            for piece in self.furniture.values()
            if abs(x - piece.at[0]) <= piece.size[0] / 2 and abs(y - piece.at[1]) <= piece.size[1] / 2
        ]
        return max(under, key=lambda piece: piece.size[2], default=None)

    def height_at(self, x: float, y: float) -> float:
        """The height of what an object at this point rests on."""
        piece = self.furniture_at(x, y)
        return piece.size[2] if piece else 0.0


def read_flat(path: Path) -> Flat:
    flat = check(Flat, read_yaml(path), path)
    for keys, problem in _faults(flat):
        raise config_error(path, keys, problem)
    return flat


def _faults(flat: Flat) -> Iterator[tuple[list[str | int], str]]:
    """What is wrong between the parts of a flat, with the keys that lead to it."""
    rooms = flat.rooms.values()
    if not rooms:
        yield ["rooms"], "A flat needs a room."
    for number, door in enumerate(flat.doors):
        near = [room for room in rooms if room.contains(*door.at, _DOOR_ON_WALL_M)]
        if not any(door.lies_on(axis, side) for room in near for axis in (0, 1) for side in (room.x, room.y)[axis]):
            yield ["doors", number], "It is on no room's wall."
    for name, piece in flat.furniture.items():
        if piece.surface_of and piece.surface_of not in flat.places:
            yield ["furniture", name], f"Unknown place '{piece.surface_of}'. Known places: {', '.join(flat.places)}"
    for name, item in flat.objects.items():
        if len(set(item.size[: {"box": 1, "cylinder": 2, "sphere": 3}[item.shape]])) > 1:
            yield ["objects", name, "size"], f"A {item.shape} is round, so its diameters must be equal."
    spots = [(["objects", name], item.at) for name, item in flat.objects.items()]
    spots += [(["furniture", name], piece.at) for name, piece in flat.furniture.items()]
    spots += [(["places", name], place.pose[:2]) for name, place in flat.places.items() if place.pose]
    spots += [(["people"], pose[:2]) for pose in flat.people]
    spots += [(["family", name], person.pose[:2]) for name, person in flat.family.items()]
    for keys, spot in spots:
        if not any(room.contains(*spot) for room in rooms):
            yield [*keys], "It lies outside every room."

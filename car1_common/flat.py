"""The description of a flat: rooms, doors, furniture, places and objects. Metres, in the map frame."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from car1_common.places import Place
from car1_common.yaml_files import Section, check, read_yaml

MAX_COORDINATE_M = 100.0
MAX_OBJECTS = 200
MAX_FURNITURE = 2000


def _ascending(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] >= span[1]:
        raise ValueError("give the lower bound first")
    return span


def _drawable(color: str) -> str:
    from PIL.ImageColor import getrgb

    getrgb(color)
    return color


Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE_M, le=MAX_COORDINATE_M)]
Length = Annotated[float, Field(ge=0.005, le=2 * MAX_COORDINATE_M)]
Span = Annotated[tuple[Coordinate, Coordinate], AfterValidator(_ascending)]
Paint = Annotated[str, AfterValidator(_drawable)]  # a CSS colour: a name, or "#rrggbb"


class Room(Section):
    x: Span
    y: Span
    paint: Paint = "#d8b98f"  # of its floor


class Door(Section):
    at: tuple[Coordinate, Coordinate]
    width: Length = 1.1
    sill: float = Field(default=0.0, ge=0, le=0.02)  # its height


class Furniture(Section):
    at: tuple[Coordinate, Coordinate]
    size: tuple[Length, Length, Length]
    surface_of: str | None = None  # the place whose deliveries are set on top of it
    paint: Paint = "#a9805a"


class FlatObject(Section):
    kind: str
    color: Paint  # what people call its colour
    paint: Paint | None = None  # its exact shade, when that is not plain `color`
    shape: Literal["box", "cylinder", "sphere"]
    size: tuple[Length, Length, Length]
    mass_kg: float = Field(default=0.1, ge=0.005, le=50)
    at: tuple[Coordinate, Coordinate]  # it rests on whatever is there
    names: tuple[str, ...] = ()  # for a kind that the skills file does not name


class Flat(Section):
    rooms: dict[str, Room]
    doors: tuple[Door, ...] = ()
    furniture: dict[str, Furniture] = Field(default={}, max_length=MAX_FURNITURE)
    places: dict[str, Place] = {}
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
    return check(Flat, read_yaml(path), path)

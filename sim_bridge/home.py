"""The fixed part of the simulated world: walls, furniture and the map of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from car1_common.flat import Flat
from car1_common.geometry import Pose
from car1_common.sensors import Grid

WALL_THICKNESS_M = 0.1
MAP_RESOLUTION_M = 0.05
_DOOR_ON_WALL_M = 0.15


@dataclass(frozen=True)
class Rectangle:
    """On the floor, along the map's axes."""

    x: tuple[float, float]
    y: tuple[float, float]

    @staticmethod
    def around(centre: tuple[float, float], size_x: float, size_y: float) -> "Rectangle":
        x, y = centre
        return Rectangle((x - size_x / 2, x + size_x / 2), (y - size_y / 2, y + size_y / 2))


@dataclass(frozen=True)
class Home:
    flat: Flat
    walls: list[Rectangle]
    sills: list[tuple[Rectangle, float]]  # with their heights
    grid: Grid
    start: Pose


def home_of_flat(flat: Flat) -> Home:
    walls, sills = [], []
    for along, line, spans in _wall_lines(flat):
        doors = [door for door in flat.doors if abs(door.at[1 - along] - line) <= _DOOR_ON_WALL_M]
        gaps = [(door.at[along] - door.width / 2, door.at[along] + door.width / 2) for door in doors]
        across = (line - WALL_THICKNESS_M / 2, line + WALL_THICKNESS_M / 2)
        walls += [Rectangle(*((span, across), (across, span))[along]) for span in _subtract(spans, gaps)]
        sills += [
            (Rectangle(*((gap, across), (across, gap))[along]), door.sill)
            for door, gap in zip(doors, gaps, strict=True)
            if door.sill and any(low < door.at[along] < high for low, high in spans)
        ]
    furniture = [Rectangle.around(piece.at, *piece.size[:2]) for piece in flat.furniture.values()]
    return Home(flat, walls, sills, _draw_map(flat, walls + furniture), Pose(0.0, 0.0))


def _wall_lines(flat: Flat) -> Iterator[tuple[int, float, list[tuple[float, float]]]]:
    """Each line that walls stand on: the axis along it, where it crosses the other, and its walled spans."""
    lines: dict[tuple[int, float], list[tuple[float, float]]] = {}
    for room in flat.rooms.values():
        for along, (span, sides) in enumerate(((room.x, room.y), (room.y, room.x))):
            for side in sides:
                lines.setdefault((along, side), []).append(
                    (span[0] - WALL_THICKNESS_M / 2, span[1] + WALL_THICKNESS_M / 2)
                )
    for (along, line), spans in lines.items():
        yield along, line, spans


def _subtract(spans: list[tuple[float, float]], gaps: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The union of `spans` less that of `gaps`."""
    edges = sorted({edge for span in spans + gaps for edge in span})
    kept: list[tuple[float, float]] = []
    for low, high in zip(edges, edges[1:], strict=False):
        middle = (low + high) / 2
        if any(a < middle < b for a, b in spans) and not any(a < middle < b for a, b in gaps):
            kept.append((kept.pop()[0] if kept and kept[-1][1] == low else low, high))
    return kept


def _draw_map(flat: Flat, solids: list[Rectangle]) -> Grid:
    """Everything outside the rooms is occupied, and so is each cell that a solid touches."""
    origin = (min(solid.x[0] for solid in solids), min(solid.y[0] for solid in solids))

    def cells(span: tuple[float, float], start: float) -> slice:
        low, high = (round((edge - start) / MAP_RESOLUTION_M, 6) for edge in span)
        return slice(math.floor(low), math.ceil(high))

    rows = max(cells(solid.y, origin[1]).stop for solid in solids)
    columns = max(cells(solid.x, origin[0]).stop for solid in solids)
    occupied = np.ones((rows, columns), dtype=bool)
    for room in flat.rooms.values():
        occupied[cells(room.y, origin[1]), cells(room.x, origin[0])] = False
    for solid in solids:
        occupied[cells(solid.y, origin[1]), cells(solid.x, origin[0])] = True
    return Grid(occupied, MAP_RESOLUTION_M, origin)

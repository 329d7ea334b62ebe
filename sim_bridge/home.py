"""The fixed part of the simulated world: walls, furniture and the map of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import ndimage

from car1_common.catalog import Catalog
from car1_common.errors import ConfigError
from car1_common.flat import FLOOR_PAINT, Flat
from car1_common.geometry import Pose
from car1_common.maps import read_map
from car1_common.sensors import Grid
from car1_common.settings import Settings
from sim_bridge.floor_plan import FloorPlan

WALL_THICKNESS_M = 0.1
MAP_RESOLUTION_M = 0.05
MAX_MAP_WALLS = 50_000
_OVERLAP_M = 0.047  # a wall ends just inside the one it meets: faces in one plane would flicker
_PERSON_SIZE_M = 0.34
_TURNING_ROOM_M, _ROOMY_M = 0.41, 0.6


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
    floors: list[tuple[Rectangle, str]]  # with their paints
    walls: list[Rectangle]
    sills: list[tuple[Rectangle, float]]  # with their heights
    grid: Grid
    start: Pose


def load_home(catalog: Catalog, settings: Settings) -> Home:
    if settings.map:
        return _home_of_map(settings.map)
    if catalog.flat is None:
        raise ConfigError(f"{settings.config} is a real robot, with no simulated home. Add --sim to try it in one.")
    return _home_of_flat(catalog.flat)


def roomy_pose(grid: Grid, wanted: Pose) -> Pose:
    """`wanted` if the robot can turn there, else the nearest spot with room to spare."""
    for reach_m in (3.0, math.inf):  # a large map takes seconds to measure whole
        plan = FloorPlan(grid, wanted[:2], reach_m)
        if plan.clearance_at(wanted[:2]) >= _TURNING_ROOM_M:
            return wanted
        for room_m in (_ROOMY_M, _TURNING_ROOM_M):
            if spot := plan.nearest(wanted[:2], plan.clearance_m >= room_m):
                return Pose(*spot, wanted.yaw)
    raise ConfigError(
        f"The home has no room for the robot, which needs {2 * _TURNING_ROOM_M} m of free floor each way."
    )


def _home_of_map(path: Path) -> Home:
    grid = read_map(path)
    start, walls = roomy_pose(grid, Pose(0.0, 0.0)), walls_of_grid(grid)
    xs, ys = [x for wall in walls for x in wall.x], [y for wall in walls for y in wall.y]
    floor = Rectangle((min(xs), max(xs)), (min(ys), max(ys)))
    return Home(Flat(rooms={}), [(floor, FLOOR_PAINT)], walls, [], grid, start)


def walls_of_grid(grid: Grid) -> list[Rectangle]:
    """Walls stand on the occupied cells that border free ones, and round the map's edge."""
    thickness = max(round(WALL_THICKNESS_M / grid.resolution_m), 1)
    free = np.pad(~grid.occupied, thickness)
    solid = ndimage.maximum_filter(free, 2 * thickness + 1) & ~free

    def span(axis: int, low: int, high: int) -> tuple[float, float]:
        start_m = grid.origin[axis] - thickness * grid.resolution_m
        return start_m + low * grid.resolution_m, start_m + high * grid.resolution_m

    walls: list[Rectangle] = []
    first_rows: dict[tuple[int, int], int] = {}  # of the runs of cells that every row since has repeated
    for row, cells in enumerate(np.pad(solid, ((0, 1), (1, 1)))):
        edges = np.flatnonzero(np.diff(cells)).tolist()
        runs = {run: first_rows.pop(run, row) for run in zip(edges[::2], edges[1::2], strict=True)}
        walls += [Rectangle(span(0, *run), span(1, first_row, row)) for run, first_row in first_rows.items()]
        first_rows = runs
        if len(walls) > MAX_MAP_WALLS:
            raise ConfigError(f"The map has too much detail to build: over {MAX_MAP_WALLS:,} pieces of wall.")
    return walls


def _home_of_flat(flat: Flat) -> Home:
    walls, sills = [], []
    for along, line, spans in _wall_lines(flat):
        doors = [door for door in flat.doors if door.lies_on(1 - along, line)]
        gaps = [(door.at[along] - door.width / 2, door.at[along] + door.width / 2) for door in doors]
        across = (line - WALL_THICKNESS_M / 2, line + WALL_THICKNESS_M / 2)
        walls += [Rectangle(*((span, across), (across, span))[along]) for span in _subtract(spans, gaps)]
        sills += [
            (Rectangle(*((gap, across), (across, gap))[along]), door.sill)
            for door, gap in zip(doors, gaps, strict=True)
            if door.sill and any(low < door.at[along] < high for low, high in spans)
        ]
    furniture = [Rectangle.around(piece.at, *piece.size[:2]) for piece in flat.furniture.values()]
    people = [Rectangle.around(pose[:2], _PERSON_SIZE_M, _PERSON_SIZE_M) for pose in flat.people]
    floors = [(Rectangle(room.x, room.y), room.paint) for room in flat.rooms.values()]
    grid = _draw_map(flat, walls + furniture + people)
    return Home(flat, floors, walls, sills, grid, roomy_pose(grid, Pose(0.0, 0.0)))


def _wall_lines(flat: Flat) -> Iterator[tuple[int, float, list[tuple[float, float]]]]:
    """Each line that walls stand on: the axis along it, where it crosses the other, and its walled spans."""
    lines: dict[tuple[int, float], list[tuple[float, float]]] = {}
    for room in flat.rooms.values():
        for along, (span, sides) in enumerate(((room.x, room.y), (room.y, room.x))):
            for side in sides:
                lines.setdefault((along, side), []).append((span[0] - _OVERLAP_M, span[1] + _OVERLAP_M))
    for (along, line), spans in lines.items():
        yield along, line, spans


def _subtract(spans: list[tuple[float, float]], gaps: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The union of `spans` less that of `gaps`."""
    edges = sorted({edge for span in spans + gaps for edge in span})
    kept: list[tuple[float, float]] = []
    for low, high in pairwise(edges):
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

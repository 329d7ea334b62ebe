"""Seeded flats with the faults of real ones: narrow doors, steps, tall furniture, twins and careless places."""

import itertools
import math
import random
from typing import Any

from car1_common.flat import read_flat
from car1_common.geometry import Area
from car1_common.settings import CONFIG_DIR

DOOR_WIDTHS_M = (0.45, 0.7, 0.8, 0.9, 1.0, 1.1, 1.1, 1.4)
HEIGHTS_M = (0.3, 0.35, 0.35, 0.4, 0.4, 0.45, 0.75, 0.85)
_WALL_M = 0.05
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))

Point = tuple[float, float]


def random_flat(rng: random.Random) -> dict[str, Any]:
    """As a flat's file has it. Rooms lie in a grid, and the robot starts in the middle of the first."""
    xs, ys = (_edges(rng, count) for count in rng.choice([(2, 1), (1, 2), (2, 2), (3, 1)]))
    cells = {
        (column, row): Area(x0, y0, x1, y1)
        for (column, (x0, x1)), (row, (y0, y1)) in itertools.product(
            enumerate(itertools.pairwise(xs)), enumerate(itertools.pairwise(ys))
        )
    }
    flat: dict[str, Any] = {"rooms": {}, "doors": [], "furniture": {}, "places": {}, "objects": {}}
    for (column, row), room in cells.items():
        if (column + 1, row) in cells:
            _add_door(flat, rng, (room.x1, rng.uniform(room.y0 + 0.8, room.y1 - 0.8)))
        if (column, row + 1) in cells:
            _add_door(flat, rng, (rng.uniform(room.x0 + 0.8, room.x1 - 0.8), room.y1))
    for number, room in enumerate(cells.values()):
        name, middle = f"room_{number}", ((room.x0 + room.x1) / 2, (room.y0 + room.y1) / 2)
        flat["rooms"][name] = {"x": [room.x0, room.x1], "y": [room.y0, room.y1]}
        flat["places"][name] = {"pose": [*middle, rng.uniform(-3, 3)]}
        for side in rng.sample(_SIDES, 3):
            _add_furniture(flat, rng, room, side)
        flat["places"][f"point_{number}"] = {"pose": [*_point_in(rng, room, 0.08), rng.uniform(-3, 3)]}
    for number, door in enumerate(flat["doors"]):
        flat["places"][f"door_{number}"] = {"pose": [*(at + rng.uniform(-0.5, 0.5) for at in door["at"]), 0]}
    _add_objects(flat, rng, list(cells.values()))
    return flat


def _edges(rng: random.Random, count: int) -> list[float]:
    sizes = [round(rng.uniform(3, 4.5), 1) for _ in range(count)]
    return [round(edge - sizes[0] / 2, 2) for edge in itertools.accumulate(sizes, initial=0.0)]


def _point_in(rng: random.Random, area: Area, inset_m: float) -> Point:
    return rng.uniform(area.x0 + inset_m, area.x1 - inset_m), rng.uniform(area.y0 + inset_m, area.y1 - inset_m)


def _add_door(flat: dict[str, Any], rng: random.Random, at: Point) -> None:
    flat["doors"].append({"at": list(at), "width": rng.choice(DOOR_WIDTHS_M), "sill": rng.choice([0, 0, 0.012])})


def _area_of(piece: dict[str, Any], margin_m: float = 0.0) -> Area:
    (x, y), half_x, half_y = piece["at"], piece["size"][0] / 2 + margin_m, piece["size"][1] / 2 + margin_m
    return Area(x - half_x, y - half_y, x + half_x, y + half_y)


def _add_furniture(flat: dict[str, Any], rng: random.Random, room: Area, side: tuple[int, int]) -> None:
    """Against a wall, unless it would stand in a door or in another piece. Some are steps, below the lidar."""
    depth_m, width_m = rng.uniform(0.3, 0.6), rng.uniform(0.5, 1.3)
    height_m = rng.choice([0.06, 0.12, 0.18]) if rng.random() < 0.25 else rng.choice(HEIGHTS_M)
    axis, sign = (0, side[0]) if side[0] else (1, side[1])
    at = list(_point_in(rng, room, width_m / 2 + _WALL_M))
    at[axis] = room[axis + 2 * (sign > 0)] - sign * (_WALL_M + depth_m / 2)
    piece: dict[str, Any] = {"at": at, "size": [*((depth_m, width_m), (width_m, depth_m))[axis], height_m]}
    area, name = _area_of(piece), f"piece_{len(flat['furniture'])}"
    others = map(_area_of, flat["furniture"].values())
    if any(_area_of(piece, 0.7).contains(*door["at"]) for door in flat["doors"]) or any(
        area.x0 < other.x1 and other.x0 < area.x1 and area.y0 < other.y1 and other.y0 < area.y1 for other in others
    ):
        return
    flat["furniture"][name] = piece
    if rng.random() < 0.7:  # as the shipped flat does it
        before = [centre - way * (depth_m / 2 + 0.55) for centre, way in zip(at, side, strict=True)]
        piece["surface_of"], flat["places"][name] = name, {"pose": [*before, math.atan2(side[1], side[0])]}
    else:  # as someone does who clicks on it
        flat["places"][name] = {"pose": [*_point_in(rng, area, 0.03), 0]}


def _add_objects(flat: dict[str, Any], rng: random.Random, rooms: list[Area]) -> None:
    """The shipped ones, of which some come twice. Half stand close by the one before."""
    shipped = list(read_flat(CONFIG_DIR / "flat.yaml").objects.values())
    pieces = list(flat["furniture"].values())
    surfaces = [piece for piece in pieces if piece["size"][2] < 0.5 or rng.random() < 0.2]
    chosen, spot = rng.sample(shipped, 5), None
    for item in rng.sample(chosen + chosen[:3], 8):
        for _ in range(50):
            if spot and rng.random() < 0.3:
                at = (spot[0] + rng.uniform(-0.2, 0.2), spot[1] + rng.uniform(-0.2, 0.2))
            elif surfaces and rng.random() < 0.7:
                at = _point_in(rng, _area_of(rng.choice(surfaces)), 0.08)
            else:
                at = _point_in(rng, rng.choice(rooms), 0.5)
            is_on_an_edge = any(
                _area_of(one, 0.1).contains(*at) != _area_of(one, -0.07).contains(*at) for one in pieces
            )
            is_in_a_room = any(
                x0 + 0.13 < at[0] < x1 - 0.13 and y0 + 0.13 < at[1] < y1 - 0.13 for x0, y0, x1, y1 in rooms
            )
            is_free = math.hypot(*at) > 0.6 and all(math.dist(at, one["at"]) > 0.12 for one in flat["objects"].values())
            if is_in_a_room and is_free and not is_on_an_edge:
                spot, name = at, f"{item.kind}_{len(flat['objects'])}"
                flat["objects"][name] = {**item.model_dump(mode="json", exclude_none=True), "at": list(at)}
                break

"""Which room a point is in, and what counts as being at a place. Every part of car1 asks this here."""

import math

from car1_common.flat import Flat
from car1_common.geometry import Area, Pose
from car1_common.places import NEAR_PLACE_M

Point = tuple[float, float]
DOORWAY_M = 0.16  # on either side of a door's middle line


class Rooms(dict[str, Area]):
    """By name. A map has none, and is then all one room."""

    def __init__(self, flat: Flat | None) -> None:
        rooms = flat.rooms if flat else {}
        super().__init__({name: Area(room.x[0], room.y[0], room.x[1], room.y[1]) for name, room in rooms.items()})
        self._doors = [(door.at, door.width) for door in flat.doors] if flat else []

    def at(self, x: float, y: float) -> str:
        """The smallest, where one lies within another."""
        sizes = {name: (x1 - x0) * (y1 - y0) for name, (x0, y0, x1, y1) in self.items() if self[name].contains(x, y)}
        return min(sizes, key=sizes.__getitem__, default="")

    def of(self, point: Point) -> set[str]:
        """A point in a doorway belongs to the rooms on both sides."""
        for (x, y), width_m in self._doors:
            across_y = self.at(x, y - DOORWAY_M) != self.at(x, y + DOORWAY_M)
            half_x, half_y = (width_m / 2, DOORWAY_M) if across_y else (DOORWAY_M, width_m / 2)
            if abs(point[0] - x) < half_x and abs(point[1] - y) < half_y:
                return {self.at(x + step_m, y + step_m) for step_m in (-DOORWAY_M, DOORWAY_M)}
        return {self.at(*point)}

    def is_near_place(self, point: Point, place: str, pose: Pose | None) -> bool:
        """Anywhere in a room; for another place, near it and not behind a wall."""
        if place in self:
            return self[place].contains(*point)
        return bool(pose and math.dist(point, pose[:2]) < NEAR_PLACE_M and self.at(*point) in self.of(pose[:2]))

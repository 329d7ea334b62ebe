"""Where there is room on a map, for placing things and for those who wander about."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse

from car1_common.sensors import Grid

Point = tuple[float, float]
Mask = NDArray[np.bool_]
_CELL_M = 0.1


class FloorPlan:
    """The part of a map within `reach_m` of a point, on cells of about 10 cm."""

    def __init__(self, grid: Grid, centre: Point, reach_m: float) -> None:
        stride = max(round(_CELL_M / grid.resolution_m), 1)
        xs, ys = (
            start + (np.arange(count) + 0.5) * grid.resolution_m
            for start, count in zip(grid.origin, grid.occupied.shape[::-1], strict=True)
        )
        columns, rows = np.abs(xs - centre[0]) <= reach_m, np.abs(ys - centre[1]) <= reach_m
        distances = ndimage.distance_transform_edt(np.pad(~grid.occupied[np.ix_(rows, columns)], 1))[1:-1, 1:-1]
        self.clearance_m = (distances[::stride, ::stride] - 0.5) * grid.resolution_m
        self._x, self._y = np.meshgrid(xs[columns][::stride], ys[rows][::stride])

    def distance_m(self, point: Point) -> NDArray[np.float64]:
        return np.hypot(self._x - point[0], self._y - point[1])

    def clearance_at(self, point: Point) -> float:
        """The most that the nearest cells vouch for; nothing off the map."""
        return float((self.clearance_m - self.distance_m(point)).max(initial=0.0))

    def nearest(self, point: Point, among: Mask) -> Point | None:
        return self._point(self._nearest_cell(point, among)) if among.any() else None

    def any_of(self, among: Mask, rng: np.random.Generator) -> Point | None:
        return self._point(rng.choice(np.flatnonzero(among))) if among.any() else None

    def joined(self, start: Point, passable: Mask) -> Mask:
        """The passable cells that can be reached from a point."""
        regions, _ = ndimage.label(passable)
        return passable & (regions == regions.flat[self._nearest_cell(start, passable)])

    def random_route(self, start: Point, passable: Mask, rng: np.random.Generator) -> list[Point]:
        """The shortest way to somewhere that can be reached. Its first point comes last."""
        cells = np.flatnonzero(self.joined(start, passable))
        if not len(cells):
            return []
        width = passable.shape[1]
        ends = cells[:, None] + np.array([1, width - 1, width, width + 1])
        lengths = np.broadcast_to([1, math.sqrt(2), 1, math.sqrt(2)], ends.shape)
        linked = np.isin(ends, cells)
        links = (np.broadcast_to(cells[:, None], ends.shape)[linked], ends[linked])
        graph = sparse.csr_matrix((lengths[linked], links), shape=(passable.size, passable.size))
        _, before = sparse.csgraph.dijkstra(graph, False, self._nearest_cell(start, passable), return_predecessors=True)
        route = [rng.choice(cells)]
        while before[route[-1]] >= 0:
            route.append(before[route[-1]])
        return [self._point(cell) for cell in route]

    def _nearest_cell(self, point: Point, among: Mask) -> int:
        return int(np.where(among, self.distance_m(point), np.inf).argmin())

    def _point(self, cell: int) -> Point:
        return float(self._x.flat[cell]), float(self._y.flat[cell])

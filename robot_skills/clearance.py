"""A grid of distances to the nearest obstacle."""

import math
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from car1_common.frames import Points
from car1_common.sensors import Grid

FAR_M = 0.8  # obstacles further off than this do not matter


@dataclass(frozen=True)
class Clearance:
    metres: NDArray[np.float32]  # from each cell's centre; rows run along y
    resolution_m: float
    origin: tuple[float, float]  # the centre of cell [0, 0]

    @staticmethod
    def of(grid: Grid) -> "Clearance":
        free = np.pad(~grid.occupied, 1)  # the map's edge is a wall
        cells = ndimage.distance_transform_edt(free)[1:-1, 1:-1]
        metres = np.maximum((cells - 0.5) * grid.resolution_m, 0).astype(np.float32)
        half_m = grid.resolution_m / 2
        return Clearance(metres, grid.resolution_m, (grid.origin[0] + half_m, grid.origin[1] + half_m))

    def at(self, points: Points) -> NDArray[np.float32]:
        """Interpolated; zero off the map."""
        return ndimage.map_coordinates(self.metres, ((points - self.origin) / self.resolution_m).T[::-1], order=1)

    def centres(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Points:
        return np.column_stack([columns, rows]) * self.resolution_m + self.origin

    def window(self, point: tuple[float, float], radius_m: float) -> tuple[slice, slice]:
        """The rows and columns of the square round a point."""
        row, column = ((point[axis] - self.origin[axis]) / self.resolution_m for axis in (1, 0))
        cells = radius_m / self.resolution_m
        return (
            slice(max(math.ceil(row - cells), 0), max(math.floor(row + cells) + 1, 0)),
            slice(max(math.ceil(column - cells), 0), max(math.floor(column + cells) + 1, 0)),
        )

    def cells_near(
        self, point: tuple[float, float], radius_m: float, least_m: float, most_m: float = math.inf
    ) -> Points:
        """The centres of the cells round a point whose clearance lies in a range, nearest first."""
        window = self.window(point, radius_m)
        rows, columns = np.nonzero((self.metres[window] >= least_m) & (self.metres[window] <= most_m))
        centres = self.centres(rows + window[0].start, columns + window[1].start)
        distances_m = np.linalg.norm(centres - point, axis=1)
        return centres[np.argsort(distances_m)[: np.count_nonzero(distances_m <= radius_m)]]

    def coarse(self, resolution_m: float) -> "Clearance":
        """Each cell has the best clearance within it, so that no narrow passage is lost."""
        stride = max(1, round(resolution_m / self.resolution_m))
        rows, columns = (count - count % stride for count in self.metres.shape)
        along_y = reduce(np.maximum, (self.metres[offset:rows:stride] for offset in range(stride)))
        metres = reduce(np.maximum, (along_y[:, offset:columns:stride] for offset in range(stride)))
        shift_m = (stride - 1) * self.resolution_m / 2
        return Clearance(metres, self.resolution_m * stride, (self.origin[0] + shift_m, self.origin[1] + shift_m))

    def with_obstacles(self, points: Points, radius_m: float = 0.0, least_m: float = 0.0) -> "Clearance":
        """With more obstacles, round ones, which bring no cell below `least_m`."""
        if not len(points):
            return self
        metres = self.metres.copy()
        ys, xs = (
            np.arange(count) * self.resolution_m + self.origin[1 - axis] for axis, count in enumerate(metres.shape)
        )
        for x, y in points.tolist():
            rows, columns = self.window((x, y), FAR_M)
            distances_m = np.maximum(np.hypot(xs[columns] - x, ys[rows, None] - y) - radius_m, least_m)
            np.minimum(metres[rows, columns], distances_m, out=metres[rows, columns], casting="same_kind")
        return replace(self, metres=metres)
